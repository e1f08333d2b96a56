//! The later waves of a fight. Each is announced when the one before is all but beaten, and then arrives.

use std::collections::BTreeMap;

use super::Spawner;
use crate::dungeon::Floor;
use crate::dungeon::floor::{Spawn, Thing};
use crate::sim::dungeon::CurrentFloor;
use crate::sim::health::Health;
use crate::sim::minds::Mind;
use crate::sim::prelude::*;
use crate::sim::rooms::Rooms;
use crate::sim::tiles::Terrain;

/// The next wave is called once no more than this many enemies are left, so that a fight has no lull.
const STRAGGLERS: usize = 1;

/// The rooms that have waves still to come.
#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Waves(BTreeMap<RoomId, Front>);

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Front {
    next: u8,
    last: u8,
    /// Until the next arrives, once it has been announced.
    warning: Option<Ticks>,
}

impl Waves {
    /// The number of the next wave of `room`, if it has one to come.
    pub fn next(&self, room: RoomId) -> Option<u8> {
        self.0.get(&room).map(|front| front.next)
    }

    pub(in crate::sim) fn cancel(&mut self, room: RoomId) {
        self.0.remove(&room);
    }

    pub fn is_to_come(&self, spawn: &Spawn) -> bool {
        self.0.get(&spawn.room).is_some_and(|front| spawn.wave >= front.next)
    }

    /// Those that have been announced, with the time until they arrive.
    pub fn incoming<'a>(&'a self, floor: &'a Floor) -> impl Iterator<Item = (&'a Spawn, Ticks)> {
        let announced = self.0.iter().filter_map(|(&room, front)| Some((room, front.next, front.warning?)));
        announced.flat_map(|(room, wave, left)| members(floor, room, wave).map(move |spawn| (spawn, left)))
    }
}

fn members(floor: &Floor, room: RoomId, wave: u8) -> impl Iterator<Item = &Spawn> {
    floor.spawns.iter().filter(move |spawn| spawn.room == room && spawn.wave == wave)
}

pub(super) fn install(floor: Res<CurrentFloor>, mut waves: ResMut<Waves>) {
    waves.0.clear();
    for spawn in floor.spawns.iter().filter(|spawn| spawn.wave > 1) {
        let front = waves.0.entry(spawn.room).or_insert(Front { next: 2, last: 2, warning: None });
        front.last = front.last.max(spawn.wave);
    }
}

pub(super) fn advance(
    (content, rooms): (Res<Content>, Res<Rooms>),
    (floor, terrain): (Res<CurrentFloor>, Res<Terrain>),
    mobs: Query<(&InRoom, &Health), (With<Mind>, With<Awake>)>,
    mut waves: ResMut<Waves>,
    mut spawner: Spawner,
    mut cues: MessageWriter<Cue>,
) {
    for room in rooms.locked() {
        let Some(front) = waves.0.get_mut(&room) else { continue };
        let Some(warning) = &mut front.warning else {
            if mobs.iter().filter(|(within, health)| within.0 == room && health.is_alive()).count() <= STRAGGLERS {
                front.warning = Some(content.rules().wave_warning.ticks());
                cues.write(Cue::WaveCalled);
            }
            continue;
        };
        if !warning.count_down() {
            continue;
        }
        for spawn in members(&floor, room, front.next) {
            if let Thing::Mob(mob) = spawn.thing {
                let at = terrain.nearest_ground(floor.room(room).bounds(), spawn.tile.centre());
                spawner.spawn(Kind::Mob(mob), Body::new(at), room);
                cues.write(Cue::Arrived { at });
            }
        }
        (front.next, front.warning) = (front.next.saturating_add(1), None);
        if front.next > front.last {
            waves.0.remove(&room);
        }
    }
}
