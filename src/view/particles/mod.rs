//! Sparks, dust, smoke, rings and flashes, and the debris and scorch marks that stay.

mod bursts;

use std::collections::VecDeque;
use std::f32::consts::PI;
use std::ops::Range;

use rand::RngExt;

use super::canvas::CLEARANCE;
use super::light::LightMap;
use super::prelude::*;
use super::quads::Quad;
use crate::content::defs::Sprite;
use crate::grid::Tile;

/// Beyond this many, new ones are not made.
const MAX_PARTICLES: usize = 1500;
/// Beyond this much, the oldest goes.
const MAX_LITTER: usize = 2000;
/// Puffs a second from a tile that burns.
const SMOKE_RATE: f32 = 1.2;
/// In tiles a second, for each second.
const GRAVITY: f32 = 16.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Particles>();
    app.add_systems(Update, (|mut particles: ResMut<Particles>| *particles = default()).in_set(ViewSet::Reset));
    app.add_systems(Update, (advance, bursts::answer_cues, bursts::answer_casts).chain().in_set(ViewSet::Animate));
}

#[derive(Resource, Default)]
pub(super) struct Particles {
    live: Vec<Particle>,
    /// Debris and scorch marks whose time is up.
    litter: VecDeque<Particle>,
}

#[derive(Clone, Copy)]
pub(super) struct Particle {
    look: Look,
    paint: Paint,
    at: Vec3,
    velocity: Vec3,
    radius: f32,
    /// In seconds.
    age: f32,
    life: f32,
}

#[derive(Clone, Copy)]
pub(super) enum Look {
    /// Falls, bounces and shrinks away.
    Spark,
    /// Falls, bounces and stays.
    Debris,
    Scorch,
    /// Drifts, swells and fades.
    Puff,
    /// A puff that is dimmer with reduced flashes.
    Glare,
    /// Rises, swells and fades.
    Smoke,
    /// Spreads over the floor.
    Ring,
    /// A sprite that points this way, and lights the floor.
    Flash(Id<Sprite>, Vec2),
    /// A sprite that points this way, and fades.
    Trace(Id<Sprite>, Vec2),
    /// A sprite that arcs to this point.
    Tossed(Id<Sprite>, Vec2),
    /// A line to this point, which thins.
    Beam(Vec2),
}

impl Particle {
    pub fn new(look: Look, paint: Paint, at: Vec3, radius: f32, life: f32) -> Self {
        Self { look, paint, at, velocity: Vec3::ZERO, radius, age: 0.0, life }
    }

    pub fn moving(self, velocity: Vec3) -> Self {
        Self { velocity, ..self }
    }

    fn dust(at: Vec2) -> Self {
        Self::new(Look::Puff, Paint::of(Paint::DUST).faded(0.3), lift(at, 0.1), 0.2, 0.4)
    }

    fn smoke(at: Vec2) -> Self {
        Self::new(Look::Smoke, Paint::of(Paint::DUST).shaded(0.25).faded(0.3), lift(at, 0.7), 0.26, 1.1)
    }
}

impl Particles {
    pub fn add(&mut self, particle: Particle) {
        if self.live.len() < MAX_PARTICLES {
            self.live.push(particle);
        }
    }

    /// Throws out `count` like `model`, up to `spread` radians to either side of `heading`.
    fn burst(&mut self, model: Particle, count: u32, heading: Vec2, spread: f32, speed: Range<f32>) {
        let mut rng = rand::rng();
        for _ in 0..count {
            let way = Vec2::from_angle(rng.random_range(-spread..spread)).rotate(heading.normalize_or(Vec2::X));
            let rise = if matches!(model.look, Look::Spark | Look::Debris) { rng.random_range(1.0..4.5) } else { 0.6 };
            let (velocity, size) = (lift(way * rng.random_range(speed.clone()), rise), rng.random_range(0.6..1.3));
            self.add(Particle { velocity, radius: model.radius * size, life: model.life * size, ..model });
        }
    }

    /// A burst to all sides.
    pub fn scatter(&mut self, model: Particle, count: u32, speed: Range<f32>) {
        self.burst(model, count, Vec2::X, PI, speed);
    }

    /// A ring that spreads to `radius`, with dust.
    pub fn shockwave(&mut self, at: Vec2, radius: f32) {
        self.add(Particle::new(Look::Ring, Paint::WHITE.faded(0.45), lift(at, 0.0), radius, 0.22 + radius * 0.04));
        self.scatter(Particle::dust(at), (radius * 6.0) as u32, radius..radius * 3.0);
    }

