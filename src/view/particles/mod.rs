//! Sparks, dust, smoke, rings and flashes, and the debris and scorch marks that stay.

mod bursts;
mod kicks;

use std::collections::VecDeque;
use std::f32::consts::PI;
use std::ops::Range;

use rand::RngExt;

use super::canvas::DECAL_HEIGHT;
use super::light::LightMap;
use super::prelude::*;
use super::quads::Quad;
use crate::content::defs::Sprite;
use crate::grid::Tile;

/// While this many particles are live, no new ones are spawned.
const MAX_PARTICLES: usize = 1500;
/// The most debris and scorch marks that stay on the floor. The oldest are removed first.
const MAX_LITTER: usize = 2000;
/// Puffs of smoke per second from a burning tile.
const SMOKE_RATE: f32 = 1.2;
/// In tiles per second squared.
const GRAVITY: f32 = 16.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Particles>();
    app.add_systems(Update, (|mut particles: ResMut<Particles>| *particles = default()).in_set(ViewSet::Reset));
    app.add_systems(
        Update,
        (
            advance.run_if(is_not_frozen),
            bursts::spawn_for_cues,
            bursts::spawn_for_effects,
            kicks::spawn_for_cues,
            kicks::spawn_trails,
        )
            .chain()
            .in_set(ViewSet::Animate),
    );
}

#[derive(Resource, Default)]
pub(super) struct Particles {
    live: Vec<Particle>,
    /// Debris and scorch marks that have come to rest and stay on the floor.
    litter: VecDeque<Particle>,
}

#[derive(Clone, Copy)]
pub(super) struct Particle {
    kind: ParticleKind,
    paint: Paint,
    at: Vec3,
    velocity: Vec3,
    radius: f32,
    age_secs: f32,
    lifetime_secs: f32,
}

#[derive(Clone, Copy)]
pub(super) enum ParticleKind {
    /// Falls, bounces and shrinks away.
    Spark,
    /// Falls, bounces and stays.
    Debris,
    /// A burn mark that stays on the floor.
    Scorch,
    /// Drifts, swells and fades.
    Puff,
    /// A puff that is dimmed by the "reduced flashes" setting.
    Flare,
    /// Rises, swells and fades.
    Smoke,
    /// Spreads over the floor.
    Ring,
    /// A sprite that points in the given direction, and lights the floor.
    Flash(Id<Sprite>, Vec2),
    /// A sprite that points in the given direction, and fades.
    Afterimage(Id<Sprite>, Vec2),
    /// A sprite that flies in an arc to the given point.
    Tossed(Id<Sprite>, Vec2),
    /// A line to the given point, which gets thinner.
    Beam(Vec2),
}

impl Particle {
    pub fn new(kind: ParticleKind, paint: Paint, at: Vec3, radius: f32, lifetime_secs: f32) -> Self {
        Self { kind, paint, at, velocity: Vec3::ZERO, radius, age_secs: 0.0, lifetime_secs }
    }

    pub fn moving(self, velocity: Vec3) -> Self {
        Self { velocity, ..self }
    }

    fn dust(at: Vec2) -> Self {
        Self::new(ParticleKind::Puff, Paint::of(Paint::DUST).faded(0.3), to_world(at, 0.1), 0.2, 0.4)
    }

    fn smoke(at: Vec2) -> Self {
        Self::new(ParticleKind::Smoke, Paint::of(Paint::DUST).shaded(0.25).faded(0.3), to_world(at, 0.7), 0.26, 1.1)
    }
}

impl Particles {
    pub fn add(&mut self, particle: Particle) {
        if self.live.len() < MAX_PARTICLES {
            self.live.push(particle);
        }
    }

    /// Spawns `count` copies of `prototype`, which fly up to `spread` radians to either side of `heading`.
    fn burst(&mut self, prototype: Particle, count: u32, heading: Vec2, spread: f32, speed: Range<f32>) {
        let mut rng = rand::rng();
        for _ in 0..count {
            let direction = Vec2::from_angle(rng.random_range(-spread..spread)).rotate(heading.normalize_or(Vec2::X));
            let rise = if matches!(prototype.kind, ParticleKind::Spark | ParticleKind::Debris) {
                rng.random_range(1.0..4.5)
            } else {
                0.6
            };
            let velocity = to_world(direction * rng.random_range(speed.clone()), rise);
            let size = rng.random_range(0.6..1.3);
            self.add(Particle {
                velocity,
                radius: prototype.radius * size,
                lifetime_secs: prototype.lifetime_secs * size,
                ..prototype
            });
        }
    }

    /// A burst in all directions.
    pub fn scatter(&mut self, prototype: Particle, count: u32, speed: Range<f32>) {
        self.burst(prototype, count, Vec2::X, PI, speed);
    }

    /// A ring that spreads to `radius`, with dust.
    pub fn shockwave(&mut self, at: Vec2, radius: f32) {
        self.add(Particle::new(
            ParticleKind::Ring,
            Paint::WHITE.faded(0.45),
            to_world(at, 0.0),
            radius,
            0.22 + radius * 0.04,
        ));
        self.scatter(Particle::dust(at), (radius * 6.0) as u32, radius..radius * 3.0);
    }

