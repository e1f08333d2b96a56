//! The later waves of a fight. Each wave is announced when the previous one is nearly dead, and spawns after a delay.

use super::Spawner;
use crate::dungeon::floor::Thing;
use crate::sim::state::prelude::*;

/// The next wave is announced once at most this many enemies are left, so that a fight has no pause.
const STRAGGLERS: usize = 1;

pub(super) fn install(floor: Res<CurrentFloor>, mut waves: ResMut<Waves>) {
    waves.0.clear();
    for spawn in floor.spawns.iter().filter(|spawn| spawn.wave > 1) {
        let front = waves.0.entry(spawn.room).or_insert(WaveState { next: 2, last: 2, warning: None });
        front.last = front.last.max(spawn.wave);
    }
}

pub(super) fn advance(
    content: Res<Content>,
    rooms: Res<Rooms>,
    floor: Res<CurrentFloor>,
    terrain: Res<Terrain>,
    mobs: Query<(&Kind, &InRoom, &Health), (With<Ai>, With<Active>, Without<BodyPart>)>,
    mut waves: ResMut<Waves>,
    mut spawner: Spawner,
    mut cues: MessageWriter<Cue>,
) {
    for room in rooms.locked() {
        let Some(front) = waves.0.get_mut(&room) else { continue };
        let Some(warning) = &mut front.warning else {
            let enemies = mobs
                .iter()
                .filter(|(kind, within, health)| within.0 == room && health.is_alive() && kind.is_enemy(&content));
            if enemies.count() <= STRAGGLERS {
                front.warning = Some(content.rules().wave_warning.ticks());
                cues.write(Cue::WaveCalled);
            }
            continue;
        };
        if !warning.count_down() {
            continue;
        }
        for spawn in entries(&floor, room, front.next) {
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
