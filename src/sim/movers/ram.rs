//! A mover hurts and pushes aside what it runs into.

use crate::sim::state::prelude::*;

/// A mover hits the same thing at most this often.
const RAM_INTERVAL: Ticks = Ticks::from_secs(0.7);
/// A mover reaches this far beyond its body, in tiles, so that it hits what it would otherwise only shove along.
const REACH: f32 = 0.1;

pub(super) fn ram(
    content: Res<Content>,
    grid: Res<ColliderGrid>,
    parts: Query<(&SimId, &BodyPart), With<Active>>,
    mut movers: Query<(&SimId, &Kind, &Body, Option<&Modifiers>, &mut Mover), With<Active>>,
    mut hits: MessageWriter<Hit>,
    mut links: MessageWriter<Linked>,
    mut cues: MessageWriter<Cue>,
) {
    let mut parts: Vec<_> = parts.iter().map(|(&id, part)| (part.head, id)).collect();
    parts.sort_unstable();
    for (&id, &kind, body, modifiers, mut mover) in movers.iter_mut().sorted_by_id(|row| *row.0) {
        mover.rammed.retain_mut(|(_, left)| !left.count_down());
        let (heading, speed) = ((body.at - body.previous) / TICK).normalize_and_length();
        if speed < MIN_RAMMING_SPEED {
            continue;
        }
        let Some(movement) = kind.movement(&content) else { continue };
        let cause = modifiers.map_or(kind.cause(), |modifiers| kind.cause_for(modifiers.faction));
        let own_parts = parts[parts.partition_point(|&(head, _)| head < id)..].iter().take_while(|part| part.0 == id);
        let mut own_ids: Vec<_> = own_parts.map(|part| part.1).chain([id]).collect();
        own_ids.sort_unstable();
        for own in own_ids.iter().filter_map(|&own| grid.entry(own)) {
            grid.visit(own.at, Vec2::splat(own.half + REACH), |_, other| {
                let can_be_hit = match other.collider {
                    Collider::Prop { .. } => other.collider.is_blocking_prop(),
                    creature => contact(Collider::Shot(cause.faction()), creature) != Contact::None,
                };
                let offset = other.at - own.at;
                let touches = offset.abs().max_element() <= own.half + other.half + REACH;
                // What stands beside the path is passed, however near.
                let is_in_the_path = heading.perp_dot(offset).abs() < own.half + other.half / 2.0;
                if !can_be_hit
                    || !touches
                    || !is_in_the_path
                    || own_ids.contains(&other.id)
                    || mover.rammed.iter().any(|hit| hit.0 == other.id)
                {
                    return;
                }
                mover.rammed.push((other.id, RAM_INTERVAL));
                let aside = heading.perp() * if heading.perp_dot(offset) < 0.0 { -1.0 } else { 1.0 };
                let push = (heading + aside * 0.8).normalize() * movement.push.0;
                hits.write(Hit { push, ..Hit::new(other.entity, movement.damage.0 as f32, cause) });
                cues.write(Cue::Slammed { at: own.at.midpoint(other.at), heading, speed });
                if other.collider.is_enemy() && cause.faction() == Faction::Room {
                    links.write(Linked { link: Link::Slam(id), at: other.at });
                }
            });
        }
    }
}
