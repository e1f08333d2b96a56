//! Draws players and mobs. The whole sprite bobs, leans, squashes and flashes, and a rig moves its parts.

mod clips;
mod death;
mod indicators;

use std::f32::consts::{PI, TAU};

use bevy::ecs::query::QueryData;

use crate::content::defs::{Modifier, PoolFinish, Sprite};
use crate::grid::Tile;
use crate::sim::state::{
    Ai, DashKind, Elite, Flung, Health, Inventory, Life, Mask, Modifiers, Motion, MoveRequest, Player, Poise, Statuses,
    Summoned, Surfaces, Terrain, Weapons,
};
use crate::view::animations::{AnimationState, AnimationStates};
use crate::view::camera::SCREEN_UP;
use crate::view::canvas::Lighting;
use crate::view::player_colour;
use crate::view::prelude::*;
use crate::view::previews::KickTargets;
use crate::view::remote::Corrections;
use crate::view::rig::RigPose;
use crate::view::screen::Interpolation;
use crate::view::terrain::RoomViews;

/// How high a flying creature hovers and a leap rises, in tiles.
const HOVER_HEIGHT: f32 = 0.4;
const LEAP_HEIGHT: f32 = 3.0;

#[derive(QueryData)]
pub(super) struct Creature {
    id: &'static SimId,
    kind: &'static Kind,
    body: &'static Body,
    room: &'static InRoom,
    request: &'static MoveRequest,
    motion: &'static Motion,
    health: &'static Health,
    statuses: &'static Statuses,
    modifiers: &'static Modifiers,
    player: Option<&'static Player>,
    weapons: Option<&'static Weapons>,
    inventory: Option<&'static Inventory>,
    ai: Option<&'static Ai>,
    is_summoned: Has<Summoned>,
    elite: Option<&'static Elite>,
    flung: Option<&'static Flung>,
    poise: Option<&'static Poise>,
}

pub(super) fn draw(
    time: Res<Time>,
    interpolation: Res<Interpolation>,
    corrections: Res<Corrections>,
    animations: Res<AnimationStates>,
    content: Res<Content>,
    room_views: Res<RoomViews>,
    terrain: Res<Terrain>,
    surfaces: Res<Surfaces>,
    kick_targets: Res<KickTargets>,
    creatures: Query<Creature, With<Active>>,
    mut canvas: WorldCanvas,
) {
    for creature in creatures.iter().filter(|creature| room_views.is_revealed(creature.room.0)) {
        let (sprite, weapon_sprite) = match *creature.kind {
            Kind::Player(character) => {
                (content[character].sprite, creature.weapons.map(|weapons| content[weapons.hand.weapon].sprite))
            }
            Kind::Mob(mob) => (content[mob].sprite, content[mob].holds),
            Kind::Item(_) | Kind::Prop(_) => continue,
        };
        let state = creature.kind.mob(&content).zip(creature.ai).map(|(mob, ai)| ai.state(mob));
        let sprite = state.and_then(|state| state.sprite).unwrap_or(sprite);
        if let Some(disguise) = state.and_then(|state| state.disguise)
            && creature.health.is_alive()
        {
            // A disguised mob breathes slightly.
            let scale = Vec2::new(1.0, 1.0 + 0.035 * (time.elapsed_secs_wrapped() * 1.7).sin());
            canvas.shadow(creature.body.at + Vec2::Y * 0.1, canvas.atlas.slot(disguise).size.x * 0.52);
            let prop = Billboard::standing(disguise, creature.body.at + Vec2::Y * 0.2);
            canvas.billboard(DrawLayer::Scenery(creature.body.at.y), Billboard { scale, ..prop });
            continue;
        }
        let is_over_a_pit = terrain.is(creature.body.tile(), Mask::PIT);
        let mut drawer = CreatureDrawer {
            rig_pose: RigPose::default(),
            content: &content,
            sprite,
            size: canvas.atlas.slot(sprite).size * creature.modifiers.scale_factor(),
            at: interpolation.position(creature.body) + corrections.of(*creature.id),
            facing: creature.request.aim.x.signum(),
            // Each creature's clock has its own offset, so that a crowd does not move in unison.
            animation_secs: time.elapsed_secs_wrapped() + creature.id.0 as f32 * 0.37,
            animation: animations.of(*creature.id),
            outline: kick_targets.outline(*creature.id),
            is_hidden: terrain.hides(creature.body.tile()),
            creature,
        };
        drawer.apply_rig();
        drawer.draw_fall(&mut canvas);
        if drawer.creature.health.is_alive() && !drawer.creature.modifiers.is_unseen {
            drawer.draw_reflection(&surfaces, &mut canvas);
        }
        match drawer.creature.health.life {
            Life::Alive if drawer.creature.modifiers.is_unseen => drawer.draw_shimmer(&mut canvas),
            Life::Alive => drawer.draw_alive(weapon_sprite, &mut canvas),
            Life::Dead { .. } if is_over_a_pit && drawer.creature.player.is_none() => {}
            Life::Dying { fell: false, .. } | Life::Dead { fell: false } => drawer.draw_dead(&mut canvas),
            Life::Dying { fell: true, .. } | Life::Dead { fell: true } => {}
        }
    }
}

