//! Turns key presses into edits of a line of text, on any layout.

use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::prelude::*;
use bevy::window::WindowFocused;

use super::{HeldModifiers, focus};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::ui) enum TypedEdit {
    Insert(char),
    Erase,
    Paste,
}

#[derive(Resource, Default)]
pub(in crate::ui) struct Typing {
    /// The edits made in this frame.
    pub edits: Vec<TypedEdit>,
    modifiers: HeldModifiers,
    /// The accent of a dead key that waits for the next key.
    accent: Option<char>,
}

pub(super) fn read(
    mut keys: MessageReader<KeyboardInput>,
    mut focus_changes: MessageReader<WindowFocused>,
    mut typing: ResMut<Typing>,
) {
    typing.edits.clear();
    for event in keys.read() {
        typing.modifiers.update(event);
        if event.state.is_pressed() && !HeldModifiers::is_modifier(&event.logical_key) {
            typing.press(event);
        }
    }
    if focus::was_lost(&mut focus_changes) {
        typing.modifiers.clear();
        typing.accent = None;
    }
}

impl Typing {
    fn press(&mut self, event: &KeyboardInput) {
        let accent = self.accent.take();
        if self.modifiers.is_command() {
            if is_paste(event) {
                self.edits.push(TypedEdit::Paste);
            }
            return;
        }
        let text = event.text.as_deref().unwrap_or_default().replace(char::is_control, "");
        match &event.logical_key {
            Key::Backspace if accent.is_none() => self.edits.push(TypedEdit::Erase),
            Key::Backspace | Key::Escape => {}
            Key::Dead(next) if text.is_empty() => {
                self.edits.extend(accent.map(TypedEdit::Insert));
                self.accent = if *next == accent { None } else { *next };
            }
            _ => self.edits.extend(with_accent(accent, text).chars().map(TypedEdit::Insert)),
        }
    }
}

/// On a layout without Latin letters, shortcuts are on the same physical keys as on an American one.
fn is_paste(event: &KeyboardInput) -> bool {
    match &event.logical_key {
        Key::Character(text) if text.is_ascii() => text.eq_ignore_ascii_case("v"),
        _ => event.key_code == KeyCode::KeyV,
    }
}

/// Applies a dead key's `accent` to the `text` of the next key. Windows and Linux have already put the accent into
/// `text`, or on Linux dropped both. macOS gives the plain letter.
fn with_accent(accent: Option<char>, text: String) -> String {
    let Some(accent) = accent else { return text };
    let mut letters = text.chars();
    match (letters.next(), letters.next()) {
        (None | Some(' '), None) => accent.to_string(),
        (Some(letter), None) if letter.is_ascii_alphanumeric() => combining(accent)
            .and_then(|mark| unicode_normalization::char::compose(letter, mark))
            .map_or_else(|| format!("{accent}{letter}"), String::from),
        _ => text,
    }
}

/// The Unicode combining mark for `accent`.
fn combining(accent: char) -> Option<char> {
    match accent {
        '`' => Some('\u{300}'),
        '´' | '\'' => Some('\u{301}'),
        '^' | 'ˆ' => Some('\u{302}'),
        '~' | '˜' => Some('\u{303}'),
        '¨' | '"' => Some('\u{308}'),
        'ˇ' => Some('\u{30c}'),
        _ => None,
    }
}
