//! Keeps the cursor in the window while a human is playing.

use bevy::input::mouse::AccumulatedMouseMotion;
use bevy::prelude::*;
use bevy::window::{CursorGrabMode, CursorOptions, PrimaryWindow};

use super::focus::Focus;
use crate::records::Session;
use crate::view::screen::Screen;

/// Seconds between repeats of the cursor grab, which fails silently while another program holds the cursor.
const REGRAB_INTERVAL: f32 = 0.5;
/// The cursor is locked only when at least this many logical pixels inside the window, since a click on the edge would
/// resize the window.
const LOCK_MARGIN: f32 = 8.0;

#[derive(Resource)]
pub(in crate::ui) struct GameCursor {
    /// macOS cannot confine the cursor, so there the cursor is locked in place and the game tracks a virtual position.
    pub(super) mode: CursorGrabMode,
    /// The virtual position while the cursor is locked, in logical pixels.
    locked_position: Option<Vec2>,
    secs_since_grab: f32,
}

impl Default for GameCursor {
    fn default() -> Self {
        let mode = if cfg!(target_os = "macos") { CursorGrabMode::Locked } else { CursorGrabMode::Confined };
        Self { mode, locked_position: None, secs_since_grab: 0.0 }
    }
}

impl GameCursor {
    /// Where the player points, in logical pixels.
    pub fn position(&self, window: &Window) -> Option<Vec2> {
        self.locked_position.or(window.cursor_position())
    }
}

pub(super) fn confine(
    screen: Res<State<Screen>>,
    focus: Res<Focus>,
    session: Res<Session>,
    time: Res<Time<Real>>,
    motion: Res<AccumulatedMouseMotion>,
    mut cursor: ResMut<GameCursor>,
    mut windows: Query<(&mut Window, &mut CursorOptions), With<PrimaryWindow>>,
) {
    let Ok((mut window, mut options)) = windows.single_mut() else { return };
    let mut should_grab = *screen.get() == Screen::Playing && *focus == Focus::Held && session.is_player_controlled();
    if should_grab && cursor.mode == CursorGrabMode::Locked {
        let inside = Rect::from_corners(Vec2::ZERO, window.size()).inflate(-LOCK_MARGIN);
        cursor.locked_position = match cursor.locked_position {
            Some(position) => Some((position + motion.delta).max(inside.min).min(inside.max)),
            None => window.cursor_position().filter(|&position| inside.contains(position)),
        };
        should_grab = cursor.locked_position.is_some();
    } else if let Some(position) = cursor.locked_position.take()
        && *focus == Focus::Held
    {
        window.set_cursor_position(Some(position));
    }

    let mode = if should_grab { cursor.mode } else { CursorGrabMode::None };
    cursor.secs_since_grab += time.delta_secs();
    if options.grab_mode != mode || should_grab && cursor.secs_since_grab >= REGRAB_INTERVAL {
        options.grab_mode = mode;
        cursor.secs_since_grab = 0.0;
    }
}
