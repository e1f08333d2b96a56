//! Sets how fast ticks follow each other, from a replay's speed and the accessibility setting that slows the game.

use super::prelude::*;
use crate::records::Session;
use crate::settings::percent_to_factor;
use crate::sim::state::Run;

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(GameSpeed::Factor(1.0)).add_systems(Update, set_clock_speed.in_set(ViewSet::Animate));
}

/// How fast time passes, before the setting that slows the game is applied.
#[derive(Resource, Clone, Copy, PartialEq)]
pub(crate) enum GameSpeed {
    Factor(f32),
    /// A replay or a preview is paused: no tick is played, but animations continue at normal speed.
    Paused,
}

impl GameSpeed {
    /// The factor on the speed of the clock.
    pub fn rate(self) -> f32 {
        if let Self::Factor(rate) = self { rate } else { 1.0 }
    }
}

fn set_clock_speed(run: Res<Run>, speed: Res<GameSpeed>, session: Res<Session>, mut time: ResMut<Time<Virtual>>) {
    let percent = if session.is_online() { 100 } else { run.config.assists.speed.clamp(10, 100) };
    time.set_relative_speed(speed.rate() * percent_to_factor(percent));
}
