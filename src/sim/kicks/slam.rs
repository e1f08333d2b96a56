//! Slams: a flung body hurts what it hits, is hurt itself, and passes its motion on.

use bevy::ecs::query::QueryData;
use bevy::ecs::system::SystemParam;

use crate::content::defs::{On, Stat};
use crate::sim::state::prelude::*;

/// The fraction of its speed that a body keeps when it bounces off something fixed.
const BOUNCE: f32 = 0.25;
/// The fraction of a collision's momentum that is passed on.
const TRANSFER: f32 = 0.85;
/// Mass adds to a slam's damage up to this mass.
const MAX_DAMAGING_MASS: f32 = 4.0;
/// A rebound turns towards an enemy within this many tiles.
const REBOUND_RANGE: f32 = 9.0;

#[derive(QueryData)]
#[query_data(mutable)]
pub(super) struct FlungBody {
    pub entity: Entity,
    pub id: &'static SimId,
    pub kind: &'static Kind,
    pub room: &'static InRoom,
    pub health: Option<&'static Health>,
    pub modifiers: Option<&'static Modifiers>,
    pub body: &'static mut Body,
    pub flight: &'static mut Flung,
    pub motion: Option<&'static mut Motion>,
}

impl FlungBodyItem<'_, '_> {
    pub fn half_width(&self, content: &Content) -> f32 {
        let of_mob = || self.kind.build(content).map_or(0.0, |build| build.width.0);
        self.kind.prop(content).map_or_else(of_mob, |prop| prop.width.0) / 2.0
    }

    fn cause(&self) -> Cause {
        if let Kind::Prop(prop) = *self.kind { Cause::Prop(prop) } else { Cause::Slam }
    }
}

#[derive(SystemParam)]
pub(super) struct Slams<'w, 's> {
    pub content: Res<'w, Content>,
    pub cues: MessageWriter<'w, Cue>,
    players: Query<'w, 's, &'static Modifiers, With<Player>>,
    hits: MessageWriter<'w, Hit>,
    wall_hits: MessageWriter<'w, WallHit>,
    touches: MessageWriter<'w, BodyTouched>,
    links: MessageWriter<'w, Linked>,
    events: MessageWriter<'w, GameEvent>,
}

impl Slams<'_, '_> {
    pub fn report(&mut self, flung: &FlungBodyItem, on: On) {
        let origin = Origin::of(*flung.id, *flung.kind, &flung.body, flung.room.0).aimed(flung.flight.velocity);
        self.events.write(GameEvent::by(*flung.id, on, origin));
    }

    /// Slams `flung` into a wall or a fixed prop. `into_wall` is the part of its velocity that is stopped.
    pub fn hit_wall(&mut self, flung: &mut FlungBodyItem, into_wall: Vec2) {
        self.slam(flung, into_wall);
        let damage = into_wall.length() * self.content.rules().slam.damage.0;
        self.wall_hits.write(WallHit { at: flung.body.at, reach: 1.0, damage, cause: flung.cause() });
        if let Some(element) = self.content.rules().slam.wall_element {
            self.touches.write(BodyTouched { element, target: flung.entity });
        }
        let reflected = flung.flight.velocity - into_wall * 2.0;
        flung.flight.velocity = reflected * if flung.flight.rebounds > 0 { 1.0 } else { BOUNCE };
        flung.flight.rebounds = flung.flight.rebounds.saturating_sub(1);
    }

    /// What every slam does, whatever is hit. A prop is not hurt while it has rebounds left.
    fn slam(&mut self, flung: &FlungBodyItem, velocity: Vec2) {
        let (heading, speed) = velocity.normalize_and_length();
        let at = flung.body.at + heading * flung.half_width(&self.content);
        if flung.flight.rebounds == 0 || flung.motion.is_some() {
            let damage = speed * self.content.rules().slam.own_damage.0 * party_factor(self.players, Stat::Slam);
            self.hits.write(Hit::new(flung.entity, damage, Cause::Slam));
        }
        self.report(flung, On::Slam);
        self.links.write(Linked { link: Link::Slam(*flung.id), at });
        self.cues.write(Cue::Slammed { at, heading, speed });
    }
}

