//! The button names of each brand of gamepad. The names are words, as the font lacks the PlayStation symbols.

use bevy::prelude::*;

use super::glyphs::stored_name;
use crate::language;
use crate::settings::GamepadModel;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Brand {
    /// Also any gamepad that is not recognised.
    #[default]
    Xbox,
    PlayStation,
    Nintendo,
}

/// USB vendor ids.
const SONY: u16 = 0x054c;
const NINTENDO: u16 = 0x057e;

impl Brand {
    pub fn of(model: &GamepadModel) -> Self {
        let name = model.name.to_lowercase();
        let has_any = |words: &[&str]| words.iter().any(|&word| name.contains(word));
        if model.vendor == Some(SONY) || has_any(&["playstation", "dualshock", "dualsense", "ps3", "ps4", "ps5"]) {
            Self::PlayStation
        } else if model.vendor == Some(NINTENDO) || has_any(&["nintendo", "switch", "joy-con"]) {
            Self::Nintendo
        } else {
            Self::Xbox
        }
    }

    pub fn button_name(self, button: GamepadButton) -> String {
        let id = stored_name(button);
        let names = match button {
            GamepadButton::South => ["A", "Cross", "B"],
            GamepadButton::East => ["B", "Circle", "A"],
            GamepadButton::West => ["X", "Square", "Y"],
            GamepadButton::North => ["Y", "Triangle", "X"],
            GamepadButton::LeftTrigger => ["LB", "L1", "L"],
            GamepadButton::RightTrigger => ["RB", "R1", "R"],
            GamepadButton::LeftTrigger2 => ["LT", "L2", "ZL"],
            GamepadButton::RightTrigger2 => ["RT", "R2", "ZR"],
            GamepadButton::LeftThumb => ["LS", "L3", "L stick"],
            GamepadButton::RightThumb => ["RS", "R3", "R stick"],
            GamepadButton::Select => ["View", "Share", "Minus"],
            GamepadButton::Start => ["Menu", "Options", "Plus"],
            GamepadButton::Mode => ["Guide", "PS", "Home"],
            _ => [id.as_str(); 3],
        };
        // Letters are printed on the buttons, and only words have messages.
        let name = names[self as usize];
        language::find(&format!("pad-{}", name.to_lowercase().replace(' ', "-"))).unwrap_or_else(|| name.into())
    }
}
