//! Rumbles the gamepads for the impacts that shake the camera.

use std::time::Duration;

use bevy::input::gamepad::{GamepadRumbleIntensity, GamepadRumbleRequest};
use bevy::prelude::*;

use super::{Glyphs, Pad, Seating};
use crate::settings::Settings;
use crate::view::hit_stop::Impact;

/// The weakest impact that rumbles.
const MIN_STRENGTH: f32 = 0.2;
/// The seconds for which the strongest impact rumbles.
const MAX_DURATION: f32 = 0.5;

pub(super) fn rumble(
    mut impacts: MessageReader<Impact>,
    settings: Res<Settings>,
    glyphs: Res<Glyphs>,
    seating: Res<Seating>,
    pads: Query<(Entity, &Pad)>,
    mut requests: MessageWriter<GamepadRumbleRequest>,
) {
    let strength = impacts.read().map(|impact| impact.strength).fold(0.0, f32::max).min(1.0);
    if strength >= MIN_STRENGTH && settings.rumble && (glyphs.is_pad || seating.is_co_op()) {
        let intensity = GamepadRumbleIntensity { strong_motor: strength, weak_motor: strength.sqrt() };
        let duration = Duration::from_secs_f32(MAX_DURATION * strength);
        let pads_in_use = pads.iter().filter(|(_, pad)| !pad.is_ignored);
        requests.write_batch(pads_in_use.map(|(gamepad, _)| GamepadRumbleRequest::Add {
            duration,
            intensity,
            gamepad,
        }));
    }
}
