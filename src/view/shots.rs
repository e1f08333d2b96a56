//! Draws shots. Those of enemies go above everything else.

use std::f32::consts::PI;

use super::prelude::*;
use super::quads::Quad;
use super::screen::Blend;
use crate::content::defs::Flight;
use crate::content::units::TICK;
use crate::sim::state::{Faction, Shot, Shots};

/// A streak is as long as a shot flies in this many seconds.
const STREAK_TIME: f32 = 0.035;
/// From so many shots in flight to so many, streaks and halos fade away. In a swarm they would only blur it.
const SWARM: (f32, f32) = (600.0, 1000.0);
/// How high a lobbed shot rises, in tiles.
const LOB_HEIGHT: f32 = 2.4;

pub(super) fn draw(content: Res<Content>, shots: Res<Shots>, blend: Res<Blend>, mut canvas: Canvas) {
    let is_stark = canvas.settings.high_contrast_shots;
    let trim = (1.0 - f32::inverse_lerp(SWARM.0, SWARM.1, shots.0.len() as f32)).clamp(0.0, 1.0);
    for shot in &shots.0 {
        let def = &content[shot.def];
        let ground = shot.at - shot.heading * shot.speed * TICK * (1.0 - blend.0) * f32::from(shot.range > 0.0);
        let height = match def.flight {
            // It is drawn from its cue, since it is gone within the tick.
            Flight::Beam => continue,
            Flight::Lobbed => SHOT_HEIGHT + LOB_HEIGHT * (shot.flown() * PI).sin(),
            Flight::Laid(_) => 0.2,
            Flight::Straight | Flight::Swept => SHOT_HEIGHT,
        };
        let (at, look) = (lift(ground, height), shot.cargo.map_or(def.sprite, |prop| content[prop].sprite));
        let size = canvas.atlas.slot(look).size * shot.size;
        let mut sprite =
            Billboard { scale: Vec2::splat(shot.size), ..Billboard::floating(look, at) }.pointing(shot.heading);
        if def.tumbles {
            (sprite.turn, sprite.scale) = (shot.range * -2.0 * shot.heading.x.signum(), sprite.scale.abs());
        }
        if def.flight.is_thrown() {
            canvas.shadow(ground, size.x * 0.4);
        }
        if shot.cause.side() == Faction::Players {
            draw_trail(&content, shot, at, size.y, trim, &mut canvas);
            if def.flight == Flight::Swept {
                sprite.paint = sprite.paint.faded((3.0 - 2.6 * shot.flown()).min(1.0));
            }
            sprite.paint = sprite.paint.faded(if is_stark { 0.5 } else { 1.0 });
            canvas.billboard(Layer::Effects, sprite);
        } else {
            // A player's own shot that has been reflected must not pass for harmless.
            let halo = if shot.cause.side() == Faction::Room && shot.cargo.is_none() { 0.6 } else { 0.18 * trim };
            if halo > 0.0 {
                canvas.spot(Layer::Effects, Shape::Disc, at, size.y * 0.5 + 0.11, Paint::of(Paint::DANGER).faded(halo));
            }
            for (rim, paint) in [(0.13, Paint::BLACK), (0.07, Paint::WHITE)].into_iter().filter(|_| is_stark) {
                canvas.spot(Layer::EnemyShots, Shape::Disc, at, size.y * 0.5 + rim, paint);
            }
            canvas.billboard(Layer::EnemyShots, sprite);
        }
    }
}

/// In the colour of its element, if it has one. A mine that has come to rest blinks instead.
fn draw_trail(content: &Content, shot: &Shot, at: Vec3, width: f32, strength: f32, canvas: &mut Canvas) {
    if strength == 0.0 && shot.range > 0.0 {
        return;
    }
    let glow = Paint::of(shot.elements.last().map_or(content[shot.def].glow, |&element| content[element].colour));
    if shot.range == 0.0 {
        return canvas.mark(Shape::Glow, at.xz(), 1.1, glow.shining(0.35 + 0.3 * (shot.age.secs() * 9.0).sin()));
    }
    let length = shot.speed * STREAK_TIME * if shot.elements.is_empty() { 1.0 } else { 1.8 };
    let (tail, across) = (at - lift(shot.heading, 0.0) * length, lift(shot.heading.perp(), 0.0) * width * 0.22);
    let (bright, clear) = (glow.shining(0.5 * strength), glow.shining(0.0));
    let streak = Quad::new([tail, at + across, at - across, tail], Shape::Solid, bright);
    canvas.quad(Layer::Effects, Quad { paints: [clear, bright, bright, clear], ..streak });
}
