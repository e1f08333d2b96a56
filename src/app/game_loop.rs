//! Ticks the simulation sixty times a second, switches between runs, and saves when the game exits.

use std::io::Write;

use bevy::input::InputSystems;
use bevy::input::common_conditions::input_just_pressed;
use bevy::prelude::*;
use bevy::window::ExitSystems;
use bevy_egui::EguiPrimaryContextPass;

use super::runs;
use crate::bot::{BotInputs, BotMemory};
use crate::content::units::{TICK_RATE, Ticks};
use crate::language::tr;
use crate::live::LiveContent;
use crate::records::{IntentSource, RunRecorder, Session};
use crate::settings::Settings;
use crate::sim::state::Run;
use crate::sim::{Intent, run};
use crate::ui::content_errors::{self, REBUILD_KEY};
use crate::ui::input::Controls;
use crate::ui::menus::{CampaignSetup, Quit, RunRequest};
use crate::ui::toasts::Toasts;
use crate::view::screen::{Screen, is_offline};

/// How long the title demo, a run that the bot plays behind the title menu, stays on one floor.
const TITLE_DEMO_LENGTH: Ticks = Ticks::from_secs(45.0);

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Time::<Fixed>::from_hz(TICK_RATE.into()))
        .init_resource::<BotMemory>()
        .init_resource::<Session>();
    let is_running = in_state(Screen::Playing).or_else(in_state(Screen::Title));
    app.add_systems(FixedUpdate, take_intents.pipe(play_tick).run_if(is_running).run_if(is_offline));
}

/// Handles the menus' requests to change runs and to quit. The editor handles those itself, and omits this plugin.
pub(super) fn run_management_plugin(app: &mut App) {
    app.init_resource::<runs::SeedSource>().add_systems(OnEnter(Screen::Title), runs::start_title_demo);
    app.add_plugins((
        super::gatehouse::plugin,
        super::ghost::plugin,
        super::clip_key::plugin,
        super::dropped_mods::plugin,
    ));
    #[cfg(feature = "online")]
    app.add_plugins(super::online::plugin);
    let is_demo_over = |run: Res<Run>, session: Res<Session>| {
        *session == Session::TitleDemo && (run.outcome.is_some() || run.ticks > TITLE_DEMO_LENGTH)
    };
    let change_run = (
        runs::start_title_demo.run_if(in_state(Screen::Title).and_then(is_demo_over)),
        runs::start_campaign.run_if(on_message::<CampaignSetup>),
        runs::handle_requests.run_if(on_message::<RunRequest>),
    );
    let wants_rebuild = input_just_pressed(REBUILD_KEY).and_then(in_state(Screen::Playing));
    app.add_systems(PreUpdate, (change_run.chain(), rebuild_floor.run_if(wants_rebuild).after(InputSystems)));
    app.add_systems(EguiPrimaryContextPass, content_errors::draw_reload_notice);
    app.add_systems(
        Last,
        (quit.run_if(on_message::<Quit>), save_on_exit.run_if(on_message::<AppExit>)).chain().after(ExitSystems),
    );
}

/// Each player's input for the next tick. Returns `None` while a recording is watched, since the replay viewer plays
/// its own ticks.
fn take_intents(
    session: Res<Session>,
    run: Res<Run>,
    settings: Res<Settings>,
    bot_inputs: BotInputs,
    mut bot_memory: ResMut<BotMemory>,
    mut controls: ResMut<Controls>,
) -> Option<Vec<Intent>> {
    match session.intent_source() {
        IntentSource::Players => {
            let mut intents = controls.take(run.characters.len());
            if settings.assists() != run.config.assists {
                intents[0] = intents[0].changing_assists(settings.assists());
            }
            Some(intents)
        }
        IntentSource::Bot => Some(bot_memory.decide(&bot_inputs)),
        IntentSource::Recording => None,
    }
}

fn play_tick(In(intents): In<Option<Vec<Intent>>>, world: &mut World) {
    let Some(intents) = intents else { return };
    world.resource_scope(|world, mut recorder: Mut<RunRecorder>| recorder.play_tick(world, &intents, None));
}

/// If the run cannot be saved, the first request to quit only shows a warning.
fn quit(world: &mut World, mut has_warned: Local<bool>) {
    #[cfg(feature = "online")]
    super::online::close(world);
    let recorder = world.resource::<RunRecorder>();
    recorder.save(world, None);
    match recorder.flush() {
        Err(error) if !*has_warned => {
            *has_warned = true;
            world.resource_mut::<Toasts>().post(tr!("notice-quit-again", error = error));
        }
        _ => _ = world.write_message(AppExit::Success),
    }
}

/// Saves on any exit that runs a last frame. The exit hook in `shutdown` covers the others.
fn save_on_exit(world: &mut World) {
    #[cfg(feature = "online")]
    super::online::close(world);
    runs::leave_run(world);
    if let Err(error) = world.resource::<RunRecorder>().flush() {
        _ = writeln!(std::io::stderr(), "{error}");
    }
}

/// Generates the current floor again. Only content authors need that, so nothing happens until the content has been
/// reloaded at least once.
fn rebuild_floor(world: &mut World) {
    let has_reloaded = world.resource::<LiveContent>().version != default();
    if has_reloaded && world.resource::<Session>().follows_live_reload() && world.resource::<Run>().outcome.is_none() {
        run::build_floor(world);
    }
}
