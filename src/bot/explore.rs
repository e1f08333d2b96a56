//! Between fights: collects goals, visits every room, then the boss, and takes the stairs. Uses the map to travel.

use std::cmp::Reverse;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::goals::{FloorStage, goal_for};
use super::inputs::{BotInputs, BotPlayer};
use super::observation::Observation;
use super::{dodging, wandering};
use crate::content::defs::Designation;
use crate::content::units::Ticks;
use crate::dungeon::floor::{Door, RoomId};
use crate::grid::Tile;
use crate::sim::state::{Mask, SimId};
use crate::sim::{Button, Intent};

/// The bot abandons a destination that it has not reached in this time, until it has nothing else to try.
const GIVE_UP_TIME: Ticks = Ticks::from_secs(20.0);
/// After this long in one room with no fight, the bot rolls over gaps and takes detours.
const DEADLOCK_TIME: Ticks = Ticks::from_secs(40.0);
/// The bot abandons a destination after travelling to its room this many times, so that it cannot travel back and forth.
const MAX_TRIPS: usize = 4;
/// Ticks between choices of destination.
const REPLAN_INTERVAL: u32 = 15;
/// The bot shoots at a cracked wall from this distance, in tiles.
const CRACK_RANGE: f32 = 2.2;
/// A follower stays within this many tiles of the leader.
const FOLLOW_DISTANCE: f32 = 3.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Destination {
    #[serde(rename = "Thing")]
    Entity(SimId),
    /// Through a door of the current room, breaking the door if it is secret.
    Door(Door),
    /// Another room, reached by map travel.
    Room(RoomId),
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Explorer {
    /// The floor and the room that the bot was in on the last tick.
    #[serde(rename = "place")]
    location: (usize, RoomId),
    #[serde(default)]
    time_in_room: Ticks,
    stage: FloorStage,
    #[serde(rename = "goal")]
    destination: Option<Destination>,
    /// The time spent on the current destination.
    spent: Ticks,
    abandoned: Vec<Destination>,
    /// The items and props that the bot has travelled to another room for, once for each trip.
    #[serde(default)]
    trips: Vec<Destination>,
}

impl Explorer {
    pub fn explore(&mut self, inputs: &BotInputs, me: &BotPlayer, observed: &Observation) -> Intent {
        if self.location.0 != inputs.run.floor {
            *self = Self::default();
        }
        if !inputs.rooms.is_entered(me.room.0) {
            let entrances = inputs.floor.room(me.room.0).doors.iter().map(|door| door.beyond(-2).centre());
            let nearest = entrances.min_by_key(|entrance| entrance.distance_squared(me.body.at) as u32);
            return walk_towards(inputs, me, observed, nearest.unwrap_or_default());
        }
        self.spent.0 += 1;
        let location = (inputs.run.floor, me.room.0);
        let has_moved = std::mem::replace(&mut self.location, location) != location;
        self.time_in_room = if has_moved { Ticks::ZERO } else { Ticks(self.time_in_room.0 + 1) };
        if self.time_in_room > DEADLOCK_TIME {
            if let Some(roll) = self.position(me).and_then(|goal| dodging::roll_to_path(inputs, me, observed, goal)) {
                return roll;
            }
            if let Some(detour) = wandering::detour(inputs, me) {
                return dodging::step(inputs, me, observed, detour, 0.0);
            }
        }
        if has_moved || self.spent.0.is_multiple_of(REPLAN_INTERVAL) {
            if let Some(destination) = self.destination
                && self.spent > GIVE_UP_TIME
            {
                self.abandoned.push(destination);
            }
            let destination = self.choose(inputs, me);
            if std::mem::replace(&mut self.destination, destination) != destination || self.spent > GIVE_UP_TIME {
                self.spent = Ticks::ZERO;
            }
        }
        let intent = self.destination.and_then(|destination| self.pursue(inputs, me, observed, destination));
        let leader = me
            .leader()
            .filter(|leader| leader.room == me.room && leader.body.at.distance(me.body.at) > FOLLOW_DISTANCE);
        intent.unwrap_or_else(|| walk_towards(inputs, me, observed, leader.map_or(me.body.at, |leader| leader.body.at)))
    }

    /// The position of the destination, if it is in this room.
    fn position(&self, me: &BotPlayer) -> Option<Vec2> {
        match self.destination? {
            Destination::Entity(id) => me.nearby.iter().find(|entity| *entity.id == id).map(|entity| entity.body.at),
            Destination::Door(door) => Some(door.beyond(-1).centre()),
            Destination::Room(_) => None,
        }
    }

    fn choose(&mut self, inputs: &BotInputs, me: &BotPlayer) -> Option<Destination> {
        let unexplored = self.next_unexplored_door(inputs, me);
        self.stage = match unexplored {
            None => FloorStage::Leaving,
            Some((_, door)) if leads_to_boss(inputs, &door) => FloorStage::Shopping,
            Some(_) => FloorStage::Exploring,
        };
        let next_door = me.leader().map_or(unexplored, |leader| {
            let doors = inputs.secret_doors.known(&inputs.floor.room(me.room.0).doors);
            doors.map(|&door| (me.room.0, door)).find(|(_, door)| door.to == leader.room.0)
        });
        let chosen = self.best_entity(inputs, me).or(next_door.map(|(room, door)| (room, Destination::Door(door))));
        match chosen {
            None => self.abandoned.clear(),
            Some((room, destination @ Destination::Entity(_))) if room != me.room.0 => {
                self.trips.push(destination);
                if self.trips.iter().filter(|&&trip| trip == destination).count() >= MAX_TRIPS {
                    self.abandoned.push(destination);
                }
            }
            Some(_) => {}
        }
        chosen.map(|(room, destination)| if room == me.room.0 { destination } else { Destination::Room(room) })
    }

    /// The nearest door to a room that has not been entered, and the room that the door is in. The boss's door is last.
    fn next_unexplored_door(&self, inputs: &BotInputs, me: &BotPlayer) -> Option<(RoomId, Door)> {
        let entered = inputs.floor.rooms().filter(|&(id, _)| inputs.rooms.is_entered(id));
        let doors =
            entered.flat_map(|(id, room)| room.doors.iter().map(move |door| (id, *door))).filter(|&(_, door)| {
                let is_visible = !inputs.secret_doors.hides(&door) || me.skill.notices_cracks();
                !inputs.rooms.is_entered(door.to) && is_visible && !self.abandoned.contains(&Destination::Door(door))
            });
        doors.min_by_key(|(room, door)| {
            let distance = door.beyond(0).centre().distance_squared(me.body.at) as u32;
            (leads_to_boss(inputs, door), *room != me.room.0, distance)
        })
    }

    /// The item or prop with the best goal, and the room that it is in.
    fn best_entity(&self, inputs: &BotInputs, me: &BotPlayer) -> Option<(RoomId, Destination)> {
        // Only the leader goes back to other rooms: before the boss, before the stairs, or to heal.
        let may_backtrack = me.leader().is_none() && (self.stage > FloorStage::Exploring || me.missing_health >= 2);
        let candidates = inputs.items_and_props.iter().filter(|entity| {
            inputs.rooms.is_entered(entity.room.0)
                && !self.abandoned.contains(&Destination::Entity(*entity.id))
                && (entity.room == me.room || may_backtrack)
        });
        let steps = inputs.steps_from(me, me.body.at);
        let ranked = candidates.filter_map(|entity| {
            let priority = goal_for(inputs, me, &entity, self.stage)?.priority;
            let tile = entity.body.tile();
            let distance = [tile].into_iter().chain(tile.neighbours()).filter_map(|at| steps.get(at)).min();
            let is_here = entity.room == me.room;
            let is_current = self.destination == Some(Destination::Entity(*entity.id));
            Some(((Reverse(priority), !is_here, !is_current, distance.unwrap_or(u32::MAX), *entity.id), entity.room.0))
        });
        ranked.min().map(|((.., id), room)| (room, Destination::Entity(id)))
    }

    fn pursue(
        &self,
        inputs: &BotInputs,
        me: &BotPlayer,
        observed: &Observation,
        destination: Destination,
    ) -> Option<Intent> {
        Some(match destination {
            Destination::Room(room) => Intent::default().travelling(room.index()),
            Destination::Entity(id) => {
                let entity = me.nearby.iter().find(|entity| *entity.id == id)?;
                let intent = walk_towards(inputs, me, observed, entity.body.at);
                let button = goal_for(inputs, me, entity, self.stage)?.button;
                match button {
                    Some(button) if me.use_target.0 == Some(id) => intent.pressing(button),
                    _ => intent,
                }
            }
            Destination::Door(door) if inputs.secret_doors.hides(&door) => {
                let intent = walk_towards(inputs, me, observed, door.beyond(-1).centre());
                let crack = door.beyond(0).centre() - me.body.at;
                let intent = intent.aiming(crack);
                if crack.length() < CRACK_RANGE { intent.pressing(Button::Fire) } else { intent }
            }
            Destination::Door(door) => {
                walk_towards(inputs, me, observed, door.beyond(2).centre()).pressing(Button::Reload)
            }
        })
    }
}

fn leads_to_boss(inputs: &BotInputs, door: &Door) -> bool {
    inputs.floor.room(door.to).designation == Designation::Boss
}

fn walk_towards(inputs: &BotInputs, me: &BotPlayer, observed: &Observation, destination: Vec2) -> Intent {
    let direction = if destination == me.body.at { Vec2::ZERO } else { inputs.direction_to(me, destination) };
    let hurts_at = |ahead: f32| {
        let at = Tile::at(me.body.at + direction * ahead);
        inputs.terrain.is(at, Mask::HAZARD) && inputs.is_harmful(me, at)
    };
    // The bot waits for a fire to burn out, unless it is already standing in the fire.
    let desired_direction = if hurts_at(0.7) && !hurts_at(0.0) { Vec2::ZERO } else { direction };
    let is_near_changes = inputs.terrain.is(me.body.tile(), Mask::UNSTEADY)
        || inputs.terrain.is(Tile::at(me.body.at + direction), Mask::UNSTABLE);
    let step = if observed.dangers.is_empty() && !is_near_changes {
        Intent::default().walking(desired_direction)
    } else {
        dodging::step(inputs, me, observed, desired_direction, 0.0)
    };
    step.aiming(direction)
}
