//! The `Blink` effect: a teleport within the room.

use rand::prelude::*;

use crate::sim::state::prelude::*;

/// Destinations at least this far from the starting point are preferred, in tiles.
const MIN_DISTANCE: f32 = 3.0;

pub(in crate::sim) fn blink(
    In((origin, distance)): EffectInput<f32>,
    sim_entities: Res<SimEntities>,
    floor: Res<CurrentFloor>,
    terrain: Res<Terrain>,
    bodies: Query<&Body>,
    mut rng: ResMut<SimRng>,
    mut forced_moves: MessageWriter<ForcedMove>,
    mut cues: MessageWriter<Cue>,
) {
    let Some(who) = origin.source else { return };
    let middle =
        sim_entities.get(origin.target).and_then(|target| bodies.get(target).ok()).map_or(origin.at, |body| body.at);
    let ground = floor.room(origin.room).bounds().grown(-1).tiles().filter(|&at| !terrain.is(at, Mask::AVOID));
    let mut places: Vec<Vec2> = ground.map(Tile::centre).collect();
    places.shuffle(&mut rng.0);
    places.sort_by_key(|at| {
        ((at.distance(middle) - distance).abs().round() as u32, at.distance(origin.at) < MIN_DISTANCE)
    });
    if let Some(at) = places.into_iter().find(|&at| terrain.sees(at, middle)) {
        forced_moves.write(ForcedMove::Place { who, at });
        cues.write_batch([origin.at, at].map(|at| Cue::Arrived { at }));
    }
}
