//! Draws shots. Those of enemies go above everything else.

use super::prelude::*;
use super::quads::Quad;
use super::screen::Blend;
use crate::content::units::TICK;
use crate::sim::entities::Side;
use crate::sim::projectiles::Shots;

/// A streak is as long as a shot flies in this many seconds.
const STREAK_TIME: f32 = 0.035;

pub(super) fn draw(content: Res<Content>, shots: Res<Shots>, blend: Res<Blend>, mut canvas: Canvas) {
    for shot in &shots.0 {
        let def = &content[shot.def];
        let at = lift(shot.at - shot.heading * shot.speed * TICK * (1.0 - blend.0), SHOT_HEIGHT);
        let (glow, size) = (Paint::of(def.glow), canvas.atlas.slot(def.sprite).size);
        let mut sprite = Billboard::floating(def.sprite, at).pointing(shot.heading);
        if def.tumbles {
            sprite.turn = shot.range * -2.0 * shot.heading.x.signum();
        }
        if shot.cause.side() == Side::Players {
            let (tail, across) = (
                at - lift(shot.heading, 0.0) * (shot.speed * STREAK_TIME),
                lift(shot.heading.perp(), 0.0) * size.y * 0.22,
            );
            let (bright, clear) = (glow.shining(0.5), glow.shining(0.0));
            let streak = Quad::new([tail, at + across, at - across, tail], Shape::Solid, bright);
            canvas.quad(Layer::Effects, Quad { paints: [clear, bright, bright, clear], ..streak });
            canvas.billboard(Layer::Effects, sprite);
        } else {
            // A player's own shot that has been reflected must not pass for harmless.
            let halo = if shot.cause.side() == Side::Room { 0.6 } else { 0.18 };
            canvas.spot(Layer::Effects, Shape::Disc, at, size.y * 0.5 + 0.11, Paint::of(Paint::DANGER).faded(halo));
            canvas.billboard(Layer::EnemyShots, sprite);
        }
    }
}
