//! Turns the keyboard, the mouse and gamepads into an [`Intent`]. Frames and ticks do not line up, so presses are kept
//! until a tick takes them: each counts exactly once, even if it began and ended inside one frame.

mod aim;
mod devices;
mod glyphs;
mod rumble;
#[cfg(test)]
mod tests;

use bevy::input::InputSystems;
use bevy::input::gamepad::GamepadConnectionEvent;
use bevy::prelude::*;
use bevy::window::WindowFocused;

pub(super) use devices::Devices;
pub(crate) use glyphs::Glyphs;

use crate::dungeon::floor::RoomId;
use crate::settings::{Action, Binding};
use crate::sim::{Button, Intent};
use crate::view::screen::Screen;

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
/// Turns of the wheel closer together than this many seconds are one.
const WHEEL_REST: f32 = 0.2;
/// Seconds for which a gamepad's button is held to drop a weapon, since it also closes menus.
const DROP_HOLD: f32 = 0.4;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Controls>().init_resource::<Glyphs>();
    app.add_systems(PreUpdate, (devices::remove_square_dead_zone, glyphs::follow).after(InputSystems));
    let read = (read_buttons, read_trigger, aim::read_stick, aim::read_cursor, aim::assist).chain();
    // The key or click that closed a menu belongs to that menu.
    let read = read.run_if(in_state(Screen::Playing)).run_if(not(state_changed::<Screen>));
    app.add_systems(RunFixedMainLoop, read.in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop));
    app.add_systems(Update, (pause, rumble::rumble.run_if(not(in_state(Screen::Title)))));
    app.add_systems(OnExit(Screen::Playing), |mut controls: ResMut<Controls>| {
        *controls = Controls { aim: controls.aim, by_cursor: controls.by_cursor, ..default() }
    });
}

#[derive(Resource, Default)]
pub(crate) struct Controls {
    /// The buttons pressed since the last tick.
    pressed: Intent,
    walk: Vec2,
    /// From the player to the place aimed at, and to the enemy that aim assist has settled on.
    aim: Vec2,
    assisted: Option<Vec2>,
    /// A stick or the firing keys have the aim until the mouse moves.
    by_cursor: bool,
    cursor: Option<Vec2>,
    /// Only a press made during play holds the trigger, so a click on a menu never fires.
    trigger_fires: bool,
    arrows_fire: bool,
    /// In seconds.
    repeat_wait: f32,
    wheel_wait: f32,
    drop_wait: Option<f32>,
}

impl Controls {
    /// The intent for the next tick.
    pub fn take(&mut self) -> Intent {
        if self.trigger_fires || self.arrows_fire {
            self.press(Button::HoldFire);
        }
        std::mem::take(&mut self.pressed).walking(self.walk).aiming_at(self.assisted.unwrap_or(self.aim))
    }

    /// The place aimed at from the player, unless the cursor shows it.
    pub(super) fn blind_aim(&self) -> Option<Vec2> {
        (!self.by_cursor).then(|| self.assisted.unwrap_or(self.aim))
    }

    pub(super) fn travel(&mut self, to: RoomId) {
        self.pressed = self.pressed.travelling(to.index());
    }

    fn press(&mut self, button: Button) {
        self.pressed = self.pressed.pressing(button);
    }
}

fn read_buttons(time: Res<Time<Real>>, devices: Devices, mut controls: ResMut<Controls>) {
    controls.walk = devices.walk();
    controls.wheel_wait -= time.delta_secs();
    let is_a_new_turn =
        devices.was_hit(Binding::Wheel) && std::mem::replace(&mut controls.wheel_wait, WHEEL_REST) <= 0.0;
    for (action, button) in BUTTONS {
        for hit in devices.settings.bindings.of(action).filter(|&binding| devices.was_hit(binding)) {
            match hit {
                Binding::Pad(_) if action == Action::Drop => controls.drop_wait = Some(DROP_HOLD),
                Binding::Wheel if !is_a_new_turn => {}
                _ => controls.press(button),
            }
        }
    }
    controls.drop_wait =
        controls.drop_wait.map(|wait| wait - time.delta_secs()).filter(|_| devices.holds(Action::Drop));
    if controls.drop_wait.take_if(|wait| *wait <= 0.0).is_some() {
        controls.press(Button::Drop);
    }
}

fn read_trigger(time: Res<Time>, devices: Devices, glyphs: Res<Glyphs>, mut controls: ResMut<Controls>) {
    let (toggles, is_pulled) = (devices.settings.toggle_fire, devices.begins(Action::Fire));
    let starts = is_pulled && !(toggles && controls.trigger_fires);
    controls.trigger_fires = if toggles {
        controls.trigger_fires != is_pulled
    } else {
        (controls.trigger_fires || is_pulled) && devices.holds(Action::Fire)
    };
    controls.by_cursor |= is_pulled && !glyphs.is_pad;

    let arrows = devices.steer(devices::FIRE);
    controls.arrows_fire = arrows != Vec2::ZERO;
    if controls.arrows_fire {
        (controls.aim, controls.by_cursor) = (arrows.normalize() * KEY_REACH, false);
    }
    controls.repeat_wait -= time.delta_secs();
    let repeats = controls.arrows_fire || controls.trigger_fires && (toggles || glyphs.is_pad);
    if starts
        || devices::FIRE.into_iter().any(|action| devices.begins(action))
        || repeats && controls.repeat_wait <= 0.0
    {
        controls.repeat_wait = REPEAT;
        controls.press(Button::Fire);
    }
}

/// Besides on request, when the window loses the focus or the gamepad in use is unplugged.
fn pause(
    (devices, glyphs): (Devices, Res<Glyphs>),
    (mut focus, mut plugs): (MessageReader<WindowFocused>, MessageReader<GamepadConnectionEvent>),
    mut had_focus: Local<bool>,
    screen: Res<State<Screen>>,
    mut next: ResMut<NextState<Screen>>,
) {
    // A window may open without the focus, which is no reason to pause.
    let lost_focus =
        focus.read().filter(|change| std::mem::replace(&mut *had_focus, change.focused) && !change.focused).count() > 0;
    let lost_pad = plugs.read().filter(|plug| plug.disconnected()).count() > 0 && glyphs.is_pad;
    if *screen.get() == Screen::Playing && (devices.begins(Action::Pause) || lost_focus || lost_pad) {
        next.set(Screen::Paused);
    }
}
