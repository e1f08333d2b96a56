//! Sends the messages that a real window sends, and looks at the intents that reach each tick.

use std::time::Duration;

use bevy::camera::{CameraProjection, RenderTargetInfo};
use bevy::input::gamepad::{
    GamepadConnection, GamepadRumbleRequest, RawGamepadAxisChangedEvent, RawGamepadButtonChangedEvent, RawGamepadEvent,
};
use bevy::input::keyboard::{Key, KeyboardFocusLost, KeyboardInput};
use bevy::input::mouse::MouseButtonInput;
use bevy::input::{ButtonState, InputPlugin};
use bevy::state::app::StatesPlugin;
use bevy::time::{TimePlugin, TimeUpdateStrategy};
use bevy::window::PrimaryWindow;

use super::*;
use crate::settings::{Settings, Slot};
use crate::sim::entities::Body;
use crate::sim::movement::Motion;
use crate::sim::players::Player;
use crate::sim::tests::{CONTENT, room};
use crate::sim::tiles::Terrain;
use crate::view::jolts::Jolt;
use crate::view::{SHOT_HEIGHT, lift, screen};

#[derive(Resource, Default)]
struct Taken(Vec<Intent>);

struct Desk(App);

impl Desk {
    fn new(frames_a_second: f64) -> Self {
        let mut app = App::new();
        app.add_plugins((TimePlugin, InputPlugin, StatesPlugin, screen::keep_time, plugin));
        app.insert_resource(CONTENT.clone()).init_resource::<Terrain>().init_resource::<Settings>();
        app.add_message::<WindowFocused>()
            .add_message::<Jolt>()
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

    fn settings(&mut self) -> Mut<'_, Settings> {
        self.0.world_mut().resource_mut()
    }

    fn resume(&mut self) {
        self.0.world_mut().resource_mut::<NextState<Screen>>().set(Screen::Playing);
    }

    fn plug(&mut self, pad: Entity, is_in: bool) {
        let connected = GamepadConnection::Connected { name: "pad".into(), vendor_id: None, product_id: None };
        self.0.world_mut().write_message(GamepadConnectionEvent::new(
            pad,
            if is_in { connected } else { GamepadConnection::Disconnected },
        ));
        self.frames(2);
    }

    fn new_pad(&mut self) -> Entity {
        let pad = self.0.world_mut().spawn_empty().id();
        self.plug(pad, true);
        pad
    }

    fn button(&mut self, pad: Entity, button: GamepadButton, value: f32) {
        self.0
            .world_mut()
            .write_message(RawGamepadEvent::Button(RawGamepadButtonChangedEvent::new(pad, button, value)));
    }

