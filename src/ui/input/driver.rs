//! Connects real gamepads through gilrs. This module replaces Bevy's `GilrsPlugin`, which plays the weak motor's part
//! of a rumble on the strong motor and does not expose its gilrs instance.

use std::time::Duration;

use bevy::input::InputSystems;
use bevy::input::gamepad::{
    GamepadConnection, GamepadConnectionEvent, GamepadRumbleIntensity, GamepadRumbleRequest,
    RawGamepadAxisChangedEvent, RawGamepadButtonChangedEvent, RawGamepadEvent,
};
use bevy::platform::cell::SyncCell;
use bevy::prelude::*;
use gilrs::ev::filter::axis_dpad_to_button;
use gilrs::ff::{BaseEffect, BaseEffectType, Effect, EffectBuilder, Repeat, Replay};
use gilrs::{EventType, Filter, GamepadId, Gilrs, GilrsBuilder};

/// `GilrsPlugin` must be disabled: two instances of gilrs would stop each other's rumble.
pub(crate) fn plugin(app: &mut App) {
    match GilrsBuilder::new().with_default_filters(false).set_update_state(false).build() {
        Ok(gilrs) => {
            app.insert_resource(GamepadDriver {
                gilrs: SyncCell::new(gilrs),
                entities: Vec::new(),
                rumbles: Vec::new(),
            });
            app.add_systems(PreUpdate, poll.before(InputSystems)).add_systems(PostUpdate, play_rumbles);
        }
        Err(error) => error!("gamepads cannot be used: {error}"),
    }
}

#[derive(Resource)]
struct GamepadDriver {
    gilrs: SyncCell<Gilrs>,
    /// The entity of each gamepad. A gamepad keeps its entity while it is unplugged.
    entities: Vec<(GamepadId, Entity)>,
    /// The rumbles that are playing, each with its end time. Dropping an effect stops it.
    rumbles: Vec<(Duration, SyncCell<Effect>)>,
}

fn poll(
    mut commands: Commands,
    mut driver: ResMut<GamepadDriver>,
    mut has_started: Local<bool>,
    mut connections: MessageWriter<GamepadConnectionEvent>,
    mut changes: MessageWriter<RawGamepadEvent>,
) {
    let GamepadDriver { gilrs, entities, .. } = &mut *driver;
    let gilrs = gilrs.get();
    let mut entity_of = |id: GamepadId| {
        if let Some(&(_, entity)) = entities.iter().find(|(known, _)| *known == id) {
            return entity;
        }
        let entity = commands.spawn_empty().id();
        entities.push((id, entity));
        entity
    };
    // There is no event for a gamepad that was plugged in before the game started.
    if !std::mem::replace(&mut *has_started, true) {
        for (id, gamepad) in gilrs.gamepads() {
            connections.write(GamepadConnectionEvent::new(entity_of(id), connection(&gamepad)));
        }
    }
    while let Some(event) = gilrs.next_event().filter_ev(&axis_dpad_to_button, gilrs) {
        gilrs.update(&event);
        let entity = entity_of(event.id);
        match event.event {
            EventType::Connected => {
                connections.write(GamepadConnectionEvent::new(entity, connection(&gilrs.gamepad(event.id))));
            }
            EventType::Disconnected => {
                connections.write(GamepadConnectionEvent::new(entity, GamepadConnection::Disconnected));
            }
            EventType::ButtonChanged(button, value, _) => {
                if let Some(button) = convert_button(button) {
                    changes.write(RawGamepadEvent::Button(RawGamepadButtonChangedEvent::new(entity, button, value)));
                }
            }
            EventType::AxisChanged(axis, value, _) => {
                if let Some(axis) = convert_axis(axis) {
                    changes.write(RawGamepadEvent::Axis(RawGamepadAxisChangedEvent::new(entity, axis, value)));
                }
            }
            _ => {}
        }
    }
    gilrs.inc();
}

fn connection(gamepad: &gilrs::Gamepad<'_>) -> GamepadConnection {
    let name = gamepad.name().to_owned();
    GamepadConnection::Connected { name, vendor_id: gamepad.vendor_id(), product_id: gamepad.product_id() }
}

