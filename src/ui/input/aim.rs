//! Where the cursor or a stick aims, and the help that a stick gets.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::window::PrimaryWindow;

use super::{Cursor, Devices, Hand};
use crate::content::Content;
use crate::sim::state::{Active, Ai, Body, Health, InRoom, Kind, Modifiers, Player, Terrain};
use crate::view::camera::aim_point;
use crate::view::screen::Blend;

/// How far off a stick aims, in tiles, from barely pushed to all the way.
const STICK_REACH: (f32, f32) = (2.0, 7.0);
/// Aim assist settles on an enemy within this many radians and tiles.
const ASSIST_ANGLE: f32 = 0.2;
const ASSIST_RANGE: f32 = 11.0;

#[derive(SystemParam)]
pub(super) struct Sights<'w, 's> {
    content: Res<'w, Content>,
    terrain: Res<'w, Terrain>,
    blend: Res<'w, Blend>,
    cursor: Res<'w, Cursor>,
    window: Query<'w, 's, &'static Window, With<PrimaryWindow>>,
    camera: Query<'w, 's, (&'static Camera, &'static GlobalTransform)>,
    players: Query<'w, 's, (&'static Player, &'static Body, Option<&'static InRoom>)>,
    mobs: Query<'w, 's, Mob, With<Active>>,
}

type Mob = (&'static Kind, &'static Body, &'static InRoom, &'static Health, &'static Ai, &'static Modifiers);

impl Sights<'_, '_> {
    /// The aim holds when the stick is let go.
    pub fn aim(&self, hand: &mut Hand, devices: &Devices, seat: usize, is_pad: bool) {
        let (way, push) = devices.aim_stick().normalize_and_length();
        if push > 0.0 {
            (hand.aim, hand.by_cursor) = (way * STICK_REACH.0.lerp(STICK_REACH.1, push), false);
        }
        let Some((_, body, room)) = self.players.iter().find(|(player, ..)| usize::from(player.seat) == seat) else {
            return;
        };
        if devices.has_the_desk()
            && let Some(cursor) = self.window.single().ok().and_then(|window| self.cursor.position(window))
        {
            hand.by_cursor |= hand.cursor.replace(cursor) != Some(cursor) && !hand.arrows_fire && !is_pad;
            let point = self.camera.single().ok().and_then(|(camera, eye)| aim_point(camera, eye, cursor));
            hand.aim = point.filter(|_| hand.by_cursor).map_or(hand.aim, |point| point - self.blend.of(body));
        }
        let is_helped = is_pad && devices.settings.aim_assist && !hand.by_cursor;
        hand.assisted = room.filter(|_| is_helped).and_then(|room| settle(hand.aim, self.targets(body.at, room)));
    }

    /// The offsets of the enemies that can be seen and hit.
    fn targets(&self, from: Vec2, here: &InRoom) -> impl Iterator<Item = Vec2> {
        let seen = self.mobs.iter().filter(move |&(kind, body, room, health, ai, modifiers)| {
            let is_plain = kind.mob(&self.content).is_some_and(|mob| ai.is_in_plain_sight(mob, modifiers));
            room == here && health.is_alive() && is_plain && self.terrain.has_line_of_fire(from, body.at)
        });
        seen.map(move |(_, body, ..)| body.at - from)
    }
}

/// Of the `offsets` of enemies, the one that `aim` is nearest to, if it is near.
pub(super) fn settle(aim: Vec2, offsets: impl Iterator<Item = Vec2>) -> Option<Vec2> {
    let near =
        offsets.filter(|offset| offset.length() < ASSIST_RANGE).map(|offset| (aim.angle_to(offset).abs(), offset));
    near.filter(|(angle, _)| *angle < ASSIST_ANGLE).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, offset)| offset)
}
