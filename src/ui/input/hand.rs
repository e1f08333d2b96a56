//! What one player's keys and buttons ask for. Frames and ticks do not line up, so presses are kept until a tick takes
//! them: each counts exactly once, even if it began and ended inside one frame.

use bevy::prelude::*;

use super::{Devices, devices};
use crate::dungeon::floor::RoomId;
use crate::settings::{Action, Binding};
use crate::sim::{Button, Intent};

const BUTTONS: [(Action, Button); 6] = [
    (Action::Roll, Button::Roll),
    (Action::Use, Button::Use),
    (Action::Drop, Button::Drop),
    (Action::Swap, Button::Swap),
    (Action::Reload, Button::Reload),
    (Action::Scroll, Button::Scroll),
];
/// What cannot well be tapped while aiming pulls the trigger again after this many seconds: a firing key, a gamepad's
/// trigger, and fire that is toggled on.
const REPEAT: f32 = 0.2;
/// The firing keys aim at a place this many tiles off.
const KEY_REACH: f32 = 5.0;
/// Seconds for which a gamepad's button is held to drop a weapon, since it also closes menus.
const DROP_HOLD: f32 = 0.4;

#[derive(Default)]
pub(crate) struct Hand {
    /// The buttons pressed since the last tick.
    pressed: Intent,
    walk: Vec2,
    /// From the player to the place aimed at, and to the enemy that aim assist has settled on.
    pub(super) aim: Vec2,
    pub(super) assisted: Option<Vec2>,
    /// A stick or the firing keys have the aim until the mouse moves.
    pub(super) by_cursor: bool,
    pub(super) cursor: Option<Vec2>,
    /// Only a press made during play holds the trigger, so a click on a menu never fires.
    trigger_fires: bool,
    pub(super) arrows_fire: bool,
    /// In seconds.
    repeat_wait: f32,
    drop_wait: Option<f32>,
}

impl Hand {
    /// The intent for the next tick.
    pub fn take(&mut self) -> Intent {
        if self.trigger_fires || self.arrows_fire {
            self.press(Button::HoldFire);
        }
        std::mem::take(&mut self.pressed).walking(self.walk).aiming_at(self.assisted.unwrap_or(self.aim))
    }

    /// The place aimed at from the player, unless the cursor shows it.
    pub(in crate::ui) fn blind_aim(&self) -> Option<Vec2> {
        (!self.by_cursor).then(|| self.assisted.unwrap_or(self.aim))
    }

    pub(in crate::ui) fn travel(&mut self, to: RoomId) {
        self.pressed = self.pressed.travelling(to.index());
    }

    fn press(&mut self, button: Button) {
        self.pressed = self.pressed.pressing(button);
    }

    /// Of all but the aim.
    pub(super) fn let_go(&mut self) {
        *self = Self { aim: self.aim, by_cursor: self.by_cursor, ..default() };
    }

    pub(super) fn read_buttons(&mut self, devices: &Devices, secs: f32) {
        self.walk = devices.walk();
        for (action, button) in BUTTONS {
            for hit in devices.settings.bindings.of(action).filter(|&binding| devices.was_hit(binding)) {
                match hit {
                    Binding::Pad(_) if action == Action::Drop => self.drop_wait = Some(DROP_HOLD),
                    _ => self.press(button),
                }
            }
        }
        self.drop_wait = self.drop_wait.map(|wait| wait - secs).filter(|_| devices.holds(Action::Drop));
        if self.drop_wait.take_if(|wait| *wait <= 0.0).is_some() {
            self.press(Button::Drop);
        }
    }

    pub(super) fn read_trigger(&mut self, devices: &Devices, is_pad: bool, secs: f32) {
        let (toggles, is_pulled) = (devices.settings.toggle_fire, devices.begins(Action::Fire));
        let starts = is_pulled && !(toggles && self.trigger_fires);
        self.trigger_fires = if toggles {
            self.trigger_fires != is_pulled
        } else {
            (self.trigger_fires || is_pulled) && devices.holds(Action::Fire)
        };
        self.by_cursor |= is_pulled && !is_pad;

        let arrows = devices.steer(devices::FIRE);
        self.arrows_fire = arrows != Vec2::ZERO;
        if self.arrows_fire {
            (self.aim, self.by_cursor) = (arrows.normalize() * KEY_REACH, false);
        }
        self.repeat_wait -= secs;
        let repeats = self.arrows_fire || self.trigger_fires && (toggles || is_pad);
        if starts
            || devices::FIRE.into_iter().any(|action| devices.begins(action))
            || repeats && self.repeat_wait <= 0.0
        {
            self.repeat_wait = REPEAT;
            self.press(Button::Fire);
        }
    }
}
