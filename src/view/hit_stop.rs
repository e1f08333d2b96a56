//! How hard each blow is felt, and the catch in time that a heavy one makes. The simulation runs the same ticks
//! whatever the pace.

use super::game_speed::GameSpeed;
use super::prelude::*;
use crate::content::defs::Effect;
use crate::settings::{Settings, percent_to_factor};
use crate::sim::state::{ActiveEffect, Run};

/// The pace of time during a hit pause.
const CRAWL: f32 = 0.1;
/// Seconds after one pause before another as short may come, so that a run of blows does not stutter.
const RESPITE: f32 = 0.3;
/// A blow is heavy from this push on, in tiles a second.
const HEAVY: f32 = 12.0;

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(GameSpeed::Factor(1.0))
        .add_message::<Impact>()
        .add_systems(Update, (feel_blows, set_the_pace).chain().in_set(ViewSet::Animate));
}

#[derive(Message, Clone, Copy)]
pub(crate) struct Impact {
    /// How far it shakes the camera, in tiles.
    pub strength: f32,
    /// In real seconds.
    pub hit_stop: f32,
}

fn feel_blows(
    mut cues: MessageReader<Cue>,
    mut active_effects: MessageReader<ActiveEffect>,
    content: Res<Content>,
    mut impacts: MessageWriter<Impact>,
) {
    let blasts = active_effects.read().filter_map(|cast| match cast.effect {
        Effect::Strike { push, element: Some(_), .. } => Some((push.0 / 60.0, 0.0)),
        _ => None,
    });
    let blows = cues.read().filter_map(|cue| match *cue {
        Cue::Hurt { kind: Kind::Player(_), fatal, .. } => Some((0.3, if fatal { 0.6 } else { 0.1 })),
        Cue::Hurt { kind, fatal: true, .. } if kind.is_boss(&content) => Some((0.5, 0.5)),
        Cue::Hurt { kind: Kind::Mob(_), push, .. } if push.length() >= HEAVY => Some((0.12, 0.055)),
        Cue::Hurt { kind: Kind::Mob(_), fatal: true, .. } => Some((0.08, 0.035)),
        Cue::Cracked { broken: true, .. } => Some((0.25, 0.0)),
        Cue::Locked => Some((0.08, 0.0)),
        _ => None,
    });
    impacts.write_batch(blasts.chain(blows).map(|(strength, pause)| Impact { strength, hit_stop: pause }));
}

#[derive(Default)]
struct HitPause {
    length: f32,
    age: f32,
}

impl HitPause {
    /// The pace for the next frame, after one of `secs` with a blow that asks for a `pause`.
    fn pace(&mut self, secs: f32, pause: f32) -> f32 {
        self.age += secs;
        if pause > self.length || pause > 0.0 && self.age > self.length + RESPITE {
            *self = Self { length: pause, age: 0.0 };
        }
        if self.age < self.length { CRAWL } else { 1.0 }
    }
}

fn set_the_pace(
    mut impacts: MessageReader<Impact>,
    real: Res<Time<Real>>,
    run: Res<Run>,
    settings: Res<Settings>,
    pace: Res<GameSpeed>,
    mut hit_pause: Local<HitPause>,
    mut time: ResMut<Time<Virtual>>,
) {
    let pause = impacts
        .read()
        .map(|impact| impact.hit_stop)
        .filter(|_| settings.hit_pause && pace.rate() <= 1.0)
        .fold(0.0, f32::max);
    time.set_relative_speed(
        hit_pause.pace(real.delta_secs(), pause)
            * pace.rate()
            * percent_to_factor(run.config.assists.speed.clamp(10, 100)),
    );
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_kill_on_every_frame_slows_the_game_only_a_little_and_a_harder_blow_is_still_felt() {
        let mut hit_pause = HitPause::default();
        let played: f32 = (0..600).map(|_| hit_pause.pace(1.0 / 60.0, 0.035)).sum();
        assert!((500.0..590.0).contains(&played), "{played}");
        assert_eq!([0.1, 0.0, 0.0].map(|pause| hit_pause.pace(0.06, pause)), [CRAWL, CRAWL, 1.0]);
    }
}
