//! Sends the messages that a real window sends, and checks the intents that reach each tick.

mod keys;
mod layouts;
mod pads;
mod pointer;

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
use crate::settings::{Binding, BindingSlot, Settings};
use crate::sim::Button;
use crate::sim::state::{Body, Motion, Player, Terrain};
use crate::sim::tests::{CONTENT, room};
use crate::view::hit_stop::Impact;
use crate::view::{SHOT_HEIGHT, screen, to_world};

/// The intents that the ticks have taken so far.
#[derive(Resource, Default)]
struct TakenIntents(Vec<Intent>);

/// An app with the input systems and no window, whose clock advances by a fixed time on each frame.
struct InputHarness(App);

impl InputHarness {
    fn new(frame_rate: f64) -> Self {
        let mut app = App::new();
        app.add_plugins((TimePlugin, InputPlugin, StatesPlugin, screen::clock_plugin, plugin));
        app.insert_resource(CONTENT.clone()).init_resource::<Terrain>().init_resource::<Settings>();
        app.add_message::<WindowFocused>()
            .add_message::<Impact>()
            .init_resource::<TakenIntents>()
            .insert_resource(Time::<Fixed>::from_hz(60.0));
        app.add_systems(
            FixedUpdate,
            |mut controls: ResMut<Controls>, players: Query<&Player>, mut taken: ResMut<TakenIntents>| {
                taken.0.extend(controls.take(players.count().max(1)))
            },
        );
        let mut harness = Self(app);
        harness.set_frame_length(Duration::from_secs_f64(1.0 / frame_rate));
        harness.run_frames(2);
        harness
    }

    fn set_frame_length(&mut self, length: Duration) {
        self.0.insert_resource(TimeUpdateStrategy::ManualDuration(length));
    }

    /// Runs `count` frames, and returns the intents of the ticks in them.
    fn run_frames(&mut self, count: u32) -> Vec<Intent> {
        (0..count).for_each(|_| self.0.update());
        std::mem::take(&mut self.0.world_mut().resource_mut::<TakenIntents>().0)
    }

    /// Sends a press or release of the physical key `key_code`, which types `label`.
    fn key(&mut self, key_code: KeyCode, label: &str, state: ButtonState) {
        let logical_key = Key::Character(label.into());
        let window = Entity::PLACEHOLDER;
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

    /// Sends a press or release of the left button.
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

    /// Leaves the pause menu.
    fn resume(&mut self) {
        self.0.world_mut().resource_mut::<NextState<Screen>>().set(Screen::Playing);
    }

    fn connect(&mut self, pad: Entity, name: &str, vendor_id: Option<u16>) {
        let connected = GamepadConnection::Connected { name: name.into(), vendor_id, product_id: None };
        self.0.world_mut().write_message(GamepadConnectionEvent::new(pad, connected));
        self.run_frames(2);
    }

    /// Connects or disconnects `pad`. A connected gamepad reports its sticks and triggers at rest.
    fn set_connected(&mut self, pad: Entity, is_connected: bool) {
        if is_connected {
            self.connect(pad, "pad", None);
            self.button(pad, GamepadButton::LeftTrigger2, 0.0);
            self.button(pad, GamepadButton::RightTrigger2, 0.0);
            self.move_sticks(pad, Vec2::ZERO, Vec2::ZERO);
        } else {
            self.0.world_mut().write_message(GamepadConnectionEvent::new(pad, GamepadConnection::Disconnected));
        }
        self.run_frames(2);
    }

    fn glyphs(&self) -> &Glyphs {
        self.0.world().resource()
    }

    fn new_pad(&mut self) -> Entity {
        let pad = self.0.world_mut().spawn_empty().id();
        self.set_connected(pad, true);
        pad
    }

    fn button(&mut self, pad: Entity, button: GamepadButton, value: f32) {
        self.0
            .world_mut()
            .write_message(RawGamepadEvent::Button(RawGamepadButtonChangedEvent::new(pad, button, value)));
    }

    /// Pushes both sticks, and returns the resulting intent.
    fn intent_after_sticks(&mut self, pad: Entity, left: Vec2, right: Vec2) -> Intent {
        self.move_sticks(pad, left, right);
        *self.run_frames(3).last().unwrap()
    }

    fn move_sticks(&mut self, pad: Entity, left: Vec2, right: Vec2) {
        use GamepadAxis::*;
        for (axis, value) in
            [(LeftStickX, left.x), (LeftStickY, left.y), (RightStickX, right.x), (RightStickY, right.y)]
        {
            self.0.world_mut().write_message(RawGamepadEvent::Axis(RawGamepadAxisChangedEvent::new(pad, axis, value)));
        }
    }

    fn focus(&mut self, focused: bool) {
        self.0.world_mut().write_message(WindowFocused { window: Entity::PLACEHOLDER, focused });
    }
}

/// How many of `intents` press `button`.
fn count(intents: &[Intent], button: Button) -> usize {
    intents.iter().filter(|intent| intent.presses(button)).count()
}
