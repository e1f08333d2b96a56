//! What prompts call each key and button, on whichever device was used last.

use std::collections::BTreeMap;

use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::input::mouse::AccumulatedMouseMotion;
use bevy::prelude::*;

use super::Devices;
use crate::settings::{Action, Binding, Settings, Slot};
use crate::sim::run::MAX_PLAYERS;

/// The mouse has been taken up if it moves this many pixels in a frame, and not merely jogged.
const MOUSE_MOVE: f32 = 3.0;

#[derive(Resource, Clone, Default)]
pub(crate) struct Glyphs {
    pub is_pad: bool,
    /// The same, for each player.
    by_seat: [bool; MAX_PLAYERS],
    /// What is printed on the keys that have been pressed. Others go by their name on an American keyboard.
    letters: BTreeMap<KeyCode, String>,
}

pub(super) fn follow(
    mut devices: Devices,
    motion: Res<AccumulatedMouseMotion>,
    mut typed: MessageReader<KeyboardInput>,
    mut glyphs: ResMut<Glyphs>,
) {
    for event in typed.read() {
        if let Key::Character(text) = &event.logical_key
            && text.chars().count() == 1
            && text.chars().all(char::is_alphabetic)
            && text.is_ascii()
        {
            glyphs.letters.insert(event.key_code, text.to_uppercase());
        }
    }
    let mut is_pad = |seat, was_pad| {
        devices.attend(seat);
        let is_pushed = devices.stick(false) != Vec2::ZERO || devices.stick(true) != Vec2::ZERO;
        let hit = devices.hits().next().map(|hit| matches!(hit, Binding::Pad(_)));
        is_pushed || !devices.has_the_desk() || hit.unwrap_or(was_pad && motion.delta.length() <= MOUSE_MOVE)
    };
    glyphs.is_pad = is_pad(None, glyphs.is_pad);
    glyphs.by_seat = std::array::from_fn(|seat| is_pad(Some(seat), glyphs.by_seat[seat]));
}

impl Glyphs {
    pub fn is_on_a_pad(&self, seat: usize) -> bool {
        self.by_seat[seat]
    }

    pub fn for_seat(&self, seat: usize) -> Self {
        Self { is_pad: self.by_seat[seat], ..self.clone() }
    }

    pub fn of(&self, settings: &Settings, action: Action) -> String {
        let bound = settings.bindings.get(action, if self.is_pad { Slot::Pad } else { Slot::First });
        let name = bound.map_or("-".into(), |binding| self.name(binding));
        if self.is_pad && action == Action::Drop { format!("Hold {name}") } else { name }
    }

    pub fn for_walking(&self, settings: &Settings) -> String {
        let keys = [Action::Up, Action::Left, Action::Down, Action::Right].map(|action| self.of(settings, action));
        match self.is_pad {
            true => stick(settings.swap_sticks).into(),
            false => keys.join(if keys.iter().all(|key| key.len() == 1) { "" } else { " " }),
        }
    }

    pub fn for_aiming(&self, settings: &Settings) -> &'static str {
        if self.is_pad { stick(!settings.swap_sticks) } else { "Mouse" }
    }

    /// The first on a keyboard and the second on a gamepad, for what is not rebound.
    pub fn either<'a>(&self, key: &'a str, button: &'a str) -> &'a str {
        if self.is_pad { button } else { key }
    }

    pub fn name(&self, binding: Binding) -> String {
        use GamepadButton::*;
        let fixed = match binding {
            Binding::Key(KeyCode::Escape) => "Esc",
            Binding::Key(key) => {
                let code = format!("{key:?}");
                let bare =
                    ["Key", "Digit", "Arrow"].iter().find_map(|prefix| code.strip_prefix(prefix)).unwrap_or(&code);
                return self
                    .letters
                    .get(&key)
                    .cloned()
                    .unwrap_or(bare.replace("Numpad", "Num ").replace("Control", "Ctrl"));
            }
            Binding::Mouse(MouseButton::Left) => "Click",
            Binding::Mouse(MouseButton::Right) => "Right click",
            Binding::Mouse(MouseButton::Middle) => "Mid click",
            Binding::Mouse(MouseButton::Other(number)) => return format!("Mouse {number}"),
            Binding::Mouse(side) => return format!("Mouse {side:?}"),
            Binding::Wheel => "Wheel",
            Binding::Pad(South) => "A",
            Binding::Pad(East) => "B",
            Binding::Pad(West) => "X",
            Binding::Pad(North) => "Y",
            Binding::Pad(LeftTrigger) => "LB",
            Binding::Pad(RightTrigger) => "RB",
            Binding::Pad(LeftTrigger2) => "LT",
            Binding::Pad(RightTrigger2) => "RT",
            Binding::Pad(LeftThumb) => "L3",
            Binding::Pad(RightThumb) => "R3",
            Binding::Pad(other) => return format!("{other:?}").replace("DPad", "Pad "),
        };
        fixed.into()
    }
}

fn stick(is_right: bool) -> &'static str {
    if is_right { "Right stick" } else { "Left stick" }
}
