//! Draws shots. Enemy shots are drawn above everything else.

use std::f32::consts::PI;

use super::prelude::*;
use super::quads::Quad;
use super::screen::Interpolation;
use crate::content::units::TICK;
use crate::sim::state::{Faction, Shot, Shots};

/// A shot's trail is as long as the distance that it flies in this many seconds.
const TRAIL_TIME: f32 = 0.055;
/// Trails and halos fade out between these two numbers of shots in flight, where they would only blur the picture.
const DETAIL_FADE_RANGE: (f32, f32) = (600.0, 1000.0);
/// How high a lobbed shot rises, in tiles.
const LOB_HEIGHT: f32 = 2.4;

pub(super) fn draw(
    content: Res<Content>,
    shots: Res<Shots>,
    interpolation: Res<Interpolation>,
    mut canvas: WorldCanvas,
) {
    let is_high_contrast = canvas.settings.high_contrast_shots;
    let detail =
        (1.0 - f32::inverse_lerp(DETAIL_FADE_RANGE.0, DETAIL_FADE_RANGE.1, shots.0.len() as f32)).clamp(0.0, 1.0);
    let usual_halo = if canvas.is_low_quality() { 0.0 } else { 0.3 * detail };
    for shot in &shots.0 {
        let def = &content[shot.def];
        let ground = shot.at - shot.heading * shot.speed * TICK * (1.0 - interpolation.0) * f32::from(shot.range > 0.0);
        let flight = def.flight.rules();
        let height = match flight {
            // A beam lasts less than a tick, so it is drawn as a particle.
            _ if flight.is_instant => continue,
            _ if flight.is_overhead => SHOT_HEIGHT + LOB_HEIGHT * (shot.flight_progress() * PI).sin(),
            _ if flight.is_thrown => 0.2,
            _ => SHOT_HEIGHT,
        };
        let at = to_world(ground, height);
        let sprite_id = shot.thrown_prop.map_or(def.sprite, |prop| content[prop].sprite);
        let size = canvas.atlas.slot(sprite_id).size * shot.size;
        let mut sprite =
            Billboard { scale: Vec2::splat(shot.size), ..Billboard::floating(sprite_id, at) }.pointing(shot.heading);
        if def.tumbles {
            sprite.rotation = shot.range * -2.0 * shot.heading.x.signum();
            sprite.scale = sprite.scale.abs();
        }
        if flight.is_thrown {
            canvas.shadow(ground, size.x * 0.4);
        }
        if shot.cause.faction() == Faction::Players {
            draw_trail(&content, shot, at, size.y, detail, &mut canvas);
            if flight.is_melee {
                sprite.paint = sprite.paint.faded((3.0 - 2.6 * shot.flight_progress()).min(1.0));
            }
            sprite.paint = sprite.paint.faded(if is_high_contrast { 0.5 } else { 1.0 });
            canvas.billboard(DrawLayer::Effects, sprite);
        } else {
            // A player's shot that has been reflected must not look harmless.
            let halo =
                if shot.cause.faction() == Faction::Room && shot.thrown_prop.is_none() { 0.6 } else { usual_halo };
            if halo > 0.0 {
                let paint = Paint::of(Paint::DANGER).shaded(1.6).faded(halo);
                canvas.facing_shape(DrawLayer::Effects, QuadShape::Shadow, at, size.y * 0.5 + 0.24, paint);
                canvas.shadow(ground, size.y * 0.3);
            }
            if is_high_contrast {
                for (rim, paint) in [(0.13, Paint::BLACK), (0.07, Paint::WHITE)] {
                    canvas.facing_shape(DrawLayer::EnemyShots, QuadShape::Disc, at, size.y * 0.5 + rim, paint);
                }
            }
            canvas.billboard(DrawLayer::EnemyShots, sprite);
        }
    }
}

/// The trail has the colour of the shot's element, if it has one. A mine that has come to rest blinks instead.
fn draw_trail(content: &Content, shot: &Shot, at: Vec3, width: f32, strength: f32, canvas: &mut WorldCanvas) {
    if strength == 0.0 && shot.range > 0.0 {
        return;
    }
    let glow = Paint::of(shot.elements.last().map_or(content[shot.def].glow, |&element| content[element].colour));
    if shot.range == 0.0 {
        return canvas.floor_shape(
            QuadShape::Glow,
            at.xz(),
            1.1,
            glow.additive(0.35 + 0.3 * (shot.age.secs() * 9.0).sin()),
        );
    }
    let length = shot.speed * TRAIL_TIME * if shot.elements.is_empty() { 1.0 } else { 1.8 };
    let tail = at - to_world(shot.heading, 0.0) * length;
    let across = to_world(shot.heading.perp(), 0.0) * width * 0.22;
    let bright = glow.additive(1.8 * strength);
    let clear = glow.additive(0.0);
    let trail = Quad::new([tail, at + across, at - across, tail], QuadShape::Solid, bright);
    canvas.quad(DrawLayer::Effects, Quad { paints: [clear, bright, bright, clear], ..trail });
}
