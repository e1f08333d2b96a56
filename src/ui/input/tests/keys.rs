//! Tests of the keyboard and the mouse.

use super::*;

#[test]
fn a_press_and_release_inside_one_frame_counts_exactly_once_at_any_frame_rate() {
    for rate in [20.0, 60.0, 144.0, 240.0] {
        let mut harness = InputHarness::new(rate);
        for _ in 0..20 {
            harness.tap(KeyCode::Space);
            harness.mouse(ButtonState::Pressed);
            harness.mouse(ButtonState::Released);
            let intents = harness.run_frames(7);
            let presses = [Button::Roll, Button::Fire].map(|button| count(&intents, button));
            assert_eq!(presses, [1, 1], "at {rate} frames a second");
        }
    }
}

#[test]
fn walking_is_bound_to_physical_keys_and_not_their_letters() {
    let mut harness = InputHarness::new(60.0);
    harness.key(KeyCode::KeyW, "z", ButtonState::Pressed);
    assert_eq!(harness.run_frames(3).last().unwrap().walk(), -Vec2::Y);
}

#[test]
fn losing_focus_pauses_and_releases_everything() {
    let mut harness = InputHarness::new(60.0);
    harness.focus(true);
    harness.key(KeyCode::KeyD, "d", ButtonState::Pressed);
    harness.mouse(ButtonState::Pressed);
    assert!(harness.run_frames(3).last().unwrap().presses(Button::HoldFire));
    harness.focus(false);
    harness.0.world_mut().write_message(KeyboardFocusLost);
    harness.run_frames(2);
    assert!(harness.run_frames(30).is_empty(), "no tick runs while paused");

    harness.resume();
    let resumed = harness.run_frames(10);
    assert!(
        !resumed.is_empty()
            && resumed.iter().all(|intent| intent.walk() == Vec2::ZERO && !intent.presses(Button::HoldFire))
    );
}

#[test]
fn a_click_on_a_menu_never_fires_the_gun() {
    let mut harness = InputHarness::new(60.0);
    harness.tap(KeyCode::Escape);
    harness.run_frames(3);
    harness.mouse(ButtonState::Pressed);
    harness.resume();
    let resumed = harness.run_frames(10);
    assert!(
        !resumed.is_empty()
            && resumed.iter().all(|intent| !intent.presses(Button::Fire) && !intent.presses(Button::HoldFire))
    );
}

#[test]
fn the_game_does_not_catch_up_after_a_long_stall() {
    let mut harness = InputHarness::new(60.0);
    harness.set_frame_length(Duration::from_secs(30));
    assert!(harness.run_frames(1).len() <= 8);
}

#[test]
fn the_shot_passes_under_the_cursor_at_any_window_size_and_display_scale() {
    for (physical_size, scale_factor) in
        [(UVec2::new(1280, 720), 1.0), (UVec2::new(900, 1200), 1.25), (UVec2::new(3440, 1440), 2.0)]
    {
        let mut camera = Camera::default();
        let projection =
            PerspectiveProjection { aspect_ratio: physical_size.x as f32 / physical_size.y as f32, ..default() };
        camera.computed.target_info = Some(RenderTargetInfo { physical_size, scale_factor });
        camera.computed.clip_from_view = projection.get_clip_from_view();
        let camera_transform = GlobalTransform::from(
            Transform::from_xyz(10.0, 25.0, 27.0).looking_at(Vec3::new(10.0, 0.0, 10.0), Vec3::Y),
        );
        let player = Vec2::new(9.0, 11.0);
        let towards = Vec2::new(3.0, -1.0);
        let cursor = camera.world_to_viewport(&camera_transform, to_world(player + towards, SHOT_HEIGHT)).unwrap();

        let mut window = Window::default();
        window.resolution.set_scale_factor(scale_factor);
        window.resolution.set_physical_resolution(physical_size.x, physical_size.y);
        window.set_cursor_position(Some(cursor));
        let mut harness = InputHarness::new(60.0);
        harness.0.world_mut().spawn((window, PrimaryWindow));
        harness.0.world_mut().spawn((camera, camera_transform));
        harness.0.world_mut().spawn((Player::default(), Body::new(player)));
        assert!(
            harness.run_frames(3).last().unwrap().aim().distance(towards.normalize()) < 0.002,
            "{physical_size} at {scale_factor}"
        );
    }
}

#[test]
fn with_toggle_one_click_starts_firing_and_the_next_stops() {
    let mut harness = InputHarness::new(60.0);
    harness.settings().toggle_fire = true;
    let pulls = [(); 2].map(|()| {
        harness.mouse(ButtonState::Pressed);
        harness.mouse(ButtonState::Released);
        count(&harness.run_frames(60), Button::Fire)
    });
    assert!(pulls[0] >= 4 && pulls[1] == 0, "{pulls:?}");
}

#[test]
fn aim_assist_snaps_to_the_enemy_nearest_to_the_aim_within_its_limits() {
    let near = Vec2::new(5.0, 0.8);
    let nearer = Vec2::new(8.0, -0.4);
    let aside = Vec2::new(3.0, 2.0);
    let beyond = Vec2::X * 20.0;
    assert_eq!(aim::snap_to_target(Vec2::X, [near, nearer, aside, beyond].into_iter()), Some(nearer));
    assert_eq!(aim::snap_to_target(Vec2::X, [aside, beyond].into_iter()), None);
}
