//! Spawns the particles for each cue, a message from the simulation about what has just happened.

use std::f32::consts::TAU;

use rand::RngExt;

use super::{Particle, ParticleKind, Particles};
use crate::view::prelude::*;

/// The number of segments in an arc of lightning.
const ARC_SEGMENTS: u8 = 7;

pub(super) fn spawn_for_cues(
    mut cues: MessageReader<TimedCue>,
    content: Res<Content>,
    mut particles: ResMut<Particles>,
) {
    let spark = |paint, at| Particle::new(ParticleKind::Spark, paint, to_world(at, SHOT_HEIGHT), 0.055, 0.25);
    for TimedCue { cue, .. } in cues.read() {
        match *cue {
            Cue::Beamed { shot, from, to } => {
                let def = &content[shot];
                let from = to_world(from.move_towards(to, 0.7), SHOT_HEIGHT);
                particles.add(Particle::new(
                    ParticleKind::Beam(to),
                    Paint::of(def.glow),
                    from,
                    def.width.0 / 2.0,
                    0.13,
                ));
            }
            Cue::Blocked { at } => particles.scatter(spark(Paint::WHITE, at), 4, 2.0..6.0),
            Cue::Fired { shot, muzzle, aim, .. } if content[shot].flight.rules().has_flash => {
                let flash = ParticleKind::Flash(content.rules().sprites.muzzle_flash, aim);
                particles.add(Particle::new(
                    flash,
                    Paint::WHITE,
                    to_world(muzzle + aim * 0.25, SHOT_HEIGHT),
                    1.0,
                    0.06,
                ));
            }
            // A melee attack lasts only a few ticks, so it leaves an afterimage.
            Cue::ShotStopped { shot, at, heading, .. } if content[shot].flight.rules().is_melee => {
                let afterimage = ParticleKind::Afterimage(content[shot].sprite, heading);
                let at = to_world(at - heading * 0.3, SHOT_HEIGHT);
                particles.add(
                    Particle::new(afterimage, Paint::WHITE.faded(0.7), at, 1.0, 0.16)
                        .moving(to_world(heading * 2.0, 0.0)),
                );
            }
            Cue::ShotStopped { shot, at, heading, .. } => {
                particles.burst(spark(Paint::of(content[shot].glow), at), 3, -heading, 1.3, 1.0..4.0);
            }
            Cue::Hurt { kind, at, push, fatal, .. } => {
                let paint = Paint::of(match kind {
                    Kind::Player(character) => content[character].colour,
                    Kind::Mob(mob) => content[mob].colour,
                    Kind::Item(_) | Kind::Prop(_) => Paint::DUST,
                });
                let fragment = Particle { radius: 0.08, lifetime_secs: 0.45, ..spark(paint, at) };
                particles.burst(fragment, 4, push, 0.7, 2.0..6.0);
                if fatal {
                    particles.scatter(
                        Particle { kind: ParticleKind::Debris, radius: 0.065, lifetime_secs: 0.8, ..fragment },
                        9,
                        1.0..5.0,
                    );
                    particles.shockwave(at, 1.2);
                }
            }
            Cue::Dashed { at, heading, .. } => particles.burst(Particle::dust(at), 6, -heading, 0.9, 0.5..3.0),
            Cue::Arced { element, from, to } => {
                let mut last = from;
                for segment in 1..=ARC_SEGMENTS {
                    let jitter =
                        (to - from).perp() * rand::rng().random_range(-0.1..0.1) * f32::from(segment < ARC_SEGMENTS);
                    let next = from.lerp(to, f32::from(segment) / f32::from(ARC_SEGMENTS)) + jitter;
                    let at = to_world(std::mem::replace(&mut last, next), SHOT_HEIGHT);
                    particles.add(Particle::new(
                        ParticleKind::Beam(next),
                        Paint::of(content[element].colour),
                        at,
                        0.08,
                        0.25,
                    ));
                }
            }
            Cue::Arrived { at } | Cue::Travelled { at } | Cue::Revived { at } => particles.shockwave(at, 1.5),
            Cue::Cracked { door, broken } => {
                let (radius, stones, clouds) = if broken { (0.12, 12, 7) } else { (0.06, 2, 1) };
                for at in door.tiles().map(|tile| tile.centre()) {
                    let stone =
                        Particle::new(ParticleKind::Debris, Paint::of(Paint::DUST), to_world(at, 0.9), radius, 0.8);
                    particles.scatter(stone, stones, 0.5..4.0);
                    particles.scatter(
                        Particle { radius: 0.45, lifetime_secs: 0.9, ..Particle::dust(at) },
                        clouds,
                        0.3..2.5,
                    );
                }
            }
            Cue::Took { item, from, to } => {
                let tossed = ParticleKind::Tossed(item.label(&content).sprite, to);
                particles.add(Particle::new(tossed, Paint::WHITE, to_world(from, 0.4), 1.0, 0.35));
                particles.scatter(spark(Paint::of(Paint::GOLD), from), 12, 1.0..3.5);
            }
            Cue::PickedUp { at } => particles.scatter(spark(Paint::of(Paint::GOLD), at), 5, 0.5..2.0),
            _ => {}
        }
    }
}

/// Spawns the particles for cues that cover an area, such as a blast or a spill.
pub(super) fn spawn_for_effects(
    mut cues: MessageReader<TimedCue>,
    content: Res<Content>,
    mut particles: ResMut<Particles>,
) {
    for TimedCue { cue, .. } in cues.read() {
        let ring = |paint, at, radius| Particle::new(ParticleKind::Ring, paint, to_world(at, 0.0), radius, 0.3);
        match *cue {
            Cue::Struck { at, aim, radius, arc, push, element } => {
                let paint =
                    element.map_or(Paint::WHITE.faded(0.5), |element| Paint::of(content[element].colour).faded(0.7));
                let streak = Particle::new(ParticleKind::Puff, paint, to_world(at, 0.3), 0.22, 0.3);
                let half_arc = (arc.radians().abs() / 2.0).max(0.01);
                let count = (half_arc / TAU * 24.0 * radius.min(6.0)) as u32;
                particles.burst(streak, count, aim, half_arc, radius * 4.5..radius * 6.0 + 0.1);
                if element.is_some() {
                    let core = paint.mixed(Paint::WHITE, 0.5);
                    particles.add(ring(paint, at, radius));
                    particles.add(Particle::new(
                        ParticleKind::Flare,
                        core,
                        to_world(at, 0.4),
                        radius.min(5.0) * 0.4,
                        0.16,
                    ));
                    particles.scatter(Particle::smoke(at), 6, 0.5..radius * 2.0 + 0.6);
                }
                if element.is_some() && push > 0.0 {
                    particles.add(Particle::new(
                        ParticleKind::Scorch,
                        Paint::BLACK,
                        to_world(at, 0.0),
                        radius.min(3.0),
                        0.1,
                    ));
                }
            }
            Cue::Deflected { at, radius, arc } if arc.0 >= 360.0 => {
                particles.add(ring(Paint::WHITE.faded(0.3), at, radius))
            }
            Cue::Boosted { at } => {
                particles.add(ring(Paint::of(Paint::GOLD).faded(0.6), at, 1.2));
            }
            Cue::Spilled { at, surface, radius } if radius > 1.0 => {
                let Some((_, edge)) = content[surface].look.pool else { continue };
                let drop = Particle::new(ParticleKind::Spark, Paint::of(edge), to_world(at, 0.5), 0.1, 0.5);
                particles.scatter(drop, 18, 1.0..radius * 2.2 + 1.0);
            }
            _ => {}
        }
    }
}
