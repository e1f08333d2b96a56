//! Draws a creature's shield, AI phase, statuses and stagger, and what it carries.

use std::f32::consts::TAU;

use super::CreatureDrawer;
use crate::content::defs::Modifier;
use crate::sim::state::{AiPhase, Poise, waking_time};
use crate::view::camera::SCREEN_UP;
use crate::view::prelude::*;

/// A carried prop is drawn smaller, so that it hides less of the fight.
const LOAD_SCALE: f32 = 0.8;

impl CreatureDrawer<'_> {
    /// Draws the directions that a raised shield covers, as an arc on the floor.
    pub(super) fn draw_shield(&self, canvas: &mut WorldCanvas) {
        for modifier in &self.creature.modifiers.modifiers {
            let Modifier::Shield(arc) = *modifier else { continue };
            let radius = self.size.x * 0.5 + 0.25;
            // It tapers to a point at each end.
            let rim = |step: u8, width: f32| {
                let extra_radius = width * (f32::from(step) / 12.0 * std::f32::consts::PI).sin();
                self.at
                    + Vec2::from_angle(arc.radians() * (f32::from(step) / 12.0 - 0.5)).rotate(self.creature.request.aim)
                        * (radius + extra_radius)
            };
            for step in 0..12 {
                canvas.floor_quad(
                    [rim(step, 0.0), rim(step, 0.13), rim(step + 1, 0.13), rim(step + 1, 0.0)],
                    Paint::WHITE.faded(0.45),
                );
            }
        }
    }

    /// Shows that a mob is asleep, waking, being summoned or winding up an attack.
    pub(super) fn draw_ai_phase(&self, body: &mut Billboard, canvas: &mut WorldCanvas) {
        let (Some(ai), Some(mob)) = (self.creature.ai, self.creature.kind.mob(self.content)) else { return };
        let sprites = &self.content.rules().sprites;
        let overhead = |sprite, bob: f32| {
            Billboard::floating(sprite, to_world(self.at, 0.0) + SCREEN_UP * (self.size.y + 0.25 + bob))
        };
        match ai.phase {
            AiPhase::Asleep if mob.is_boss() => body.paint = body.paint.shaded(0.15),
            AiPhase::Asleep => {
                canvas.billboard(DrawLayer::Effects, overhead(sprites.asleep, 0.08 * (self.animation_secs * 2.0).sin()))
            }
            // A waking boss grows, shakes and brightens.
            AiPhase::Waking(time_left) if mob.is_boss() => {
                let progress = 1.0 - (time_left.secs() / waking_time(self.content, mob, false).secs()).min(1.0);
                body.scale *= 1.0 + 0.22 * progress * progress;
                body.at.x += 0.05 * progress * (self.animation_secs * 55.0).sin();
                body.paint = body.paint.shaded(0.15 + 0.85 * progress);
            }
            AiPhase::Waking(time_left) if self.creature.is_summoned => {
                canvas.floor_shape(
                    QuadShape::Ring,
                    self.at,
                    0.6 + time_left.secs(),
                    Paint::of(Paint::DANGER).faded(0.7),
                );
                body.paint = body.paint.faded((1.0 - time_left.secs() * 0.8).clamp(0.0, 1.0));
            }
            AiPhase::Waking(time_left) => canvas
                .billboard(DrawLayer::Effects, overhead(sprites.alert, 0.12 * (time_left.secs() * 12.0).sin().abs())),
            _ => {}
        }
        if let Some((attack, time_left)) = ai.winding_up(mob) {
            let windup_progress = 1.0 - time_left.secs() / attack.windup.0;
            body.scale *= Vec2::new(1.0 + 0.07 * windup_progress, 1.0 - 0.08 * windup_progress);
            body.at.x += 0.035 * windup_progress * (self.animation_secs * 70.0).sin();
            body.flash = body.flash.max(0.22 * windup_progress * windup_progress);
        }
    }

    /// Draws what an elite carries on its back, and a ring of its colour.
    pub(super) fn draw_elite(&self, body: Billboard, canvas: &mut WorldCanvas) {
        let Some(elite) = self.creature.elite.and_then(|elite| elite.def(self.content)) else { return };
        canvas.floor_shape(QuadShape::Ring, self.at, self.size.x * 0.4 + 0.3, Paint::of(elite.colour).faded(0.8));
        let at = body.at + SCREEN_UP * self.size.y * 0.55 - Vec3::X * self.facing * self.size.x * 0.28;
        let rotation = body.rotation - self.facing * 0.25;
        canvas.billboard(
            self.layer(-0.03),
            Billboard { sprite: elite.sprite, at, rotation, scale: Vec2::new(self.facing, 1.0), ..body },
        );
    }

    /// Draws the props that a player has lifted, in a pile on the player's head.
    pub(super) fn draw_load(&self, body: Billboard, canvas: &mut WorldCanvas) {
        let mut at = to_world(self.at, body.at.y) + SCREEN_UP * self.size.y * 0.8;
        for &prop in self.creature.inventory.into_iter().flat_map(|inventory| &inventory.load) {
            let sprite = self.content[prop].sprite;
            let rotation = 0.08 * (self.animation_secs * 5.0 + at.y).sin();
            let carried =
                Billboard { at, rotation, scale: Vec2::splat(LOAD_SCALE), ..Billboard::standing(sprite, self.at) };
            canvas.billboard(self.layer(0.02), carried);
            at += SCREEN_UP * canvas.atlas.slot(sprite).size.y * LOAD_SCALE * 0.7;
        }
    }

    /// A staggered boss slumps and reels, under a ring of gold dots.
    pub(super) fn draw_stagger(&self, body: &mut Billboard, canvas: &mut WorldCanvas) {
        if !self.creature.poise.is_some_and(Poise::is_staggered) {
            return;
        }
        body.scale *= Vec2::new(1.08, 0.86);
        body.rotation += 0.16 * (self.animation_secs * 4.5).sin();
        let gold = Paint::of(Paint::GOLD);
        canvas.floor_shape(QuadShape::Ring, self.at, self.size.x * 0.6, gold.faded(0.8));
        for dot in (0..5_u8).map(f32::from) {
            let circle = Vec2::from_angle(self.animation_secs * 4.0 + dot * TAU / 5.0);
            let at =
                to_world(self.at, 0.0) + Vec3::X * circle.x * 0.7 + SCREEN_UP * (self.size.y * 0.92 + circle.y * 0.18);
            canvas.facing_shape(DrawLayer::Effects, QuadShape::Disc, at, 0.11, gold);
        }
    }

    /// A status tints the body and adds orbiting dots of its colour, or flames if it burns.
    pub(super) fn draw_statuses(&self, body: &mut Billboard, canvas: &mut WorldCanvas) {
        body.paint = body.paint.faded(if self.is_hidden { 0.65 } else { 1.0 });
        for (status, index) in self.creature.statuses.defs(self.content).zip(0_u8..) {
            let paint = Paint::of(status.colour);
            // A player is tinted less, and stands in front of the dots.
            let (tint, depth) = if self.creature.player.is_some() { (0.15, -0.03) } else { (0.35, 0.02) };
            let layer = self.layer(depth);
            body.paint = body.paint.tinted(Vec3::ONE.lerp(paint.rgb(), tint));
            body.flash = body.flash.max(if status.stuns { 0.3 } else { 0.0 });
            for dot in [0.0, 1.0, 2.0] {
                let phase = self.animation_secs * 5.0 + dot * TAU / 3.0 + f32::from(index);
                let across = to_world(self.at, 0.0) + Vec3::X * self.size.x * 0.4 * phase.cos();
                if status.burns.is_some() {
                    // The flames rise behind the creature, so that it can still be read.
                    let side = Vec3::X * self.size.x * 0.3 * (dot - 1.0);
                    let at = body.at + side + SCREEN_UP * self.size.y * (0.62 - 0.4 * (dot - 1.0).abs());
                    let frames = self.content.rules().sprites.flames;
                    canvas.flame(self.layer(-0.03), frames, at, 0.62, self.animation_secs + dot);
                } else {
                    let height = if status.stuns {
                        1.0 + 0.08 * phase.sin()
                    } else {
                        0.8 - (self.animation_secs * 1.3 + dot / 3.0).fract() * 0.8
                    };
                    canvas.facing_shape(layer, QuadShape::Disc, across + SCREEN_UP * self.size.y * height, 0.07, paint);
                }
            }
        }
    }
}
