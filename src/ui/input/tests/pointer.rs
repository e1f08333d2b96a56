//! The cursor, the mouse's motion and its wheel.

use bevy::input::mouse::{MouseMotion, MouseScrollUnit, MouseWheel};
use bevy::input::touch::TouchPhase;
use bevy::window::{CursorGrabMode, CursorOptions};

use super::*;

/// The swaps that come of scrolling by each amount and then waiting so many frames.
fn swaps(unit: MouseScrollUnit, steps: &[(f32, u32)]) -> usize {
    let (mut desk, mut intents) = (Desk::new(60.0), Vec::new());
    for &(y, frames) in steps {
        let (window, phase) = (Entity::PLACEHOLDER, TouchPhase::Moved);
        desk.0.world_mut().write_message(MouseWheel { unit, x: 0.0, y, window, phase });
        intents.extend(desk.frames(frames));
    }
    count(&intents, Button::Swap)
}

#[test]
fn a_swipe_with_its_inertia_swaps_once_and_a_wheel_swaps_for_each_notch() {
    let swipe = [(4.0, 1), (30.0, 1), (60.0, 1), (40.0, 2), (20.0, 6), (8.0, 14), (12.0, 18), (1.0, 60)];
    assert_eq!(swaps(MouseScrollUnit::Pixel, &swipe), 1);
    assert_eq!(swaps(MouseScrollUnit::Line, &swipe.map(|(y, frames)| (y / 50.0, frames))), 1);
    assert_eq!(swaps(MouseScrollUnit::Pixel, &[swipe, swipe].concat()), 2);
    assert_eq!(swaps(MouseScrollUnit::Line, &[(1.0, 9); 4]), 4);
}

#[test]
fn the_mouse_takes_over_from_a_gamepad_at_the_same_speed_at_any_frame_rate() {
    for rate in [10_u32, 60, 500] {
        for (pixels_a_second, takes_over) in [(35.0_f32, false), (150.0, true)] {
            let mut desk = Desk::new(rate.into());
            let pad = desk.new_pad();
            desk.button(pad, GamepadButton::South, 1.0);
            desk.frames(2);
            for _ in 0..rate {
                desk.0.world_mut().write_message(MouseMotion { delta: Vec2::X * pixels_a_second / rate as f32 });
                desk.frames(1);
            }
            assert_eq!(desk.glyphs().is_pad, !takes_over, "{pixels_a_second} at {rate} frames a second");
        }
    }
}

fn with_window(mode: CursorGrabMode) -> (Desk, Entity) {
    let (mut desk, mut window) = (Desk::new(60.0), Window::default());
    window.set_cursor_position(Some(Vec2::splat(100.0)));
    desk.0.world_mut().resource_mut::<Cursor>().mode = mode;
    let window = desk.0.world_mut().spawn((window, CursorOptions::default(), PrimaryWindow)).id();
    (desk, window)
}

#[test]
fn the_cursor_is_held_only_while_a_person_plays_with_the_focus() {
    let (mut desk, window) = with_window(CursorGrabMode::Confined);
    let is_held = |desk: &mut Desk| {
        desk.frames(3);
        desk.0.world().get::<CursorOptions>(window).unwrap().grab_mode == CursorGrabMode::Confined
    };
    assert!(!is_held(&mut desk));
    desk.focus(true);
    for screen in [Screen::Paused, Screen::Map, Screen::Title, Screen::Editing, Screen::Replay, Screen::Playing] {
        desk.0.world_mut().resource_mut::<NextState<Screen>>().set(screen);
        assert_eq!(is_held(&mut desk), screen == Screen::Playing, "{screen:?}");
    }
    desk.0.insert_resource(Session::BotPlaying);
    assert!(!is_held(&mut desk));
    desk.0.insert_resource(Session::Playing);
    desk.focus(false);
    assert!(!is_held(&mut desk));
}

#[test]
fn a_locked_cursor_still_aims_and_is_released_where_it_pointed() {
    let (mut desk, window) = with_window(CursorGrabMode::Locked);
    desk.focus(true);
    desk.frames(2);
    desk.0.world_mut().write_message(MouseMotion { delta: Vec2::new(50.0, -5000.0) });
    desk.frames(2);
    let (world, expected) = (desk.0.world(), Some(Vec2::new(150.0, 8.0)));
    assert_eq!(world.resource::<Cursor>().position(world.get::<Window>(window).unwrap()), expected);
    desk.tap(KeyCode::Escape);
    desk.frames(4);
    assert_eq!(desk.0.world().get::<Window>(window).unwrap().cursor_position(), expected);
}
