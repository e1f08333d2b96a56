//! Bodies meeting bodies: pushes apart those that block each other, and lands the blows of dashes.

mod answer;
mod crowd;

pub(crate) use answer::{Collider, Contact, contact};
pub(super) use crowd::MARGIN;
pub(crate) use crowd::{Crowd, Member};

use super::health::{Health, Hit};
use super::movement::{Gait, Motion, keep_from_pits};
use super::prelude::*;
use super::tiles::{Mask, Terrain};
use super::traits::Traits;
use crate::content::defs::{Modifier, Stance};

/// The furthest that a crowd moves a body in a tick, in tiles.
const MAX_JOSTLE: f32 = 0.15;
/// The damage to a prop that is trampled.
const TRAMPLING: f32 = 60.0;

/// Finds overlapping bodies through a uniform grid, and settles each pair by what its two sides answer.
pub struct CollisionPlugin;

impl Plugin for CollisionPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<Crowd>();
        app.add_systems(Tick, (gather, land_dashes, separate).chain().in_set(SimSet::Collision));
    }
}

pub(super) fn gather(
    content: Res<Content>,
    things: Query<(Entity, &SimId, &Kind, &Body, Option<&Health>, Option<(&Motion, &Traits)>), With<Awake>>,
    mut crowd: ResMut<Crowd>,
) {
    let alive = things.iter().filter(|(.., health, _)| health.is_none_or(Health::is_alive));
    crowd.refill(alive.filter_map(|(entity, &id, &kind, body, health, creature)| {
        let member = |collider, width: f32, hurt_width: f32, mass| Member {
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
            return (!prop.is_inert()).then(|| member(collider, prop.width.0, prop.width.0, f32::INFINITY));
        }
        let (build, (motion, traits)) = kind.build(&content).zip(creature)?;
        let (rolling, flies) = (motion.is_dodging(), traits.flies() || motion.leap().is_some());
        let safe = rolling || traits.has(Modifier::Phased) || health.is_some_and(|health| !health.safe.is_zero());
        let collider = Collider::Creature { side: kind.cause().side(), flies, rolling, safe };
        Some(member(collider, build.width.0, build.hurt_width.0, build.mass.0))
    }));
}

fn land_dashes(crowd: Res<Crowd>, movers: Query<(&Kind, &Motion, &Traits)>, mut hits: MessageWriter<Hit>) {
    for dasher in crowd.members().iter().filter(|member| member.mass.is_finite()) {
        let Ok((kind, Motion { dash: Some(dash), .. }, traits)) = movers.get(dasher.entity) else { continue };
        let Gait::Lunge { damage } = dash.gait else { continue };
        let blow = Collider::Shot(kind.cause().side());
        crowd.visit(dasher.at, Vec2::splat(dasher.half), |_, other| {
            let damage = match other.collider {
                Collider::Prop { .. } if traits.has(Modifier::Tramples) => TRAMPLING,
                Collider::Creature { .. } => damage as f32,
                _ => return,
            };
            if damage > 0.0 && dasher.overlap(other).is_some() && contact(blow, other.collider) != Contact::None {
                hits.write(Hit { push: dash.velocity(), ..Hit::new(other.entity, damage, kind.cause()) });
            }
        });
    }
}

fn separate(
    terrain: Res<Terrain>,
    mut crowd: ResMut<Crowd>,
    mut bodies: Query<&mut Body>,
    mut moved: Local<Vec<(usize, Vec2)>>,
) {
    for (index, member) in crowd.members().iter().enumerate().filter(|(_, member)| member.mass.is_finite()) {
        let (mut jostle, mut firm) = (Vec2::ZERO, Vec2::ZERO);
        crowd.visit(member.at, Vec2::splat(member.half), |other_index, other| {
            if other_index != index
                && contact(member.collider, other.collider) == Contact::Block
                && let Some(way_out) = member.overlap(other)
            {
                if other.mass.is_finite() {
                    jostle += way_out * (other.mass / (member.mass + other.mass));
                } else {
                    // Two props side by side ask for the same move, which must not be made twice.
                    firm = Vec2::select(way_out.abs().cmpgt(firm.abs()), way_out, firm);
                }
            }
        });
        // A prop outweighs the crowd along the axis on which it pushes.
        let step = Vec2::select(firm.cmpne(Vec2::ZERO), firm, jostle.clamp_length_max(MAX_JOSTLE));
        if step != Vec2::ZERO {
            // Being swept, it cannot be pushed into a wall. Nor does mere jostling send anyone into a pit.
            let step = keep_from_pits(&terrain, member.at, step);
            moved.push((index, terrain.sweep(member.at, member.half, step, Mask::SOLID)));
        }
    }
    for &(index, at) in moved.iter() {
        if let Ok(mut body) = bodies.get_mut(crowd.members()[index].entity) {
            body.at = at;
        }
    }
    crowd.relocate(moved.drain(..));
}
