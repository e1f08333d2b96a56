//! What is printed on each key. The system's layout is queried at the start and on gaining focus, and key presses
//! correct the result.

#[cfg(target_os = "macos")]
mod macos;
#[cfg(windows)]
mod windows;
#[cfg(target_os = "linux")]
mod x11;

use std::collections::BTreeMap;

use bevy::ecs::system::NonSendMarker;
use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::prelude::*;
use bevy::window::WindowFocused;
use bevy::winit::DisplayHandleWrapper;
use bevy::winit::converters::convert_physical_key_code;
use winit::keyboard::PhysicalKey;
use winit::platform::scancode::PhysicalKeyExtScancode;
use winit::raw_window_handle::{HasDisplayHandle, RawDisplayHandle};

use super::glyphs::stored_name;
use super::{Glyphs, HeldModifiers};

/// Besides the letters, the keys that differ between layouts, each with what an American keyboard has on it.
const PUNCTUATION: [(KeyCode, char); 14] = [
    (KeyCode::Backquote, '`'),
    (KeyCode::Minus, '-'),
    (KeyCode::Equal, '='),
    (KeyCode::BracketLeft, '['),
    (KeyCode::BracketRight, ']'),
    (KeyCode::Backslash, '\\'),
    (KeyCode::Semicolon, ';'),
    (KeyCode::Quote, '\''),
    (KeyCode::Comma, ','),
    (KeyCode::Period, '.'),
    (KeyCode::Slash, '/'),
    (KeyCode::IntlBackslash, '\\'),
    (KeyCode::IntlRo, '\\'),
    (KeyCode::IntlYen, '¥'),
];

/// What each key types with no modifier. Digits are left out, since every layout has them printed in the same place.
#[derive(Clone, Default)]
pub(crate) struct KeyboardLayout(BTreeMap<KeyCode, char>);

impl KeyboardLayout {
    /// `None` for a key that types no letter or punctuation.
    pub fn label(&self, key: KeyCode) -> Option<char> {
        self.0.get(&key).copied().filter(|&symbol| is_in_the_font(symbol)).or_else(|| us_symbol(key))
    }

    pub fn has_latin_letters(&self) -> bool {
        self.0.get(&KeyCode::KeyA).is_none_or(char::is_ascii)
    }

    /// Records what `key` types. Returns whether the key was known to type something else.
    fn record(&mut self, key: KeyCode, symbol: char) -> bool {
        if us_symbol(key).is_none() || symbol.is_control() || symbol.is_whitespace() {
            return false;
        }
        // The upper-case forms of these two letters are not what is printed on their keys.
        let symbol =
            if matches!(symbol, 'ß' | 'ς') { symbol } else { symbol.to_uppercase().next().unwrap_or(symbol) };
        self.0.insert(key, symbol).is_some_and(|known| known != symbol)
    }

    fn query_system(&mut self, display: Option<&DisplayHandleWrapper>) {
        let Some(display) = display.and_then(|display| display.0.display_handle().ok()) else { return };
        for (scancode, symbol) in symbols(display.as_raw()).unwrap_or_default() {
            self.record(convert_physical_key_code(PhysicalKey::from_scancode(scancode)), symbol);
        }
    }
}

/// The character that each scancode types, if the system can report it.
fn symbols(display: RawDisplayHandle) -> Option<Vec<(u32, char)>> {
    match display {
        #[cfg(target_os = "linux")]
        RawDisplayHandle::Xlib(_) | RawDisplayHandle::Xcb(_) => x11::symbols(),
        #[cfg(windows)]
        RawDisplayHandle::Windows(_) => Some(windows::symbols()),
        #[cfg(target_os = "macos")]
        RawDisplayHandle::AppKit(_) => macos::symbols(),
        _ => None,
    }
}

fn us_symbol(key: KeyCode) -> Option<char> {
    let letter = stored_name(key).strip_prefix("Key").and_then(|letter| letter.parse::<char>().ok());
    letter.or_else(|| PUNCTUATION.iter().find(|(code, _)| *code == key).map(|&(_, symbol)| symbol))
}

/// Latin, Greek and Cyrillic. Keyboards for other scripts have the American letters printed on them as well.
fn is_in_the_font(symbol: char) -> bool {
    matches!(symbol, '!'..='\u{17f}' | 'Ș' | 'Ț' | 'ˇ' | '\u{384}'..='\u{3ce}' | '\u{400}'..='\u{4f9}')
}

/// What [`track`] remembers between frames.
#[derive(Default)]
pub(super) struct LayoutTracking {
    /// Whether the system's layout has been read yet.
    has_queried: bool,
    modifiers: HeldModifiers,
    /// The key after a dead key types an accented letter, which is not what is printed on it.
    follows_dead_key: bool,
}

/// Runs on the main thread, because Windows and macOS report the window's layout only there.
pub(super) fn track(
    mut keys: MessageReader<KeyboardInput>,
    mut focus: MessageReader<WindowFocused>,
    display: Option<Res<DisplayHandleWrapper>>,
    mut tracking: Local<LayoutTracking>,
    mut glyphs: ResMut<Glyphs>,
    _main_thread: NonSendMarker,
) {
    let mut is_stale = !std::mem::replace(&mut tracking.has_queried, true);
    for event in keys.read() {
        tracking.modifiers.update(event);
        if !event.state.is_pressed() || HeldModifiers::is_modifier(&event.logical_key) {
            continue;
        }
        let is_accented = std::mem::replace(&mut tracking.follows_dead_key, matches!(event.logical_key, Key::Dead(_)));
        let symbol = match &event.logical_key {
            Key::Character(text) => text.parse::<char>().ok(),
            Key::Dead(accent) => *accent,
            _ => None,
        };
        if let Some(symbol) = symbol
            && !is_accented
            && tracking.modifiers.is_empty()
        {
            // If one key has changed, the player has switched layouts.
            is_stale |= glyphs.layout.record(event.key_code, symbol);
        }
    }
    for change in focus.read() {
        is_stale |= change.focused;
        tracking.modifiers.clear();
    }
    if is_stale {
        glyphs.layout.query_system(display.as_deref());
    }
}
