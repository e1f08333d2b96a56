//! The current screen, and the interpolation between ticks.

use std::time::Duration;

use bevy::ecs::message::signal_message_update_system;

use super::game_speed::GameSpeed;
use super::prelude::*;
use crate::records::Session;
use crate::sim::state::Run;

/// The most time that one frame simulates. After a longer stall the game continues without catching up.
const MAX_FRAME_TIME: Duration = Duration::from_millis(125);

pub(super) fn plugin(app: &mut App) {
    let is_in_a_run =
        |screen: Res<State<Screen>>| !matches!(screen.get(), Screen::Editing | Screen::Title | Screen::Replay);
    app.add_plugins(clock_plugin);
    app.add_systems(
        Update,
        (update_interpolation, toggle_end_screen.run_if(is_in_a_run).run_if(is_offline)).in_set(ViewSet::Animate),
    );
}

/// A run condition. In an online game the clock never stops, and an outcome counts only once the host confirms it.
pub(crate) fn is_offline(session: Option<Res<Session>>) -> bool {
    !session.is_some_and(|session| session.is_online())
}

/// Sets up the clock, which stops while the game is paused or the map is open.
pub(crate) fn clock_plugin(app: &mut App) {
    app.init_state::<Screen>().init_resource::<Interpolation>();
    app.insert_resource(Time::<Virtual>::from_max_delta(MAX_FRAME_TIME));
    for screen in [Screen::Paused, Screen::Map] {
        app.add_systems(OnEnter(screen), (|mut time: ResMut<Time<Virtual>>| time.pause()).run_if(is_offline));
        app.add_systems(OnExit(screen), |mut time: ResMut<Time<Virtual>>| time.unpause());
    }
    // Bevy drops old messages only after a fixed step, so they would pile up while time is stopped.
    app.add_systems(Last, signal_message_update_system.run_if(|time: Res<Time<Virtual>>| time.is_paused()));
}

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Screen {
    #[default]
    Playing,
    Paused,
    Map,
    /// Death or victory.
    Ended,
    /// The title menus, behind which the bot plays.
    Title,
    /// A recording is being watched.
    Replay,
    /// The editor. Only its sandbox plays ticks.
    Editing,
}

/// How far this frame is between the last two ticks, from 0 to 1.
#[derive(Resource, Default)]
pub(crate) struct Interpolation(pub f32);

impl Interpolation {
    pub fn position(&self, body: &Body) -> Vec2 {
        body.previous.lerp(body.at, self.0)
    }
}

fn update_interpolation(
    run: Res<Run>,
    speed: Res<GameSpeed>,
    time: Res<Time<Fixed>>,
    mut interpolation: ResMut<Interpolation>,
) {
    interpolation.0 = if run.outcome.is_some() || *speed == GameSpeed::Paused { 1.0 } else { time.overstep_fraction() };
}

/// Shows the end screen exactly while the run has an outcome.
fn toggle_end_screen(run: Res<Run>, screen: Res<State<Screen>>, mut next: ResMut<NextState<Screen>>) {
    if run.outcome.is_some() != (*screen.get() == Screen::Ended) && matches!(*next, NextState::Unchanged) {
        next.set(if run.outcome.is_some() { Screen::Ended } else { Screen::Playing });
    }
}

#[cfg(test)]
mod tests {
    use bevy::state::app::StatesPlugin;
    use bevy::time::TimePlugin;

    use super::*;

    #[derive(Message)]
    struct Ping;

    #[test]
    fn messages_do_not_pile_up_while_time_stands_still() {
        let mut app = App::new();
        app.add_plugins((TimePlugin, StatesPlugin, clock_plugin)).add_message::<Ping>();
        app.world_mut().resource_mut::<NextState<Screen>>().set(Screen::Paused);
        for _ in 0..20 {
            app.world_mut().write_message(Ping);
            app.update();
        }
        assert!(app.world().resource::<Messages<Ping>>().len() <= 2);
    }
}
