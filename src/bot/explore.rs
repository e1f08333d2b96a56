//! Between fights: picks things up, visits every room, then the boss, and takes the stairs.

use std::collections::VecDeque;

use bevy::prelude::*;

use super::fight::firepower;
use super::senses::{Me, Senses, ThingItem};
use crate::content::defs::{Designation, Effect, ItemId, On, Trigger};
use crate::dungeon::floor::{Door, RoomId};
use crate::grid::Tile;
use crate::sim::entities::Kind;
use crate::sim::items::is_useful;
use crate::sim::tiles::Mask;
use crate::sim::{Button, Intent};

pub(super) fn explore(senses: &Senses, me: &Me) -> Intent {
    let head_for = |goal: Vec2| {
        let way = senses.way(me, goal);
        // It waits for a fire to burn down, unless it is standing in it.
        let [is_in, is_ahead] =
            [0.0, 0.7].map(|ahead| senses.terrain.is(Tile::at(me.body.at + way * ahead), Mask::HARM));
        Intent::default().walking(if is_ahead && !is_in { Vec2::ZERO } else { way }).aiming(way)
    };
    let room = senses.floor.room(me.room.0);
    if !senses.rooms.is_entered(me.room.0) {
        let insides = room.doors.iter().map(|door| door.beyond(-2).centre());
        return head_for(insides.min_by_key(|inside| inside.distance_squared(me.body.at) as u32).unwrap_or_default());
    }
    let unexplored = |wanted: &dyn Fn(Designation) -> bool| {
        first_door(senses, me.room.0, |room| {
            !senses.discovery.knows(room) && wanted(senses.floor.room(room).designation)
        })
    };
    let onward = unexplored(&|designation| designation != Designation::Boss).or_else(|| unexplored(&|_| true));
    let errands = me.around.iter().filter_map(|thing| Some((thing, errand(senses, me, thing, onward.is_none())?)));
    // By steps, since the way to the nearest as the crow flies can lead it nearer to another.
    let steps = |to: Vec2| senses.steps_to(me, to, Mask::OBSTACLE).get(me.body.tile()).unwrap_or(u32::MAX);
    if let Some((thing, button)) = errands.min_by_key(|(thing, _)| (steps(thing.body.at), *thing.id)) {
        let intent = head_for(thing.body.at);
        return match button {
            Some(button) if me.focus.0 == Some(*thing.id) => intent.pressing(button),
            _ => intent,
        };
    }
    let to_goal = || first_door(senses, me.room.0, |room| senses.floor.room(room).designation == Designation::Goal);
    let intent = onward.or_else(to_goal).map_or(Intent::default(), |door| head_for(door.beyond(2).centre()));
    intent.pressing(Button::Reload)
}

/// Whether `thing` is worth walking to and, if so, what to press on getting there.
fn errand(senses: &Senses, me: &Me, thing: &ThingItem, is_done: bool) -> Option<Option<Button>> {
    let content = &*senses.content;
    let is_hurt = me.health.points < me.character.health.0;
    match *thing.kind {
        Kind::Item(ItemId::Pickup(pickup)) => is_useful(content, &content[pickup], *me.kind, me.health).then_some(None),
        Kind::Item(ItemId::Weapon(weapon)) => {
            let Some(spare) = me.arms.spare else { return Some(Some(Button::Use)) };
            let [found, hand, spare] =
                [weapon, me.arms.hand.weapon, spare.weapon].map(|weapon| firepower(content, weapon));
            // A grab gives up the weapon in hand, so that must be the worse of the two.
            (found > hand.min(spare)).then_some(Some(if hand > spare { Button::Swap } else { Button::Use }))
        }
        Kind::Prop(prop) => content[prop].triggers.iter().enumerate().find_map(|(index, Trigger { on, effects })| {
            let is_wanted = effects.iter().any(|effect| match effect {
                Effect::Drop(..) => matches!(on, On::Approach(_)),
                Effect::Heal(_) => is_hurt,
                Effect::Descend => is_done,
                _ => false,
            });
            match on {
                On::Approach(_) if is_wanted && !thing.watch?.has_spent(index) => Some(None),
                On::Use(_) if is_wanted => Some(Some(Button::Use)),
                _ => None,
            }
        }),
        Kind::Player(_) | Kind::Mob(_) => None,
    }
}

/// The door of `from` on the shortest way, through known rooms, to a room that is `wanted`.
fn first_door<'a>(senses: &'a Senses, from: RoomId, wanted: impl Fn(RoomId) -> bool) -> Option<&'a Door> {
    let mut seen = vec![false; senses.floor.rooms.len()];
    seen[from.index()] = true;
    let doors = |room| senses.secrets.known(&senses.floor.room(room).doors);
    let mut frontier: VecDeque<_> = doors(from).map(|door| (door, door.to)).collect();
    while let Some((first, room)) = frontier.pop_front() {
        if std::mem::replace(&mut seen[room.index()], true) {
            continue;
        }
        if wanted(room) {
            return Some(first);
        }
        if senses.discovery.knows(room) {
            frontier.extend(doors(room).map(|door| (first, door.to)));
        }
    }
    None
}