    /// Randomly spawns smoke. Call it on each frame for each flame.
    pub fn emit_smoke(&mut self, at: Vec2, delta_secs: f32) {
        let mut rng = rand::rng();
        if rng.random::<f32>() < SMOKE_RATE * delta_secs {
            self.add(Particle::smoke(at + Vec2::X * rng.random_range(-0.3..0.3)).moving(Vec3::Y * 1.5));
        }
    }
}

fn advance(time: Res<Time>, mut particles: ResMut<Particles>) {
    let delta_secs = time.delta_secs();
    let Particles { live, litter } = &mut *particles;
    let expired = live.extract_if(.., |particle| {
        particle.age_secs += delta_secs;
        particle.at += particle.velocity * delta_secs;
        match particle.kind {
            ParticleKind::Spark | ParticleKind::Debris if particle.at.y < 0.0 => {
                particle.at.y = 0.0;
                particle.velocity *= Vec3::new(0.5, -0.35, 0.5);
            }
            ParticleKind::Spark | ParticleKind::Debris => particle.velocity.y -= GRAVITY * delta_secs,
            ParticleKind::Smoke => particle.velocity.smooth_nudge(&Vec3::new(0.3, 1.3, 0.0), 3.0, delta_secs),
            _ => particle.velocity.smooth_nudge(&Vec3::ZERO, 5.0, delta_secs),
        }
        particle.age_secs >= particle.lifetime_secs
    });
    litter.extend(expired.filter(|particle| matches!(particle.kind, ParticleKind::Debris | ParticleKind::Scorch)));
    litter.drain(..litter.len().saturating_sub(MAX_LITTER));
}

/// Litter is drawn dark, so that it is not mistaken for a shot or an item.
pub(super) fn draw_litter(particles: Res<Particles>, light: Res<LightMap>, mut canvas: WorldCanvas) {
    for &Particle { kind, paint, at, radius, .. } in
        particles.litter.iter().filter(|particle| light.is_floor(Tile::at(particle.at.xz())))
    {
        let (shape, paint) = match kind {
            ParticleKind::Scorch => (QuadShape::Glow, paint),
            _ => (QuadShape::Solid, paint.shaded(0.13).faded(0.7)),
        };
        canvas.quad(
            DrawLayer::Floor,
            Quad::horizontal(Rect::from_center_half_size(at.xz(), Vec2::splat(radius)), DECAL_HEIGHT, shape, paint),
        );
    }
}

pub(super) fn draw(particles: Res<Particles>, mut canvas: WorldCanvas) {
    let flash_brightness = canvas.settings.flash_brightness();
    for &Particle { kind, paint, at, radius, age_secs, lifetime_secs, .. } in &particles.live {
        let progress = age_secs / lifetime_secs;
        let remaining = 1.0 - age_secs / lifetime_secs;
        match kind {
            ParticleKind::Spark => {
                canvas.facing_shape(DrawLayer::Effects, QuadShape::Solid, at, radius * remaining.sqrt(), paint)
            }
            ParticleKind::Debris => canvas.facing_shape(
                DrawLayer::Effects,
                QuadShape::Solid,
                at,
                radius,
                paint.shaded(0.13 + 0.87 * remaining * remaining),
            ),
            ParticleKind::Scorch => {}
            ParticleKind::Puff | ParticleKind::Smoke | ParticleKind::Flare => {
                let opacity =
                    remaining * remaining * if matches!(kind, ParticleKind::Flare) { flash_brightness } else { 1.0 };
                canvas.facing_shape(
                    DrawLayer::Effects,
                    QuadShape::Disc,
                    at,
                    radius * (0.6 + progress),
                    paint.faded(opacity),
                );
            }
            ParticleKind::Ring => canvas.floor_shape(
                QuadShape::Ring,
                at.xz(),
                radius * progress.sqrt(),
                paint.faded(remaining * flash_brightness.sqrt()),
            ),
            ParticleKind::Beam(to) => {
                let across = to_world((to - at.xz()).normalize_or_zero().perp(), 0.0) * radius * remaining;
                for (side, paint) in [(across, paint.faded(0.6)), (across * 0.35, Paint::WHITE)] {
                    let end = to_world(to, SHOT_HEIGHT);
                    canvas.quad(
                        DrawLayer::Effects,
                        Quad::new([at + side, end + side, end - side, at - side], QuadShape::Solid, paint),
                    );
                }
            }
            ParticleKind::Flash(sprite, aim) => {
                canvas.floor_shape(
                    QuadShape::Glow,
                    at.xz(),
                    1.5,
                    Paint::of(Paint::GOLD).additive(0.3 * remaining * flash_brightness),
                );
                canvas.billboard(DrawLayer::Effects, Billboard::floating(sprite, at).pointing(aim));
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
