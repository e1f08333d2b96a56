//! The state of each gamepad. Axes and triggers that rest off centre, such as pedals, are ignored.

use bevy::input::gamepad::RawGamepadEvent;
use bevy::prelude::*;

use crate::settings::{GamepadModel, Settings, percent_to_factor};

/// A trigger counts as pressed from this fraction of its travel.
const PRESS_THRESHOLD: f32 = 0.3;
/// A trigger counts as released below this fraction of its travel.
const RELEASE_THRESHOLD: f32 = 0.2;
/// Seconds for which an axis must stay at the centre to be trusted. A pedal only passes through the centre.
const TRUST_AFTER_SECS: f32 = 0.3;
/// An axis that starts nearer to the centre than this is trusted once it has moved this far.
const TRUST_AFTER_MOVE: f32 = 0.5;
const AXES: [GamepadAxis; 4] =
    [GamepadAxis::LeftStickX, GamepadAxis::LeftStickY, GamepadAxis::RightStickX, GamepadAxis::RightStickY];
const TRIGGERS: [GamepadButton; 2] = [GamepadButton::LeftTrigger2, GamepadButton::RightTrigger2];

#[derive(Component)]
pub(in crate::ui) struct Pad {
    pub model: GamepadModel,
    /// Whether the settings say to ignore this model of gamepad.
    pub is_ignored: bool,
    pub buttons: ButtonInput<GamepadButton>,
    /// In the order of [`AXES`] and [`TRIGGERS`].
    axes: [Analog; 4],
    triggers: [Analog; 2],
}

/// An axis or trigger. A device reports only changes, so the first value may be a real push or the jitter of an axis
/// that rests off centre.
#[derive(Clone, Copy, Default)]
struct Analog {
    first_value: Option<f32>,
    latest_value: f32,
    secs_at_centre: f32,
    /// Whether the axis is known to rest at the centre. Until then its value reads as 0.
    is_trusted: bool,
}

impl Analog {
    /// Records a new `value` from the device. Values up to `dead_zone` are at the centre.
    fn report(&mut self, value: f32, dead_zone: f32) {
        let first_value = *self.first_value.get_or_insert(value);
        self.latest_value = value;
        self.is_trusted |= first_value.abs() <= dead_zone
            || first_value.abs() < TRUST_AFTER_MOVE && (value - first_value).abs() >= TRUST_AFTER_MOVE;
    }

    fn advance(&mut self, secs: f32, dead_zone: f32) {
        let is_at_centre = self.first_value.is_some() && self.latest_value.abs() <= dead_zone;
        self.secs_at_centre = if is_at_centre { self.secs_at_centre + secs } else { 0.0 };
        self.is_trusted |= self.secs_at_centre >= TRUST_AFTER_SECS;
    }

    fn value(&self) -> f32 {
        if self.is_trusted { self.latest_value } else { 0.0 }
    }
}

impl Pad {
    /// The left or right stick, with `y` down. Its length grows from 0 at the edge of a round dead zone.
    pub fn stick(&self, is_right: bool, settings: &Settings) -> Vec2 {
        let x = if is_right { 2 } else { 0 };
        let dead_zone = percent_to_factor(settings.dead_zone);
        let (direction, length) = Vec2::new(self.axes[x].value(), -self.axes[x + 1].value()).normalize_and_length();
        direction * ((length - dead_zone) / (1.0 - dead_zone)).clamp(0.0, 1.0)
    }

    pub fn is_in_use(&self, settings: &Settings) -> bool {
        self.buttons.get_just_pressed().next().is_some()
            || self.stick(false, settings) != Vec2::ZERO
            || self.stick(true, settings) != Vec2::ZERO
    }

    fn report_button(&mut self, button: GamepadButton, mut value: f32) {
        if let Some(index) = TRIGGERS.iter().position(|&trigger| trigger == button) {
            self.triggers[index].report(value, RELEASE_THRESHOLD);
            value = self.triggers[index].value();
        } else if value <= RELEASE_THRESHOLD && self.buttons.pressed(button) {
            // A button was released, so someone is holding this device, and the axes that have not reported yet are at
            // the centre.
            for analog in self.axes.iter_mut().chain(&mut self.triggers) {
                analog.is_trusted |= analog.first_value.is_none();
            }
        }
        if value >= PRESS_THRESHOLD {
            self.buttons.press(button);
        } else if value <= RELEASE_THRESHOLD {
            self.buttons.release(button);
        }
    }
}

pub(super) fn connect(
    mut commands: Commands,
    connected: Query<(Entity, &Gamepad, &Name), Added<Gamepad>>,
    disconnected: Query<Entity, (With<Pad>, Without<Gamepad>)>,
) {
    for (entity, gamepad, name) in &connected {
        let model =
            GamepadModel { name: name.as_str().to_owned(), vendor: gamepad.vendor_id(), product: gamepad.product_id() };
        let pad = Pad { model, is_ignored: false, buttons: default(), axes: default(), triggers: default() };
        commands.entity(entity).insert(pad);
    }
    for entity in &disconnected {
        commands.entity(entity).remove::<Pad>();
    }
}

pub(super) fn update(
    mut events: MessageReader<RawGamepadEvent>,
    time: Res<Time<Real>>,
    settings: Res<Settings>,
    mut pads: Query<&mut Pad>,
) {
    let secs = time.delta_secs();
    let dead_zone = percent_to_factor(settings.dead_zone);
    for mut pad in &mut pads {
        pad.is_ignored = settings.ignored_gamepads.contains(&pad.model);
        pad.buttons.clear();
        pad.axes.iter_mut().for_each(|axis| axis.advance(secs, dead_zone));
        pad.triggers.iter_mut().for_each(|trigger| trigger.advance(secs, RELEASE_THRESHOLD));
    }
    for event in events.read() {
        match event {
            RawGamepadEvent::Axis(change) => {
                if let Ok(mut pad) = pads.get_mut(change.gamepad)
                    && let Some(index) = AXES.iter().position(|&axis| axis == change.axis)
                {
                    pad.axes[index].report(change.value, dead_zone);
                }
            }
            RawGamepadEvent::Button(change) => {
                if let Ok(mut pad) = pads.get_mut(change.gamepad) {
                    pad.report_button(change.button, change.value);
                }
            }
            RawGamepadEvent::Connection(_) => {}
        }
    }
}
