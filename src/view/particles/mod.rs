//! Sparks, dust, smoke, fireballs, rings and flashes, and the debris and stains that stay.

mod blasts;
mod bursts;
mod draw;
mod kicks;

use std::collections::VecDeque;
use std::f32::consts::PI;
use std::ops::Range;

use rand::RngExt;

use super::prelude::*;
use crate::content::defs::Sprite;
use crate::grid::Bounds;
pub(super) use draw::{draw, draw_litter};

/// While this many particles are live, no new ones are spawned.
const MAX_PARTICLES: usize = 1500;
/// The most debris and stains that stay on the floor. The oldest are removed first.
const MAX_LITTER: usize = 1200;
/// The fraction of shards that stay on the floor. With more, a room of broken furniture would be hard to read.
const SHARDS_THAT_STAY: f32 = 0.4;
/// Puffs of smoke and embers per second from a burning tile.
const SMOKE_RATE: f32 = 0.7;
const EMBER_RATE: f32 = 3.0;
/// In tiles per second squared.
const GRAVITY: f32 = 16.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Particles>();
    app.add_systems(Update, (|mut particles: ResMut<Particles>| *particles = default()).in_set(ViewSet::Reset));
    let spawn = (bursts::spawn_for_cues, blasts::spawn_for_cues, kicks::spawn_for_cues, kicks::spawn_trails).chain();
    app.add_systems(Update, (advance.run_if(is_not_frozen), spawn).chain().in_set(ViewSet::Animate));
}

#[derive(Resource, Default)]
pub(super) struct Particles {
    live: Vec<Particle>,
    /// What has come to rest and stays on the floor.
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
    /// From 0 to 1, to vary the particle's shape.
    seed: f32,
}

#[derive(Clone, Copy)]
pub(super) enum ParticleKind {
    /// A glowing streak that falls, bounces and shrinks away.
    Spark,
    /// A glowing dot that rises and wanders.
    Ember,
    /// Falls, bounces and stays.
    Debris,
    /// A rectangle of a sprite, from 0 to 1 on each axis, that tumbles, bounces and stays.
    Shard(Id<Sprite>, Rect),
    /// A blot that stays on the floor, such as a scorch or blood.
    Stain,
    /// Drifts, swells and fades.
    Puff,
    /// A soft glow in the air.
    Halo,
    /// A star of light that is dimmed by the "reduced flashes" setting.
    Flare,
    /// Rises, swells and fades.
    Smoke,
    /// Swells, cools from this heat to smoke, and breaks up. It has the colours of fire, or else of its paint.
    Fireball { heat: f32, is_fire: bool },
    /// Spreads over the floor.
    Ring,
    /// A wide glow on the floor, which fades. The "reduced flashes" setting leaves it out.
    Glare,
    /// A crescent that sweeps out in the given direction.
    Swoosh(Vec2),
    /// A sprite that points in the given direction.
    Flash(Id<Sprite>, Vec2),
    /// A sprite that points in the given direction, and fades.
    Afterimage(Id<Sprite>, Vec2),
    /// A sprite that flies in an arc to the given point.
    Tossed(Id<Sprite>, Vec2),
    /// A glowing line to the given point, which gets thinner.
    Beam(Vec2),
}

impl ParticleKind {
    fn falls(self) -> bool {
        matches!(self, Self::Spark | Self::Debris | Self::Shard(..))
    }
}

impl Particle {
    pub fn new(kind: ParticleKind, paint: Paint, at: Vec3, radius: f32, lifetime_secs: f32) -> Self {
        Self { kind, paint, at, velocity: Vec3::ZERO, radius, age_secs: 0.0, lifetime_secs, seed: 0.0 }
    }

    pub fn moving(self, velocity: Vec3) -> Self {
        Self { velocity, ..self }
    }

    /// Whether the particle becomes litter at the end of its life.
    fn stays(&self) -> bool {
        match self.kind {
            ParticleKind::Shard(..) => self.seed < SHARDS_THAT_STAY,
            kind => matches!(kind, ParticleKind::Debris | ParticleKind::Stain),
        }
    }

    fn dust(at: Vec2) -> Self {
        Self::new(ParticleKind::Puff, Paint::of(Paint::DUST).faded(0.3), to_world(at, 0.1), 0.2, 0.4)
    }

