//! The names that prompts show for keys and buttons, for whichever device was used last.

use bevy::prelude::*;

use super::Devices;
use super::brand::Brand;
use super::layout::KeyboardLayout;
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
    for (seat, last) in glyphs.by_seat.iter_mut().enumerate() {
        devices.select_seat(Some(seat));
        *last = last_used(&devices, last.0, last.1);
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
        if self.is_pad && action == InputAction::Drop { format!("Hold {name}") } else { name }
    }

    /// The name of the walking controls, such as "WASD" or "Left stick".
    pub fn for_walking(&self, settings: &Settings) -> String {
        let keys = [InputAction::Up, InputAction::Left, InputAction::Down, InputAction::Right]
            .map(|action| self.of(settings, action));
        match self.is_pad {
            true => stick_name(settings.swap_sticks).into(),
            false => keys.join(if keys.iter().all(|key| key.chars().count() == 1) { "" } else { " " }),
        }
    }

    pub fn for_aiming(&self, settings: &Settings) -> &'static str {
        if self.is_pad { stick_name(!settings.swap_sticks) } else { "Mouse" }
    }

    /// `key` on a keyboard and `button` on a gamepad, for controls that cannot be rebound.
    pub fn key_or_button<'a>(&self, key: &'a str, button: &'a str) -> &'a str {
        if self.is_pad { button } else { key }
    }

    pub fn name(&self, binding: Binding) -> String {
        match binding {
            Binding::Key(KeyCode::Escape) => "Esc".into(),
            Binding::Key(key) => self.layout.label(key).map_or_else(|| key_name(key), String::from),
            Binding::Mouse(MouseButton::Left) => "Click".into(),
            Binding::Mouse(MouseButton::Right) => "Right click".into(),
            Binding::Mouse(MouseButton::Middle) => "Mid click".into(),
            Binding::Mouse(MouseButton::Other(number)) => format!("Mouse {number}"),
            Binding::Mouse(side) => format!("Mouse {side:?}"),
            Binding::Wheel => "Wheel".into(),
            Binding::Pad(button) => self.brand.button_name(button),
        }
    }
}

/// The name of a key that is the same on every layout.
fn key_name(key: KeyCode) -> String {
    let code = format!("{key:?}");
    let short_name = ["Digit", "Arrow"].into_iter().find_map(|prefix| code.strip_prefix(prefix)).unwrap_or(&code);
    short_name.replace("Numpad", "Num ").replace("Control", "Ctrl")
}

fn stick_name(is_right: bool) -> &'static str {
    if is_right { "Right stick" } else { "Left stick" }
}
