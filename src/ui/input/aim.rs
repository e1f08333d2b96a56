//! Aiming with the cursor or a stick, and aim assist for the stick.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::window::PrimaryWindow;

use super::{Devices, GameCursor, SeatInput};
use crate::content::Content;
use crate::sim::state::{Active, Ai, Body, Health, InRoom, Kind, Modifiers, Player, Terrain};
use crate::view::camera::aim_point;
use crate::view::screen::Interpolation;

/// The distance of a stick's aim point in tiles, when barely pushed and when fully pushed.
const STICK_AIM_DISTANCE: (f32, f32) = (2.0, 7.0);
/// Aim assist snaps to an enemy within this many radians of the aim.
const ASSIST_ANGLE: f32 = 0.2;
/// Aim assist snaps to an enemy within this many tiles.
const ASSIST_RANGE: f32 = 11.0;

/// What is needed to work out a player's aim.
#[derive(SystemParam)]
pub(super) struct AimInputs<'w, 's> {
    content: Res<'w, Content>,
    terrain: Res<'w, Terrain>,
    interpolation: Res<'w, Interpolation>,
    cursor: Res<'w, GameCursor>,
    window: Query<'w, 's, &'static Window, With<PrimaryWindow>>,
    camera: Query<'w, 's, (&'static Camera, &'static GlobalTransform)>,
    players: Query<'w, 's, (&'static Player, &'static Body, Option<&'static InRoom>)>,
    mobs: Query<'w, 's, AimTarget, With<Active>>,
}

type AimTarget = (&'static Kind, &'static Body, &'static InRoom, &'static Health, &'static Ai, &'static Modifiers);

impl AimInputs<'_, '_> {
    /// Updates the aim in `seat_input`. The aim stays where it is when the stick is released.
    pub fn aim(&self, seat_input: &mut SeatInput, devices: &Devices, seat: usize, is_pad: bool) {
        let (direction, deflection) = devices.aim_stick().normalize_and_length();
        if deflection > 0.0 {
            seat_input.aim = direction * STICK_AIM_DISTANCE.0.lerp(STICK_AIM_DISTANCE.1, deflection);
            seat_input.is_aimed_by_cursor = false;
        }
        let Some((_, body, room)) = self.players.iter().find(|(player, ..)| usize::from(player.seat) == seat) else {
            return;
        };
        if devices.has_keyboard_and_mouse()
            && let Some(cursor) = self.window.single().ok().and_then(|window| self.cursor.position(window))
        {
            seat_input.is_aimed_by_cursor |=
                seat_input.cursor.replace(cursor) != Some(cursor) && !seat_input.is_fire_key_held && !is_pad;
            let point = self
                .camera
                .single()
                .ok()
                .and_then(|(camera, camera_transform)| aim_point(camera, camera_transform, cursor));
            if let Some(point) = point
                && seat_input.is_aimed_by_cursor
            {
                seat_input.aim = point - self.interpolation.position(body);
            }
        }
        let is_assisted = is_pad && devices.settings.aim_assist && !seat_input.is_aimed_by_cursor;
        seat_input.assisted_aim = match room {
            Some(room) if is_assisted => snap_to_target(seat_input.aim, self.targets(body.at, room)),
            _ => None,
        };
    }

    /// The offsets of the enemies that can be seen and hit.
    fn targets(&self, from: Vec2, player_room: &InRoom) -> impl Iterator<Item = Vec2> {
        let visible = self.mobs.iter().filter(move |&(kind, body, room, health, ai, modifiers)| {
            let is_visible = kind.mob(&self.content).is_some_and(|mob| ai.is_visible(mob, modifiers));
            room == player_room && health.is_alive() && is_visible && self.terrain.has_line_of_fire(from, body.at)
        });
        visible.map(move |(_, body, ..)| body.at - from)
    }
}

/// The enemy offset in `offsets` at the smallest angle from `aim`, if any is within the limits of aim assist.
pub(super) fn snap_to_target(aim: Vec2, offsets: impl Iterator<Item = Vec2>) -> Option<Vec2> {
    let in_range =
        offsets.filter(|offset| offset.length() < ASSIST_RANGE).map(|offset| (aim.angle_to(offset).abs(), offset));
    in_range.filter(|(angle, _)| *angle < ASSIST_ANGLE).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, offset)| offset)
}
