//! Feeds the simulation its intents and a tick sixty times a second, and saves the run when the player leaves it.

use std::io::Write;

use bevy::input::InputSystems;
use bevy::input::common_conditions::input_just_pressed;
use bevy::prelude::*;
use bevy::window::ExitSystems;
use bevy_egui::EguiPrimaryContextPass;

use super::runs;
use crate::bot::{Brains, Senses};
use crate::content::units::{TICK_RATE, Ticks};
use crate::live;
use crate::records::RunRecorder;
use crate::sim::Intent;
use crate::sim::run::{self};
use crate::sim::state::Run;
use crate::ui::content_errors::{self, REBUILD_KEY};
use crate::ui::input::{Autopilot, Controls};
use crate::ui::menus::{CampaignSetup, HasTitle, Quit, RunRequest};
use crate::ui::toasts::Toasts;
use crate::view::screen::Screen;

/// How long the bot plays one floor behind the title.
const SHOW_TIME: Ticks = Ticks::from_secs(45.0);

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Time::<Fixed>::from_hz(TICK_RATE.into())).init_resource::<Brains>();
    let is_running = in_state(Screen::Playing).or_else(in_state(Screen::Title));
    app.add_systems(FixedUpdate, take_intents.pipe(play_tick).run_if(is_running));
}

/// What the player may ask for outside the editor, which has its own answers.
pub(super) fn own_runs(app: &mut App) {
    let rebuild =
        rebuild.run_if(input_just_pressed(REBUILD_KEY).and_then(in_state(Screen::Playing))).after(InputSystems);
    let has_shown_enough = |run: Res<Run>| run.outcome.is_some() || run.ticks > SHOW_TIME;
    app.insert_resource(HasTitle).add_systems(OnEnter(Screen::Title), runs::put_on_a_show);
    let changes = (
        runs::put_on_a_show.run_if(in_state(Screen::Title).and_then(has_shown_enough)),
        runs::set_out.run_if(on_message::<CampaignSetup>),
        runs::answer.run_if(on_message::<RunRequest>),
    );
    app.add_systems(PreUpdate, (changes.chain(), rebuild));
    app.add_systems(EguiPrimaryContextPass, content_errors::draw_reload_notice);
    app.add_systems(
        Last,
        (quit.run_if(on_message::<Quit>), pack_up.run_if(on_message::<AppExit>)).chain().after(ExitSystems),
    );
}

#[derive(Resource, Clone, Copy, Default)]
pub(crate) struct Options {
    /// Whether starting again keeps the seed.
    pub keep_seed: bool,
    /// Whether the game opens with the [`Autopilot`] on.
    pub bot: bool,
}

fn take_intents(
    autopilot: Option<Res<Autopilot>>,
    screen: Res<State<Screen>>,
    run: Res<Run>,
    senses: Senses,
    mut brains: ResMut<Brains>,
    mut controls: ResMut<Controls>,
) -> Vec<Intent> {
    if autopilot.is_some() || *screen.get() == Screen::Title {
        brains.decide(&senses)
    } else {
        controls.take(run.characters.len())
    }
}

fn play_tick(In(intents): In<Vec<Intent>>, world: &mut World) {
    world.resource_scope(|world, mut recorder: Mut<RunRecorder>| recorder.play_tick(world, &intents, None));
}

/// If the run cannot be saved, the first request to quit only says so.
fn quit(world: &mut World, mut has_warned: Local<bool>) {
    let recorder = world.resource::<RunRecorder>();
    recorder.save(world, None);
    match recorder.flush() {
        Err(trouble) if !std::mem::replace(&mut *has_warned, true) => {
            world.resource_mut::<Toasts>().post(trouble + " Quit again to leave all the same.");
        }
        _ => _ = world.write_message(AppExit::Success),
    }
}

/// Saves on every exit that leaves time for a frame. `shutdown` covers the rest.
fn pack_up(world: &mut World) {
    runs::leave(world);
    if let Err(trouble) = world.resource::<RunRecorder>().flush() {
        _ = writeln!(std::io::stderr(), "{trouble}");
    }
}

/// It is for those who edit the content, so it does nothing until that has changed.
fn rebuild(world: &mut World) {
    let live = world.resource::<live::LiveContent>();
    if live.version != default() && !live.is_held_back && world.resource::<Run>().outcome.is_none() {
        run::build_floor(world);
    }
}
