//! Vanishing, to appear somewhere else in the room.

use rand::prelude::*;

use super::Shove;
use crate::content::defs::Effect;
use crate::sim::dungeon::CurrentFloor;
use crate::sim::effects::Cast;
use crate::sim::prelude::*;
use crate::sim::run::Dice;
use crate::sim::tiles::{Mask, Terrain};

/// It would rather not come down nearer than this to where it was, in tiles.
const LEAST_MOVE: f32 = 3.0;

pub(super) fn blink(
    mut casts: MessageReader<Cast>,
    (roster, floor, terrain): (Res<Roster>, Res<CurrentFloor>, Res<Terrain>),
    bodies: Query<&Body>,
    mut dice: ResMut<Dice>,
    mut shoves: MessageWriter<Shove>,
    mut cues: MessageWriter<Cue>,
) {
    for &Cast { effect, origin } in casts.read() {
        let (Effect::Blink(distance), Some(who)) = (effect, origin.source) else { continue };
        let middle =
            roster.get(origin.target).and_then(|target| bodies.get(target).ok()).map_or(origin.at, |body| body.at);
        let ground = floor.room(origin.room).bounds().grown(-1).tiles().filter(|&at| !terrain.is(at, Mask::AVOID));
        let mut places: Vec<Vec2> = ground.map(Tile::centre).collect();
        places.shuffle(&mut dice.0);
        places.sort_by_key(|at| {
            ((at.distance(middle) - distance.0).abs().round() as u32, at.distance(origin.at) < LEAST_MOVE)
        });
        if let Some(at) = places.into_iter().find(|&at| terrain.sees(at, middle)) {
            shoves.write(Shove::Place { who, at });
            cues.write_batch([origin.at, at].map(|at| Cue::Arrived { at }));
        }
    }
}
