//! Blows, blasts and gusts, which cover a slice of a circle.

use super::Cast;
use crate::content::defs::{Effect, Stat};
use crate::content::units::Degrees;
use crate::sim::collision::{Collider, Contact, Crowd, contact};
use crate::sim::elements::{BodyTouched, TileTouched};
use crate::sim::health::Hit;
use crate::sim::prelude::*;
use crate::sim::secrets::WallHit;
use crate::sim::tiles::Terrain;
use crate::sim::traits::Traits;

/// Whether a point `offset` from the striker lies in the slice around `aim`.
pub(crate) fn within_arc(offset: Vec2, aim: Vec2, radius: f32, arc: Degrees) -> bool {
    let is_all_round = arc.0.abs() >= 360.0 || offset == Vec2::ZERO;
    offset.length_squared() <= radius * radius
        && (is_all_round || aim.angle_to(offset).abs() <= arc.radians().abs() / 2.0)
}

pub(super) fn strike(
    mut casts: MessageReader<Cast>,
    (crowd, terrain, roster): (Res<Crowd>, Res<Terrain>, Res<Roster>),
    owners: Query<&Traits>,
    (mut hits, mut wall_hits): (MessageWriter<Hit>, MessageWriter<WallHit>),
    (mut on_bodies, mut on_tiles): (MessageWriter<BodyTouched>, MessageWriter<TileTouched>),
) {
    for &Cast { effect, origin } in casts.read() {
        let Effect::Strike { radius, arc, damage, push, element } = effect else { continue };
        let reaches = |at: Vec2| within_arc(at - origin.at, origin.aim, radius.0, arc) && terrain.sees(origin.at, at);
        let away = |at: Vec2| (at - origin.at).normalize_or(origin.aim);
        let owner = roster.get(origin.owner).and_then(|owner| owners.get(owner).ok());
        let damage = damage.0 as f32 * owner.map_or(1.0, |traits| traits.times(Stat::Damage));
        wall_hits.write(WallHit { at: origin.at, reach: radius.0, damage, cause: origin.cause });
        let blow = Collider::Shot(origin.cause.side());
        crowd.visit(origin.at, Vec2::splat(radius.0), |_, member| {
            // Unlike a shot, it also finds what lies flat.
            let is_exposed =
                matches!(member.collider, Collider::Prop { .. }) || contact(blow, member.collider) != Contact::None;
            if Some(member.id) != origin.owner && is_exposed && reaches(member.at) {
                let target = member.entity;
                hits.write(Hit { push: away(member.at) * push.0, ..Hit::new(target, damage, origin.cause) });
                on_bodies.write_batch(element.map(|element| BodyTouched { element, target, by: origin.cause.side() }));
            }
        });
        if let Some(element) = element {
            let tiles = Tile::at(origin.at).around(radius.0.ceil() as i32).tiles().filter(|at| reaches(at.centre()));
            on_tiles.write_batch(tiles.map(|at| TileTouched { element, at, way: away(at.centre()) }));
        }
    }
}
