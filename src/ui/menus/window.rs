//! Handles requests to close the window, shows or hides the cursor, and applies and saves the settings when they
//! change.

use bevy::prelude::*;
use bevy::window::{CursorOptions, PresentMode, WindowCloseRequested, WindowMode};

use super::Quit;
use super::command::apply_commands;
use crate::settings::{Settings, SettingsFile};
use crate::ui::input::Glyphs;
use crate::view::screen::Screen;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (
            quit_on_close,
            show_cursor,
            apply_and_save_settings.after(apply_commands).run_if(resource_changed::<Settings>),
        ),
    );
}

fn quit_on_close(mut requests: MessageReader<WindowCloseRequested>, mut quits: MessageWriter<Quit>) {
    quits.write_batch(requests.read().map(|_| Quit));
}

fn show_cursor(screen: Res<State<Screen>>, glyphs: Res<Glyphs>, mut cursor: Single<&mut CursorOptions>) {
    let should_show = *screen.get() != Screen::Playing && !glyphs.is_pad;
    if cursor.visible != should_show {
        cursor.visible = should_show;
    }
}

fn apply_and_save_settings(settings: Res<Settings>, mut file: ResMut<SettingsFile>, windows: Query<&mut Window>) {
    if !settings.is_added() {
        file.save(&settings);
    }
    for mut window in windows {
        window.mode = if settings.full_screen {
            WindowMode::BorderlessFullscreen(MonitorSelection::Current)
        } else {
            WindowMode::Windowed
        };
        window.present_mode = if settings.vertical_sync { PresentMode::AutoVsync } else { PresentMode::AutoNoVsync };
    }
}