/// Everything that is needed to draw one creature on this frame.
struct CreatureDrawer<'a> {
    content: &'a Content,
    creature: CreatureItem<'a, 'a>,
    animation: AnimationState,
    sprite: Id<Sprite>,
    rig_pose: RigPose,
    /// The size of the sprite as it is drawn, in tiles.
    size: Vec2,
    /// The position on the floor, interpolated between ticks.
    at: Vec2,
    /// 1 for right and -1 for left.
    facing: f32,
    /// The elapsed time, with an offset for each creature.
    animation_secs: f32,
    /// Whether the creature stands in a surface that hides it, such as tall grass.
    is_hidden: bool,
    /// The colour of the outline of an enemy that a kick would land on.
    outline: Option<Paint>,
}

impl CreatureDrawer<'_> {
    /// A faint shimmer, which is the only sign of an invisible creature.
    fn draw_shimmer(&self, canvas: &mut WorldCanvas) {
        let paint = Paint::WHITE.faded(0.025 * (self.animation_secs * 2.5).sin().max(0.0));
        canvas.billboard(self.layer(0.0), Billboard { paint, flash: 1.0, ..self.pose() });
    }

    /// The creature upside down, if it stands at the back of a glossy pool.
    fn draw_reflection(&self, surfaces: &Surfaces, canvas: &mut WorldCanvas) {
        let is_glossy = |ahead: f32| {
            let look = surfaces.at(Tile::at(self.at + Vec2::Y * ahead)).map(|surface| &self.content[surface].look);
            look.is_some_and(|look| look.pool.is_some() && look.finish != PoolFinish::Matte)
        };
        if is_glossy(0.2) && is_glossy(self.size.y * 0.7) {
            let body = self.pose();
            let scale = body.scale * Vec2::new(1.0 + 0.04 * (self.animation_secs * 5.0).sin(), -0.7);
            let at = to_world(self.at + Vec2::Y * 0.2, 0.0);
            let reflection = Billboard { at, scale, rotation: -body.rotation, paint: Paint::WHITE.faded(0.14), ..body };
            canvas.billboard(DrawLayer::Scenery(f32::MIN), reflection);
        }
    }

    fn draw_alive(&self, weapon_sprite: Option<Id<Sprite>>, canvas: &mut WorldCanvas) {
        let CreatureItem { motion, health, .. } = self.creature;
        canvas.shadow(self.at - Vec2::Y * 0.06, self.size.x * 0.56);
        let mut body = self.pose();
        // An invulnerable creature pulses, and is never harder to see for it.
        if !health.invulnerable_for.is_zero() && motion.dash.is_none() {
            body.flash = body.flash.max(0.1 + 0.1 * (self.animation_secs * 16.0).sin());
        }
        if self.creature.modifiers.has(Modifier::Phased) {
            body.paint = body.paint.faded(0.25);
        }
        canvas.cast_shadow(body, &self.rig_pose, self.at + Vec2::Y * 0.18);
        self.draw_shield(canvas);
        self.draw_ai_phase(&mut body, canvas);
        self.draw_statuses(&mut body, canvas);
        self.draw_stagger(&mut body, canvas);
        self.draw_elite(body, canvas);
        self.draw_load(body, canvas);
        if let Some(paint) = self.outline {
            canvas.outline(self.layer(-0.02), Billboard { paint, ..body }, &self.rig_pose);
        }
        if self.creature.player.is_some() || !canvas.is_low_quality() {
            // A heavy contour keeps a creature's shape clear on webs, in fire and in a crowd.
            let paint = Paint::BLACK.faded(body.paint.0.w.sqrt());
            canvas.outline(self.layer(-0.02), Billboard { paint, ..body }, &self.rig_pose);
        }
        canvas.posed(self.layer(0.0), body, &self.rig_pose);

        if let Some(weapon_sprite) = weapon_sprite
            && motion.dash.is_none()
        {
            self.draw_weapon(weapon_sprite, body, canvas);
        }
    }

    fn draw_weapon(&self, weapon_sprite: Id<Sprite>, body: Billboard, canvas: &mut WorldCanvas) {
        let CreatureItem { weapons, request, .. } = self.creature;
        let charge = weapons.map_or(0.0, |weapons| weapons.charge);
        let recoil = self.animation.recoil;
        let shot = weapons.map(|weapons| &self.content[self.content[weapons.hand.weapon].pattern.shot]);
        // A weapon with a short, wide attack is swung sideways. Any other recoils like a gun.
        let is_swung = shot.is_some_and(|shot| shot.flight.rules().is_melee && shot.width.0 > shot.range.most.0 / 2.0);
        let swing = if is_swung {
            self.facing * ((recoil * PI).sin() * 0.6 + recoil.ceil() * (0.9 - 2.0 * recoil))
        } else {
            0.0
        };
        let aim = Vec2::from_angle(swing).rotate(request.aim);
        let pull_back = if is_swung { -0.3 * recoil } else { 0.2 * recoil + 0.25 * charge };
        let distance = self.size.x * 0.3 + canvas.atlas.slot(weapon_sprite).size.x * 0.3 - pull_back;
        let grip = to_world(self.at + aim * distance, SHOT_HEIGHT.max(self.size.y * 0.36));
        let flash = if charge >= 1.0 { 0.45 + 0.25 * (self.animation_secs * 30.0).sin() } else { body.flash };
        let mut weapon = Billboard {
            paint: body.paint.tinted(self.player_tint().rgb().recip()),
            flash,
            lighting: Lighting::Actor,
            ..Billboard::floating(weapon_sprite, grip).pointing(aim)
        };
        let reloading = weapons.is_some_and(|weapons| !weapons.reloading.is_zero());
        weapon.rotation +=
            self.facing * if reloading { 0.7 + (self.animation_secs * 22.0).sin() * 0.15 } else { -0.35 * recoil };
        canvas.billboard(self.layer(if request.aim.y < -0.5 { -0.01 } else { 0.01 }), weapon);
    }

    /// The creature's sprite, moved, turned and stretched for what it is doing.
    fn pose(&self) -> Billboard {
        let AnimationState { distance_walked, velocity, flash, .. } = self.animation;
        // A boss is hit so often that a full flash would hide it.
        let whiteness = if self.creature.kind.is_boss(self.content) { 0.15 } else { 0.92 };
        let mut body = Billboard {
            flash: flash * whiteness,
            paint: self.player_tint(),
            ..Billboard::standing(self.sprite, self.at)
        };
        // A kicker lunges into the kick, leaning back.
        let lunge = (self.animation.kick * PI).sin();
        body.at += to_world(self.creature.request.aim * 0.22 * lunge, 0.0);
        let mut stretch = 0.025 * (self.animation_secs * 3.5).sin() - 0.1 * flash / self.size.y.max(1.0);
        match self.creature.motion.dash {
            Some(dash) if dash.kind == DashKind::Leap => {
                let arc = (dash.progress() * PI).sin();
                body.at += SCREEN_UP * arc * LEAP_HEIGHT.min(0.5 + dash.path.length() * 0.3);
                stretch = 0.15 * arc;
            }
            Some(dash) if matches!(dash.kind, DashKind::Roll { .. }) => {
                body.pivot = 0.5;
                body.at += SCREEN_UP * (self.size.y * 0.4 + 0.25 * (dash.progress() * PI).sin());
                body.rotation = dash.path.x.signum() * TAU * EaseFunction::QuadraticOut.sample_clamped(dash.progress());
                stretch = -0.18;
            }
            Some(dash) => {
                body.at += SCREEN_UP * 0.3 * (dash.progress() * PI).sin();
                stretch = -0.12 * (1.0 - dash.progress());
            }
            None if let Some(flung) = self.creature.flung => {
                body.at += SCREEN_UP * flung.velocity.length() * 0.022;
                body.rotation = flung.velocity.x * 0.05;
                stretch = -0.12;
            }
            None if self.creature.modifiers.flies() => {
                body.at += SCREEN_UP * (HOVER_HEIGHT + 0.09 * (self.animation_secs * 5.0).sin());
                body.rotation = velocity.x * 0.035;
                stretch += 0.05 * (self.animation_secs * 13.0).sin();
            }
            None => {
                let speed = (velocity.length() / 4.0).min(1.0);
                let hop = (distance_walked * 2.1).sin().abs();
                body.at += SCREEN_UP * 0.11 * hop * speed;
                body.rotation = velocity.x * 0.022 - self.facing * 0.4 * lunge;
                stretch += 0.09 * (hop - 0.5) * speed;
            }
        }
        Billboard {
            scale: Vec2::new(self.facing * (1.0 - stretch), 1.0 + stretch) * self.creature.modifiers.scale_factor(),
            ..body
        }
    }

    /// The tint that changes the colour of a character's sprite into the colour of the player's seat.
    fn player_tint(&self) -> Paint {
        let (&Kind::Player(character), Some(player)) = (self.creature.kind, self.creature.player) else {
            return Paint::WHITE;
        };
        let [seat_colour, sprite_colour] =
            [player.seat, 0].map(|seat| Paint::of(player_colour(self.content, character, seat)).rgb() + 0.02);
        // The limits keep the sprite's other colours from washing out. Without more red, the third and fourth seats
        // would look like the second and the first.
        let max_red = if player.seat >= 2 { 9.0 } else { 1.0 };
        Paint::WHITE.tinted((seat_colour / sprite_colour).min(Vec3::new(max_red, 1.0, 3.0)))
    }

    /// The draw layer. A positive `depth_offset` puts one part of the creature in front of the others.
    fn layer(&self, depth_offset: f32) -> DrawLayer {
        let layer = if let Kind::Player(_) = self.creature.kind { DrawLayer::Players } else { DrawLayer::Actors };
        layer(self.at.y + depth_offset)
    }
}
