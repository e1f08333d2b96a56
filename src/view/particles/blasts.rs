//! Spawns the particles for cues that cover an area, such as a blast or a spill, and for arcs of lightning.

use std::f32::consts::TAU;

use rand::RngExt;

use super::{Particle, ParticleKind, Particles};
use crate::view::prelude::*;

/// The length of one straight piece of an arc, in tiles, and the chance that a fork starts at its end.
const ARC_STEP: f32 = 0.33;
const FORK_CHANCE: f64 = 0.3;
/// The radius of the glow round an arc, as a multiple of its own.
const ARC_HALO: f32 = 17.0;
/// Arcs per second over a tile that has them.
const ARC_RATE: f32 = 1.9;
/// No fireball is drawn wider than a blast of this radius, in tiles.
const MAX_FIREBALL_RADIUS: f32 = 3.5;

pub(super) fn spawn_for_cues(
    mut cues: MessageReader<TimedCue>,
    content: Res<Content>,
    mut particles: ResMut<Particles>,
) {
    for TimedCue { cue, .. } in cues.read() {
        let ring = |paint, at, radius| Particle::new(ParticleKind::Ring, paint, to_world(at, 0.0), radius, 0.3);
        match *cue {
            Cue::Struck { at, radius, arc, push, element: Some(element), .. }
                if arc.0 >= 360.0 && push > 0.0 && radius >= 1.0 && element != content.rules().wind =>
            {
                particles.explode(at, radius, Paint::of(content[element].colour));
            }
            Cue::Struck { at, aim, radius, arc, element, .. } => {
                let paint =
                    element.map_or(Paint::WHITE.faded(0.4), |element| Paint::of(content[element].colour).faded(0.6));
                let (kind, size) =
                    if element.is_some() { (ParticleKind::Spark, 0.07) } else { (ParticleKind::Puff, 0.22) };
                let streak = Particle::new(kind, paint, to_world(at, 0.3), size, 0.3);
                let half_arc = (arc.radians().abs() / 2.0).max(0.01);
                let count = (half_arc / TAU * 24.0 * radius.min(6.0)) as u32;
                particles.burst(streak, count, aim, half_arc, radius * 4.5..radius * 6.0 + 0.1);
                if element.is_some() && arc.0 >= 360.0 {
                    particles.add(ring(paint, at, radius));
                }
            }
            Cue::Arced { element, from, to } => particles.arc(from, to, Paint::of(content[element].colour), 0.06),
            Cue::Deflected { at, radius, arc } if arc.0 >= 360.0 => {
                particles.add(ring(Paint::WHITE.faded(0.3), at, radius))
            }
            Cue::Boosted { at } => particles.add(ring(Paint::of(Paint::GOLD).faded(0.6), at, 1.2)),
            Cue::Spilled { at, surface, radius } if radius > 1.0 => {
                let Some((_, edge)) = content[surface].look.pool else { continue };
                let drop =
                    Particle::new(ParticleKind::Spark, Paint::of(edge).shaded(0.45), to_world(at, 0.5), 0.1, 0.5);
                particles.scatter(drop, 18, 1.0..radius * 2.2 + 1.0);
            }
            _ => {}
        }
    }
}

impl Particles {
    /// A fireball with a shock ring, sparks and a scorch. A warm `paint` gives the colours of fire.
    pub fn explode(&mut self, at: Vec2, radius: f32, paint: Paint) {
        let is_fire = paint.rgb().x > paint.rgb().z * 2.0 && paint.rgb().x > paint.rgb().y * 1.25;
        let size = radius.min(MAX_FIREBALL_RADIUS) * rand::rng().random_range(0.8..1.0);
        self.add(Particle::new(ParticleKind::Ring, paint.mixed(Paint::WHITE, 0.4), to_world(at, 0.0), radius, 0.34));
        self.add(Particle::new(ParticleKind::Glare, paint.tinted(paint.rgb()), to_world(at, 0.0), size * 2.0, 0.5));
        // From the cool outside to the hot core, which is drawn last.
        for (count, heat, ball, speed, lifetime_secs) in
            [(8, 0.6, 0.27, 4.6, 0.62), (6, 1.05, 0.27, 2.8, 0.52), (3, 1.75, 0.25, 1.0, 0.45)]
        {
            let kind = ParticleKind::Fireball { heat, is_fire };
            let start: f32 = rand::rng().random();
            for ball_number in 0..count {
                let mut rng = rand::rng();
                let direction =
                    Vec2::from_angle((start + (ball_number as f32 + rng.random_range(0.0..0.5)) / count as f32) * TAU);
                let vary = rng.random_range(0.65..1.3);
                let fireball = Particle::new(
                    kind,
                    paint,
                    to_world(at + direction * size * speed * 0.03, 0.5),
                    size * ball * vary,
                    lifetime_secs * vary,
                );
                self.add(fireball.moving(to_world(direction * size * speed * (0.45 + 0.4 * vary), 1.0)));
            }
        }
        let spark = Particle::new(
            ParticleKind::Spark,
            paint.mixed(Paint::of(Paint::GOLD), f32::from(is_fire) * 0.8),
            to_world(at, 0.5),
            0.055,
            0.42,
        );
        self.scatter(spark, (size * 11.0) as u32, size * 2.5..size * 6.5);
        if is_fire {
            self.add(Particle::new(ParticleKind::Stain, Paint::BLACK.faded(0.6), to_world(at, 0.0), size * 0.7, 0.1));
        }
    }

    /// Randomly spawns a short arc across `at`. Call it on each frame.
    pub fn emit_arcs(&mut self, at: Vec2, paint: Paint, delta_secs: f32) {
        let mut rng = rand::rng();
        if rng.random::<f32>() < ARC_RATE * delta_secs {
            let half = Vec2::from_angle(rng.random_range(0.0..TAU)) * 0.7;
            self.arc(at - half, at + half, paint, 0.035);
        }
    }

    /// A jagged line with short forks. `radius` is half its width.
    pub fn arc(&mut self, from: Vec2, to: Vec2, paint: Paint, radius: f32) {
        let mut rng = rand::rng();
        let steps = (from.distance(to) / ARC_STEP).ceil().clamp(2.0, 30.0);
        let across = (to - from).normalize_or_zero().perp();
        let beam = |from: Vec2, to: Vec2, radius| {
            Particle::new(ParticleKind::Beam(to), paint, to_world(from, SHOT_HEIGHT), radius, 0.22)
        };
        let mut last = from;
        for step in (1..=steps as u8).map(f32::from) {
            let next = from.lerp(to, step / steps) + across * rng.random_range(-0.24..0.24) * f32::from(step < steps);
            self.add(beam(last, next, radius));
            self.add(Particle::new(ParticleKind::Halo, paint, to_world(next, SHOT_HEIGHT), radius * ARC_HALO, 0.22));
            if rng.random_bool(FORK_CHANCE) {
                let fork = Vec2::from_angle(rng.random_range(-1.2..1.2)).rotate(next - last);
                self.add(beam(next, next + fork, radius * 0.55));
                self.add(beam(
                    next + fork,
                    next + fork + Vec2::from_angle(rng.random_range(-1.0..1.0)).rotate(fork) * 0.7,
                    radius * 0.35,
                ));
            }
            last = next;
        }
    }
}
