//! Moves the body parts of a mob along with its head.

use crate::content::defs::PartLink;
use crate::sim::state::prelude::*;

pub(super) fn follow_heads(
    content: Res<Content>,
    terrain: Res<Terrain>,
    sim_entities: Res<SimEntities>,
    heads: Query<(&Kind, &Body, &MoveRequest, &Motion), Without<BodyPart>>,
    mut parts: Query<(&SimId, &Kind, &BodyPart, &Health, &mut Body, &mut Motion), With<Active>>,
) {
    // The head's id and the position of the last trailing part. The parts of one mob have consecutive ids.
    let mut ahead: Option<(SimId, Vec2)> = None;
    for (_, kind, part, health, mut body, mut motion) in parts.iter_mut().sorted_by_id(|row| *row.0) {
        let Some((head_kind, head, request, head_motion)) = sim_entities.fetch(part.head, &heads) else {
            continue;
        };
        let link = head_kind.mob(&content).and_then(|mob| mob.parts.get(part.index)).map(|def| def.link);
        let (Some(link), Some(build), true) = (link, kind.build(&content), health.is_alive()) else { continue };
        let (anchor, offset) = match link {
            PartLink::Fixed(forward, right) => (head.at, request.aim.rotate(Vec2::new(forward.0, right.0))),
            PartLink::Trail(spacing) => {
                let anchor = ahead.filter(|&(other, _)| other == part.head).map_or(head.at, |(_, at)| at);
                (anchor, (body.previous - anchor).clamp_length_max(spacing.0))
            }
        };
        // The part is swept from its anchor, so that no wall comes between the two.
        body.at = terrain.sweep(anchor, build.wall_half(), offset, Mask::SOLID);
        (motion.walk, motion.push) = (head_motion.walk, Vec2::ZERO);
        if let PartLink::Trail(_) = link {
            ahead = Some((part.head, body.at));
        }
    }
}
