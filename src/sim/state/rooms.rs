//! Which rooms have been entered, are active or are locked, and their secret doors and waves.

use super::prelude::*;
use crate::dungeon::Floor;
use crate::dungeon::floor::{Door, Spawn};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Rooms {
    pub entered: BTreeSet<RoomId>,
    /// The players' rooms and their neighbours.
    pub active: BTreeSet<RoomId>,
    pub locks: Vec<RoomLock>,
}

/// The doors of a room have locked for a fight.
#[derive(Message)]
pub(crate) struct FightStarted(pub RoomId);

/// The fight in a room has been won.
#[derive(Message)]
pub(crate) struct RoomCleared(pub RoomId);

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct RoomLock {
    pub room: RoomId,
    /// Whether any mob, and not only props, locked the room. Only then does clearing it give a reward.
    pub fight: bool,
}

impl Rooms {
    pub fn is_entered(&self, room: RoomId) -> bool {
        self.entered.contains(&room)
    }

    pub fn entered_count(&self) -> usize {
        self.entered.len()
    }

    pub fn is_active(&self, room: RoomId) -> bool {
        self.active.contains(&room)
    }

    pub fn is_locked(&self, room: RoomId) -> bool {
        self.locked().any(|locked| locked == room)
    }

    /// Whether mobs, and not only props, have locked `room`.
    pub fn is_fighting(&self, room: RoomId) -> bool {
        self.locks.iter().any(|lock| lock.room == room && lock.fight)
    }

    pub fn is_any_locked(&self) -> bool {
        !self.locks.is_empty()
    }

    pub fn locked(&self) -> impl Iterator<Item = RoomId> {
        self.locks.iter().map(|lock| lock.room)
    }
}

/// Whether an entity keeps the doors of its room locked. A dying entity still does, because its death may spawn an
/// enemy.
pub(crate) fn keeps_room_locked(content: &Content, kind: Kind, health: &Health) -> bool {
    !health.is_dead() && (kind.is_enemy(content) || kind.prop(content).is_some_and(|prop| prop.holds_doors))
}

#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct VisitedRooms(pub BTreeSet<RoomId>);

impl VisitedRooms {
    pub fn contains(&self, room: RoomId) -> bool {
        self.0.contains(&room)
    }
}

/// The remaining health of each secret door that has been hit, keyed by its middle tile.
#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct SecretDoors(#[serde(with = "skip_missing::map")] pub BTreeMap<Tile, u32>);

impl SecretDoors {
    /// Whether `door` is still a wall.
    pub fn hides(&self, door: &Door) -> bool {
        door.secret && self.0.get(&door.beyond(0)) != Some(&0)
    }

    /// All of `doors` except the secret doors that are still hidden.
    pub fn known<'a>(&self, doors: &'a [Door]) -> impl Iterator<Item = &'a Door> {
        doors.iter().filter(|door| !self.hides(door))
    }
}

/// Damage to the walls within `reach` tiles of `at`.
#[derive(Message)]
pub(crate) struct WallHit {
    pub at: Vec2,
    pub reach: f32,
    pub damage: f32,
    pub cause: Cause,
}

/// The rooms that have waves still to come.
#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Waves(#[serde(with = "skip_missing::map")] pub BTreeMap<RoomId, WaveState>);

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct WaveState {
    pub next: u8,
    pub last: u8,
    /// Time until the next wave spawns, once it has been announced.
    pub warning: Option<Ticks>,
}

impl Waves {
    /// The number of the next wave of `room`, if it has one to come.
    pub fn next(&self, room: RoomId) -> Option<u8> {
        self.0.get(&room).map(|state| state.next)
    }

    pub fn cancel(&mut self, room: RoomId) {
        self.0.remove(&room);
    }

    pub fn is_to_come(&self, spawn: &Spawn) -> bool {
        self.0.get(&spawn.room).is_some_and(|state| spawn.wave >= state.next)
    }

    /// The spawns of the announced waves, each with the time until it happens.
    pub fn incoming<'a>(&'a self, floor: &'a Floor) -> impl Iterator<Item = (&'a Spawn, Ticks)> {
        let announced = self.0.iter().filter_map(|(&room, state)| Some((room, state.next, state.warning?)));
        announced.flat_map(|(room, wave, left)| wave_spawns(floor, room, wave).map(move |spawn| (spawn, left)))
    }
}

pub(crate) fn wave_spawns(floor: &Floor, room: RoomId, wave: u8) -> impl Iterator<Item = &Spawn> {
    floor.spawns.iter().filter(move |spawn| spawn.room == room && spawn.wave == wave)
}

/// A room was entered, locked or unlocked, or one of its tiles changed.
#[derive(Message)]
pub(crate) struct RoomChanged(pub RoomId);

/// A room gained or lost a prop, or one of its props moved to another tile.
#[derive(Message)]
pub(crate) struct PropsChanged(pub RoomId);

/// Whether players can fast-travel to room `to`. While no room is locked, every entered room is clear.
pub(crate) fn can_travel(rooms: &Rooms, to: RoomId) -> bool {
    rooms.is_entered(to) && !rooms.is_any_locked()
}
