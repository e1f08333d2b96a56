//! The particles of kicks, slams and staggers, and the dust behind whatever is flung.

use rand::RngExt;

use super::{Particle, ParticleKind, Particles};
use crate::sim::state::{Flung, MIN_SLAM_SPEED};
use crate::view::prelude::*;

/// Puffs of dust for each tile that a flung body slides.
const DUST_PER_TILE: f32 = 1.2;

pub(super) fn spawn_for_cues(
    mut cues: MessageReader<TimedCue>,
    content: Res<Content>,
    mut particles: ResMut<Particles>,
) {
    let spark = |paint, at, radius| Particle::new(ParticleKind::Spark, paint, to_world(at, SHOT_HEIGHT), radius, 0.3);
    for TimedCue { cue, .. } in cues.read() {
        match *cue {
            Cue::Kicked { at, aim, target, .. } => {
                let towards = target.map_or(aim, |target| (target - at).normalize_or(aim));
                particles.add(Particle::new(
                    ParticleKind::Swoosh(towards),
                    Paint::WHITE.shaded(1.3),
                    to_world(at, 0.35),
                    1.3,
                    0.26,
                ));
                if let Some(boot) = content.rules().sprites.boot {
                    let boot = Particle::new(
                        ParticleKind::Afterimage(boot, towards),
                        Paint::WHITE,
                        to_world(at + towards * 0.55, 0.35),
                        1.0,
                        0.24,
                    );
                    particles.add(boot.moving(to_world(towards * 5.0, 0.8)));
                }
                particles.burst(Particle::dust(at), 2, -aim, 0.7, 1.0..3.0);
                if let Some(target) = target {
                    let contact = target - towards * 0.3;
                    particles.add(Particle::new(ParticleKind::Flare, Paint::WHITE, to_world(contact, 0.45), 0.2, 0.09));
                    particles.burst(spark(Paint::of(Paint::GOLD), contact, 0.06), 6, aim, 0.55, 6.0..13.0);
                }
            }
            Cue::Slammed { at, heading, speed } => {
                particles.shockwave(at, 0.6 + speed * 0.05);
                particles.add(Particle::new(
                    ParticleKind::Flare,
                    Paint::of(Paint::GOLD),
                    to_world(at, 0.5),
                    0.14 + speed * 0.007,
                    0.12,
                ));
                particles.burst(
                    spark(Paint::of(Paint::GOLD), at, 0.075),
                    (speed * 0.7) as u32,
                    -heading,
                    1.5,
                    2.0..8.0,
                );
            }
            Cue::Staggered { at } => {
                particles.shockwave(at, 4.5);
                particles.scatter(spark(Paint::of(Paint::GOLD), at, 0.13), 40, 3.0..11.0);
            }
            _ => {}
        }
    }
}

pub(super) fn spawn_trails(time: Res<Time>, flung: Query<(&Body, &Flung)>, mut particles: ResMut<Particles>) {
    for (body, flung) in flung {
        let speed = flung.velocity.length();
        if speed >= MIN_SLAM_SPEED && rand::rng().random::<f32>() < speed * time.delta_secs() * DUST_PER_TILE {
            particles.add(Particle { radius: 0.28, ..Particle::dust(body.previous) });
        }
    }
}