    /// Pushes both sticks, and gives the intent that comes of it.
    fn sticks(&mut self, pad: Entity, left: Vec2, right: Vec2) -> Intent {
        use GamepadAxis::*;
        for (axis, value) in
            [(LeftStickX, left.x), (LeftStickY, left.y), (RightStickX, right.x), (RightStickY, right.y)]
        {
            self.0.world_mut().write_message(RawGamepadEvent::Axis(RawGamepadAxisChangedEvent::new(pad, axis, value)));
        }
        *self.frames(3).last().unwrap()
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

fn count(intents: &[Intent], button: Button) -> usize {
    intents.iter().filter(|intent| intent.presses(button)).count()
}

#[test]
fn a_hundred_taps_a_second_apart_give_a_hundred_rolls_at_any_frame_rate() {
    for (rate, by_pad) in [(20, false), (60, false), (240, false), (20, true), (240, true)] {
        let (mut desk, mut scene) = (Desk::new(rate.into()), room(&["@...."], &[]));
        let (pad, mut rolls, mut was_rolling) = (desk.new_pad(), 0, false);
        for _ in 0..100 {
            if by_pad {
                [1.0, 0.0].into_iter().for_each(|value| desk.button(pad, GamepadButton::LeftTrigger2, value));
            } else {
                desk.tap(KeyCode::Space);
            }
            for intent in desk.frames(rate) {
                scene.tick(intent);
                let is_rolling = scene.simulation.world().get::<Motion>(scene.player()).unwrap().dash.is_some();
                rolls += u32::from(is_rolling && !was_rolling);
                was_rolling = is_rolling;
            }
        }
        assert_eq!(rolls, 100, "at {rate} frames a second");
    }
}

#[test]
fn sticks_have_a_round_dead_zone_and_the_aim_holds_when_let_go() {
    let mut desk = Desk::new(60.0);
    let pad = desk.new_pad();
    for step in 0..16 {
        let way = Vec2::from_angle(step as f32 * 0.4);
        assert_eq!(desk.sticks(pad, way * 0.2, Vec2::ZERO).walk(), Vec2::ZERO);
        let (pushed, on_screen) = (desk.sticks(pad, way * 0.8, way), way * Vec2::new(1.0, -1.0));
        assert!(pushed.walk().angle_to(on_screen).abs() < 0.03 && (pushed.walk().length() - 0.74).abs() < 0.03);
        assert!(desk.sticks(pad, Vec2::ZERO, -way * 0.15).aim().distance(on_screen) < 0.03);
    }
}

#[test]
fn unplugging_pauses_and_lets_go_and_the_pad_plays_on_when_it_returns() {
    let mut desk = Desk::new(60.0);
    let pad = desk.new_pad();
    desk.button(pad, GamepadButton::RightTrigger2, 1.0);
    assert!(desk.sticks(pad, Vec2::X, Vec2::X).presses(Button::HoldFire));
    desk.plug(pad, false);
    assert!(desk.frames(30).is_empty(), "no tick runs while paused");
    desk.plug(pad, true);
    desk.resume();
    assert!(desk.frames(10).iter().all(|intent| intent.walk() == Vec2::ZERO && !intent.presses(Button::HoldFire)));
    assert_eq!(desk.sticks(pad, Vec2::X, Vec2::X).walk(), Vec2::X);
}

#[test]
fn a_gamepad_drops_a_weapon_only_when_its_button_is_held() {
    let mut desk = Desk::new(60.0);
    let pad = desk.new_pad();
    let drops = [5, 90].map(|frames| {
        desk.button(pad, GamepadButton::East, 1.0);
        let held = desk.frames(frames);
        desk.button(pad, GamepadButton::East, 0.0);
        count(&[held, desk.frames(60)].concat(), Button::Drop)
    });
    assert_eq!(drops, [0, 1]);
}

#[test]
fn a_rebound_action_answers_to_its_new_key_alone_and_prompts_name_that() {
    let mut desk = Desk::new(60.0);
    desk.settings().bindings.set(Action::Roll, Slot::First, Binding::Key(KeyCode::KeyW));
    desk.tap(KeyCode::Space);
    assert_eq!(count(&desk.frames(5), Button::Roll), 0);
    desk.key(KeyCode::KeyW, "z", ButtonState::Pressed);
    assert_eq!(count(&desk.frames(5), Button::Roll), 1);
    let prompt = |desk: &Desk| desk.0.world().resource::<Glyphs>().of(desk.0.world().resource(), Action::Roll);
    assert_eq!(prompt(&desk), "Z");
    let pad = desk.new_pad();
    desk.sticks(pad, Vec2::X, Vec2::ZERO);
    assert_eq!(prompt(&desk), "LT");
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

#[test]
fn a_jolt_rumbles_the_gamepad_in_use_unless_that_is_off() {
    for wanted in [true, false] {
        let mut desk = Desk::new(60.0);
        desk.settings().rumble = wanted;
        let pad = desk.new_pad();
        desk.sticks(pad, Vec2::X, Vec2::ZERO);
        desk.0.world_mut().write_message(Jolt { strength: 0.5, pause: 0.0 });
        desk.frames(1);
        assert_eq!(desk.0.world().resource::<Messages<GamepadRumbleRequest>>().len(), usize::from(wanted));
    }
}