    fn smoke(at: Vec2) -> Self {
        Self::new(ParticleKind::Smoke, Paint::of(Paint::DUST).shaded(0.12).faded(0.45), to_world(at, 0.9), 0.3, 1.3)
    }
}

impl Particles {
    pub fn add(&mut self, particle: Particle) {
        if self.live.len() < MAX_PARTICLES {
            self.live.push(Particle { seed: rand::rng().random(), ..particle });
        }
    }

    /// Spawns `count` copies of `prototype`, which fly up to `spread` radians to either side of `heading`.
    fn burst(&mut self, prototype: Particle, count: u32, heading: Vec2, spread: f32, speed: Range<f32>) {
        let mut rng = rand::rng();
        for _ in 0..count {
            let direction = Vec2::from_angle(rng.random_range(-spread..spread)).rotate(heading.normalize_or(Vec2::X));
            let rise = if prototype.kind.falls() { rng.random_range(1.0..4.5) } else { 0.6 };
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
        let lifetime_secs = 0.22 + radius * 0.04;
        self.add(Particle::new(ParticleKind::Ring, Paint::WHITE.faded(0.45), to_world(at, 0.0), radius, lifetime_secs));
        self.scatter(Particle::dust(at), (radius * 6.0) as u32, radius..radius * 3.0);
    }

    /// Breaks the picture of something at `at`, which is `size` tiles large, into pieces that fly along `push`.
    pub fn shatter(&mut self, sprite: Id<Sprite>, size: Vec2, at: Vec2, push: Vec2) {
        let counts = (size * 3.2).ceil().clamp(Vec2::splat(2.0), Vec2::splat(6.0));
        for cell in Bounds::new(default(), counts.as_ivec2()).tiles() {
            let piece = Rect::from_center_size(cell.centre() / counts, counts.recip());
            let offset = (piece.center() - Vec2::new(0.5, 1.0)) * size;
            let start = to_world(at + Vec2::X * offset.x, -offset.y);
            let shard = Particle::new(ParticleKind::Shard(sprite, piece), Paint::WHITE, start, 1.0, 0.9);
            self.burst(shard, 1, push.clamp_length_max(1.0) + Vec2::X * offset.x * 4.0, 1.6, 1.0..4.5);
        }
    }

    /// Randomly spawns smoke and embers. Call it on each frame for each flame.
    pub fn emit_from_flame(&mut self, at: Vec2, delta_secs: f32) {
        let mut rng = rand::rng();
        let at = at + Vec2::X * rng.random_range(-0.4..0.4);
        if rng.random::<f32>() < SMOKE_RATE * delta_secs {
            self.add(Particle::smoke(at).moving(Vec3::Y * 1.5));
        }
        if rng.random::<f32>() < EMBER_RATE * delta_secs {
            self.add(
                Particle::new(ParticleKind::Ember, Paint::of(Paint::GOLD), to_world(at, 0.8), 0.035, 1.0)
                    .moving(Vec3::Y * 3.0),
            );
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
            kind if kind.falls() && particle.at.y < 0.0 => {
                particle.at.y = 0.0;
                particle.velocity *= Vec3::new(0.5, -0.35, 0.5);
            }
            kind if kind.falls() => particle.velocity.y -= GRAVITY * delta_secs,
            ParticleKind::Smoke => particle.velocity.smooth_nudge(&Vec3::new(0.3, 1.3, 0.0), 3.0, delta_secs),
            ParticleKind::Ember => {
                let sway = (particle.age_secs * 6.0 + particle.seed * 30.0).sin() * 1.4;
                particle.velocity.smooth_nudge(&Vec3::new(sway, 2.2, 0.0), 4.0, delta_secs);
            }
            ParticleKind::Fireball { .. } => particle.velocity.smooth_nudge(&Vec3::Y, 9.0, delta_secs),
            _ => particle.velocity.smooth_nudge(&Vec3::ZERO, 5.0, delta_secs),
        }
        particle.age_secs >= particle.lifetime_secs
    });
    litter.extend(expired.filter(Particle::stays));
    litter.drain(..litter.len().saturating_sub(MAX_LITTER));
}
