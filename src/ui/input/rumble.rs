//! Shakes the gamepad for what shakes the camera.

use std::time::Duration;

use bevy::input::gamepad::{GamepadRumbleIntensity, GamepadRumbleRequest};
use bevy::prelude::*;

use super::{Glyphs, Pad, Seating};
use crate::settings::Settings;
use crate::view::jolts::Jolt;

/// A jolt weaker than this is not felt, and the strongest is felt for this many seconds.
const LEAST: f32 = 0.2;
const LONGEST: f32 = 0.5;

pub(super) fn rumble(
    mut jolts: MessageReader<Jolt>,
    settings: Res<Settings>,
    glyphs: Res<Glyphs>,
    seating: Res<Seating>,
    pads: Query<(Entity, &Pad)>,
    mut requests: MessageWriter<GamepadRumbleRequest>,
) {
    let strength = jolts.read().map(|jolt| jolt.strength).fold(0.0, f32::max).min(1.0);
    if strength >= LEAST && settings.rumble && (glyphs.is_pad || seating.is_shared) {
        let intensity = GamepadRumbleIntensity { strong_motor: strength, weak_motor: strength.sqrt() };
        let duration = Duration::from_secs_f32(LONGEST * strength);
        let used = pads.iter().filter(|(_, pad)| !pad.is_ignored);
        requests.write_batch(used.map(|(gamepad, _)| GamepadRumbleRequest::Add { duration, intensity, gamepad }));
    }
}
