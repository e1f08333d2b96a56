//! Assembles the plugins into the windowed game and the editor.

mod capture;
pub(crate) mod clip;
mod clip_key;
mod dropped_mods;
mod engine;
mod error;
mod error_screen;
mod game_loop;
mod gatehouse;
mod ghost;
mod icon;
mod offscreen;
#[cfg(feature = "online")]
pub(crate) mod online;
mod runs;
mod shutdown;
#[cfg(test)]
mod tests;

use std::io::Write;
use std::panic::{self, AssertUnwindSafe};
use std::path::Path;

use bevy::prelude::*;

pub(crate) use capture::screenshots;
pub(crate) use engine::Engine;
pub(crate) use error::AppError;
pub(crate) use error_screen::show_error_screen;
pub use offscreen::OffscreenRenderer;

use crate::content::Content;
use crate::content::units::Ticks;
use crate::dungeon::Seed;
use crate::editor::{self, Editor};
use crate::language::tr;
use crate::live::{self, LiveContent};
use crate::records::{ProfileStore, Recording, RecordsError, RunRecorder, Session};
use crate::settings::SettingsFile;
use crate::sim::{RunConfig, SimPlugin, run};
use crate::ui::toasts::Toasts;
use crate::view::screen::Screen;

/// What the window shows first.
pub(crate) enum StartScreen {
    Title,
    Run {
        config: RunConfig,
        session: Session,
        /// Whether the player chose the seed. If not, each run gets a random one.
        keeps_seed: bool,
    },
    Replay(Recording),
    /// A run against the ghost of this recording.
    Race(Recording),
}

/// Opens the window, and plays until it is closed. Settings and runs are stored in `data_folder`.
pub(crate) fn play(
    engine: Engine,
    live: LiveContent,
    data_folder: Option<&Path>,
    start_screen: StartScreen,
) -> Result<(), AppError> {
    let config = match &start_screen {
        StartScreen::Run { config, .. } => config.clone(),
        StartScreen::Title | StartScreen::Replay(_) | StartScreen::Race(_) => RunConfig::new(Seed::random()),
    };
    // A session that saves nothing does not lock the data folder, so another copy of the game can still save there.
    let records_folder = match &start_screen {
        StartScreen::Run { session, .. } if !session.is_saved() => None,
        _ => data_folder,
    };
    run_game(engine, live, data_folder, records_folder, config, |app| {
        match start_screen {
            StartScreen::Title => _ = app.insert_state(Screen::Title),
            StartScreen::Run { config, session, keeps_seed } => {
                app.insert_resource(if keeps_seed { runs::SeedSource::Typed } else { runs::SeedSource::Random });
                runs::start_new_run(app.world_mut(), config, session);
            }
            StartScreen::Race(recording) => runs::race(app.world_mut(), recording),
            StartScreen::Replay(recording) => runs::watch(app.world_mut(), recording, Ticks::ZERO, None),
        }
        Ok(())
    })
}

/// Like [`play`] from the title screen, after `prepare` has had the world.
#[cfg(feature = "online")]
pub(crate) fn play_with<E: From<AppError>>(
    engine: Engine,
    live: LiveContent,
    data_folder: Option<&Path>,
    prepare: impl FnOnce(&mut World) -> Result<(), E>,
) -> Result<(), E> {
    let config = RunConfig::new(Seed::random());
    run_game(engine, live, data_folder, data_folder, config, |app| prepare(app.insert_state(Screen::Title).world_mut()))
}

fn run_game<E: From<AppError>>(
    engine: Engine,
    live: LiveContent,
    data_folder: Option<&Path>,
    records_folder: Option<&Path>,
    config: RunConfig,
    prepare: impl FnOnce(&mut App) -> Result<(), E>,
) -> Result<(), E> {
    let content = live.content.clone();
    let mut app = windowed_app(engine, live, data_folder, config, "MicroRogue")?;
    let (recorder, store) = open_records(records_folder, &content).unwrap_or_else(|error| {
        app.world_mut().resource_mut::<Toasts>().post(tr!("notice-not-saving", error = error));
        default()
    });
    let writer = recorder.writer.clone();
    shutdown::set_exit_hook({
        let writer = writer.clone();
        move || {
            if let Err(error) = writer.save_without_world() {
                _ = writeln!(std::io::stderr(), "{error}");
            }
        }
    });
    app.insert_resource(recorder).insert_resource(store).add_plugins(game_loop::run_management_plugin);
    app.insert_resource(clip_key::ClipSaver::new(data_folder));
    prepare(&mut app)?;
    let result = panic::catch_unwind(AssertUnwindSafe(|| run_until_exit(&mut app))).unwrap_or_else(|_| {
        // Opening the folder again turns the journal, the crash-safe log of the run, into a recording, as the next
        // start would.
        writer.release();
        let (recorder, store) = open_records(records_folder, &content)?;
        recorder.flush()?;
        Err(AppError::Crashed { notice: store.crash_notice() })
    });
    Ok(result?)
}

/// Without a `folder`, runs and the profile are held only in memory.
fn open_records(folder: Option<&Path>, content: &Content) -> Result<(RunRecorder, ProfileStore), RecordsError> {
    folder.map_or_else(|| Ok(default()), |folder| RunRecorder::open(folder, content))
}

/// Opens the editor, on the template at the content path `room` if one is given. Unsaved work is backed up in
/// `data_folder`.
pub(crate) fn edit(
    engine: Engine,
    live: LiveContent,
    data_folder: &Path,
    room: Option<String>,
) -> Result<(), AppError> {
    let mut app = windowed_app(engine, live, Some(data_folder), RunConfig::new(Seed::random()), "MicroRogue editor")?;
    let editor = Editor::new(app.world().resource(), data_folder, room);
    run_until_exit(app.insert_resource(Session::Playtest).insert_resource(editor).add_plugins(editor::plugin))
}

fn windowed_app(
    engine: Engine,
    live: LiveContent,
    data_folder: Option<&Path>,
    config: RunConfig,
    title: &str,
) -> Result<App, AppError> {
    let mut app = engine.into_app(title)?;
    app.insert_resource(live.content.clone()).add_plugins(SimPlugin);
    let (settings_file, settings) = SettingsFile::open(data_folder);
    app.insert_resource(settings_file).insert_resource(settings);
    app.insert_resource(crate::ui::language::SystemLanguages::read());
    run::start(app.world_mut(), config)?;
    app.add_plugins(presentation_plugin).insert_resource(live).add_plugins((
        live::plugin,
        icon::plugin,
        shutdown::plugin,
        crate::view::sound::device_plugin,
        crate::ui::input::driver::plugin,
    ));
    Ok(app)
}

fn run_until_exit(app: &mut App) -> Result<(), AppError> {
    let exit = app.run();
    // When the graphics device is lost, Bevy stops without running another frame.
    shutdown::run_exit_hook();
    if exit.is_success() { Ok(()) } else { Err(AppError::RendererFailed) }
}

fn simulation_app(content: &Content) -> App {
    let mut app = App::new();
    app.insert_resource(content.clone()).add_plugins(SimPlugin);
    app
}

/// The game's rendering, sound, UI and game loop. Bevy's own plugins must be added first.
fn presentation_plugin(app: &mut App) {
    app.add_plugins((crate::view::plugin, crate::ui::plugin, game_loop::plugin));
}
