//! Sparks, bits, dust, smoke, rings and muzzle flashes.

use std::f32::consts::{PI, TAU};
use std::ops::Range;

use rand::RngExt;

use super::prelude::*;
use super::quads::Quad;
use crate::content::defs::{Effect, Flight, Sprite};
use crate::sim::effects::Cast;

/// Beyond this many, new ones are not made.
const MAX_PARTICLES: usize = 1500;
/// Puffs a second from a tile that burns.
const SMOKE_RATE: f32 = 1.2;
/// In tiles a second, for each second.
const GRAVITY: f32 = 16.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Particles>();
    app.add_systems(Update, (|mut particles: ResMut<Particles>| particles.0.clear()).in_set(ViewSet::Reset));
    app.add_systems(Update, (advance, answer_cues, answer_casts).chain().in_set(ViewSet::Animate));
}

#[derive(Resource, Default)]
pub(super) struct Particles(Vec<Particle>);

#[derive(Clone, Copy)]
struct Particle {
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
enum Look {
    /// Falls, bounces and shrinks.
    Bit,
    /// Drifts, swells and fades.
    Puff,
    /// Rises, swells and fades.
    Smoke,
    /// Spreads over the floor.
    Ring,
    Flash(Id<Sprite>, Vec2),
    /// A line to this point, which thins.
    Beam(Vec2),
}

impl Particle {
    fn new(look: Look, paint: Paint, at: Vec3, radius: f32, life: f32) -> Self {
        Self { look, paint, at, velocity: Vec3::ZERO, radius, age: 0.0, life }
    }
}

impl Particles {
    fn add(&mut self, particle: Particle) {
        if self.0.len() < MAX_PARTICLES {
            self.0.push(particle);
        }
    }

