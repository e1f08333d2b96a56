//! Corrects the keys and modifiers that egui is given, so that its shortcuts work on any layout and after Alt+Tab.

use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::prelude::*;
use bevy::window::WindowFocused;
use bevy_egui::input::{EguiInputEvent, ModifierKeysState};
use bevy_egui::{EguiInputSet, EguiPreUpdateSet, egui};

use super::{Glyphs, HeldModifiers, focus};

pub(crate) fn plugin(app: &mut App) {
    let systems = (
        set_modifiers.after(EguiInputSet::InitReading).before(EguiInputSet::FocusContext),
        use_latin_letters.after(EguiInputSet::ReadBevyMessages).before(EguiInputSet::WriteEguiEvents),
    );
    app.add_systems(PreUpdate, systems.in_set(EguiPreUpdateSet::ProcessInput));
}

/// bevy_egui gives every key of a frame the modifiers as they are at its end, so in a slow frame a quick Ctrl+S would
/// be a plain S. Here a modifier lasts through the frame in which it is released.
fn set_modifiers(
    mut keys: MessageReader<KeyboardInput>,
    mut focus_changes: MessageReader<WindowFocused>,
    mut held: Local<HeldModifiers>,
    mut state: ResMut<ModifierKeysState>,
) {
    let held_flags =
        |held: &HeldModifiers| [Key::Control, Key::Shift, Key::Alt, Key::Super].map(|key| held.is_held(key));
    let mut down = held_flags(&held);
    for event in keys.read() {
        held.update(event);
        for (was_down, is_down) in down.iter_mut().zip(held_flags(&held)) {
            *was_down |= is_down;
        }
    }
    if focus::was_lost(&mut focus_changes) {
        held.clear();
    }
    let state = &mut *state;
    [state.ctrl, state.shift, state.alt, state.win] = down;
}

/// bevy_egui uses a key's physical position only if it does not know what the key types. That misses the letter keys on
/// which a non-Latin layout has punctuation, such as Q on a Greek layout.
fn use_latin_letters(glyphs: Res<Glyphs>, mut events: MessageMutator<EguiInputEvent>) {
    for input in events.read() {
        if let egui::Event::Key { key, physical_key: Some(physical_key), .. } = &mut input.event
            && (egui::Key::A..=egui::Key::Z).contains(&*physical_key)
            && !glyphs.layout.has_latin_letters()
        {
            *key = *physical_key;
        }
    }
}
