//! Puts the plugins together into the game that is seen and heard.

mod capture;
mod error_screen;
mod game_loop;
mod icon;
mod offscreen;
mod runs;
mod shutdown;
#[cfg(test)]
mod tests;

use std::io::Write;
use std::panic::{self, AssertUnwindSafe};
use std::path::Path;
use std::sync::Mutex;

use bevy::app::{PluginGroupBuilder, TerminalCtrlCHandlerPlugin};
use bevy::gilrs::GilrsPlugin;
use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::render::renderer::RenderAdapterInfo;

pub(crate) use capture::screenshots;
pub(crate) use error_screen::show_error_screen;
pub(crate) use game_loop::Options;
pub use offscreen::OffscreenRenderer;
pub(crate) use runs::random_seed;

use crate::content::Content;
use crate::content::units::Ticks;
use crate::editor::{self, Editor};
use crate::live::{self, LiveContent};
use crate::records::{Recording, RunRecorder};
use crate::settings::SettingsFile;
use crate::sim::{RunConfig, SimPlugin, run};
use crate::ui::input::Autopilot;
use crate::ui::toasts::Toasts;
use crate::view::screen::Screen;

/// What the window shows first.
pub(crate) enum StartScreen {
    Title,
    Run(RunConfig),
    Replay(Recording),
}

/// Opens the window, and plays until it is closed. Settings and runs are kept in `data`.
pub(crate) fn play(
    live: LiveContent,
    data: Option<&Path>,
    options: Options,
    start_screen: StartScreen,
) -> Result<(), String> {
    let content = live.content.clone();
    let config =
        if let StartScreen::Run(config) = &start_screen { config.clone() } else { RunConfig::new(random_seed()) };
    let mut app = windowed(live, data, config, options, "MicroRogue")?;
    // Watching the bot stores nothing, so it does not keep another copy from saving.
    let open = || data.filter(|_| !options.bot).map_or(Ok(default()), |data| RunRecorder::open(data, &content));
    let recorder = open().unwrap_or_else(|cause| {
        app.world_mut().resource_mut::<Toasts>().post(format!("Runs will not be saved, as {cause}."));
        default()
    });
    let writer = recorder.writer.clone();
    shutdown::set_exit_hook({
        let writer = writer.clone();
        move || writer.save_without_world().iter().for_each(|trouble| _ = writeln!(std::io::stderr(), "{trouble}"))
    });
    app.insert_resource(recorder).add_plugins(game_loop::own_runs);
    match start_screen {
        StartScreen::Title => _ = app.insert_state(Screen::Title),
        StartScreen::Run(config) => runs::begin(app.world_mut(), config),
        StartScreen::Replay(recording) => runs::watch(app.world_mut(), recording, Ticks::ZERO, false),
    }
    panic::catch_unwind(AssertUnwindSafe(|| finish(&mut app))).unwrap_or_else(|_| {
        writer.release();
        let news = open().and_then(|mut recorder| recorder.flush().map(|()| recorder.news(false)));
        Err(news.map_or_else(|trouble| trouble, |news| news.unwrap_or("the game stopped unexpectedly".into())))
    })
}

/// Opens the editor, on the room at the path `room` if there is one. It keeps unsaved work safe in `data`.
pub(crate) fn edit(live: LiveContent, data: &Path, room: Option<String>) -> Result<(), String> {
    let options = Options { keep_seed: true, bot: false };
    let mut app = windowed(live, Some(data), RunConfig::new(random_seed()), options, "MicroRogue editor")?;
    let editor = Editor::new(app.world().resource(), data, room);
    finish(app.insert_resource(editor).add_plugins(editor::plugin))
}

fn windowed(
    live: LiveContent,
    data: Option<&Path>,
    config: RunConfig,
    options: Options,
    title: &str,
) -> Result<App, String> {
    let (mut app, (file, settings)) = (simulation(&live.content), SettingsFile::open(data));
    app.insert_resource(file).insert_resource(settings);
    run::start(app.world_mut(), config).map_err(|error| error.to_string())?;
    let engine = DefaultPlugins.set(WindowPlugin { close_when_requested: false, ..window(title) });
    present(&mut app, engine.disable::<TerminalCtrlCHandlerPlugin>(), options)?;
    app.insert_resource(live)
        .add_plugins((live::plugin, icon::plugin, shutdown::plugin, crate::ui::input::driver::plugin))
        .add_systems(Startup, disable_msaa_on_software_renderer);
    Ok(app)
}

fn window(title: &str) -> WindowPlugin {
    let window = Window { title: title.into(), name: Some("microrogue".into()), ..default() };
    WindowPlugin { primary_window: Some(window), ..default() }
}

fn finish(app: &mut App) -> Result<(), String> {
    let exit = app.run();
    // When the graphics device is lost, the engine stops without another frame.
    shutdown::run_exit_hook();
    if exit.is_success() { Ok(()) } else { Err("the renderer failed".into()) }
}

fn simulation(content: &Content) -> App {
    let mut app = App::new();
    app.insert_resource(content.clone()).add_plugins(SimPlugin);
    app
}

/// Adds the engine, and the game's picture, sound and interface.
fn present(app: &mut App, engine: PluginGroupBuilder, options: Options) -> Result<(), String> {
    start_engine(app, engine)?;
    if options.bot {
        app.insert_resource(Autopilot);
    }
    app.insert_resource(options).add_plugins((crate::view::plugin, crate::ui::plugin, game_loop::plugin));
    Ok(())
}

fn start_engine(app: &mut App, engine: PluginGroupBuilder) -> Result<(), String> {
    let log = LogPlugin { level: Level::ERROR, filter: String::new(), ..default() };
    // With no display or no graphics adapter the engine panics as it starts, and it offers no way to ask first.
    static HOOK: Mutex<()> = Mutex::new(());
    let (_turn, hook) = (HOOK.lock(), panic::take_hook());
    panic::set_hook(Box::new(|_| {}));
    let started =
        panic::catch_unwind(AssertUnwindSafe(|| _ = app.add_plugins(engine.set(log).disable::<GilrsPlugin>())));
    panic::set_hook(hook);
    if let Err(cause) = started {
        let cause = cause.downcast_ref::<String>().map_or("", String::as_str);
        return Err(match cause {
            _ if cause.contains("event loop") => {
                "there is no display to open a window on; the game needs a desktop (X11 or Wayland on Linux)".into()
            }
            _ if cause.contains("GPU") => {
                "there is no graphics adapter; the game needs a Vulkan, Metal or DirectX 12 driver".into()
            }
            _ => format!("the engine cannot start: {cause}"),
        });
    }
    Ok(())
}

/// Smoothing edges doubles the cost of a frame where the processor draws it.
fn disable_msaa_on_software_renderer(adapter: Res<RenderAdapterInfo>, mut msaa: Single<&mut Msaa>) {
    if format!("{:?}", adapter.device_type) == "Cpu" {
        **msaa = Msaa::Off;
    }
}
