//! The window that shows content errors when there is no usable content at all, as in a build that embeds a broken
//! file.

use std::env;
use std::process::Command;

use bevy::prelude::*;
use bevy::window::close_when_requested;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};

use super::{AppError, Engine};
use crate::content::{Diagnostics, Layers};
use crate::language::tr;
use crate::live::ContentFiles;
use crate::ui::content_errors;
use crate::view::camera::VOID;

const CONTENT_FIXED: AppExit = AppExit::from_code(2);

#[derive(Resource)]
struct ErrorScreen {
    files: ContentFiles,
    diagnostics: Diagnostics,
}

/// Shows the errors until they are fixed, and then runs the original command again.
pub(crate) fn show_error_screen(engine: Engine, layers: Layers, diagnostics: Diagnostics) -> Result<(), AppError> {
    let mut app = engine.into_app("MicroRogue")?;
    app.add_plugins(crate::ui::base_plugin).insert_resource(ClearColor(VOID));
    app.insert_resource(ErrorScreen { files: ContentFiles::read(layers), diagnostics });
    app.add_systems(Update, (retry_on_change, close_when_requested)).add_systems(EguiPrimaryContextPass, draw);
    app.world_mut().spawn((Camera2d, Msaa::Off));
    if app.run() != CONTENT_FIXED {
        return Err(AppError::ContentNotFixed);
    }
    // A process can create its event loop only once, so the game starts in a new process.
    let status = env::current_exe().and_then(|game| Command::new(game).args(env::args_os().skip(1)).status());
    let status = status.map_err(AppError::Relaunch)?;
    if status.success() { Ok(()) } else { Err(AppError::RelaunchFailed(status)) }
}

fn retry_on_change(mut screen: ResMut<ErrorScreen>, mut exit: MessageWriter<AppExit>) {
    if screen.is_added() || screen.files.poll_changes() {
        match screen.files.sources.load() {
            Ok(_) => _ = exit.write(CONTENT_FIXED),
            Err(diagnostics) => screen.diagnostics = diagnostics,
        }
    }
}

fn draw(mut contexts: EguiContexts, screen: Res<ErrorScreen>) -> Result {
    content_errors::draw_skipped_files(contexts.ctx_mut()?, screen.files.sources.skipped());
    content_errors::draw_error_banner(contexts.ctx_mut()?, &screen.diagnostics.errors, &tr!("errors-start-footer"));
    Ok(())
}
