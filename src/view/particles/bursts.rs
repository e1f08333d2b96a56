//! Spawns the particles for each cue, a message from the simulation about what has just happened.

use super::{Particle, ParticleKind, Particles};
use crate::view::prelude::*;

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
            Cue::Hurt { kind: Kind::Prop(prop), at, push, fatal: true, who } => {
                let sprite = content[prop].sprite_at(who.0, 0.0);
                particles.shatter(sprite, content[sprite].size(), at, push);
                particles.scatter(Particle::dust(at), 6, 0.5..3.0);
            }
            Cue::Hurt { kind, at, push, fatal, .. } => {
                let paint = Paint::of(match kind {
                    Kind::Player(character) => content[character].colour,
                    Kind::Mob(mob) => content[mob].colour,
                    Kind::Item(_) | Kind::Prop(_) => Paint::DUST,
                });
                let fragment = Particle { radius: 0.08, lifetime_secs: 0.45, ..spark(paint.shaded(0.5), at) };
                particles.burst(fragment, 4, push, 0.7, 2.0..6.0);
                if fatal {
                    particles.scatter(
                        Particle { kind: ParticleKind::Debris, radius: 0.065, lifetime_secs: 0.8, ..fragment },
                        9,
                        1.0..5.0,
                    );
                    let stain = paint.shaded(0.09).faded(0.6);
                    particles.add(Particle::new(ParticleKind::Stain, stain, to_world(at, 0.0), 0.8, 0.2));
                    particles.shockwave(at, 1.2);
                }
            }
            Cue::Dashed { at, heading, .. } => particles.burst(Particle::dust(at), 6, -heading, 0.9, 0.5..3.0),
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
            Cue::TileChanged { at, from, to } if content[from].kind != content[to].kind => {
                let liquid = [from, to].into_iter().find_map(|tile| content[tile].liquid.as_ref()?.pool);
                let paint = liquid.map_or(Paint::of(Paint::DUST), |(_, edge)| Paint::of(edge));
                let piece = Particle::new(ParticleKind::Debris, paint, to_world(at.centre(), 0.2), 0.07, 0.55);
                particles.scatter(piece, 2, 0.5..2.5);
                if liquid.is_none() {
                    particles.scatter(Particle { radius: 0.4, ..Particle::dust(at.centre()) }, 1, 0.2..1.2);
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
