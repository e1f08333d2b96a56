//! Blows, blasts and gusts, which cover a slice of a circle.

use crate::content::defs::{Effect, Stat};
use crate::sim::state::prelude::*;

pub(super) fn strike(
    mut active_effects: MessageReader<ActiveEffect>,
    grid: Res<ColliderGrid>,
    terrain: Res<Terrain>,
    sim_entities: Res<SimEntities>,
    owners: Query<&Modifiers>,
    mut hits: MessageWriter<Hit>,
    mut wall_hits: MessageWriter<WallHit>,
    mut on_bodies: MessageWriter<BodyTouched>,
    mut on_tiles: MessageWriter<TileTouched>,
) {
    for &ActiveEffect { effect, origin } in active_effects.read() {
        let Effect::Strike { radius, arc, damage, push, element } = effect else { continue };
        let reaches = |at: Vec2| within_arc(at - origin.at, origin.aim, radius.0, arc) && terrain.sees(origin.at, at);
        let away = |at: Vec2| (at - origin.at).normalize_or(origin.aim);
        let owner = sim_entities.get(origin.owner).and_then(|owner| owners.get(owner).ok());
        let damage = damage.0 as f32 * owner.map_or(1.0, |modifiers| modifiers.times(Stat::Damage));
        wall_hits.write(WallHit { at: origin.at, reach: radius.0, damage, cause: origin.cause });
        let blow = Collider::Shot(origin.cause.side());
        grid.visit(origin.at, Vec2::splat(radius.0), |_, entry| {
            // Unlike a shot, it also finds what lies flat.
            let is_exposed =
                matches!(entry.collider, Collider::Prop { .. }) || contact(blow, entry.collider) != Contact::None;
            if Some(entry.id) != origin.owner && is_exposed && reaches(entry.at) {
                let target = entry.entity;
                hits.write(Hit { push: away(entry.at) * push.0, ..Hit::new(target, damage, origin.cause) });
                on_bodies.write_batch(element.map(|element| BodyTouched { element, target, by: origin.cause.side() }));
            }
        });
        if let Some(element) = element {
            let tiles = Tile::at(origin.at).around(radius.0.ceil() as i32).tiles().filter(|at| reaches(at.centre()));
            on_tiles.write_batch(tiles.map(|at| TileTouched { element, at, way: away(at.centre()) }));
        }
    }
}
