//! Patterns that are being fired, burst by burst.

use rand::RngExt;

use super::{Shot, Shots};
use crate::content::defs::{Effect, Pattern};
use crate::sim::effects::{Cast, Origin};
use crate::sim::health::Health;
use crate::sim::prelude::*;
use crate::sim::run::Dice;

/// Shots in flight and patterns under way. Beyond these, new ones are dropped.
const MAX_SHOTS: usize = 20_000;
const MAX_EMITTERS: usize = 2_000;

/// A pattern to start on this tick.
#[derive(Message, Clone, Copy, Debug, Serialize, Deserialize)]
pub(in crate::sim) struct Volley {
    pub pattern: Pattern,
    /// If it has a source, later bursts follow that, and stop when it dies.
    pub origin: Origin,
    /// From the origin to where shots appear, in tiles.
    pub muzzle: f32,
}

#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
pub(in crate::sim) struct Emitters(Vec<Emitter>);

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Emitter {
    volley: Volley,
    bursts_done: u32,
    wait: Ticks,
}

impl Emitters {
    fn start(&mut self, volley: Volley) {
        if self.0.len() < MAX_EMITTERS {
            self.0.push(Emitter { volley, bursts_done: 0, wait: Ticks::ZERO });
        }
    }
}

pub(super) fn accept_volleys(mut volleys: MessageReader<Volley>, mut emitters: ResMut<Emitters>) {
    volleys.read().for_each(|&volley| emitters.start(volley));
}

pub(super) fn accept_casts(
    mut casts: MessageReader<Cast>,
    content: Res<Content>,
    roster: Res<Roster>,
    living: Query<(&Kind, &Health)>,
    mut emitters: ResMut<Emitters>,
) {
    for &Cast { effect, origin } in casts.read() {
        let Effect::Shoot(pattern) = effect else { continue };
        // What is fired by something's death stays where it was, and runs to its end.
        let shooter = roster
            .get(origin.source)
            .and_then(|source| living.get(source).ok())
            .filter(|(_, health)| health.is_alive());
        let muzzle = shooter.and_then(|(kind, _)| kind.build(&content)).map_or(0.0, |build| build.hurt_width.0 * 0.7);
        emitters.start(Volley { pattern, origin: Origin { source: shooter.and(origin.source), ..origin }, muzzle });
    }
}

pub(super) fn emit(
    content: Res<Content>,
    roster: Res<Roster>,
    shooters: Query<(&Body, &Health)>,
    mut emitters: ResMut<Emitters>,
    mut shots: ResMut<Shots>,
    mut dice: ResMut<Dice>,
    mut cues: MessageWriter<Cue>,
) {
    emitters.0.retain_mut(|Emitter { volley: Volley { pattern, origin, muzzle }, bursts_done, wait }| {
        if origin.source.is_some() {
            match roster.get(origin.source).and_then(|source| shooters.get(source).ok()) {
                Some((body, health)) if health.is_alive() => origin.at = body.at,
                _ => return false,
            }
        }
        if !wait.count_down() {
            return true;
        }
        let def = &content[pattern.shot];
        for angle in pattern.angles().take(MAX_SHOTS.saturating_sub(shots.0.len())) {
            let stray = dice.random_range(-1.0..=1.0) * pattern.jitter.radians();
            let speed = def.speed.0 * (1.0 - dice.random::<f32>() * pattern.lag.0);
            let range = dice.random_range(def.range.least.0..=def.range.most.0);
            let aimed = origin.aimed(Vec2::from_angle(angle + stray).rotate(origin.aim));
            let mut shot = Shot::new(&content, pattern.shot, &aimed, speed, range);
            shot.head_start = *muzzle;
            shot.passed.extend(origin.source.filter(|_| origin.cause.side() == Side::Room));
            shots.0.push(shot);
        }
        cues.write(Cue::Fired {
            by: origin.source,
            muzzle: origin.at + origin.aim * *muzzle,
            aim: origin.aim,
            sound: pattern.sound,
        });
        origin.aim = Vec2::from_angle(pattern.spin.radians()).rotate(origin.aim);
        *wait = pattern.delay.ticks();
        *bursts_done += 1;
        *bursts_done < pattern.bursts.0
    });
}
