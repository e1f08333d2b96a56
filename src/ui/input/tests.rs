//! Sends the messages that a real window sends, and looks at the intents that reach each tick.

use std::time::Duration;

use bevy::camera::{CameraProjection, RenderTargetInfo};
use bevy::input::keyboard::{Key, KeyboardFocusLost, KeyboardInput};
use bevy::input::mouse::MouseButtonInput;
use bevy::input::{ButtonState, InputPlugin};
use bevy::state::app::StatesPlugin;
use bevy::time::{TimePlugin, TimeUpdateStrategy};
use bevy::window::WindowFocused;

use super::*;
use crate::view::{SHOT_HEIGHT, lift, screen};

#[derive(Resource, Default)]
struct Taken(Vec<Intent>);

struct Desk(App);

impl Desk {
    fn new(frames_a_second: f64) -> Self {
        let mut app = App::new();
        app.add_plugins((TimePlugin, InputPlugin, StatesPlugin, screen::keep_time, plugin, crate::ui::menus::plugin));
        app.add_message::<WindowFocused>()
            .add_message::<bevy::window::WindowCloseRequested>()
            .init_resource::<Taken>()
            .insert_resource(Time::<Fixed>::from_hz(60.0));
        app.add_systems(FixedUpdate, |mut controls: ResMut<Controls>, mut taken: ResMut<Taken>| {
            taken.0.push(controls.take())
        });
        let mut desk = Self(app);
        desk.set_frame(Duration::from_secs_f64(1.0 / frames_a_second));
        desk.frames(2);
        desk
    }

    fn set_frame(&mut self, length: Duration) {
        self.0.insert_resource(TimeUpdateStrategy::ManualDuration(length));
    }

    /// The intents of the ticks in the next `count` frames.
    fn frames(&mut self, count: u32) -> Vec<Intent> {
        (0..count).for_each(|_| self.0.update());
        std::mem::take(&mut self.0.world_mut().resource_mut::<Taken>().0)
    }

    fn key(&mut self, key_code: KeyCode, label: &str, state: ButtonState) {
        let (logical_key, window) = (Key::Character(label.into()), Entity::PLACEHOLDER);
        self.0.world_mut().write_message(KeyboardInput {
            key_code,
            logical_key,
            state,
            text: None,
            repeat: false,
            window,
        });
    }

    fn tap(&mut self, key: KeyCode) {
        self.key(key, "", ButtonState::Pressed);
        self.key(key, "", ButtonState::Released);
    }

    fn mouse(&mut self, state: ButtonState) {
        self.0.world_mut().write_message(MouseButtonInput {
            button: MouseButton::Left,
            state,
            window: Entity::PLACEHOLDER,
        });
    }

    fn focus(&mut self, focused: bool) {
        self.0.world_mut().write_message(WindowFocused { window: Entity::PLACEHOLDER, focused });
    }
}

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

    desk.tap(KeyCode::Escape);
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
    desk.0.world_mut().resource_mut::<NextState<Screen>>().set(Screen::Playing);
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
