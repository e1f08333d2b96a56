//! Which screen is up, and how far the frame is between two ticks.

use std::time::Duration;

use bevy::ecs::message::signal_message_update_system;

use super::jolts::Pace;
use super::prelude::*;
use crate::sim::state::Run;

/// After a stall the game carries on from where it was. It makes up no more than this.
const LONGEST_FRAME: Duration = Duration::from_millis(125);

pub(super) fn plugin(app: &mut App) {
    let is_played =
        |screen: Res<State<Screen>>| !matches!(screen.get(), Screen::Editing | Screen::Title | Screen::Replay);
    let is_ticked = not(in_state(Screen::Editing));
    app.add_plugins(keep_time);
    app.add_systems(Update, (blend_ticks.run_if(is_ticked), follow_run.run_if(is_played)).in_set(ViewSet::Animate));
}

/// Time stands still while the game is paused or the map is open.
pub(crate) fn keep_time(app: &mut App) {
    app.init_state::<Screen>().init_resource::<Blend>();
    app.insert_resource(Time::<Virtual>::from_max_delta(LONGEST_FRAME));
    for still in [Screen::Paused, Screen::Map] {
        app.add_systems(OnEnter(still), |mut time: ResMut<Time<Virtual>>| time.pause());
        app.add_systems(OnExit(still), |mut time: ResMut<Time<Virtual>>| time.unpause());
    }
    // The engine drops old messages only after a fixed step, so they would pile up for as long as there is none.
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
    /// The first menus, behind which the bot plays.
    Title,
    /// A recording is being watched.
    Replay,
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

fn blend_ticks(run: Res<Run>, pace: Res<Pace>, time: Res<Time<Fixed>>, mut blend: ResMut<Blend>) {
    blend.0 = if run.outcome.is_some() || *pace == Pace::Held { 1.0 } else { time.overstep_fraction() };
}

fn follow_run(run: Res<Run>, screen: Res<State<Screen>>, mut next: ResMut<NextState<Screen>>) {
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
        app.add_plugins((TimePlugin, StatesPlugin, keep_time)).add_message::<Ping>();
        app.world_mut().resource_mut::<NextState<Screen>>().set(Screen::Paused);
        for _ in 0..20 {
            app.world_mut().write_message(Ping);
            app.update();
        }
        assert!(app.world().resource::<Messages<Ping>>().len() <= 2);
    }
}
