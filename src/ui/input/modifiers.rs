//! Which modifier keys are down.

use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::prelude::*;

/// Modifiers are tracked by physical key, since a key can go down as Alt and come up as Meta.
#[derive(Default)]
pub(super) struct HeldModifiers(Vec<(KeyCode, Key)>);

impl HeldModifiers {
    pub fn is_modifier(key: &Key) -> bool {
        matches!(key, Key::Control | Key::Shift | Key::Alt | Key::AltGraph | Key::Super | Key::Meta)
    }

    pub fn update(&mut self, event: &KeyboardInput) {
        self.0.retain(|(code, _)| *code != event.key_code);
        if event.state.is_pressed() && Self::is_modifier(&event.logical_key) {
            self.0.push((event.key_code, event.logical_key.clone()));
        }
    }

    /// Call this when the focus is lost, since the key releases then go to another window.
    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn is_held(&self, key: Key) -> bool {
        self.0.iter().any(|(_, held)| *held == key)
    }

    /// Whether a letter is a shortcut. Ctrl with Alt is AltGr on Windows, which types.
    pub fn is_command(&self) -> bool {
        self.is_held(Key::Super)
            || self.is_held(Key::Control) && !self.is_held(Key::Alt) && !self.is_held(Key::AltGraph)
    }
}
