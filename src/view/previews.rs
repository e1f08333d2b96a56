//! Shows what the room would do: what a kick would send and where, where a sliding prop will stop, and how far a hazard
//! under the aim would reach.

use bevy::ecs::query::QueryData;

use super::player_colour;
use super::prelude::*;
use super::screen::Interpolation;
use crate::content::defs::{Cover, MAX_WALL_HALF, Modifier};
use crate::grid::Tile;
use crate::records::Session;
use crate::sim::state::{
    Ai, Flung, Health, KickAim, MIN_SLAM_SPEED, Mask, Modifiers, Motion, MoveRequest, Player, Terrain, flingable_mass,
    speed_for_mass,
};
use crate::view::remote::LocalPlayer;

/// The distance between the arrowheads of a kick's path, in tiles, and how fast they move along it.
const ARROW_SPACING: f32 = 0.55;
const ARROW_SPEED: f32 = 2.2;
/// The length of the path that is shown for a prop that tips over and does not slide, in tiles.
const TIPPING_LENGTH: f32 = 2.5;
/// A hazard's reach is shown when it is within this many tiles along the aim.
const AIM_RANGE: f32 = 11.0;
/// The number of dashes in the circle that shows a hazard's reach.
const CIRCLE_DASHES: u8 = 28;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<KickTargets>();
}

/// The entities that are drawn with an outline: a gold one, or in co-op one of the kicker's colour.
#[derive(Resource, Default)]
pub(crate) struct KickTargets {
    /// Those that a kick would land on now.
    in_reach: Vec<(SimId, Paint)>,
    /// The sliding prop whose path is shown.
    sliding: Option<(SimId, Paint)>,
}

impl KickTargets {
    pub fn is_empty(&self) -> bool {
        self.in_reach.is_empty()
    }

    pub(super) fn outline(&self, id: SimId) -> Option<Paint> {
        self.in_reach.iter().chain(&self.sliding).find(|(target, _)| *target == id).map(|&(_, paint)| paint)
    }
}

#[derive(QueryData)]
pub(super) struct PreviewEntity {
    id: &'static SimId,
    kind: &'static Kind,
    body: &'static Body,
    room: &'static InRoom,
    health: Option<&'static Health>,
    mob: Option<(&'static Ai, &'static Modifiers)>,
    flung: Option<&'static Flung>,
}

pub(super) fn draw(
    time: Res<Time>,
    content: Res<Content>,
    terrain: Res<Terrain>,
    session: Res<Session>,
    interpolation: Res<Interpolation>,
    players: Query<(&Player, &Kind, &Body, &InRoom, &MoveRequest, &Motion, &Modifiers, &Health), LocalPlayer>,
    entities: Query<PreviewEntity, (With<Active>, Without<Player>)>,
    mut kick_targets: ResMut<KickTargets>,
    mut canvas: WorldCanvas,
) {
    *kick_targets = default();
    for (player, &kind, body, room, request, motion, modifiers, health) in &players {
        let Kind::Player(character) = kind else { continue };
        if !health.is_alive() || motion.dash.is_some() || matches!(*session, Session::TitleDemo) {
            continue;
        }
        let is_visible = |entity: &PreviewEntityItem| {
            entity.kind.mob(&content).zip(entity.mob).is_none_or(|(mob, (ai, modifiers))| ai.is_visible(mob, modifiers))
        };
        let (sliding, nearby): (Vec<_>, Vec<_>) = entities
            .iter()
            .filter(|entity| entity.room == room && entity.health.is_none_or(Health::is_alive) && is_visible(entity))
            .partition(|entity| entity.flung.is_some());
        let strength = if player.kick_cooldown.is_zero() { 1.0 } else { 0.3 };
        let paint =
            Paint::of(if players.count() == 1 { Paint::GOLD } else { player_colour(&content, character, player.seat) })
                .faded(strength);
        let mut preview = Preview {
            content: &content,
            terrain: &terrain,
            nearby: &nearby,
            animation_secs: time.elapsed_secs_wrapped(),
            canvas: &mut canvas,
        };
        // A blast flings many props, and all their paths would hide the fight.
        let fastest = sliding
            .iter()
            .filter(|entity| entity.mob.is_none())
            .filter_map(|entity| Some((entity, entity.flung?)))
            .filter(|(_, flung)| flung.velocity.length() >= MIN_SLAM_SPEED)
            .max_by(|a, b| a.1.velocity.length().total_cmp(&b.1.velocity.length()));
        if kick_targets.sliding.is_none()
            && let Some((prop, flung)) = fastest
        {
            let paint = Paint::of(if flung.hurts_players { Paint::DANGER } else { Paint::GOLD });
            kick_targets.sliding = Some((*prop.id, paint));
            preview.draw_slide(prop, interpolation.position(prop.body), flung.velocity, paint);
        }
        let aim = KickAim::new(&content.rules().kick, modifiers, body.at, request.aim, request.aim_distance);
        let mut targets: Vec<_> = nearby
            .iter()
            .filter_map(|entity| {
                Some((aim.rank(&content, &terrain, *entity.kind, entity.mob.map(|mob| mob.1), entity.body.at)?, entity))
            })
            .collect();
        targets.sort_by(|a, b| a.0.total_cmp(&b.0));
        if !modifiers.has(Modifier::WideKick) {
            targets.truncate(1);
        }
        for (_, target) in &targets {
            kick_targets.in_reach.push((*target.id, paint));
            preview.draw_kick(&aim, target, interpolation.position(target.body), paint);
        }
        if targets.is_empty() {
            preview.draw_aimed_hazard(body.at, request.aim);
        }
    }
}

