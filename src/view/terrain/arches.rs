//! Draws an arch over each door in a tall wall of masonry.

use super::drawer::TerrainDrawer;
use super::tile_map::TALL_WALL;
use crate::dungeon::floor::Door;
use crate::grid::{DOOR_WIDTH, Direction};
use crate::view::prelude::*;
use crate::view::quads::{Quad, TextureRole};

const STONES: u8 = 9;
/// In tiles: how far the arch rises from where it springs, how thick its ring of stones is, and how deep it is.
const RISE: f32 = 0.95;
const THICKNESS: f32 = 0.5;
const DEPTH: f32 = 0.45;

impl TerrainDrawer<'_, '_> {
    pub fn draw_arch(&mut self, door: &Door) {
        let tiles = door.tiles();
        let Some(jamb) = self.tile(tiles.origin.step(Direction::Left)) else { return };
        let height = jamb.tile.height.min(self.tiles.get(tiles.last().step(Direction::Right)).height);
        // The arch sinks and fades with its wall.
        let opacity = f32::inverse_lerp(TALL_WALL - 0.6, TALL_WALL, height).min(1.0);
        if door.side != Direction::Up || opacity <= 0.0 || jamb.is_rock() {
            return;
        }
        let middle = to_world(tiles.centre() + Vec2::Y * 0.56, height - RISE);
        let point = |stone: f32, outwards: f32| {
            let direction = Vec2::from_angle(stone / f32::from(STONES) * std::f32::consts::PI);
            middle
                + Vec3::new(-direction.x * (DOOR_WIDTH as f32 / 2.0 + outwards), direction.y * (RISE + outwards), 0.0)
        };
        for stone in (0..STONES).map(f32::from) {
            let thickness = THICKNESS * if stone == f32::from(STONES / 2) { 1.3 } else { 1.0 };
            let front =
                [point(stone, thickness), point(stone + 1.0, thickness), point(stone + 1.0, 0.0), point(stone, 0.0)];
            let back = Vec3::NEG_Z * DEPTH;
            let top = [front[0] + back, front[1] + back, front[1], front[0]];
            let shade = opacity * (0.8 + 0.25 * crate::view::tile_noise(tiles.origin, stone));
            let mut face = jamb.top(TextureRole::Cover, front, Paint::WHITE.shaded(shade), 0.0, 0.9);
            face.uvs = front.map(|corner| corner.xy() / 40.0);
            face.parameters[0].y = 0.5;
            self.canvas.quad(DrawLayer::Terrain, face);
            self.canvas.quad(DrawLayer::Terrain, jamb.top(TextureRole::Top, top, Paint::WHITE.shaded(1.2), 0.0, 0.2));
            let edges = [
                (front[0], front[1]),
                (front[1], front[2]),
                (front[2], front[3]),
                (front[3], front[0]),
                (top[0], top[1]),
            ];
            for (from, to) in edges {
                let lift = Vec3::new(0.0, 0.02, 0.02);
                let across = (to - from).cross(Vec3::Z).normalize() * 0.036;
                self.canvas.quad(
                    DrawLayer::Floor,
                    Quad::line(from + lift, to + lift, across, Paint::BLACK.faded(0.85 * opacity)),
                );
            }
        }
    }
}
