//! The window that stands in for the game while there is no good content at all, as in a checkout that was built with
//! a broken file.

use std::env;
use std::process::Command;

use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};

use crate::content::{Diagnostics, Layers};
use crate::live::Files;
use crate::ui::faults;
use crate::view::camera::VOID;

const MENDED: AppExit = AppExit::from_code(2);

#[derive(Resource)]
struct ErrorScreen(Files, Diagnostics);

/// Shows the errors until they are mended, and then runs the command that was given.
pub(crate) fn await_content(layers: Layers, failure: Diagnostics) -> Result<(), String> {
    let mut app = App::new();
    super::start_engine(&mut app, DefaultPlugins.set(super::window("MicroRogue")))?;
    app.add_plugins(crate::ui::base_plugin).insert_resource(ClearColor(VOID));
    app.insert_resource(ErrorScreen(Files::read(layers), failure));
    app.add_systems(Update, follow).add_systems(EguiPrimaryContextPass, draw);
    app.world_mut().spawn((Camera3d::default(), Tonemapping::None, Msaa::Off));
    if app.run() != MENDED {
        return Err("the content has errors".into());
    }
    // A process can open the engine only once.
    let status = env::current_exe().and_then(|game| Command::new(game).args(env::args_os().skip(1)).status());
    let status = status.map_err(|error| format!("the game cannot be started again: {error}"))?;
    status.success().then_some(()).ok_or_else(|| format!("the game ended with {status}"))
}

fn follow(mut standby: ResMut<ErrorScreen>, mut exit: MessageWriter<AppExit>) {
    if standby.is_added() || standby.0.follow() {
        match standby.0.sources.load() {
            Ok(_) => _ = exit.write(MENDED),
            Err(failure) => standby.1 = failure,
        }
    }
}

fn draw(mut contexts: EguiContexts, standby: Res<ErrorScreen>) -> Result {
    faults::list_skipped(contexts.ctx_mut()?, standby.0.sources.skipped());
    faults::banner(contexts.ctx_mut()?, &standby.1.errors, "The game starts once this is mended.");
    Ok(())
}
