//! Turns the keyboard and mouse into an [`Intent`]. Frames and ticks do not line up, so presses are kept until a tick
//! takes them: each counts exactly once, even if it began and ended inside one frame.

use bevy::input::mouse::AccumulatedMouseScroll;
use bevy::prelude::*;
use bevy::window::PrimaryWindow;

use crate::dungeon::floor::RoomId;
use crate::grid::Direction;
use crate::sim::entities::Body;
use crate::sim::players::Player;
use crate::sim::{Button, Intent};
use crate::view::camera::aim_point;
use crate::view::screen::{Blend, Screen};

/// Keys are named by their place on the keyboard, so the same fingers walk on AZERTY.
const WALK_KEYS: [KeyCode; 4] = [KeyCode::KeyW, KeyCode::KeyD, KeyCode::KeyS, KeyCode::KeyA];
const FIRE_KEYS: [KeyCode; 4] = [KeyCode::ArrowUp, KeyCode::ArrowRight, KeyCode::ArrowDown, KeyCode::ArrowLeft];
const BUTTON_KEYS: [(KeyCode, Button); 6] = [
    (KeyCode::Space, Button::Roll),
    (KeyCode::KeyE, Button::Use),
    (KeyCode::KeyG, Button::Drop),
    (KeyCode::KeyQ, Button::Swap),
    (KeyCode::KeyR, Button::Reload),
    (KeyCode::KeyF, Button::Scroll),
];
/// What the screen calls the key for [`Button::Use`].
pub(super) const USE_KEY: &str = "E";
pub(super) const SCROLL_KEY: &str = "F";
pub(super) const MAP_KEY: &str = "Tab";
/// The controls as the screen lists them, the most needed first.
pub(super) const CONTROLS: [(&str, &str); 10] = [
    ("WASD", "Move"),
    ("Mouse", "Aim and fire"),
    ("Space", "Roll"),
    (USE_KEY, "Grab, buy, talk"),
    ("Q", "Swap weapon"),
    ("R", "Reload"),
    (SCROLL_KEY, "Read scroll"),
    ("G", "Drop weapon"),
    ("Arrows", "Fire"),
    (MAP_KEY, "Map"),
];
/// A held arrow key pulls the trigger again after this many seconds, since it cannot aim and be tapped at once.
const ARROW_REPEAT: f32 = 0.25;
/// The arrows aim at a place this many tiles off.
const ARROW_REACH: f32 = 5.0;
/// Turns of the wheel closer together than this many seconds are one swap.
const WHEEL_REST: f32 = 0.2;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Controls>();
    let read = (read_buttons, read_cursor).chain().run_if(in_state(Screen::Playing));
    app.add_systems(RunFixedMainLoop, read.in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop));
    app.add_systems(OnExit(Screen::Playing), |mut controls: ResMut<Controls>| {
        *controls = Controls { aim: controls.aim, ..default() }
    });
}

#[derive(Resource, Default)]
pub(crate) struct Controls {
    /// The buttons pressed since the last tick.
    pressed: Intent,
    walk: Vec2,
    /// From the player to the place aimed at.
    aim: Vec2,
    /// Only a press made during play holds the trigger, so a click on a menu never fires.
    mouse_fires: bool,
    arrows_fire: bool,
    /// The arrows have the aim until the mouse moves.
    arrows_aim: bool,
    cursor: Option<Vec2>,
    /// In seconds.
    arrow_wait: f32,
    wheel_wait: f32,
}

impl Controls {
    /// The intent for the next tick.
    pub fn take(&mut self) -> Intent {
        if self.mouse_fires || self.arrows_fire {
            self.press(Button::HoldFire);
        }
        std::mem::take(&mut self.pressed).walking(self.walk).aiming_at(self.aim)
    }

    pub(super) fn travel(&mut self, to: RoomId) {
        self.pressed = self.pressed.travelling(to.index());
    }

    fn press(&mut self, button: Button) {
        self.pressed = self.pressed.pressing(button);
    }
}

fn steer(keys: &ButtonInput<KeyCode>, four: [KeyCode; 4]) -> Vec2 {
    let down = four.into_iter().zip(Direction::ALL).filter(|&(key, _)| keys.pressed(key) || keys.just_pressed(key));
    down.map(|(_, way)| way.vector()).sum()
}

pub(super) fn walk_direction(keys: &ButtonInput<KeyCode>) -> Vec2 {
    steer(keys, WALK_KEYS)
}

fn read_buttons(
    time: Res<Time>,
    screen: Res<State<Screen>>,
    keys: Res<ButtonInput<KeyCode>>,
    mouse: Res<ButtonInput<MouseButton>>,
    wheel: Res<AccumulatedMouseScroll>,
    mut controls: ResMut<Controls>,
) {
    // The key or click that closed a menu belongs to that menu.
    if screen.is_changed() {
        return;
    }
    controls.walk = walk_direction(&keys);
    for (_, button) in BUTTON_KEYS.into_iter().filter(|&(key, _)| keys.just_pressed(key)) {
        controls.press(button);
    }

    if mouse.just_pressed(MouseButton::Left) {
        controls.press(Button::Fire);
        (controls.mouse_fires, controls.arrows_aim) = (true, false);
    }
    controls.mouse_fires &= mouse.pressed(MouseButton::Left);
    if mouse.just_pressed(MouseButton::Right) {
        controls.press(Button::Roll);
    }
    controls.wheel_wait -= time.delta_secs();
    if wheel.delta.y != 0.0 && std::mem::replace(&mut controls.wheel_wait, WHEEL_REST) <= 0.0 {
        controls.press(Button::Swap);
    }

    let arrows = steer(&keys, FIRE_KEYS);
    controls.arrows_fire = arrows != Vec2::ZERO;
    controls.arrow_wait -= time.delta_secs();
    if controls.arrows_fire {
        (controls.aim, controls.arrows_aim) = (arrows.normalize() * ARROW_REACH, true);
        if keys.any_just_pressed(FIRE_KEYS) || controls.arrow_wait <= 0.0 {
            controls.arrow_wait = ARROW_REPEAT;
            controls.press(Button::Fire);
        }
    }
}

fn read_cursor(
    window: Single<&Window, With<PrimaryWindow>>,
    camera: Single<(&Camera, &GlobalTransform)>,
    player: Single<&Body, With<Player>>,
    blend: Res<Blend>,
    mut controls: ResMut<Controls>,
) {
    let Some(cursor) = window.cursor_position() else { return };
    if controls.cursor.replace(cursor) != Some(cursor) && !controls.arrows_fire {
        controls.arrows_aim = false;
    }
    if let Some(point) = aim_point(camera.0, camera.1, cursor).filter(|_| !controls.arrows_aim) {
        controls.aim = point - blend.of(&player);
    }
}

#[cfg(test)]
mod tests;
