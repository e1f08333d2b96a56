//! Draws a death, and a fall into a pit.

use std::f32::consts::PI;

use super::Figure;
use crate::sim::state::DYING_TIME;
use crate::view::bosses::THROES;
use crate::view::camera::SCREEN_UP;
use crate::view::prelude::*;
use crate::view::puppets::Puppet;

impl Figure<'_> {
    /// It hops, keels over and darkens. A boss shudders for a while first.
    pub(super) fn draw_dead(&self, canvas: &mut Canvas) {
        let shudder = if self.creature.kind.is_boss(self.content) { THROES } else { 0.0 };
        let done = ((self.puppet.dead_for - shudder) / DYING_TIME.secs()).clamp(0.0, 1.0);
        let mut body = Billboard {
            pivot: 0.5,
            flash: self.puppet.flash,
            paint: self.livery(),
            ..Billboard::standing(self.sprite, self.at)
        };
        if self.puppet.dead_for < shudder {
            body.at.x += 0.08 * (self.clock * 60.0).sin();
            body.flash = 0.3 * (self.clock * 14.0).sin().max(0.0);
        }
        // What is long and low ends on its back, and what is tall on its side.
        let (turn, rest) = if self.size.x > self.size.y { (PI, self.size.y) } else { (PI / 2.0, self.size.x) };
        body.at += SCREEN_UP * ((self.size.y / 2.0).lerp(rest * 0.3, done) + 0.55 * (done * PI).sin());
        body.turn = -self.facing * turn * done;
        body.scale = Vec2::new(self.facing, 1.0) * (1.0 - 0.15 * done);
        let is_player = matches!(self.creature.kind, Kind::Player(_));
        if let Some(rising) = self.creature.health.rising {
            // The other player must stand within the ring until it is full.
            let (rules, paint) = (&self.content.rules().co_op, Paint::of(Paint::GOLD));
            canvas.mark(
                Shape::Ring,
                self.at,
                rules.revival_reach.0,
                paint.faded(0.35 + 0.15 * (self.clock * 6.0).sin()),
            );
            canvas.mark(
                Shape::Disc,
                self.at,
                rules.revival_reach.0 * rising.secs() / rules.revival_time.0,
                paint.faded(0.2),
            );
        }
        if !is_player {
            body.paint = Paint::WHITE.shaded(1.0 - 0.88 * done).faded(1.0 - 0.35 * done);
        }
        canvas.billboard(if done < 1.0 || is_player { self.layer(0.0) } else { Layer::Scenery(self.at.y) }, body);
    }

    pub(super) fn draw_fall(&self, canvas: &mut Canvas) {
        let Puppet { fall, fell_at, .. } = self.puppet;
        if fall > 0.0 {
            let body = Billboard::floating(self.sprite, lift(fell_at, fall - 0.6));
            let paint = Paint::WHITE.shaded(fall);
            canvas.billboard(
                Layer::Scenery(fell_at.y),
                Billboard { scale: Vec2::splat(fall), turn: (1.0 - fall) * 5.0, paint, ..body },
            );
        }
    }
}
