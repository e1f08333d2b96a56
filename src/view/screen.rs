//! Which screen is up, and how far the frame is between two ticks.

use std::time::Duration;

use super::prelude::*;
use crate::sim::run::Run;

/// After a stall the game carries on from where it was. It makes up no more than this.
const LONGEST_FRAME: Duration = Duration::from_millis(125);

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(keep_time).add_systems(
        Update,
        follow_run.in_set(ViewSet::Animate).run_if(not(in_state(Screen::Editing).or_else(in_state(Screen::Title)))),
    );
}

/// Time stands still while the game is paused or the map is open.
pub(crate) fn keep_time(app: &mut App) {
    app.init_state::<Screen>().init_resource::<Blend>();
    app.insert_resource(Time::<Virtual>::from_max_delta(LONGEST_FRAME));
    for still in [Screen::Paused, Screen::Map] {
        app.add_systems(OnEnter(still), |mut time: ResMut<Time<Virtual>>| time.pause());
        app.add_systems(OnExit(still), |mut time: ResMut<Time<Virtual>>| time.unpause());
    }
}

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Screen {
    #[default]
    Playing,
    Paused,
    Map,
    /// Death or victory.
    Ended,
    /// The first menus, behind which the bot plays.
    Title,
    /// The editor, in whose preview the picture moves but the simulation does not.
    Editing,
}

/// From 0 at the tick before last to 1 at the last.
#[derive(Resource, Default)]
pub(crate) struct Blend(pub f32);

impl Blend {
    pub fn of(&self, body: &Body) -> Vec2 {
        body.was.lerp(body.at, self.0)
    }
}

fn follow_run(
    run: Res<Run>,
    time: Res<Time<Fixed>>,
    screen: Res<State<Screen>>,
    mut next: ResMut<NextState<Screen>>,
    mut blend: ResMut<Blend>,
) {
    blend.0 = if run.outcome.is_some() { 1.0 } else { time.overstep_fraction() };
    if run.outcome.is_some() != (*screen.get() == Screen::Ended) && matches!(*next, NextState::Unchanged) {
        next.set(if run.outcome.is_some() { Screen::Ended } else { Screen::Playing });
    }
}