    /// Called on each frame for each flame.
    pub fn smoulder(&mut self, at: Vec2, delta: f32) {
        let mut rng = rand::rng();
        if rng.random::<f32>() < SMOKE_RATE * delta {
            self.add(Particle::smoke(at + Vec2::X * rng.random_range(-0.3..0.3)).moving(Vec3::Y * 1.5));
        }
    }
}

fn advance(time: Res<Time>, mut particles: ResMut<Particles>) {
    let (delta, Particles { live, litter }) = (time.delta_secs(), &mut *particles);
    let spent = live.extract_if(.., |particle| {
        particle.age += delta;
        particle.at += particle.velocity * delta;
        match particle.look {
            Look::Spark | Look::Debris if particle.at.y < 0.0 => {
                particle.at.y = 0.0;
                particle.velocity *= Vec3::new(0.5, -0.35, 0.5);
            }
            Look::Spark | Look::Debris => particle.velocity.y -= GRAVITY * delta,
            Look::Smoke => particle.velocity.smooth_nudge(&Vec3::new(0.3, 1.3, 0.0), 3.0, delta),
            _ => particle.velocity.smooth_nudge(&Vec3::ZERO, 5.0, delta),
        }
        particle.age >= particle.life
    });
    litter.extend(spent.filter(|particle| matches!(particle.look, Look::Debris | Look::Scorch)));
    litter.drain(..litter.len().saturating_sub(MAX_LITTER));
}

/// It is dull, so that it is taken for neither a shot nor loot.
pub(super) fn draw_litter(particles: Res<Particles>, light: Res<LightMap>, mut canvas: Canvas) {
    for &Particle { look, paint, at, radius, .. } in
        particles.litter.iter().filter(|bit| light.is_floor(Tile::at(bit.at.xz())))
    {
        let (shape, paint) = match look {
            Look::Scorch => (Shape::Glow, paint),
            _ => (Shape::Solid, paint.shaded(0.13).faded(0.7)),
        };
        canvas.quad(
            Layer::Floor,
            Quad::level(Rect::from_center_half_size(at.xz(), Vec2::splat(radius)), CLEARANCE, shape, paint),
        );
    }
}

pub(super) fn draw(particles: Res<Particles>, mut canvas: Canvas) {
    let glare = canvas.settings.glare();
    for &Particle { look, paint, at, radius, age, life, .. } in &particles.live {
        let (spent, left) = (age / life, 1.0 - age / life);
        match look {
            Look::Spark => canvas.spot(Layer::Effects, Shape::Solid, at, radius * left.sqrt(), paint),
            Look::Debris => {
                canvas.spot(Layer::Effects, Shape::Solid, at, radius, paint.shaded(0.13 + 0.87 * left * left))
            }
            Look::Scorch => {}
            Look::Puff | Look::Smoke | Look::Glare => {
                let opacity = left * left * if matches!(look, Look::Glare) { glare } else { 1.0 };
                canvas.spot(Layer::Effects, Shape::Disc, at, radius * (0.6 + spent), paint.faded(opacity));
            }
            Look::Ring => canvas.mark(Shape::Ring, at.xz(), radius * spent.sqrt(), paint.faded(left * glare.sqrt())),
            Look::Beam(to) => {
                let across = lift((to - at.xz()).normalize_or_zero().perp(), 0.0) * radius * left;
                for (side, paint) in [(across, paint.faded(0.6)), (across * 0.35, Paint::WHITE)] {
                    let end = lift(to, SHOT_HEIGHT);
                    canvas.quad(
                        Layer::Effects,
                        Quad::new([at + side, end + side, end - side, at - side], Shape::Solid, paint),
                    );
                }
            }
            Look::Flash(sprite, aim) => {
                canvas.mark(Shape::Glow, at.xz(), 1.5, Paint::of(Paint::GOLD).shining(0.3 * left * glare));
                canvas.billboard(Layer::Effects, Billboard::floating(sprite, at).pointing(aim));
            }
            Look::Trace(sprite, aim) => {
                let trace = Billboard { paint: paint.faded(left), ..Billboard::floating(sprite, at) };
                canvas.billboard(Layer::Effects, trace.pointing(aim));
            }
            Look::Tossed(sprite, to) => {
                let place = at.lerp(lift(to, SHOT_HEIGHT), spent) + Vec3::Y * 1.8 * (spent * PI).sin();
                let scale = Vec2::splat(1.0 + 0.4 * (spent * PI).sin() - 0.5 * spent * spent);
                canvas.billboard(Layer::Effects, Billboard { scale, ..Billboard::floating(sprite, place) });
            }
        }
    }
}
