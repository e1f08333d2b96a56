//! Falling into pits. A mob dies. A player takes damage and is put back at the edge. A mob that cannot be pushed into
//! pits (`Footing::Sure`) can still land in one after a leap, and is put back without damage.

use crate::content::defs::Footing;
use crate::grid::Bounds;
use crate::sim::state::prelude::*;

pub(super) fn fall(
    content: Res<Content>,
    floor: Res<CurrentFloor>,
    terrain: Res<Terrain>,
    mut creatures: Query<
        (Entity, &SimId, &Kind, &InRoom, (&Health, &Modifiers), &mut Motion, &mut Body),
        (With<Active>, Without<BodyPart>, Without<Mover>),
    >,
    mut hits: MessageWriter<Hit>,
    mut links: MessageWriter<Linked>,
    mut cues: MessageWriter<Cue>,
) {
    let off_ground = creatures.iter_mut().filter_map(|mut row| {
        let (.., motion, body) = &mut row;
        if terrain.is_ground(body.tile()) {
            motion.last_ground = body.at;
            return None;
        }
        Some(row)
    });
    for (target, &who, kind, &InRoom(room), (health, modifiers), mut motion, mut body) in
        off_ground.sorted_by_id(|row| *row.1)
    {
        let airborne = motion.dash.is_some() || modifiers.flies();
        let mut underfoot = Bounds::under(body.at, SUPPORT_HALF_WIDTH).tiles();
        let pits = if modifiers.footing == Footing::Swims { Mask::CHASM | Mask::HOLE } else { Mask::PIT };
        if airborne || !health.is_alive() || !underfoot.all(|at| terrain.is(at, pits)) {
            continue;
        }
        let is_player = matches!(kind, Kind::Player(_));
        if is_player || modifiers.footing != Footing::Sure {
            cues.write(Cue::Fell { who, at: body.at });
            if kind.is_enemy(&content) {
                links.write(Linked { link: Link::Fall(who), at: body.at });
            }
            let hit = Hit::new(target, content.rules().fall_damage.0 as f32, Cause::Pit);
            hits.write(if is_player { hit } else { Hit::deadly(target, Cause::Pit) });
        }
        if is_player || modifiers.footing == Footing::Sure {
            // `last_ground` may be outside a room that has locked since, so use the nearest ground inside the room.
            let edge = terrain.nearest_ground(floor.room(room).bounds(), motion.last_ground);
            (*body, *motion) = (Body::new(edge), Motion { last_ground: edge, ..default() });
        }
    }
}
