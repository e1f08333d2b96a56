//! The keyboard, the mouse and gamepads, read as the actions that are bound to them.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::focus::Focus;
use super::mouse::MouseActivity;
use super::{Pad, Seating};
use crate::grid::Direction;
use crate::settings::{Action, Binding, Settings};

/// In the order of [`Direction::ALL`].
pub(super) const WALK: [Action; 4] = [Action::Up, Action::Right, Action::Down, Action::Left];
pub(super) const FIRE: [Action; 4] = [Action::FireUp, Action::FireRight, Action::FireDown, Action::FireLeft];

/// They are all read as one, unless they are made to [`attend`](Self::attend) to one player.
#[derive(SystemParam)]
pub(in crate::ui) struct Devices<'w, 's> {
    pub keys: Res<'w, ButtonInput<KeyCode>>,
    pub mouse: Res<'w, ButtonInput<MouseButton>>,
    pub mouse_activity: Res<'w, MouseActivity>,
    focus: Res<'w, Focus>,
    pads: Query<'w, 's, (Entity, &'static Pad)>,
    pub seating: Res<'w, Seating>,
    seat: Local<'s, Option<usize>>,
    pub settings: Res<'w, Settings>,
}

impl Devices<'_, '_> {
    /// From now on only the devices of the player in `seat` are read.
    pub fn attend(&mut self, seat: Option<usize>) {
        *self.seat = seat;
    }

    /// Gamepads report to every program, so none counts while another window has the focus.
    pub fn pads(&self) -> impl Iterator<Item = &Pad> {
        let own = self.pads.iter().filter(|&(pad, _)| self.seat.is_none_or(|seat| self.seating.gives(seat, pad)));
        own.map(|(_, pad)| pad).filter(|pad| !pad.is_ignored && *self.focus != Focus::Lost)
    }

    pub fn was_hit_on_ignored_pad(&self, button: GamepadButton) -> bool {
        *self.focus != Focus::Lost
            && self.pads.iter().any(|(_, pad)| pad.is_ignored && pad.buttons.just_pressed(button))
    }

    /// The keyboard and the mouse are the first player's.
    pub fn has_the_desk(&self) -> bool {
        self.seat.is_none_or(|seat| seat == 0)
    }

    /// Whether it went down in this frame, even if it is up again.
    pub fn was_hit(&self, binding: Binding) -> bool {
        match binding {
            Binding::Key(_) | Binding::Mouse(_) | Binding::Wheel if !self.has_the_desk() => false,
            Binding::Key(key) => self.keys.just_pressed(key),
            Binding::Mouse(button) => self.mouse.just_pressed(button),
            Binding::Wheel => self.mouse_activity.has_scrolled,
            Binding::Pad(button) => self.pads().any(|pad| pad.buttons.just_pressed(button)),
        }
    }

    pub fn is_down(&self, binding: Binding) -> bool {
        match binding {
            Binding::Key(_) | Binding::Mouse(_) | Binding::Wheel if !self.has_the_desk() => false,
            Binding::Key(key) => self.keys.pressed(key),
            Binding::Mouse(button) => self.mouse.pressed(button),
            Binding::Wheel => false,
            Binding::Pad(button) => self.pads().any(|pad| pad.buttons.pressed(button)),
        }
    }

    /// All that went down in this frame.
    pub fn hits(&self) -> impl Iterator<Item = Binding> {
        let keys = self.keys.get_just_pressed().map(|&key| Binding::Key(key));
        let buttons = self.mouse.get_just_pressed().map(|&button| Binding::Mouse(button));
        let pads = self.pads().flat_map(|pad| pad.buttons.get_just_pressed()).map(|&button| Binding::Pad(button));
        keys.chain(buttons).chain(pads).chain([Binding::Wheel]).filter(|&binding| self.was_hit(binding))
    }

    /// By the key or button that closes a menu or the map, which are never rebound.
    pub fn backs_out(&self) -> bool {
        self.was_hit(Binding::Key(KeyCode::Escape)) || self.was_hit(Binding::Pad(GamepadButton::East))
    }

    pub fn begins(&self, action: Action) -> bool {
        self.settings.bindings.of(action).any(|binding| self.was_hit(binding))
    }

    pub fn holds(&self, action: Action) -> bool {
        self.settings.bindings.of(action).any(|binding| self.is_down(binding))
    }

    pub(super) fn steer(&self, four: [Action; 4]) -> Vec2 {
        let down =
            four.into_iter().zip(Direction::ALL).filter(|&(action, _)| self.holds(action) || self.begins(action));
        down.map(|(_, way)| way.vector()).sum()
    }

    pub fn walk(&self) -> Vec2 {
        self.steer(WALK) + self.stick(self.settings.swap_sticks)
    }

    pub fn aim_stick(&self) -> Vec2 {
        self.stick(!self.settings.swap_sticks)
    }

    /// The left one or the right, of the gamepad on which it is pushed furthest.
    pub fn stick(&self, is_right: bool) -> Vec2 {
        let pushed = self.pads().map(|pad| pad.stick(is_right, &self.settings));
        pushed.max_by(|a, b| a.length().total_cmp(&b.length())).unwrap_or_default()
    }
}
