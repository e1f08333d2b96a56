//! Draws what hangs in the air of a theme: dust, drips, leaves or wisps.

use std::f32::consts::PI;

use super::camera::SCREEN_UP;
use super::chance;
use super::light::LightMap;
use super::prelude::*;
use super::quads::Quad;
use crate::sim::state::{CurrentFloor, Terrain};

/// A mote comes and goes within this many tiles of drifting, or this many seconds.
const PATH: f32 = 2.4;
const LONGEST: f32 = 5.0;
/// It is drawn as long as it drifts in this many seconds.
const STREAK_TIME: f32 = 0.045;

pub(super) fn draw(
    time: Res<Time>,
    content: Res<Content>,
    floor: Res<CurrentFloor>,
    terrain: Res<Terrain>,
    light: Res<LightMap>,
    mut canvas: Canvas,
) {
    for at in light.bounds().tiles().filter(|&at| light.is_floor(at)) {
        let Some(motes) = terrain.room_at(at).and_then(|room| content[floor.room(room).tileset].motes) else {
            continue;
        };
        let drift = Vec2::new(motes.drift.0.0, motes.drift.1.0);
        let life = (PATH / drift.length()).min(LONGEST);
        let lives = time.elapsed_secs_wrapped() / life + chance(at, 20.0);
        // Each time round, other tiles have one.
        let (round, spent) = (lives.floor() % 64.0, lives.fract());
        if chance(at, 21.0 + round) < motes.amount.0 {
            let wander = Vec2::from_angle(chance(at, round) * 40.0 + spent * life) * 0.25 / (1.0 + drift.length());
            let moved = drift * life * (spent - 0.5) + wander;
            let place = lift(at.centre(), 0.0) + Vec3::X * moved.x + SCREEN_UP * (PATH / 2.0 + moved.y);
            let size = 0.028 + 0.03 * chance(at, 22.0) + drift.abs() * STREAK_TIME;
            let paint = Paint::of(motes.colour).faded(0.4 * (spent * PI).sin());
            canvas.quad(
                Layer::Scenery(f32::MAX),
                Quad::around(place, Vec3::X * size.x, SCREEN_UP * size.y, Shape::Disc, paint),
            );
        }
    }
}
