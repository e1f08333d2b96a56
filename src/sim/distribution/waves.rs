//! The later waves of a fight. Each wave is announced when the previous one is nearly dead, and spawns after a delay.

use super::Spawner;
use crate::dungeon::floor::SpawnKind;
use crate::sim::state::prelude::*;

/// The next wave is announced once at most this many enemies are left, so that a fight has no pause.
const WAVE_THRESHOLD: usize = 1;

pub(super) fn list_waves(floor: Res<CurrentFloor>, mut waves: ResMut<Waves>) {
    waves.0.clear();
    for spawn in floor.spawns.iter().filter(|spawn| spawn.wave > 1) {
        let state = waves.0.entry(spawn.room).or_insert(WaveState { next: 2, last: 2, warning: None });
        state.last = state.last.max(spawn.wave);
    }
}

pub(super) fn advance_waves(
    content: Res<Content>,
    rooms: Res<Rooms>,
    floor: Res<CurrentFloor>,
    terrain: Res<Terrain>,
    mobs: Query<(&Kind, &InRoom, &Health), (With<Ai>, With<Active>, Without<BodyPart>)>,
    mut waves: ResMut<Waves>,
    mut rng: ResMut<SimRng>,
    mut spawner: Spawner,
    mut cues: MessageWriter<Cue>,
) {
    for room in rooms.locked() {
        let Some(state) = waves.0.get_mut(&room) else { continue };
        let Some(warning) = &mut state.warning else {
            let enemies = mobs
                .iter()
                .filter(|(kind, within, health)| within.0 == room && health.is_alive() && kind.is_enemy(&content));
            if enemies.count() <= WAVE_THRESHOLD {
                state.warning = Some(content.rules().wave_warning.ticks());
                cues.write(Cue::WaveCalled);
            }
            continue;
        };
        if !warning.count_down() {
            continue;
        }
        for spawn in wave_spawns(&floor, room, state.next) {
            if let SpawnKind::Mob(mob) = spawn.kind {
                let at = spawn.tile.centre();
                let stays = terrain.is_ground(spawn.tile) || content[mob].moves.is_some();
                let at = if stays { at } else { terrain.nearest_ground(floor.room(room).bounds(), at) };
                spawner.spawn_floor_mob(mob, Body::new(at), room, &mut rng);
                cues.write(Cue::Arrived { at });
            }
        }
        (state.next, state.warning) = (state.next.saturating_add(1), None);
        if state.next > state.last {
            waves.0.remove(&room);
        }
    }
}
