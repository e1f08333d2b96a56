//! The names that prompts show for keys and buttons, for whichever device was used last.

use bevy::prelude::*;

use super::Devices;
use super::brand::Brand;
use super::layout::KeyboardLayout;
use crate::language::{self, tr};
use crate::settings::{Binding, BindingSlot, InputAction, Settings};
use crate::sim::state::MAX_PLAYERS;

/// Names keys and buttons for on-screen prompts, such as "Space" or "LT".
#[derive(Resource, Clone, Default)]
pub(crate) struct Glyphs {
    /// Whether the device that was used last is a gamepad.
    pub is_pad: bool,
    /// The brand of the gamepad that was used last.
    brand: Brand,
    /// `is_pad` and `brand` for each player.
    by_seat: [(bool, Brand); MAX_PLAYERS],
    pub layout: KeyboardLayout,
}

pub(super) fn track_last_device(mut devices: Devices, mut glyphs: ResMut<Glyphs>) {
    let glyphs = &mut *glyphs;
    devices.select_seat(None);
    (glyphs.is_pad, glyphs.brand) = last_used(&devices, glyphs.is_pad, glyphs.brand);
    let seats = devices.seating.seats();
    for (seat, last) in glyphs.by_seat.iter_mut().enumerate() {
        devices.select_seat(Some(seat));
        // An online game may give this machine any seat.
        *last = if seats.contains(&seat) { last_used(&devices, last.0, last.1) } else { (glyphs.is_pad, glyphs.brand) };
    }
}

/// Whether a gamepad was used last, and the brand whose button names to show.
fn last_used(devices: &Devices, was_pad: bool, brand: Brand) -> (bool, Brand) {
    if let Some(pad) = devices.pads().find(|pad| pad.is_in_use(&devices.settings)) {
        return (true, Brand::of(&pad.model));
    }
    let is_keyboard_or_mouse = devices.mouse_activity.has_moved || devices.all_just_pressed().next().is_some();
    let brands: Vec<_> = devices.pads().map(|pad| Brand::of(&pad.model)).collect();
    let brand = if brands.contains(&brand) { brand } else { brands.first().copied().unwrap_or(brand) };
    (!devices.has_keyboard_and_mouse() || was_pad && !is_keyboard_or_mouse, brand)
}

impl Glyphs {
    pub fn uses_gamepad(&self, seat: usize) -> bool {
        self.by_seat[seat].0
    }

    /// A copy that follows the device of the player in `seat`.
    pub fn for_seat(&self, seat: usize) -> Self {
        let (is_pad, brand) = self.by_seat[seat];
        Self { is_pad, brand, ..self.clone() }
    }

    /// The name of the key or button that is bound to `action`.
    pub fn of(&self, settings: &Settings, action: InputAction) -> String {
        let binding_in_use =
            settings.bindings.get(action, if self.is_pad { BindingSlot::Pad } else { BindingSlot::First });
        let name = binding_in_use.map_or("-".into(), |binding| self.name(binding));
        if self.is_pad && action == InputAction::Drop { tr!("input-hold", name = name) } else { name }
    }

    /// The name of the walking controls, such as "WASD" or "Left stick".
    pub fn for_walking(&self, settings: &Settings) -> String {
        if self.is_pad {
            return stick_name(settings.swap_sticks);
        }
        let keys = [InputAction::Up, InputAction::Left, InputAction::Down, InputAction::Right]
            .map(|action| self.of(settings, action));
        keys.join(if keys.iter().all(|key| key.chars().count() == 1) { "" } else { " " })
    }

    pub fn for_aiming(&self, settings: &Settings) -> String {
        if self.is_pad { stick_name(!settings.swap_sticks) } else { tr!("input-mouse") }
    }

    /// `key` on a keyboard and `button` on a gamepad, for controls that cannot be rebound.
    pub fn key_or_button(&self, key: String, button: String) -> String {
        if self.is_pad { button } else { key }
    }

    pub fn name(&self, binding: Binding) -> String {
        match binding {
            Binding::Key(key) => self.layout.label(key).map_or_else(|| key_name(key), String::from),
            Binding::Mouse(MouseButton::Left) => tr!("click"),
            Binding::Mouse(MouseButton::Right) => tr!("input-right-click"),
            Binding::Mouse(MouseButton::Middle) => tr!("input-mid-click"),
            Binding::Mouse(MouseButton::Other(number)) => tr!("input-mouse-button", number = number),
            Binding::Mouse(MouseButton::Back) => tr!("input-mouse-back"),
            Binding::Mouse(MouseButton::Forward) => tr!("input-mouse-forward"),
            Binding::Wheel => tr!("wheel"),
            Binding::Pad(button) => self.brand.button_name(button),
        }
    }
}

/// The name of a key that is the same on every layout.
fn key_name(key: KeyCode) -> String {
    let id = stored_name(key);
    language::find(&format!("key-{}", id.to_lowercase())).unwrap_or_else(|| match id.strip_prefix("Numpad") {
        Some(key) => tr!("key-numpad", key = key),
        None => id.strip_prefix("Digit").unwrap_or(&id).into(),
    })
}

/// The name by which the settings file knows a key or a button.
pub(super) fn stored_name(input: impl serde::Serialize) -> String {
    ron::to_string(&input).unwrap_or_default()
}

fn stick_name(is_right: bool) -> String {
    if is_right { tr!("input-right-stick") } else { tr!("input-left-stick") }
}