    /// Throws out `count` like `model`, up to `spread` radians to either side of `heading`.
    fn burst(&mut self, model: Particle, count: u32, heading: Vec2, spread: f32, speed: Range<f32>) {
        let mut rng = rand::rng();
        for _ in 0..count {
            let way = Vec2::from_angle(rng.random_range(-spread..spread)).rotate(heading.normalize_or(Vec2::X));
            let rise = if matches!(model.look, Look::Bit) { rng.random_range(1.0..4.5) } else { 0.6 };
            let (velocity, size) = (lift(way * rng.random_range(speed.clone()), rise), rng.random_range(0.6..1.3));
            self.add(Particle { velocity, radius: model.radius * size, life: model.life * size, ..model });
        }
    }
}

fn answer_cues(mut cues: MessageReader<Cue>, content: Res<Content>, mut particles: ResMut<Particles>) {
    let dust = |at| Particle::new(Look::Puff, Paint::of(Paint::DUST).faded(0.3), lift(at, 0.1), 0.2, 0.4);
    for cue in cues.read() {
        match *cue {
            Cue::Beamed { shot, from, to } => {
                let (paint, from) = (Paint::of(content[shot].glow), from.move_towards(to, 0.7));
                particles.add(Particle::new(
                    Look::Beam(to),
                    paint,
                    lift(from, SHOT_HEIGHT),
                    content[shot].width.0 / 2.0,
                    0.13,
                ));
            }
            Cue::Blocked { at } => {
                particles.burst(
                    Particle::new(Look::Bit, Paint::WHITE, lift(at, 0.7), 0.06, 0.25),
                    4,
                    Vec2::X,
                    PI,
                    2.0..6.0,
                );
            }
            Cue::Fired { shot, muzzle, aim, .. } if content[shot].flight == Flight::Straight => {
                let flash = Look::Flash(content.rules().sprites.muzzle_flash, aim);
                particles.add(Particle::new(flash, Paint::WHITE, lift(muzzle + aim * 0.25, SHOT_HEIGHT), 1.0, 0.06));
            }
            Cue::ShotStopped { shot, at, heading, .. } => {
                let spark = Particle::new(Look::Bit, Paint::of(content[shot].glow), lift(at, SHOT_HEIGHT), 0.055, 0.22);
                particles.burst(spark, 3, -heading, 1.3, 1.0..4.0);
            }
            Cue::Hurt { kind, at, push, fatal, .. } => {
                let paint = Paint::of(match kind {
                    Kind::Player(character) => content[character].colour,
                    Kind::Mob(mob) => content[mob].colour,
                    Kind::Item(_) | Kind::Prop(_) => Paint::DUST,
                });
                let bit = Particle::new(Look::Bit, paint, lift(at, SHOT_HEIGHT), 0.085, 0.5);
                particles.burst(bit, 4, push, 0.7, 2.0..6.0);
                if fatal {
                    let scale = if kind.is_boss(&content) { 4 } else { 1 };
                    particles.burst(Particle { life: 0.8, ..bit }, 12 * scale, push, PI, 1.0..4.0 + scale as f32 * 2.0);
                    particles.burst(dust(at), 6, push, PI, 1.0..3.0);
                    particles.add(Particle::new(
                        Look::Ring,
                        Paint::WHITE.faded(0.6),
                        lift(at, 0.0),
                        1.3 * scale as f32,
                        0.28,
                    ));
                }
            }
            Cue::Dashed { at, heading, .. } => particles.burst(dust(at), 6, -heading, 0.9, 0.5..3.0),
            Cue::Arced { element, from, to } => {
                for step in 0..=10_u8 {
                    let zigzag = (to - from).perp() * rand::rng().random_range(-0.06..0.06);
                    let at = lift(from.lerp(to, f32::from(step) / 10.0) + zigzag, SHOT_HEIGHT);
                    particles.add(Particle::new(Look::Puff, Paint::of(content[element].colour), at, 0.1, 0.25));
                }
            }
            Cue::Arrived { at } | Cue::Travelled { at } => {
                particles.burst(dust(at), 10, Vec2::X, PI, 1.0..3.5);
                particles.add(Particle::new(Look::Ring, Paint::WHITE.faded(0.6), lift(at, 0.0), 1.4, 0.3));
            }
            Cue::Cracked { door, broken } => {
                for at in door.tiles().map(|tile| tile.centre()) {
                    let stone = Particle::new(
                        Look::Bit,
                        Paint::of(Paint::DUST),
                        lift(at, 0.9),
                        if broken { 0.14 } else { 0.07 },
                        0.8,
                    );
                    particles.burst(stone, if broken { 12 } else { 2 }, Vec2::X, PI, 0.5..4.0);
                    particles.burst(
                        Particle { radius: 0.45, life: 0.9, ..dust(at) },
                        if broken { 7 } else { 1 },
                        Vec2::X,
                        PI,
                        0.3..2.5,
                    );
                }
            }
            Cue::PickedUp { at } => {
                particles.burst(
                    Particle::new(Look::Bit, Paint::of(Paint::GOLD), lift(at, 0.4), 0.05, 0.3),
                    5,
                    Vec2::X,
                    PI,
                    0.5..2.0,
                );
            }
            _ => {}
        }
    }
}

fn answer_casts(mut casts: MessageReader<Cast>, content: Res<Content>, mut particles: ResMut<Particles>) {
    for &Cast { effect, origin } in casts.read() {
        match effect {
            Effect::Strike { radius, arc, element, .. } => {
                let paint =
                    element.map_or(Paint::WHITE.faded(0.5), |element| Paint::of(content[element].colour).faded(0.7));
                let streak = Particle::new(Look::Puff, paint, lift(origin.at, 0.3), 0.22, 0.3);
                let half = (arc.radians().abs() / 2.0).max(0.01);
                let count = (half / TAU * 24.0 * radius.0.min(6.0)) as u32;
                particles.burst(streak, count, origin.aim, half, radius.0 * 4.5..radius.0 * 6.0 + 0.1);
                if element.is_some() {
                    particles.add(Particle::new(Look::Ring, paint, lift(origin.at, 0.0), radius.0, 0.3));
                    particles.add(Particle::new(
                        Look::Puff,
                        paint.mixed(Paint::WHITE, 0.5),
                        lift(origin.at, 0.4),
                        radius.0 * 0.4,
                        0.16,
                    ));
                    particles.burst(smoke(origin.at), 6, origin.aim, PI, 0.5..radius.0 * 2.0 + 0.6);
                }
            }
            Effect::Deflect { radius, arc, .. } if arc.0 >= 360.0 => {
                particles.add(Particle::new(Look::Ring, Paint::WHITE.faded(0.3), lift(origin.at, 0.0), radius.0, 0.25));
            }
            Effect::Heal(_) | Effect::MaxHealth(_) | Effect::Armour(_) | Effect::Give(_) => {
                particles.add(Particle::new(
                    Look::Ring,
                    Paint::of(Paint::GOLD).faded(0.6),
                    lift(origin.at, 0.0),
                    1.2,
                    0.35,
                ));
            }
            Effect::Spill(surface, radius) if radius.0 > 1.0 => {
                let Some((_, edge)) = content[surface].look.pool else { continue };
                let drop = Particle::new(Look::Bit, Paint::of(edge), lift(origin.at, 0.5), 0.1, 0.5);
                particles.burst(drop, 18, origin.aim, PI, 1.0..radius.0 * 2.2 + 1.0);
            }
            _ => {}
        }
    }
}

fn smoke(at: Vec2) -> Particle {
    Particle {
        velocity: Vec3::Y * 1.5,
        ..Particle::new(Look::Smoke, Paint::of(Paint::DUST).shaded(0.25).faded(0.3), lift(at, 0.7), 0.26, 1.1)
    }
}

impl Particles {
    /// Called on each frame for each flame.
    pub(super) fn smoulder(&mut self, at: Vec2, delta: f32) {
        let mut rng = rand::rng();
        if rng.random::<f32>() < SMOKE_RATE * delta {
            self.add(smoke(at + Vec2::new(rng.random_range(-0.3..0.3), 0.0)));
        }
    }
}

fn advance(time: Res<Time>, mut particles: ResMut<Particles>) {
    let delta = time.delta_secs();
    particles.0.retain_mut(|particle| {
        particle.age += delta;
        particle.at += particle.velocity * delta;
        match particle.look {
            Look::Bit if particle.at.y < 0.0 => {
                particle.at.y = 0.0;
                particle.velocity *= Vec3::new(0.5, -0.35, 0.5);
            }
            Look::Bit => particle.velocity.y -= GRAVITY * delta,
            Look::Smoke => particle.velocity.smooth_nudge(&Vec3::new(0.3, 1.3, 0.0), 3.0, delta),
            _ => particle.velocity.smooth_nudge(&Vec3::ZERO, 5.0, delta),
        }
        particle.age < particle.life
    });
}

pub(super) fn draw(particles: Res<Particles>, mut canvas: Canvas) {
    for &Particle { look, paint, at, radius, age, life, .. } in &particles.0 {
        let (spent, left) = (age / life, 1.0 - age / life);
        match look {
            Look::Bit => canvas.spot(Layer::Effects, Shape::Solid, at, radius * left.sqrt(), paint),
            Look::Puff | Look::Smoke => {
                canvas.spot(Layer::Effects, Shape::Disc, at, radius * (0.6 + spent), paint.faded(left * left))
            }
            Look::Ring => canvas.mark(Shape::Ring, at.xz(), radius * spent.sqrt(), paint.faded(left)),
            Look::Beam(to) => {
                let (end, across) =
                    (lift(to, SHOT_HEIGHT), lift((to - at.xz()).normalize_or_zero().perp(), 0.0) * radius * left);
                for (side, paint) in [(across, paint.faded(0.6)), (across * 0.35, Paint::WHITE)] {
                    canvas.quad(
                        Layer::Effects,
                        Quad::new([at + side, end + side, end - side, at - side], Shape::Solid, paint),
                    );
                }
            }
            Look::Flash(sprite, aim) => {
                canvas.mark(Shape::Glow, at.xz(), 1.5, Paint::of(Paint::GOLD).shining(0.3 * left));
                canvas.billboard(Layer::Effects, Billboard::floating(sprite, at).pointing(aim));
            }
        }
    }
}
