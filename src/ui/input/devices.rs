//! The keyboard, the mouse and gamepads, read as the actions that are bound to them.

use bevy::ecs::system::SystemParam;
use bevy::input::gamepad::AxisSettings;
use bevy::input::mouse::AccumulatedMouseScroll;
use bevy::prelude::*;

use super::Seating;
use crate::grid::Direction;
use crate::settings::{Action, Binding, Settings};

/// A stick that is pushed less than this part of the way is at rest.
const DEAD_ZONE: f32 = 0.22;
/// In the order of [`Direction::ALL`].
pub(super) const WALK: [Action; 4] = [Action::Up, Action::Right, Action::Down, Action::Left];
pub(super) const FIRE: [Action; 4] = [Action::FireUp, Action::FireRight, Action::FireDown, Action::FireLeft];

/// The engine has a dead zone for each axis, which makes a cross, and bends a stick's direction near it.
pub(super) fn remove_square_dead_zone(pads: Query<&mut GamepadSettings, Added<Gamepad>>) {
    for mut pad in pads {
        pad.default_axis_settings = AxisSettings::new(-1.0, 0.0, 0.0, 1.0, 0.0).expect("the bounds are in order");
    }
}

/// They are all read as one, unless they are made to [`attend`](Self::attend) to one player.
#[derive(SystemParam)]
pub(in crate::ui) struct Devices<'w, 's> {
    pub keys: Res<'w, ButtonInput<KeyCode>>,
    pub mouse: Res<'w, ButtonInput<MouseButton>>,
    wheel: Res<'w, AccumulatedMouseScroll>,
    pads: Query<'w, 's, (Entity, &'static Gamepad)>,
    pub seating: Res<'w, Seating>,
    seat: Local<'s, Option<usize>>,
    pub settings: Res<'w, Settings>,
}

impl Devices<'_, '_> {
    /// From now on only the devices of the player in `seat` are read.
    pub fn attend(&mut self, seat: Option<usize>) {
        *self.seat = seat;
    }

    fn pads(&self) -> impl Iterator<Item = &Gamepad> {
        self.pads
            .iter()
            .filter(|&(pad, _)| self.seat.is_none_or(|seat| self.seating.gives(seat, pad)))
            .map(|(_, pad)| pad)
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
            Binding::Wheel => self.wheel.delta.y != 0.0,
            Binding::Pad(button) => self.pads().any(|pad| pad.just_pressed(button)),
        }
    }

    pub fn is_down(&self, binding: Binding) -> bool {
        match binding {
            Binding::Key(_) | Binding::Mouse(_) | Binding::Wheel if !self.has_the_desk() => false,
            Binding::Key(key) => self.keys.pressed(key),
            Binding::Mouse(button) => self.mouse.pressed(button),
            Binding::Wheel => false,
            Binding::Pad(button) => self.pads().any(|pad| pad.pressed(button)),
        }
    }

    /// All that went down in this frame.
    pub fn hits(&self) -> impl Iterator<Item = Binding> {
        let keys = self.keys.get_just_pressed().map(|&key| Binding::Key(key));
        let buttons = self.mouse.get_just_pressed().map(|&button| Binding::Mouse(button));
        let pads = self.pads().flat_map(Gamepad::get_just_pressed).map(|&button| Binding::Pad(button));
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

    /// The left one or the right, with `y` down. It grows from 0 at the rim of a round dead zone.
    pub fn stick(&self, is_right: bool) -> Vec2 {
        let pushed = self.pads().map(|pad| if is_right { pad.right_stick() } else { pad.left_stick() });
        let (way, length) =
            pushed.max_by(|a, b| a.length().total_cmp(&b.length())).unwrap_or_default().normalize_and_length();
        way * Vec2::new(1.0, -1.0) * ((length - DEAD_ZONE) / (1.0 - DEAD_ZONE)).clamp(0.0, 1.0)
    }
}