fn convert_button(button: gilrs::Button) -> Option<GamepadButton> {
    Some(match button {
        gilrs::Button::South => GamepadButton::South,
        gilrs::Button::East => GamepadButton::East,
        gilrs::Button::North => GamepadButton::North,
        gilrs::Button::West => GamepadButton::West,
        gilrs::Button::C => GamepadButton::C,
        gilrs::Button::Z => GamepadButton::Z,
        gilrs::Button::LeftTrigger => GamepadButton::LeftTrigger,
        gilrs::Button::LeftTrigger2 => GamepadButton::LeftTrigger2,
        gilrs::Button::RightTrigger => GamepadButton::RightTrigger,
        gilrs::Button::RightTrigger2 => GamepadButton::RightTrigger2,
        gilrs::Button::Select => GamepadButton::Select,
        gilrs::Button::Start => GamepadButton::Start,
        gilrs::Button::Mode => GamepadButton::Mode,
        gilrs::Button::LeftThumb => GamepadButton::LeftThumb,
        gilrs::Button::RightThumb => GamepadButton::RightThumb,
        gilrs::Button::DPadUp => GamepadButton::DPadUp,
        gilrs::Button::DPadDown => GamepadButton::DPadDown,
        gilrs::Button::DPadLeft => GamepadButton::DPadLeft,
        gilrs::Button::DPadRight => GamepadButton::DPadRight,
        gilrs::Button::Unknown => return None,
    })
}

fn convert_axis(axis: gilrs::Axis) -> Option<GamepadAxis> {
    match axis {
        gilrs::Axis::LeftStickX => Some(GamepadAxis::LeftStickX),
        gilrs::Axis::LeftStickY => Some(GamepadAxis::LeftStickY),
        gilrs::Axis::RightStickX => Some(GamepadAxis::RightStickX),
        gilrs::Axis::RightStickY => Some(GamepadAxis::RightStickY),
        _ => None,
    }
}

fn play_rumbles(
    time: Res<Time<Real>>,
    mut requests: MessageReader<GamepadRumbleRequest>,
    mut driver: ResMut<GamepadDriver>,
) {
    let GamepadDriver { gilrs, entities, rumbles } = &mut *driver;
    rumbles.retain(|(end, _)| *end >= time.elapsed());
    for request in requests.read() {
        let &GamepadRumbleRequest::Add { duration, intensity, gamepad } = request else { continue };
        let Some(&(id, _)) = entities.iter().find(|(_, entity)| *entity == gamepad) else { continue };
        let mut builder = EffectBuilder::new();
        for effect in motor_effects(intensity, duration) {
            builder.add_effect(effect);
        }
        // This fails for a gamepad that has no motors or has just been unplugged.
        if let Ok(effect) = builder.repeat(Repeat::For(duration.into())).gamepads(&[id]).finish(gilrs.get())
            && effect.play().is_ok()
        {
            rumbles.push((time.elapsed() + duration, SyncCell::new(effect)));
        }
    }
}

fn motor_effects(intensity: GamepadRumbleIntensity, duration: Duration) -> [BaseEffect; 2] {
    let magnitude = |strength: f32| (strength * f32::from(u16::MAX)) as u16;
    let scheduling = Replay { play_for: duration.into(), ..default() };
    let motors = [
        BaseEffectType::Strong { magnitude: magnitude(intensity.strong_motor) },
        BaseEffectType::Weak { magnitude: magnitude(intensity.weak_motor) },
    ];
    motors.map(|kind| BaseEffect { kind, scheduling, ..default() })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rumble_drives_each_motor_at_its_own_strength() {
        let intensity = GamepadRumbleIntensity { strong_motor: 0.5, weak_motor: 1.0 };
        assert_eq!(
            motor_effects(intensity, Duration::from_millis(200)).map(|effect| effect.kind),
            [BaseEffectType::Strong { magnitude: u16::MAX / 2 }, BaseEffectType::Weak { magnitude: u16::MAX }]
        );
    }
}
