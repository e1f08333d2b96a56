//! Draws particles and litter.

use std::f32::consts::{PI, TAU};

use super::{Particle, ParticleKind, Particles};
use crate::content::defs::Sprite;
use crate::grid::Tile;
use crate::view::camera::SCREEN_UP;
use crate::view::canvas::{DECAL_HEIGHT, Lighting, facing_corners};
use crate::view::prelude::*;
use crate::view::quads::{Quad, QuadShader, horizontal_corners};
use crate::view::terrain::{TileGeometry, TileMap};

/// A spark is as long as the distance that it flies in this many seconds.
const STREAK_TIME: f32 = 0.03;
const SWOOSH_SEGMENTS: u8 = 12;
const RING_SEGMENTS: u8 = 32;
/// The fraction of puffs of dust and smoke that are drawn at low quality.
const LOW_QUALITY_SMOKE: f32 = 0.3;

/// Litter is drawn dark, so that it is not mistaken for a shot or an item.
pub(in crate::view) fn draw_litter(particles: Res<Particles>, tiles: Res<TileMap>, mut canvas: WorldCanvas) {
    let visible = || particles.litter.iter().filter(|particle| tiles.is_floor(Tile::at(particle.at.xz())));
    let area = |particle: &Particle| Rect::from_center_half_size(particle.at.xz(), Vec2::splat(particle.radius));
    // Each kind is drawn in a run of its own, which takes one draw call.
    for stain in visible().filter(|particle| matches!(particle.kind, ParticleKind::Stain)) {
        let corners = horizontal_corners(area(stain), DECAL_HEIGHT);
        canvas.quad(
            DrawLayer::Floor,
            Quad::shaded_by(QuadShader::Cloud, corners, stain.paint, Vec4::X * stain.seed * 99.0),
        );
    }
    for debris in visible().filter(|particle| matches!(particle.kind, ParticleKind::Debris)) {
        let paint = debris.paint.shaded(0.13).faded(0.7);
        canvas.quad(DrawLayer::Floor, Quad::horizontal(area(debris), DECAL_HEIGHT, QuadShape::Disc, paint));
    }
    for shard in visible() {
        if let ParticleKind::Shard(sprite, piece) = shard.kind {
            canvas.piece(
                DrawLayer::Marks,
                Billboard { at: shard.at.with_y(0.15), ..shard_billboard(shard, sprite, 1.0) },
                piece,
            );
        }
    }
}

fn shard_billboard(shard: &Particle, sprite: Id<Sprite>, progress: f32) -> Billboard {
    let opacity = if shard.stays() { 1.0 } else { (5.0 - 5.0 * progress).min(1.0) };
    Billboard {
        rotation: (shard.seed * 7.0).fract().mul_add(20.0, -10.0) * progress.sqrt(),
        scale: Vec2::splat(1.15 - 0.4 * progress),
        paint: Paint::WHITE.shaded(1.4 - 0.8 * progress).faded(opacity),
        lighting: Lighting::Scenery,
        ..Billboard::floating(sprite, shard.at)
    }
}

