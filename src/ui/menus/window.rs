//! The window itself: closing it, its cursor, and the settings, which it follows and which are stored as they change.

use bevy::prelude::*;
use bevy::window::{CursorOptions, PresentMode, WindowCloseRequested, WindowMode};

use super::Quit;
use super::command::obey;
use crate::settings::{Settings, SettingsFile};
use crate::ui::input::Glyphs;
use crate::view::screen::Screen;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (close, show_cursor, keep_settings.after(obey).run_if(resource_changed::<Settings>)));
}

fn close(mut requests: MessageReader<WindowCloseRequested>, mut quits: MessageWriter<Quit>) {
    quits.write_batch(requests.read().map(|_| Quit));
}

fn show_cursor(screen: Res<State<Screen>>, glyphs: Res<Glyphs>, mut cursor: Single<&mut CursorOptions>) {
    let is_wanted = *screen.get() != Screen::Playing && !glyphs.is_pad;
    if cursor.visible != is_wanted {
        cursor.visible = is_wanted;
    }
}

fn keep_settings(settings: Res<Settings>, mut file: ResMut<SettingsFile>, windows: Query<&mut Window>) {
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
