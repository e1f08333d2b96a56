//! Shows on a creature what is so about it: its shield, its mood and its statuses.

use std::f32::consts::TAU;

use super::Figure;
use crate::content::defs::Modifier;
use crate::sim::state::{AiPhase, waking_time};
use crate::view::camera::SCREEN_UP;
use crate::view::prelude::*;

impl Figure<'_> {
    /// The slice that a raised shield covers, as an arc on the floor.
    pub(super) fn draw_shield(&self, canvas: &mut Canvas) {
        for modifier in &self.creature.modifiers.modifiers {
            let Modifier::Shield(arc) = *modifier else { continue };
            let radius = self.size.x * 0.5 + 0.25;
            let rim = |step: u8, out: f32| {
                self.at
                    + Vec2::from_angle(arc.radians() * (f32::from(step) / 12.0 - 0.5)).rotate(self.creature.request.aim)
                        * (radius + out)
            };
            for step in 0..12 {
                canvas.patch(
                    [rim(step, 0.0), rim(step, 0.11), rim(step + 1, 0.11), rim(step + 1, 0.0)],
                    Paint::WHITE.faded(0.6),
                );
            }
        }
    }

    /// Shows what a mob has in mind: that it sleeps, wakes, arrives or is about to strike.
    pub(super) fn draw_mood(&self, body: &mut Billboard, canvas: &mut Canvas) {
        let (Some(ai), Some(mob)) = (self.creature.ai, self.creature.kind.mob(self.content)) else { return };
        let sprites = &self.content.rules().sprites;
        let overhead =
            |sprite, bob: f32| Billboard::floating(sprite, lift(self.at, 0.0) + SCREEN_UP * (self.size.y + 0.25 + bob));
        match ai.phase {
            AiPhase::Asleep if mob.is_boss() => body.paint = body.paint.shaded(0.15),
            AiPhase::Asleep => {
                canvas.billboard(Layer::Effects, overhead(sprites.asleep, 0.08 * (self.clock * 2.0).sin()))
            }
            // It draws itself up.
            AiPhase::Waking(left) if mob.is_boss() => {
                let risen = 1.0 - (left.secs() / waking_time(self.content, mob, false).secs()).min(1.0);
                body.scale *= 1.0 + 0.22 * risen * risen;
                body.at.x += 0.05 * risen * (self.clock * 55.0).sin();
                body.paint = body.paint.shaded(0.15 + 0.85 * risen);
            }
            AiPhase::Waking(left) if self.creature.is_summoned => {
                canvas.mark(Shape::Ring, self.at, 0.6 + left.secs(), Paint::of(Paint::DANGER).faded(0.7));
                body.paint = body.paint.faded((1.0 - left.secs() * 0.8).clamp(0.0, 1.0));
            }
            AiPhase::Waking(left) => {
                canvas.billboard(Layer::Effects, overhead(sprites.alert, 0.12 * (left.secs() * 12.0).sin().abs()))
            }
            _ => {}
        }
        if let Some((attack, left)) = ai.winding_up(mob) {
            let tension = 1.0 - left.secs() / attack.windup.0;
            body.scale *= Vec2::new(1.0 + 0.14 * tension, 1.0 - 0.16 * tension);
            body.at.x += 0.035 * tension * (self.clock * 70.0).sin();
            body.flash = body.flash.max(0.22 * tension * tension);
        }
    }

    /// A status tints the body and circles it with motes of its colour, or sets flames on it.
    pub(super) fn draw_statuses(&self, body: &mut Billboard, canvas: &mut Canvas) {
        body.paint = body.paint.faded(if self.is_hidden { 0.65 } else { 1.0 });
        for (status, turn) in self.creature.statuses.defs(self.content).zip(0_u8..) {
            let (paint, layer) = (Paint::of(status.colour), self.layer(0.02));
            body.paint = body.paint.tinted(Vec3::ONE.lerp(paint.rgb(), 0.45));
            body.flash = body.flash.max(if status.stuns { 0.3 } else { 0.0 });
            for third in [0.0, 1.0, 2.0] {
                let phase = self.clock * 5.0 + third * TAU / 3.0 + f32::from(turn);
                let across = lift(self.at, 0.0) + Vec3::X * self.size.x * 0.4 * phase.cos();
                if status.burns.is_some() {
                    let at = across + SCREEN_UP * self.size.y * 0.25 * third;
                    canvas.flame(layer, self.content.rules().sprites.flames, at, 0.45, self.clock + third);
                } else {
                    let height = if status.stuns {
                        1.0 + 0.08 * phase.sin()
                    } else {
                        0.8 - (self.clock * 1.3 + third / 3.0).fract() * 0.8
                    };
                    canvas.spot(layer, Shape::Disc, across + SCREEN_UP * self.size.y * height, 0.07, paint);
                }
            }
        }
    }
}