struct Preview<'a, 'w> {
    content: &'a Content,
    terrain: &'a Terrain,
    /// The living props and visible mobs in the player's room.
    nearby: &'a [PreviewEntityItem<'a, 'a>],
    /// The animation time, in seconds.
    animation_secs: f32,
    canvas: &'a mut WorldCanvas<'w>,
}

impl<'a> Preview<'a, '_> {
    fn draw_kick(&mut self, aim: &KickAim, target: &PreviewEntityItem, from: Vec2, paint: Paint) {
        let direction = aim.direction(target.body.at);
        match flingable_mass(self.content, *target.kind, target.mob.map(|mob| mob.1)) {
            Some(mass) => self.draw_slide(target, from, direction * speed_for_mass(aim.speed, mass), paint),
            None => self.draw_arrows(from, direction, TIPPING_LENGTH, paint),
        }
    }

    fn draw_slide(&mut self, target: &PreviewEntityItem, from: Vec2, velocity: Vec2, paint: Paint) {
        let (direction, speed) = velocity.normalize_and_length();
        let prop = target.kind.prop(self.content);
        if speed < MIN_SLAM_SPEED {
            return;
        }
        let range = Flung::range(*target.kind, speed);
        let half = self.half_width(target).min(MAX_WALL_HALF);
        // A prop slides over a pit, and an enemy falls in.
        let stoppers = Mask::SOLID | Mask::PIT.when(prop.is_none());
        let to_terrain = self.terrain.cast(from, half, direction * range, stoppers).map(|fraction| range * fraction);
        let to_body = self.first_along(from, direction, range, |other| {
            let is_solid = other
                .kind
                .prop(self.content)
                .map_or(other.mob.is_some(), |prop| prop.blocks_walkers() || prop.mass.is_some());
            (other.id != target.id && is_solid).then(|| half * 0.75 + self.half_width(other))
        });
        let to_impact = to_terrain.into_iter().chain(to_body.map(|(distance, _)| distance)).reduce(f32::min);
        let length = to_impact.unwrap_or(range);
        self.draw_arrows(from, direction, length, paint);
        let end = from + direction * length;
        if to_impact.is_some() {
            self.canvas.floor_shape(QuadShape::Ring, end, 0.5 + 0.05 * (self.animation_secs * 9.0).sin(), paint);
            if let Some(radius) = prop.and_then(|prop| prop.hazard_radii(self.content).on_end) {
                self.draw_reach(end, radius);
            }
        }
    }

    /// Draws the reach of the first prop that a shot along `aim` would hit, if that prop is a hazard.
    fn draw_aimed_hazard(&mut self, from: Vec2, aim: Vec2) {
        let range = AIM_RANGE * self.terrain.cast_shot(from, aim * AIM_RANGE).unwrap_or(1.0);
        let first = self.first_along(from, aim, range, |other| {
            other
                .kind
                .prop(self.content)
                .is_some_and(|prop| prop.shots != Cover::Pass)
                .then(|| self.half_width(other) + 0.1)
        });
        let hazard = first.and_then(|(_, hit)| {
            let radii = hit.kind.prop(self.content)?.hazard_radii(self.content);
            Some((hit.body.at, radii.on_end.into_iter().chain(radii.on_hit).reduce(f32::max)?))
        });
        if let Some((at, radius)) = hazard {
            self.draw_reach(at, radius);
        }
    }

    fn half_width(&self, entity: &PreviewEntityItem) -> f32 {
        let of_mob = || entity.kind.build(self.content).map_or(0.0, |build| build.hurt_width.0);
        entity.kind.prop(self.content).map_or_else(of_mob, |prop| prop.width.0) / 2.0
    }

    /// The first entity that a line from `from` passes within `clearance` of, and the distance to it.
    fn first_along(
        &self,
        from: Vec2,
        direction: Vec2,
        range: f32,
        clearance: impl Fn(&PreviewEntityItem) -> Option<f32>,
    ) -> Option<(f32, &'a PreviewEntityItem<'a, 'a>)> {
        let hits = self.nearby.iter().filter_map(|other| {
            let clearance = clearance(other)?;
            let offset = other.body.at - from;
            let along = offset.dot(direction);
            ((0.0..range + clearance).contains(&along) && direction.perp_dot(offset).abs() <= clearance)
                .then_some(((along - clearance).max(0.0), other))
        });
        hits.min_by(|a, b| a.0.total_cmp(&b.0))
    }

    fn draw_arrows(&mut self, from: Vec2, direction: Vec2, length: f32, paint: Paint) {
        let first = 0.45 + (self.animation_secs * ARROW_SPEED).rem_euclid(ARROW_SPACING);
        for along in
            (0_u8..60).map(|arrow| first + f32::from(arrow) * ARROW_SPACING).take_while(|&along| along < length)
        {
            let tip = from + direction * along;
            let paint = paint.faded(0.95 - 0.45 * along / length.max(3.0));
            for side in [direction.perp(), -direction.perp()] {
                let wing = tip + side * 0.19 - direction * 0.19;
                self.canvas.line(DrawLayer::Warnings, to_world(tip, 0.0), to_world(wing, 0.0), 0.05, paint);
            }
        }
    }

    /// A dashed circle that walls cut off, with a ring round each enemy inside it.
    fn draw_reach(&mut self, centre: Vec2, radius: f32) {
        let paint = Paint::of(Paint::GOLD);
        let rim = |dash: f32| {
            Vec2::from_angle((dash / f32::from(CIRCLE_DASHES) + self.animation_secs * 0.02) * std::f32::consts::TAU)
        };
        for (start, end) in (0..CIRCLE_DASHES).map(f32::from).map(|dash| (rim(dash), rim(dash + 0.6))) {
            let outer = centre + start * radius;
            if self.terrain.sees(centre, outer) && !self.terrain.is(Tile::at(outer), Mask::SOLID) {
                self.canvas.line(
                    DrawLayer::Warnings,
                    to_world(outer, 0.0),
                    to_world(centre + end * radius, 0.0),
                    0.038,
                    paint.faded(0.6),
                );
            }
        }
        for enemy in self.nearby.iter().filter(|entity| entity.mob.is_some()) {
            if enemy.body.at.distance(centre) <= radius && self.terrain.sees(centre, enemy.body.at) {
                self.canvas.floor_shape(QuadShape::Ring, enemy.body.at, 0.62, paint.faded(0.8));
            }
        }
    }
}
