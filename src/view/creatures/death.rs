//! Draws a death, and a fall into a pit.

use std::f32::consts::PI;

use super::CreatureDrawer;
use crate::sim::state::DYING_TIME;
use crate::view::animations::AnimationState;
use crate::view::bosses::BOSS_DEATH_TIME;
use crate::view::camera::SCREEN_UP;
use crate::view::canvas::Lighting;
use crate::view::prelude::*;

/// The factors on the colours of a corpse, which take the red of danger out of it.
const CORPSE_TINT: Vec3 = Vec3::new(0.2, 0.5, 0.6);

impl CreatureDrawer<'_> {
    /// The creature hops, falls over and darkens. A boss shakes for a while, and then bursts and leaves no corpse.
    pub(super) fn draw_dead(&self, canvas: &mut WorldCanvas) {
        let shake_time = if self.creature.kind.is_boss(self.content) { BOSS_DEATH_TIME } else { 0.0 };
        let progress = ((self.animation.secs_dead - shake_time) / DYING_TIME.secs()).clamp(0.0, 1.0);
        let mut body = Billboard {
            pivot: 0.5,
            flash: self.animation.flash,
            paint: self.player_tint(),
            ..Billboard::standing(self.sprite, self.at)
        };
        if shake_time > 0.0 && self.animation.secs_dead >= shake_time {
            return;
        }
        if self.animation.secs_dead < shake_time {
            body.at.x += 0.08 * (self.animation_secs * 60.0).sin();
            body.flash = 0.3 * (self.animation_secs * 14.0).sin().max(0.0);
        }
        // A wide creature flips over and lands flat, and a tall one ends up on its side.
        let is_wide = self.size.x > self.size.y;
        let (rotation, resting_height) = if is_wide { (2.0 * PI, self.size.y * 0.5) } else { (PI / 2.0, self.size.x) };
        body.at +=
            SCREEN_UP * ((self.size.y / 2.0).lerp(resting_height * 0.3, progress) + 0.55 * (progress * PI).sin());
        body.rotation = -self.facing * rotation * progress;
        body.scale = Vec2::new(self.facing, 1.0) * self.creature.modifiers.scale_factor() * (1.0 - 0.15 * progress);
        body.scale.y *= if is_wide { 1.0 - 0.45 * progress } else { 1.0 };
        let is_player = matches!(self.creature.kind, Kind::Player(_));
        if let Some(revival) = self.creature.health.revival_progress {
            self.draw_revival(revival.secs(), canvas);
        }
        if !is_player {
            body.paint = Paint::WHITE.shaded(1.0 - 0.2 * progress).tinted(Vec3::ONE.lerp(CORPSE_TINT, progress));
            body.lighting = if progress < 1.0 { Lighting::Actor } else { Lighting::Scenery };
        }
        let layer = if progress < 1.0 || is_player { self.layer(0.0) } else { DrawLayer::Scenery(self.at.y) };
        canvas.posed(layer, body, &self.rig_pose);
    }

    /// Draws the ring round a fallen player, which fills while another player stands in it. `secs` is how long they
    /// have stood there.
    fn draw_revival(&self, secs: f32, canvas: &mut WorldCanvas) {
        let rules = &self.content.rules().co_op;
        let paint = Paint::of(Paint::GOLD);
        let radius = rules.revival_reach.0;
        canvas.floor_shape(
            QuadShape::Ring,
            self.at,
            radius,
            paint.faded(0.35 + 0.15 * (self.animation_secs * 6.0).sin()),
        );
        canvas.floor_shape(QuadShape::Disc, self.at, radius * secs / rules.revival_time.0, paint.faded(0.2));
    }

    pub(super) fn draw_fall(&self, canvas: &mut WorldCanvas) {
        let AnimationState { fall, fall_position, .. } = self.animation;
        if fall > 0.0 {
            // It drops towards the middle of the pit's tile, and dwindles against the sky.
            let at = fall_position.lerp(crate::grid::Tile::at(fall_position).centre(), (2.0 - 2.0 * fall).min(1.0));
            let body = Billboard {
                scale: Vec2::splat(fall),
                rotation: (1.0 - fall) * 7.0,
                paint: Paint::WHITE.shaded(0.3 + 0.7 * fall),
                ..Billboard::floating(self.sprite, to_world(at, fall * fall * 0.9 - 0.4))
            };
            canvas.posed(DrawLayer::Scenery(fall_position.y), body, &self.rig_pose);
        }
    }
}
