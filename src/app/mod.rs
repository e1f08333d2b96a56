//! Puts the plugins together into the game that is seen and heard.

mod capture;
mod session;

use std::panic::{self, AssertUnwindSafe};

use bevy::app::PluginGroupBuilder;
use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::render::renderer::RenderAdapterInfo;

pub(crate) use capture::screenshot;
pub(crate) use session::{Options, fresh_seed};

use crate::content::Content;
use crate::sim::{RunConfig, SimPlugin, run};

/// Opens the window and plays until it is closed.
pub(crate) fn play(content: &Content, config: RunConfig, options: Options) -> Result<(), String> {
    let mut app = simulation(content);
    run::start(app.world_mut(), config).map_err(|error| error.to_string())?;
    let window = Window { title: "MicroRogue".into(), name: Some("microrogue".into()), ..default() };
    present(&mut app, DefaultPlugins.set(WindowPlugin { primary_window: Some(window), ..default() }), options)?;
    app.add_systems(Startup, spare_software_renderers);
    if app.run().is_success() { Ok(()) } else { Err("the renderer failed".into()) }
}

fn simulation(content: &Content) -> App {
    let mut app = App::new();
    app.insert_resource(content.clone()).add_plugins(SimPlugin);
    app
}

/// Adds the engine, and the game's picture, sound and interface.
fn present(app: &mut App, engine: PluginGroupBuilder, options: Options) -> Result<(), String> {
    let log = LogPlugin { level: Level::ERROR, filter: String::new(), ..default() };
    // With no display or no graphics adapter the engine panics as it starts, and it offers no way to ask first.
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let started = panic::catch_unwind(AssertUnwindSafe(|| _ = app.add_plugins(engine.set(log))));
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
    app.insert_resource(options).add_plugins((crate::view::plugin, crate::ui::plugin, session::plugin));
    Ok(())
}

/// Smoothing edges doubles the cost of a frame where the processor draws it.
fn spare_software_renderers(adapter: Res<RenderAdapterInfo>, mut smoothing: Single<&mut Msaa>) {
    if format!("{:?}", adapter.device_type) == "Cpu" {
        **smoothing = Msaa::Off;
    }
}
