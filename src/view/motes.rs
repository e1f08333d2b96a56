//! Draws a tileset's ambient particles, which RON files call `motes`: dust, drips, leaves or wisps.

use std::f32::consts::PI;

use super::camera::SCREEN_UP;
use super::prelude::*;
use super::quads::{Quad, corners_around};
use super::terrain::TileMap;
use super::tile_noise;
use crate::sim::state::{CurrentFloor, Terrain};

/// A mote fades in and out within this many tiles of drifting, and within this many seconds.
const MAX_PATH: f32 = 2.4;
const MAX_LIFETIME: f32 = 5.0;
/// A mote is stretched by the distance that it drifts in this many seconds.
const STREAK_TIME: f32 = 0.045;

pub(super) fn draw(
    time: Res<Time>,
    content: Res<Content>,
    floor: Res<CurrentFloor>,
    terrain: Res<Terrain>,
    tiles: Res<TileMap>,
    mut canvas: WorldCanvas,
) {
    for at in tiles.bounds().tiles().filter(|&at| tiles.is_floor(at)) {
        let Some(motes) = terrain.room_at(at).and_then(|room| content[floor.room(room).tileset].motes) else {
            continue;
        };
        let drift = Vec2::new(motes.drift.0.0, motes.drift.1.0);
        let lifetime = (MAX_PATH / drift.length()).min(MAX_LIFETIME);
        let cycles = time.elapsed_secs_wrapped() / lifetime + tile_noise(at, 20.0);
        // Each cycle picks different tiles to have a mote.
        let cycle = cycles.floor() % 64.0;
        let progress = cycles.fract();
        if tile_noise(at, 21.0 + cycle) < motes.amount.0 {
            let wander =
                Vec2::from_angle(tile_noise(at, cycle) * 40.0 + progress * lifetime) * 0.25 / (1.0 + drift.length());
            let moved = drift * lifetime * (progress - 0.5) + wander;
            let position = to_world(at.centre(), 0.0) + Vec3::X * moved.x + SCREEN_UP * (MAX_PATH / 2.0 + moved.y);
            let size = 0.028 + 0.03 * tile_noise(at, 22.0) + drift.abs() * STREAK_TIME;
            let paint = Paint::of(motes.colour).faded(0.4 * (progress * PI).sin());
            canvas.quad(
                DrawLayer::Scenery(f32::MAX),
                Quad::new(corners_around(position, Vec3::X * size.x, SCREEN_UP * size.y), QuadShape::Disc, paint),
            );
        }
    }
}
