//! One player's input state. Frames and ticks do not line up, so presses are buffered until a tick takes them: each
//! counts exactly once, even if it began and ended inside one frame.

use bevy::prelude::*;

use super::{Devices, devices};
use crate::dungeon::floor::RoomId;
use crate::settings::{Binding, InputAction};
use crate::sim::{Button, Intent};

const BUTTONS: [(InputAction, Button); 6] = [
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
    /// The offsets from the player to the aim point, and to the enemy that aim assist has snapped to.
    pub(super) aim: Vec2,
    pub(super) assisted: Option<Vec2>,
    /// Whether the cursor controls the aim. A stick or the firing keys take over until the mouse moves.
    pub(super) by_cursor: bool,
    pub(super) cursor: Option<Vec2>,
    /// Whether fire is held. Only a press made during play counts, so a click on a menu never fires.
    trigger_fires: bool,
    pub(super) arrows_fire: bool,
    /// In seconds.
    repeat_wait: f32,
    drop_wait: Option<f32>,
}

impl SeatInput {
    /// The intent for the next tick.
    pub fn take(&mut self) -> Intent {
        if self.trigger_fires || self.arrows_fire {
            self.press(Button::HoldFire);
        }
        std::mem::take(&mut self.pressed).walking(self.walk).aiming_at(self.assisted.unwrap_or(self.aim))
    }

    /// The offset from the player to the aim point, or `None` while the cursor controls the aim.
    pub(in crate::ui) fn aim_without_cursor(&self) -> Option<Vec2> {
        (!self.by_cursor).then(|| self.assisted.unwrap_or(self.aim))
    }

    pub(in crate::ui) fn travel(&mut self, to: RoomId) {
        self.pressed = self.pressed.travelling(to.index());
    }

    fn press(&mut self, button: Button) {
        self.pressed = self.pressed.pressing(button);
    }

    /// Releases everything, but keeps the aim.
    pub(super) fn release_all(&mut self) {
        *self = Self { aim: self.aim, by_cursor: self.by_cursor, ..default() };
    }

    pub(super) fn read_buttons(&mut self, devices: &Devices, secs: f32) {
        self.walk = devices.walk();
        for (action, button) in BUTTONS {
            for binding in devices.settings.bindings.of(action).filter(|&binding| devices.just_pressed(binding)) {
                match binding {
                    Binding::Pad(_) if action == InputAction::Drop => self.drop_wait = Some(DROP_HOLD_TIME),
                    _ => self.press(button),
                }
            }
        }
        self.drop_wait =
            if devices.action_pressed(InputAction::Drop) { self.drop_wait.map(|wait| wait - secs) } else { None };
        if self.drop_wait.take_if(|wait| *wait <= 0.0).is_some() {
            self.press(Button::Drop);
        }
    }

    pub(super) fn read_trigger(&mut self, devices: &Devices, is_pad: bool, secs: f32) {
        let toggles = devices.settings.toggle_fire;
        let is_pulled = devices.action_just_pressed(InputAction::Fire);
        let starts = is_pulled && !(toggles && self.trigger_fires);
        self.trigger_fires = if toggles {
            self.trigger_fires != is_pulled
        } else {
            (self.trigger_fires || is_pulled) && devices.action_pressed(InputAction::Fire)
        };
        self.by_cursor |= is_pulled && !is_pad;

        let arrows = devices.direction_of(devices::FIRE);
        self.arrows_fire = arrows != Vec2::ZERO;
        if self.arrows_fire {
            self.aim = arrows.normalize() * KEY_AIM_DISTANCE;
            self.by_cursor = false;
        }
        self.repeat_wait -= secs;
        let repeats = self.arrows_fire || self.trigger_fires && (toggles || is_pad);
        if starts
            || devices::FIRE.into_iter().any(|action| devices.action_just_pressed(action))
            || repeats && self.repeat_wait <= 0.0
        {
            self.repeat_wait = FIRE_REPEAT_TIME;
            self.press(Button::Fire);
        }
    }
}
