//! Collisions between bodies: separates bodies that block each other, and deals the damage of lunges.

use crate::content::defs::{MAX_WALL_HALF, Modifier, Stance};
use crate::sim::state::prelude::*;

/// The furthest that other creatures push a body in one tick, in tiles.
const MAX_SEPARATION: f32 = 0.15;
/// The damage to a prop that is trampled.
const TRAMPLE_DAMAGE: f32 = 60.0;

/// Finds overlapping bodies through a uniform grid, and resolves each pair by their collision rules.
pub struct CollisionPlugin;

impl Plugin for CollisionPlugin {
    fn build(&self, app: &mut App) {
        app.register_unsaved_resource::<ColliderGrid>();
        app.add_systems(Tick, gather.in_set(SimSet::Colliders));
        app.add_systems(Tick, (hit_with_lunges, separate).chain().in_set(SimSet::Collision));
    }
}

pub(super) fn gather(
    content: Res<Content>,
    entities: Query<
        (Entity, &SimId, &Kind, &Body, Option<&Health>, Option<(&Motion, &Modifiers, Has<BodyPart>)>),
        With<Active>,
    >,
    mut grid: ResMut<ColliderGrid>,
) {
    let alive = entities.iter().filter(|(.., health, _)| health.is_none_or(Health::is_alive));
    grid.refill(alive.filter_map(|(entity, &id, &kind, body, health, creature)| {
        let entry = |collider, width: f32, hurt_width: f32, mass| ColliderEntry {
            entity,
            id,
            at: body.at,
            half: width / 2.0,
            hurt_half: hurt_width / 2.0,
            mass,
            collider,
        };
        if let Some(prop) = kind.prop(&content) {
            let collider =
                Collider::Prop { pathing: prop.pathing, cover: prop.shots, flat: prop.stance == Stance::Flat };
            // Paths are planned by tiles, so a prop that cannot be removed must not block more than its own tile.
            let width = if prop.is_permanent_obstacle() { prop.width.0.min(1.0) } else { prop.width.0 };
            return (!prop.is_inert()).then(|| entry(collider, width, prop.width.0, f32::INFINITY));
        }
        let (build, (motion, modifiers, is_part)) = kind.build(&content).zip(creature)?;
        let rolling = motion.is_dodging();
        let flies = modifiers.flies() || motion.leap().is_some();
        let is_invulnerable = rolling
            || modifiers.has(Modifier::Phased)
            || health.is_some_and(|health| !health.invulnerable_for.is_zero());
        let collider = Collider::Creature { faction: modifiers.faction, flies, rolling, is_invulnerable, is_part };

        Some(entry(collider, build.width.0, build.hurt_width.0 * modifiers.scale_factor(), build.mass.0))
    }));
}

fn hit_with_lunges(
    grid: Res<ColliderGrid>,
    creatures: Query<(&Kind, &Motion, &Modifiers)>,
    mut hits: MessageWriter<Hit>,
) {
    for dasher in grid.entries().iter().filter(|entry| entry.mass.is_finite()) {
        let Ok((kind, Motion { dash: Some(dash), .. }, modifiers)) = creatures.get(dasher.entity) else { continue };
        let DashKind::Lunge { damage } = dash.kind else { continue };
        let attack = Collider::Shot(modifiers.faction);
        let cause = kind.cause_for(modifiers.faction);
        grid.visit(dasher.at, Vec2::splat(dasher.half), |_, other| {
            let damage = match other.collider {
                Collider::Prop { .. } if modifiers.has(Modifier::Tramples) => TRAMPLE_DAMAGE,
                Collider::Creature { .. } => damage as f32,
                _ => return,
            };
            if damage > 0.0 && dasher.overlap(other).is_some() && contact(attack, other.collider) != Contact::None {
                hits.write(Hit { push: dash.velocity(), ..Hit::new(other.entity, damage, cause) });
            }
        });
    }
}

fn separate(
    terrain: Res<Terrain>,
    mut grid: ResMut<ColliderGrid>,
    mut bodies: Query<&mut Body>,
    mut moved: Local<Vec<(usize, Vec2)>>,
) {
    for (index, entry) in grid.entries().iter().enumerate().filter(|(_, entry)| entry.mass.is_finite()) {
        let mut from_creatures = Vec2::ZERO;
        let mut from_props = Vec2::ZERO;
        // Like walls, props stop only the middle of a wide body, so that it fits through every gap.
        let middle = ColliderEntry { half: entry.half.min(MAX_WALL_HALF), ..*entry };
        grid.visit(entry.at, Vec2::splat(entry.half), |other_index, other| {
            let body = if other.mass.is_finite() { entry } else { &middle };
            if other_index != index
                && contact(entry.collider, other.collider) == Contact::Block
                && let Some(correction) = body.overlap(other)
            {
                if other.mass.is_finite() {
                    from_creatures += correction * (other.mass / (entry.mass + other.mass));
                } else {
                    // Two adjacent props give the same correction, which must not be applied twice.
                    from_props = Vec2::select(correction.abs().cmpgt(from_props.abs()), correction, from_props);
                }
            }
        });
        // Along the axis on which a prop pushes, pushes from creatures are ignored.
        let step =
            Vec2::select(from_props.cmpne(Vec2::ZERO), from_props, from_creatures.clamp_length_max(MAX_SEPARATION));
        if step != Vec2::ZERO {
            // The move is swept, so separation never pushes a body into a wall or a pit.
            let step = keep_from_pits(&terrain, entry.at, step);
            moved.push((index, terrain.sweep(entry.at, middle.half, step, Mask::SOLID)));
        }
    }
    for &(index, at) in moved.iter() {
        if let Ok(mut body) = bodies.get_mut(grid.entries()[index].entity) {
            body.at = at;
        }
    }
    grid.relocate(moved.drain(..));
}