pub(super) fn hit_bodies(
    grid: Res<ColliderGrid>,
    terrain: Res<Terrain>,
    others: Query<(&Kind, Option<&Modifiers>)>,
    mut bodies: Query<FlungBody>,
    mut slams: Slams,
    mut flings: MessageWriter<Fling>,
) {
    let content = slams.content.clone();
    let mass_of =
        |entity| others.get(entity).ok().and_then(|(&kind, modifiers)| flingable_mass(&content, kind, modifiers));
    for mut flung in bodies.iter_mut().sorted_by_id(|flung| *flung.id) {
        let velocity = flung.flight.velocity;
        if velocity.length() < MIN_SLAM_SPEED {
            continue;
        }
        let Some(other) = first_in_the_way(&flung, &content, &grid, |entity| mass_of(entity).is_some()) else {
            continue;
        };
        let mass = mass_of(flung.entity).unwrap_or(1.0);
        let force = velocity.length() * mass.min(MAX_DAMAGING_MASS).sqrt();
        let damage = force * content.rules().slam.damage.0 * party_factor(slams.players, Stat::Slam);
        let other_mass = mass_of(other.entity);
        let push = if other_mass.is_some() { Vec2::ZERO } else { velocity };
        slams.hits.write(Hit { push, ..Hit::new(other.entity, damage, flung.cause()) });
        if other_mass.is_none() && matches!(other.collider, Collider::Prop { .. }) {
            let axis = (other.at - flung.body.at).abs().max_position();
            let into_prop = Vec2::AXES[axis] * velocity[axis];
            slams.hit_wall(&mut flung, if into_prop.length() < MIN_SLAM_SPEED { velocity } else { into_prop });
            continue;
        }
        slams.slam(&flung, velocity);
        flung.flight.ignored.push(other.id);
        let total_mass = mass + other_mass.unwrap_or(other.mass);
        if other_mass.is_some() {
            let passed_on = velocity * (2.0 * mass / total_mass).min(1.0) * TRANSFER;
            let passed_on = Flung {
                hurts_players: flung.flight.hurts_players,
                ignored: flung.flight.ignored.iter().copied().chain([*flung.id]).collect(),
                ..Flung::new(passed_on)
            };
            flings.write(Fling { who: other.id, flung: passed_on });
        }
        flung.flight.velocity = if flung.flight.rebounds > 0 {
            flung.flight.rebounds -= 1;
            rebound_direction(&flung, &grid, &terrain) * velocity.length().max(content.rules().kick.speed.0 * TRANSFER)
        } else {
            velocity * ((2.0 * mass - total_mass) / total_mass).max(0.0)
        };
    }
}

/// The nearest body that `flung` touches and is moving towards.
fn first_in_the_way(
    flung: &FlungBodyItem,
    content: &Content,
    grid: &ColliderGrid,
    is_flingable: impl Fn(Entity) -> bool,
) -> Option<ColliderEntry> {
    let at = flung.body.at;
    let half = flung.half_width(content);
    let mut touched = Vec::new();
    grid.visit(at, Vec2::splat(half), |_, other| {
        // A creature is hit anywhere on its hurt box, but a fixed prop only nearly head-on, so that a kick slides past
        // the furniture beside its path.
        let (is_solid, reach) = match other.collider {
            Collider::Creature { faction, is_invulnerable, .. } => (
                !is_invulnerable && (faction == Faction::Enemies || flung.flight.hurts_players),
                half + other.half.max(other.hurt_half),
            ),
            Collider::Prop { .. } => {
                (other.collider.is_blocking_prop() || is_flingable(other.entity), half / 2.0 + other.half)
            }
            Collider::Shot(_) => (false, 0.0),
        };
        let offset = other.at - at;
        if is_solid
            && offset.abs().max_element() <= reach
            && offset.dot(flung.flight.velocity) > 0.0
            && !flung.flight.ignored.contains(&other.id)
        {
            touched.push(*other);
        }
    });
    touched.into_iter().min_by(|a, b| a.at.distance(at).total_cmp(&b.at.distance(at)).then(a.id.cmp(&b.id)))
}

/// The direction to the nearest enemy that `flung` has not hit yet, or else straight back.
fn rebound_direction(flung: &FlungBodyItem, grid: &ColliderGrid, terrain: &Terrain) -> Vec2 {
    let at = flung.body.at;
    let enemies = grid.entries().iter().filter(|other| {
        matches!(other.collider, Collider::Creature { faction: Faction::Enemies, is_invulnerable: false, .. })
            && other.id != *flung.id
            && !flung.flight.ignored.contains(&other.id)
            && other.at.distance(at) <= REBOUND_RANGE
            && terrain.sees(at, other.at)
    });
    let nearest = enemies.min_by(|a, b| a.at.distance(at).total_cmp(&b.at.distance(at)));
    nearest.map_or(-flung.flight.velocity, |enemy| enemy.at - at).normalize_or_zero()
}
