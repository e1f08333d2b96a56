//! Tests of the cursor, mouse motion and the wheel.

use bevy::input::mouse::{MouseMotion, MouseScrollUnit, MouseWheel};
use bevy::input::touch::TouchPhase;
use bevy::window::{CursorGrabMode, CursorOptions};

use super::*;

/// The number of weapon swaps caused by `steps`, each of which is an amount to scroll and the frames to wait.
fn swaps(unit: MouseScrollUnit, steps: &[(f32, u32)]) -> usize {
    let mut harness = InputHarness::new(60.0);
    let mut intents = Vec::new();
    for &(y, frames) in steps {
        let window = Entity::PLACEHOLDER;
        let phase = TouchPhase::Moved;
        harness.0.world_mut().write_message(MouseWheel { unit, x: 0.0, y, window, phase });
        intents.extend(harness.run_frames(frames));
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
        for (pixels_per_second, takes_over) in [(35.0_f32, false), (150.0, true)] {
            let mut harness = InputHarness::new(rate.into());
            let pad = harness.new_pad();
            harness.button(pad, GamepadButton::South, 1.0);
            harness.run_frames(2);
            for _ in 0..rate {
                harness.0.world_mut().write_message(MouseMotion { delta: Vec2::X * pixels_per_second / rate as f32 });
                harness.run_frames(1);
            }
            assert_eq!(harness.glyphs().is_pad, !takes_over, "{pixels_per_second} at {rate} frames a second");
        }
    }
}

/// A harness with a window whose cursor is grabbed in `mode` during play, and the entity of that window.
fn with_window(mode: CursorGrabMode) -> (InputHarness, Entity) {
    let mut harness = InputHarness::new(60.0);
    let mut window = Window::default();
    window.set_cursor_position(Some(Vec2::splat(100.0)));
    harness.0.world_mut().resource_mut::<GameCursor>().mode = mode;
    let window = harness.0.world_mut().spawn((window, CursorOptions::default(), PrimaryWindow)).id();
    (harness, window)
}

#[test]
fn the_cursor_is_held_only_while_a_person_plays_with_the_focus() {
    let (mut harness, window) = with_window(CursorGrabMode::Confined);
    let is_held = |harness: &mut InputHarness| {
        harness.run_frames(3);
        harness.0.world().get::<CursorOptions>(window).unwrap().grab_mode == CursorGrabMode::Confined
    };
    assert!(!is_held(&mut harness));
    harness.focus(true);
    for screen in [Screen::Paused, Screen::Map, Screen::Title, Screen::Editing, Screen::Replay, Screen::Playing] {
        harness.0.world_mut().resource_mut::<NextState<Screen>>().set(screen);
        assert_eq!(is_held(&mut harness), screen == Screen::Playing, "{screen:?}");
    }
    harness.0.insert_resource(Session::BotPlaying);
    assert!(!is_held(&mut harness));
    harness.0.insert_resource(Session::Playing);
    harness.focus(false);
    assert!(!is_held(&mut harness));
}

#[test]
fn a_locked_cursor_still_aims_and_is_released_where_it_pointed() {
    let (mut harness, window) = with_window(CursorGrabMode::Locked);
    harness.focus(true);
    harness.run_frames(2);
    harness.0.world_mut().write_message(MouseMotion { delta: Vec2::new(50.0, -5000.0) });
    harness.run_frames(2);
    let world = harness.0.world();
    let expected = Some(Vec2::new(150.0, 8.0));
    assert_eq!(world.resource::<GameCursor>().position(world.get::<Window>(window).unwrap()), expected);
    harness.tap(KeyCode::Escape);
    harness.run_frames(4);
    assert_eq!(harness.0.world().get::<Window>(window).unwrap().cursor_position(), expected);
}