pub(in crate::view) fn draw(particles: Res<Particles>, tiles: Res<TileMap>, mut canvas: WorldCanvas) {
    let flash_brightness = canvas.settings.flash_brightness();
    for particle in &particles.live {
        let &Particle { kind, paint, at, velocity, radius, age_secs, lifetime_secs, seed } = particle;
        let progress = age_secs / lifetime_secs;
        let remaining = 1.0 - progress;
        let glowing = paint.shaded(1.0 + flash_brightness);
        match kind {
            ParticleKind::Spark => {
                let tail = at - velocity * STREAK_TIME - SCREEN_UP * radius;
                canvas.line(DrawLayer::Effects, tail, at, radius * 0.55 * remaining.sqrt(), glowing);
            }
            ParticleKind::Ember => {
                let paint = glowing.mixed(Paint::of(Paint::FIRE), progress);
                canvas.facing_shape(DrawLayer::Effects, QuadShape::Disc, at, radius * (0.4 + remaining), paint);
            }
            // It has fallen into the pit.
            ParticleKind::Debris | ParticleKind::Shard(..)
                if at.y < 0.3 && tiles.get(Tile::at(at.xz())).geometry == TileGeometry::Pit => {}
            ParticleKind::Debris => {
                let paint = paint.shaded(0.13 + 0.87 * remaining * remaining);
                canvas.facing_shape(DrawLayer::Effects, QuadShape::Disc, at, radius, paint);
            }
            ParticleKind::Shard(sprite, piece) => {
                canvas.piece(DrawLayer::Scenery(at.z), shard_billboard(particle, sprite, progress), piece)
            }
            ParticleKind::Stain => {}
            ParticleKind::Puff | ParticleKind::Smoke if canvas.is_low_quality() && seed > LOW_QUALITY_SMOKE => {}
            ParticleKind::Puff | ParticleKind::Smoke => {
                let opacity = remaining * (progress * 12.0 + 0.4).min(1.0);
                canvas.cloud(at, radius * (1.0 + progress * 1.4), paint.faded(opacity), seed * 99.0 + age_secs * 2.0);
            }
            ParticleKind::Flare => draw_flare(particle, glowing.faded(remaining * flash_brightness), &mut canvas),
            ParticleKind::Fireball { heat, is_fire } => {
                let size = radius * (0.45 + 0.7 * EaseFunction::QuinticOut.sample_clamped(progress));
                let mut parameters =
                    Vec4::new(seed, heat - progress * 2.0, (progress * 1.7 - 0.7).max(0.0), f32::from(is_fire));
                let mut opacity = 1.0;
                // With reduced flashes a fireball is dull and translucent, and fades in.
                if canvas.settings.reduced_flashes {
                    parameters.y = parameters.y.min(0.3);
                    opacity = 0.3 * (progress * 4.0).min(1.0);
                }
                let paint = Paint(paint.rgb().extend(opacity));
                canvas.quad(
                    DrawLayer::Smoke,
                    Quad::shaded_by(QuadShader::Fireball, facing_corners(at, size), paint, parameters),
                );
            }
            ParticleKind::Ring => {
                let opacity = remaining * remaining * if canvas.settings.reduced_flashes { 0.06 } else { 1.0 };
                draw_ring(at.xz(), radius * progress.powf(0.4), paint.faded(opacity), &mut canvas);
            }
            ParticleKind::Glare | ParticleKind::Halo if canvas.settings.reduced_flashes || canvas.is_low_quality() => {}
            ParticleKind::Glare => {
                canvas.floor_shape(QuadShape::Glow, at.xz(), radius, paint.additive(remaining * remaining))
            }
            ParticleKind::Halo => {
                let paint = paint.tinted(paint.rgb()).additive(remaining * 0.32);
                canvas.facing_shape(DrawLayer::Effects, QuadShape::Glow, at, radius, paint)
            }
            ParticleKind::Swoosh(aim) => draw_swoosh(particle, aim, &mut canvas),
            ParticleKind::Beam(to) => {
                let end = to_world(to, SHOT_HEIGHT);
                for (width, paint) in
                    [(1.5, glowing.faded(0.3)), (0.8, glowing), (0.4, Paint::WHITE.shaded(1.0 + flash_brightness))]
                {
                    canvas.line(DrawLayer::Effects, at, end, radius * width * remaining.sqrt(), paint);
                }
            }
            ParticleKind::Flash(sprite, aim) => {
                canvas.billboard(
                    DrawLayer::Effects,
                    Billboard { paint: glowing, ..Billboard::floating(sprite, at) }.pointing(aim),
                );
            }
            ParticleKind::Afterimage(sprite, aim) => {
                let afterimage = Billboard { paint: paint.faded(remaining), ..Billboard::floating(sprite, at) };
                canvas.billboard(DrawLayer::Effects, afterimage.pointing(aim));
            }
            ParticleKind::Tossed(sprite, to) => {
                let position = at.lerp(to_world(to, SHOT_HEIGHT), progress) + Vec3::Y * 1.8 * (progress * PI).sin();
                let scale = Vec2::splat(1.0 + 0.4 * (progress * PI).sin() - 0.5 * progress * progress);
                canvas.billboard(DrawLayer::Effects, Billboard { scale, ..Billboard::floating(sprite, position) });
            }
        }
    }
}

fn draw_ring(at: Vec2, radius: f32, paint: Paint, canvas: &mut WorldCanvas) {
    if !canvas.is_low_quality() {
        return canvas.floor_shape(QuadShape::Shockwave, at, radius, paint);
    }
    // Only the bright edge is drawn, which has far fewer pixels than the disc.
    let spoke = |segment: u8| Vec2::from_angle(f32::from(segment) / f32::from(RING_SEGMENTS) * TAU) * radius;
    for (start, end) in (0..RING_SEGMENTS).map(|segment| (spoke(segment), spoke(segment + 1))) {
        canvas.floor_quad([at + start, at + end, at + end * 0.94, at + start * 0.94], paint.faded(0.7));
    }
}

/// A glow with pointed rays.
fn draw_flare(
    &Particle { at, radius, seed, age_secs, lifetime_secs, .. }: &Particle,
    paint: Paint,
    canvas: &mut WorldCanvas,
) {
    let radius = radius * (0.8 + age_secs / lifetime_secs);
    canvas.facing_shape(DrawLayer::Effects, QuadShape::Glow, at, radius * 1.6, paint);
    let point = |direction: Vec2| at + Vec3::X * direction.x + SCREEN_UP * direction.y;
    for ray in (0..7_u8).map(f32::from) {
        let direction = Vec2::from_angle((seed + ray / 7.0) * TAU) * radius;
        let (tip, side) =
            (point(direction * (0.8 + 0.8 * (seed * 31.0 + ray * 0.43).fract())), direction.perp() * 0.11);
        let triangle = [point(side), tip, point(-side), point(side)];
        canvas.quad(DrawLayer::Effects, Quad::new(triangle, QuadShape::Solid, paint));
    }
}

fn draw_swoosh(
    &Particle { at, radius, paint, age_secs, lifetime_secs, .. }: &Particle,
    aim: Vec2,
    canvas: &mut WorldCanvas,
) {
    let progress = age_secs / lifetime_secs;
    let outer = radius * (0.7 + 0.4 * progress.sqrt());
    let edge = |segment: u8| {
        let along = f32::from(segment) / f32::from(SWOOSH_SEGMENTS);
        let direction = to_world(Vec2::from_angle((along - 0.5) * 2.1).rotate(aim), 0.0);
        let thickness = 0.46 * (along * PI).sin().max(0.0).powf(1.5) * (1.0 - progress * progress);
        [at + direction * outer, at + direction * (outer - thickness - 0.01)]
    };
    for ([outer_start, inner_start], [outer_end, inner_end]) in
        (0..SWOOSH_SEGMENTS).map(|segment| (edge(segment), edge(segment + 1)))
    {
        canvas.quad(
            DrawLayer::Effects,
            Quad::new([outer_start, outer_end, inner_end, inner_start], QuadShape::Line, paint),
        );
    }
}
