//! The keyboard and the mouse.

use super::*;

#[test]
fn a_press_and_release_inside_one_frame_counts_exactly_once_at_any_frame_rate() {
    for rate in [20.0, 60.0, 144.0, 240.0] {
        let mut desk = Desk::new(rate);
        for _ in 0..20 {
            desk.tap(KeyCode::Space);
            desk.mouse(ButtonState::Pressed);
            desk.mouse(ButtonState::Released);
            let intents = desk.frames(7);
            let count = |button| intents.iter().filter(|intent| intent.presses(button)).count();
            assert_eq!((count(Button::Roll), count(Button::Fire)), (1, 1), "at {rate} frames a second");
        }
    }
}

#[test]
fn walking_is_bound_to_the_place_of_a_key_and_not_its_letter() {
    let mut desk = Desk::new(60.0);
    desk.key(KeyCode::KeyW, "z", ButtonState::Pressed);
    assert_eq!(desk.frames(3).last().unwrap().walk(), -Vec2::Y);
}

#[test]
fn losing_focus_pauses_and_lets_go_of_everything() {
    let mut desk = Desk::new(60.0);
    desk.focus(true);
    desk.key(KeyCode::KeyD, "d", ButtonState::Pressed);
    desk.mouse(ButtonState::Pressed);
    assert!(desk.frames(3).last().unwrap().presses(Button::HoldFire));
    desk.focus(false);
    desk.0.world_mut().write_message(KeyboardFocusLost);
    desk.frames(2);
    assert!(desk.frames(30).is_empty(), "no tick runs while paused");

    desk.resume();
    let resumed = desk.frames(10);
    assert!(
        !resumed.is_empty()
            && resumed.iter().all(|intent| intent.walk() == Vec2::ZERO && !intent.presses(Button::HoldFire))
    );
}

#[test]
fn a_click_on_a_menu_never_fires_the_gun() {
    let mut desk = Desk::new(60.0);
    desk.tap(KeyCode::Escape);
    desk.frames(3);
    desk.mouse(ButtonState::Pressed);
    desk.resume();
    let resumed = desk.frames(10);
    assert!(
        !resumed.is_empty()
            && resumed.iter().all(|intent| !intent.presses(Button::Fire) && !intent.presses(Button::HoldFire))
    );
}

#[test]
fn a_long_stall_is_not_made_up_afterwards() {
    let mut desk = Desk::new(60.0);
    desk.set_frame(Duration::from_secs(30));
    assert!(desk.frames(1).len() <= 8);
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
        let eye = GlobalTransform::from(
            Transform::from_xyz(10.0, 25.0, 27.0).looking_at(Vec3::new(10.0, 0.0, 10.0), Vec3::Y),
        );
        let (player, towards) = (Vec2::new(9.0, 11.0), Vec2::new(3.0, -1.0));
        let cursor = camera.world_to_viewport(&eye, lift(player + towards, SHOT_HEIGHT)).unwrap();

        let mut window = Window::default();
        window.resolution.set_scale_factor(scale_factor);
        window.resolution.set_physical_resolution(physical_size.x, physical_size.y);
        window.set_cursor_position(Some(cursor));
        let mut desk = Desk::new(60.0);
        desk.0.world_mut().spawn((window, PrimaryWindow));
        desk.0.world_mut().spawn((camera, eye));
        desk.0.world_mut().spawn((Player::default(), Body::new(player)));
        assert!(
            desk.frames(3).last().unwrap().aim().distance(towards.normalize()) < 0.002,
            "{physical_size} at {scale_factor}"
        );
    }
}

#[test]
fn with_toggle_one_click_starts_firing_and_the_next_stops() {
    let mut desk = Desk::new(60.0);
    desk.settings().toggle_fire = true;
    let pulls = [(); 2].map(|()| {
        desk.mouse(ButtonState::Pressed);
        desk.mouse(ButtonState::Released);
        count(&desk.frames(60), Button::Fire)
    });
    assert!(pulls[0] >= 4 && pulls[1] == 0, "{pulls:?}");
}

#[test]
fn aim_assist_settles_on_the_enemy_nearest_to_the_aim_and_on_none_that_is_far_from_it() {
    let (near, nearer, aside, beyond) =
        (Vec2::new(5.0, 0.8), Vec2::new(8.0, -0.4), Vec2::new(3.0, 2.0), Vec2::X * 20.0);
    assert_eq!(aim::settle(Vec2::X, [near, nearer, aside, beyond].into_iter()), Some(nearer));
    assert_eq!(aim::settle(Vec2::X, [aside, beyond].into_iter()), None);
}
