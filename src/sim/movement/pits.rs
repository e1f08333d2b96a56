//! Falling: the end of a mob, and a wound for a player, who is put back at the edge. So, unhurt, is a sure-footed mob
//! whose leap fell short.

use crate::content::defs::Footing;
use crate::grid::Bounds;
use crate::sim::state::prelude::*;

/// Half the width of the patch under a body that holds it up, in tiles. It falls when all of that is over a pit.
const FEET: f32 = 0.12;

pub(super) fn fall(
    content: Res<Content>,
    floor: Res<CurrentFloor>,
    terrain: Res<Terrain>,
    mut movers: Query<
        (Entity, &SimId, &Kind, &InRoom, (&Health, &Modifiers), &mut Motion, &mut Body),
        (With<Active>, Without<BodyPart>),
    >,
    mut hits: MessageWriter<Hit>,
    mut cues: MessageWriter<Cue>,
) {
    for (target, &who, kind, &InRoom(room), (health, modifiers), mut motion, mut body) in
        movers.iter_mut().sort::<&SimId>()
    {
        if terrain.is_ground(body.tile()) {
            motion.foothold = body.at;
            continue;
        }
        let airborne = motion.dash.is_some() || modifiers.flies();
        let mut underfoot = Bounds::under(body.at, FEET).tiles();
        if airborne || !health.is_alive() || !underfoot.all(|at| terrain.is(at, Mask::PIT)) {
            continue;
        }
        let is_player = matches!(kind, Kind::Player(_));
        if is_player || modifiers.footing != Footing::Sure {
            cues.write(Cue::Fell { who, at: body.at });
            let wound = Hit::new(target, content.rules().fall_damage.0 as f32, Cause::Pit);
            hits.write(if is_player { wound } else { Hit::deadly(target, Cause::Pit) });
        }
        if is_player || modifiers.footing == Footing::Sure {
            // The foothold may lie outside a room that has locked since, so only this room's ground will do.
            let edge = terrain.nearest_ground(floor.room(room).bounds(), motion.foothold);
            (*body, *motion) = (Body::new(edge), Motion { foothold: edge, ..default() });
        }
    }
}
