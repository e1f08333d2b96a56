//! Reads the keyboard, the mouse and gamepads as the actions that are bound to them.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::focus::Focus;
use super::mouse::MouseActivity;
use super::{Pad, Seating};
use crate::grid::Direction;
use crate::settings::{Binding, InputAction, Settings};

/// In the order of [`Direction::ALL`].
pub(super) const WALK: [InputAction; 4] = [InputAction::Up, InputAction::Right, InputAction::Down, InputAction::Left];
pub(super) const FIRE: [InputAction; 4] =
    [InputAction::FireUp, InputAction::FireRight, InputAction::FireDown, InputAction::FireLeft];

/// All input devices, merged. [`select_seat`](Self::select_seat) restricts them to those of one player.
#[derive(SystemParam)]
pub(in crate::ui) struct Devices<'w, 's> {
    pub keys: Res<'w, ButtonInput<KeyCode>>,
    pub mouse: Res<'w, ButtonInput<MouseButton>>,
    pub mouse_activity: Res<'w, MouseActivity>,
    focus: Res<'w, Focus>,
    pads: Query<'w, 's, (Entity, &'static Pad)>,
    pub seating: Res<'w, Seating>,
    /// The index of the player whose devices are read. `None` reads all devices.
    seat: Local<'s, Option<usize>>,
    pub settings: Res<'w, Settings>,
}

impl Devices<'_, '_> {
    /// Restricts later reads to the devices of the player in `seat`. `None` reads all devices.
    pub fn select_seat(&mut self, seat: Option<usize>) {
        *self.seat = seat;
    }

    /// Gamepads report to every program, so they are ignored while another window has the focus.
    pub fn pads(&self) -> impl Iterator<Item = &Pad> {
        let selected =
            self.pads.iter().filter(|&(pad, _)| self.seat.is_none_or(|seat| self.seating.is_assigned(seat, pad)));
        selected.map(|(_, pad)| pad).filter(|pad| !pad.is_ignored && *self.focus != Focus::Lost)
    }

    /// Whether `button` was pressed in this frame on a gamepad that the settings say to ignore.
    pub fn just_pressed_on_ignored_pad(&self, button: GamepadButton) -> bool {
        *self.focus != Focus::Lost
            && self.pads.iter().any(|(_, pad)| pad.is_ignored && pad.buttons.just_pressed(button))
    }

    /// The keyboard and the mouse belong to the first player.
    pub fn has_keyboard_and_mouse(&self) -> bool {
        self.seat.is_none_or(|seat| seat == self.seating.first_seat())
    }

    /// Whether `binding` was pressed in this frame, even if it has been released again.
    pub fn just_pressed(&self, binding: Binding) -> bool {
        match binding {
            Binding::Key(_) | Binding::Mouse(_) | Binding::Wheel if !self.has_keyboard_and_mouse() => false,
            Binding::Key(key) => self.keys.just_pressed(key),
            Binding::Mouse(button) => self.mouse.just_pressed(button),
            Binding::Wheel => self.mouse_activity.has_scrolled,
            Binding::Pad(button) => self.pads().any(|pad| pad.buttons.just_pressed(button)),
        }
    }

    pub fn pressed(&self, binding: Binding) -> bool {
        match binding {
            Binding::Key(_) | Binding::Mouse(_) | Binding::Wheel if !self.has_keyboard_and_mouse() => false,
            Binding::Key(key) => self.keys.pressed(key),
            Binding::Mouse(button) => self.mouse.pressed(button),
            Binding::Wheel => false,
            Binding::Pad(button) => self.pads().any(|pad| pad.buttons.pressed(button)),
        }
    }

    /// Every binding that was pressed in this frame.
    pub fn all_just_pressed(&self) -> impl Iterator<Item = Binding> {
        let keys = self.keys.get_just_pressed().map(|&key| Binding::Key(key));
        let buttons = self.mouse.get_just_pressed().map(|&button| Binding::Mouse(button));
        let pads = self.pads().flat_map(|pad| pad.buttons.get_just_pressed()).map(|&button| Binding::Pad(button));
        keys.chain(buttons).chain(pads).chain([Binding::Wheel]).filter(|&binding| self.just_pressed(binding))
    }

    /// Whether the key or button that closes a menu or the map was pressed. These cannot be rebound.
    pub fn back_just_pressed(&self) -> bool {
        self.just_pressed(Binding::Key(KeyCode::Escape)) || self.just_pressed(Binding::Pad(GamepadButton::East))
    }

    pub fn action_just_pressed(&self, action: InputAction) -> bool {
        self.settings.bindings.of(action).any(|binding| self.just_pressed(binding))
    }

    pub fn action_pressed(&self, action: InputAction) -> bool {
        self.settings.bindings.of(action).any(|binding| self.pressed(binding))
    }

    /// The sum of the directions of the pressed `actions`, which are in the order of [`Direction::ALL`].
    pub(super) fn direction_of(&self, actions: [InputAction; 4]) -> Vec2 {
        let pressed_actions = actions
            .into_iter()
            .zip(Direction::ALL)
            .filter(|&(action, _)| self.action_pressed(action) || self.action_just_pressed(action));
        pressed_actions.map(|(_, direction)| direction.vector()).sum()
    }

    pub fn walk(&self) -> Vec2 {
        self.direction_of(WALK) + self.stick(self.settings.swap_sticks)
    }

    pub fn aim_stick(&self) -> Vec2 {
        self.stick(!self.settings.swap_sticks)
    }

    /// The left or right stick, from the gamepad on which it is pushed furthest.
    pub fn stick(&self, is_right: bool) -> Vec2 {
        let pushed = self.pads().map(|pad| pad.stick(is_right, &self.settings));
        pushed.max_by(|a, b| a.length().total_cmp(&b.length())).unwrap_or_default()
    }
}
