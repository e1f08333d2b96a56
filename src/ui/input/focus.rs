//! Whether the window has the keyboard focus.

use bevy::prelude::*;
use bevy::window::WindowFocused;

#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::ui) enum Focus {
    /// There is no window, or the system has not reported the focus. Without a window manager it never does, and
    /// gamepads must still work.
    #[default]
    Unknown,
    Held,
    Lost,
}

/// Whether the window has lost the focus, even for a moment, since `changes` was last read.
pub(super) fn was_lost(changes: &mut MessageReader<WindowFocused>) -> bool {
    // `any` would leave the later messages unread.
    changes.read().filter(|change| !change.focused).count() > 0
}

pub(super) fn track(
    mut changes: MessageReader<WindowFocused>,
    mut focus: ResMut<Focus>,
    mut keys: ResMut<ButtonInput<KeyCode>>,
) {
    for change in changes.read() {
        *focus = if change.focused { Focus::Held } else { Focus::Lost };
        // Bevy keeps the keys down if the focus comes back within the same frame.
        if !change.focused {
            keys.release_all();
        }
    }
}
