//! Falling: the end of a mob, and a wound for a player, who is put back at the edge. So, unhurt, is a sure-footed mob
//! whose leap fell short.

use super::Motion;
use crate::content::defs::Footing;
use crate::grid::Bounds;
use crate::sim::dungeon::CurrentFloor;
use crate::sim::health::{Health, Hit};
use crate::sim::prelude::*;
use crate::sim::tiles::{Mask, Terrain};
use crate::sim::traits::Traits;

/// Half the width of the patch under a body that holds it up, in tiles. It falls when all of that is over a pit.
const FEET: f32 = 0.12;
/// Half the width of the patch that a careful walker keeps off pits.
const CARE: f32 = 0.18;

/// As much of `step` as does not lead over a pit.
pub(in crate::sim) fn keep_from_pits(terrain: &Terrain, at: Vec2, step: Vec2) -> Vec2 {
    let reached = terrain.sweep(at, CARE, step, Mask::PIT);
    Vec2::select(reached.cmpeq(at + step), step, reached - at)
}

pub(super) fn fall(
    content: Res<Content>,
    floor: Res<CurrentFloor>,
    terrain: Res<Terrain>,
    mut movers: Query<(Entity, &SimId, &Kind, &InRoom, (&Health, &Traits), &mut Motion, &mut Body), With<Awake>>,
    mut hits: MessageWriter<Hit>,
    mut cues: MessageWriter<Cue>,
) {
    for (target, &who, kind, &InRoom(room), (health, traits), mut motion, mut body) in
        movers.iter_mut().sort::<&SimId>()
    {
        if terrain.is_ground(body.tile()) {
            motion.foothold = body.at;
            continue;
        }
        let airborne = motion.dash.is_some() || traits.flies();
        let mut underfoot = Bounds::under(body.at, FEET).tiles();
        if airborne || !health.is_alive() || !underfoot.all(|at| terrain.is(at, Mask::PIT)) {
            continue;
        }
        let is_player = matches!(kind, Kind::Player(_));
        if is_player || traits.footing != Footing::Sure {
            cues.write(Cue::Fell { who, at: body.at });
            let wound = Hit::new(target, content.rules().fall_damage.0 as f32, Cause::Pit);
            hits.write(if is_player { wound } else { Hit::deadly(target, Cause::Pit) });
        }
        if is_player || traits.footing == Footing::Sure {
            // The foothold may lie outside a room that has locked since, so only this room's ground will do.
            let edge = terrain.nearest_ground(floor.room(room).bounds(), motion.foothold);
            (*body, *motion) = (Body::new(edge), Motion { foothold: edge, ..default() });
        }
    }
}
