//! One player's input state. Frames and ticks do not line up, so presses are buffered until a tick takes them: each
//! counts exactly once, even if it began and ended inside one frame.

use bevy::prelude::*;

use super::{Devices, devices};
use crate::dungeon::floor::RoomId;
use crate::settings::{Binding, InputAction};
use crate::sim::{Button, Intent};

const BUTTONS: [(InputAction, Button); 7] = [
    (InputAction::Kick, Button::Kick),
    (InputAction::Roll, Button::Roll),
    (InputAction::Use, Button::Use),
    (InputAction::Drop, Button::Drop),
    (InputAction::Swap, Button::Swap),
    (InputAction::Reload, Button::Reload),
    (InputAction::Scroll, Button::Scroll),
];
/// Seconds between automatic repeats of fire, for inputs that are hard to tap while aiming: a firing key, a gamepad's
/// trigger, and fire that is toggled on.
const FIRE_REPEAT_TIME: f32 = 0.2;
/// The firing keys aim at a point this many tiles away.
const KEY_AIM_DISTANCE: f32 = 5.0;
/// Seconds for which a gamepad's button must be held to drop a weapon, since the same button closes menus.
const DROP_HOLD_TIME: f32 = 0.4;

#[derive(Default)]
pub(crate) struct SeatInput {
    /// The buttons pressed since the last tick.
    pressed: Intent,
    walk: Vec2,
    /// The offset from the player to the aim point, in tiles.
    pub(super) aim: Vec2,
    /// The offset from the player to the enemy that aim assist has snapped to.
    pub(super) assisted_aim: Option<Vec2>,
    /// Whether the cursor controls the aim. A stick or the firing keys take over until the mouse moves.
    pub(super) is_aimed_by_cursor: bool,
    /// Where the cursor was on the last frame, in logical pixels.
    pub(super) cursor: Option<Vec2>,
    /// Whether fire is held. Only a press made during play counts, so a click on a menu never fires.
    is_trigger_held: bool,
    /// Whether a key that fires in a direction is held. By default those are the arrows.
    pub(super) is_fire_key_held: bool,
    /// The time until a held fire input presses fire again.
    secs_until_repeat: f32,
    /// While a gamepad's drop button is held, the time until the weapon is dropped.
    secs_until_drop: Option<f32>,
}

impl SeatInput {
    /// The intent for the next tick.
    pub fn take(&mut self) -> Intent {
        if self.is_trigger_held || self.is_fire_key_held {
            self.press(Button::HoldFire);
        }
        std::mem::take(&mut self.pressed).walking(self.walk).aiming_at(self.assisted_aim.unwrap_or(self.aim))
    }

    /// The offset from the player to the aim point, or `None` while the cursor controls the aim.
    pub(in crate::ui) fn aim_without_cursor(&self) -> Option<Vec2> {
        (!self.is_aimed_by_cursor).then(|| self.assisted_aim.unwrap_or(self.aim))
    }

    /// Asks to fast-travel to the room `to` on the next tick.
    pub(in crate::ui) fn travel(&mut self, to: RoomId) {
        self.pressed = self.pressed.travelling(to.index());
    }

    fn press(&mut self, button: Button) {
        self.pressed = self.pressed.pressing(button);
    }

    /// Releases everything, but keeps the aim.
    pub(super) fn release_all(&mut self) {
        *self = Self { aim: self.aim, is_aimed_by_cursor: self.is_aimed_by_cursor, ..default() };
    }

    pub(super) fn read_buttons(&mut self, devices: &Devices, secs: f32) {
        self.walk = devices.walk();
        for (action, button) in BUTTONS {
            for binding in devices.settings.bindings.of(action).filter(|&binding| devices.just_pressed(binding)) {
                match binding {
                    Binding::Pad(_) if action == InputAction::Drop => self.secs_until_drop = Some(DROP_HOLD_TIME),
                    _ => self.press(button),
                }
            }
        }
        self.secs_until_drop = if devices.action_pressed(InputAction::Drop) {
            self.secs_until_drop.map(|secs_left| secs_left - secs)
        } else {
            None
        };
        if self.secs_until_drop.take_if(|secs_left| *secs_left <= 0.0).is_some() {
            self.press(Button::Drop);
        }
    }

    pub(super) fn read_trigger(&mut self, devices: &Devices, is_pad: bool, secs: f32) {
        let is_toggle_mode = devices.settings.toggle_fire;
        let is_pulled = devices.action_just_pressed(InputAction::Fire);
        let starts_firing = is_pulled && !(is_toggle_mode && self.is_trigger_held);
        self.is_trigger_held = if is_toggle_mode {
            self.is_trigger_held != is_pulled
        } else {
            (self.is_trigger_held || is_pulled) && devices.action_pressed(InputAction::Fire)
        };
        self.is_aimed_by_cursor |= is_pulled && !is_pad;

        let key_direction = devices.direction_of(devices::FIRE);
        self.is_fire_key_held = key_direction != Vec2::ZERO;
        if self.is_fire_key_held {
            self.aim = key_direction.normalize() * KEY_AIM_DISTANCE;
            self.is_aimed_by_cursor = false;
        }
        self.secs_until_repeat -= secs;
        let is_repeating = self.is_fire_key_held || self.is_trigger_held && (is_toggle_mode || is_pad);
        if starts_firing
            || devices::FIRE.into_iter().any(|action| devices.action_just_pressed(action))
            || is_repeating && self.secs_until_repeat <= 0.0
        {
            self.secs_until_repeat = FIRE_REPEAT_TIME;
            self.press(Button::Fire);
        }
    }
}
