//! The `Blink` and `Dive` effects: teleports within the room.

use rand::prelude::*;

use crate::content::defs::SurfaceDef;
use crate::sim::state::prelude::*;

/// Destinations at least this far from the starting point are preferred, in tiles.
const MIN_DISTANCE: f32 = 3.0;
/// The size of the splash at each end of a dive, in tiles.
const SPLASH_RADIUS: f32 = 1.5;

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
    let middle = sim_entities.fetch(origin.target, &bodies).map_or(origin.at, |body| body.at);
    let ground = floor.room(origin.room).interior().tiles().filter(|&at| !terrain.is(at, Mask::AVOID));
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

/// Handles `Dive`.
pub(in crate::sim) fn dive(
    In((origin, (surface, range))): EffectInput<(Id<SurfaceDef>, f32)>,
    sim_entities: Res<SimEntities>,
    floor: Res<CurrentFloor>,
    terrain: Res<Terrain>,
    surfaces: Res<Surfaces>,
    requests: Query<&MoveRequest>,
    mut forced_moves: MessageWriter<ForcedMove>,
    mut cues: MessageWriter<Cue>,
) {
    let request = sim_entities.fetch(origin.source, &requests);
    let Some((who, request)) = origin.source.zip(request) else { return };
    let goal = origin.at + request.aim * request.aim_distance.min(range);
    let tiles = floor.room(origin.room).interior().tiles();
    let covered =
        tiles.filter(|&at| surfaces.at(at) == Some(surface) && !terrain.is(at, Mask::AVOID)).map(Tile::centre);
    let is_in_sight = |&at: &Vec2| at.distance(origin.at) <= range && terrain.sees(origin.at, at);
    let nearest = covered.filter(is_in_sight).min_by(|a, b| a.distance(goal).total_cmp(&b.distance(goal)));
    if let Some(at) = nearest.filter(|at| at.distance(origin.at) >= MIN_DISTANCE) {
        forced_moves.write(ForcedMove::Place { who, at });
        cues.write_batch([origin.at, at].map(|at| Cue::Spilled { at, surface, radius: SPLASH_RADIUS }));
    }
}
