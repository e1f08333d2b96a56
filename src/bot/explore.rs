//! Between fights: runs errands, visits every room, then the boss, and takes the stairs. It travels by the map.

use std::cmp::Reverse;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::errands::{Stage, errand};
use super::footwork;
use super::glimpse::Glimpse;
use super::senses::{Me, Senses};
use crate::content::defs::Designation;
use crate::content::units::Ticks;
use crate::dungeon::floor::{Door, RoomId};
use crate::grid::Tile;
use crate::sim::state::{Mask, SimId};
use crate::sim::{Button, Intent};

/// It gives up on what it has not managed in this long, until it has nothing else to try.
const PATIENCE: Ticks = Ticks::from_secs(20.0);
/// How often it looks again for something better to do.
const RETHINK: u32 = 15;
/// It shoots at a cracked wall from this near, in tiles.
const CRACK_RANGE: f32 = 2.2;
/// The second player keeps this near the first, in tiles.
const HEEL: f32 = 3.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Goal {
    Thing(SimId),
    /// Through a door of this room, breaking it if it is secret.
    Door(Door),
    /// By the map.
    Room(RoomId),
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Explorer {
    /// The floor and the room that it was in when it last chose.
    place: (usize, RoomId),
    stage: Stage,
    goal: Option<Goal>,
    spent: Ticks,
    abandoned: Vec<Goal>,
}

impl Explorer {
    pub fn explore(&mut self, senses: &Senses, me: &Me, seen: &Glimpse) -> Intent {
        if self.place.0 != senses.run.floor {
            *self = Self::default();
        }
        if !senses.rooms.is_entered(me.room.0) {
            let insides = senses.floor.room(me.room.0).doors.iter().map(|door| door.beyond(-2).centre());
            let nearest = insides.min_by_key(|inside| inside.distance_squared(me.body.at) as u32);
            return head_for(senses, me, seen, nearest.unwrap_or_default());
        }
        self.spent.0 += 1;
        let place = (senses.run.floor, me.room.0);
        if std::mem::replace(&mut self.place, place) != place || self.spent.0.is_multiple_of(RETHINK) {
            self.abandoned.extend(self.goal.filter(|_| self.spent > PATIENCE));
            let goal = self.choose(senses, me);
            if std::mem::replace(&mut self.goal, goal) != goal || self.spent > PATIENCE {
                self.spent = Ticks::ZERO;
            }
        }
        let intent = self.goal.and_then(|goal| self.pursue(senses, me, seen, goal));
        let leader = me.leader().filter(|leader| leader.room == me.room && leader.body.at.distance(me.body.at) > HEEL);
        intent.unwrap_or_else(|| head_for(senses, me, seen, leader.map_or(me.body.at, |leader| leader.body.at)))
    }

    fn choose(&mut self, senses: &Senses, me: &Me) -> Option<Goal> {
        let is_open = |goal: Goal| !self.abandoned.contains(&goal);
        let known = senses.floor.rooms().filter(|&(id, _)| senses.rooms.is_entered(id));
        let doors = known.flat_map(|(id, room)| room.doors.iter().map(move |door| (id, *door))).filter(|&(_, door)| {
            let is_seen = !senses.secret_doors.hides(&door) || me.skill.notices_cracks();
            !senses.rooms.is_entered(door.to) && is_seen && is_open(Goal::Door(door))
        });
        let is_boss = |door: &Door| senses.floor.room(door.to).designation == Designation::Boss;
        let onward = doors.min_by_key(|(room, door)| {
            (is_boss(door), *room != me.room.0, door.beyond(0).centre().distance_squared(me.body.at) as u32)
        });
        let stage =
            onward.map_or(Stage::Leaving, |(_, door)| if is_boss(&door) { Stage::Shopping } else { Stage::Exploring });

        let things = senses
            .left_behind
            .iter()
            .filter(|thing| senses.rooms.is_entered(thing.room.0) && is_open(Goal::Thing(*thing.id)));
        // It goes back for things only before the boss and before the stairs, unless it needs to heal.
        let things = things.filter(|thing| thing.room == me.room || stage > Stage::Exploring || me.wounds >= 2);
        let things = things.filter(|thing| thing.room == me.room || me.leader().is_none());
        let steps = senses.steps_to(me, me.body.at, Mask::OBSTACLE);
        let errands = things.filter_map(|thing| {
            let (urgency, tile) = (errand(senses, me, &thing, stage)?.urgency, thing.body.tile());
            let way = [tile].into_iter().chain(tile.neighbours()).filter_map(|at| steps.get(at)).min();
            // What is free and at hand comes first, and then what matters most, wherever it is.
            let is_here = thing.room == me.room;
            let is_kept = self.goal == Some(Goal::Thing(*thing.id));
            Some(((Reverse(urgency), !is_here, !is_kept, way.unwrap_or(u32::MAX), *thing.id), thing.room.0))
        });
        let best = errands.min().map(|((.., id), room)| (room, Goal::Thing(id)));
        let onward = me.leader().map_or(onward, |leader| {
            let doors = senses.secret_doors.known(&senses.floor.room(me.room.0).doors);
            doors.map(|&door| (me.room.0, door)).find(|(_, door)| door.to == leader.room.0)
        });
        let chosen = best.or(onward.map(|(room, door)| (room, Goal::Door(door))));
        self.stage = stage;
        if chosen.is_none() {
            self.abandoned.clear();
        }
        chosen.map(|(room, goal)| if room == me.room.0 { goal } else { Goal::Room(room) })
    }

    fn pursue(&self, senses: &Senses, me: &Me, seen: &Glimpse, goal: Goal) -> Option<Intent> {
        Some(match goal {
            Goal::Room(room) => Intent::default().travelling(room.index()),
            Goal::Thing(id) => {
                let thing = me.around.iter().find(|thing| *thing.id == id)?;
                let (intent, button) =
                    (head_for(senses, me, seen, thing.body.at), errand(senses, me, thing, self.stage)?.button);
                button.filter(|_| me.focus.0 == Some(id)).map_or(intent, |button| intent.pressing(button))
            }
            Goal::Door(door) if senses.secret_doors.hides(&door) => {
                let (intent, crack) =
                    (head_for(senses, me, seen, door.beyond(-1).centre()), door.beyond(0).centre() - me.body.at);
                let intent = intent.aiming(crack);
                if crack.length() < CRACK_RANGE { intent.pressing(Button::Fire) } else { intent }
            }
            Goal::Door(door) => head_for(senses, me, seen, door.beyond(2).centre()).pressing(Button::Reload),
        })
    }
}

fn head_for(senses: &Senses, me: &Me, seen: &Glimpse, goal: Vec2) -> Intent {
    let way = if goal == me.body.at { Vec2::ZERO } else { senses.way(me, goal) };
    let harms = |ahead: f32| {
        let at = Tile::at(me.body.at + way * ahead);
        senses.terrain.is(at, Mask::HARM) && senses.harms(me, at)
    };
    // It waits for a fire to burn down, unless it is standing in it.
    let wish = if harms(0.7) && !harms(0.0) { Vec2::ZERO } else { way };
    let step = if seen.dangers.is_empty() {
        Intent::default().walking(wish)
    } else {
        footwork::step(senses, me, seen, wish, 0.0)
    };
    step.aiming(way)
}
