//! Where the cursor or a stick aims, and the help that a stick gets.

use bevy::prelude::*;
use bevy::window::PrimaryWindow;

use super::{Controls, Devices, Glyphs};
use crate::content::Content;
use crate::sim::entities::{Awake, Body, InRoom, Kind};
use crate::sim::health::Health;
use crate::sim::minds::Mind;
use crate::sim::players::Player;
use crate::sim::tiles::Terrain;
use crate::sim::traits::Traits;
use crate::view::camera::aim_point;
use crate::view::screen::Blend;

/// How far off a stick aims, in tiles, from barely pushed to all the way.
const STICK_REACH: (f32, f32) = (2.0, 7.0);
/// Aim assist settles on an enemy within this many radians and tiles.
const ASSIST_ANGLE: f32 = 0.2;
const ASSIST_RANGE: f32 = 11.0;

pub(super) fn read_cursor(
    window: Single<&Window, With<PrimaryWindow>>,
    camera: Single<(&Camera, &GlobalTransform)>,
    player: Single<&Body, With<Player>>,
    (blend, glyphs): (Res<Blend>, Res<Glyphs>),
    mut controls: ResMut<Controls>,
) {
    let Some(cursor) = window.cursor_position() else { return };
    if controls.cursor.replace(cursor) != Some(cursor) && !controls.arrows_fire && !glyphs.is_pad {
        controls.by_cursor = true;
    }
    if let Some(point) = aim_point(camera.0, camera.1, cursor).filter(|_| controls.by_cursor) {
        controls.aim = point - blend.of(&player);
    }
}

/// The aim holds when the stick is let go.
pub(super) fn read_stick(devices: Devices, mut controls: ResMut<Controls>) {
    let (way, push) = devices.aim_stick().normalize_and_length();
    if push > 0.0 {
        (controls.aim, controls.by_cursor) = (way * STICK_REACH.0.lerp(STICK_REACH.1, push), false);
    }
    controls.assisted = None;
}

pub(super) fn assist(
    (devices, glyphs): (Devices, Res<Glyphs>),
    (content, terrain): (Res<Content>, Res<Terrain>),
    player: Single<(&Body, &InRoom), With<Player>>,
    mobs: Query<(&Kind, &Body, &InRoom, &Health, &Mind, &Traits), With<Awake>>,
    mut controls: ResMut<Controls>,
) {
    if !glyphs.is_pad || !devices.settings.aim_assist || controls.by_cursor {
        return;
    }
    let seen = mobs.iter().filter(|&(kind, body, room, health, mind, traits)| {
        let is_plain = kind.mob(&content).is_some_and(|mob| mind.disguise(mob).is_none()) && !traits.is_unseen;
        room == player.1 && health.is_alive() && is_plain && terrain.has_line_of_fire(player.0.at, body.at)
    });
    controls.assisted = settle(controls.aim, seen.map(|(_, body, ..)| body.at - player.0.at));
}

/// Of the `offsets` of enemies, the one that `aim` is nearest to, if it is near.
pub(super) fn settle(aim: Vec2, offsets: impl Iterator<Item = Vec2>) -> Option<Vec2> {
    let near =
        offsets.filter(|offset| offset.length() < ASSIST_RANGE).map(|offset| (aim.angle_to(offset).abs(), offset));
    near.filter(|(angle, _)| *angle < ASSIST_ANGLE).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, offset)| offset)
}
