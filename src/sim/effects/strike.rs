//! Blows that cover a slice of a circle.

use super::Cast;
use crate::content::defs::Effect;
use crate::content::units::Degrees;
use crate::sim::collision::{Collider, Contact, Crowd, contact};
use crate::sim::health::Hit;
use crate::sim::prelude::*;
use crate::sim::secrets::WallHit;
use crate::sim::tiles::Terrain;

/// Whether a point `offset` from the striker lies in the slice around `aim`.
pub(crate) fn within_arc(offset: Vec2, aim: Vec2, radius: f32, arc: Degrees) -> bool {
    offset.length() <= radius && (offset == Vec2::ZERO || aim.angle_to(offset).abs() <= arc.radians().abs() / 2.0)
}

pub(super) fn strike(
    mut casts: MessageReader<Cast>,
    crowd: Res<Crowd>,
    terrain: Res<Terrain>,
    (mut hits, mut wall_hits): (MessageWriter<Hit>, MessageWriter<WallHit>),
) {
    for &Cast { effect, origin } in casts.read() {
        let Effect::Strike { radius, arc, damage, push } = effect else { continue };
        wall_hits.write(WallHit { at: origin.at, reach: radius.0, damage: damage.0, cause: origin.cause });
        let blow = Collider::Shot(origin.cause.side());
        crowd.visit(origin.at, Vec2::splat(radius.0), |_, member| {
            let offset = member.at - origin.at;
            if Some(member.id) != origin.source
                && contact(blow, member.collider) != Contact::None
                && within_arc(offset, origin.aim, radius.0, arc)
                && terrain.sees(origin.at, member.at)
            {
                let push = offset.normalize_or(origin.aim) * push.0;
                hits.write(Hit { target: member.entity, damage: damage.0, push, cause: origin.cause });
            }
        });
    }
}
