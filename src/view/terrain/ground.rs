//! Draws floor tiles, and pits with their lip, their inner wall and the sky below.

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use super::builder::{DECAL_OFFSET, DrawnTile, TerrainMeshBuilder, upright_corners};
use super::tile_map::{PIT_DEPTH, TileGeometry};
use crate::grid::Direction;
use crate::view::prelude::*;
use crate::view::quads::{Quad, QuadShader, TextureRole, horizontal_corners};
use crate::view::tile_noise;

/// The sky is brighter through a pit than around the keep, so that pits stand out in any light.
const PIT_SKY_BRIGHTNESS: f32 = 1.9;
/// Half the width of a pit's lip, in tiles.
const LIP_HALF_WIDTH: f32 = 0.065;

impl TerrainMeshBuilder<'_, '_> {
    pub fn draw_floor(&mut self, drawn: DrawnTile) {
        // A row of like tiles is one quad, which a software renderer fills much faster than many small ones.
        let is_alike = |steps: &i32| {
            let at = drawn.at.offset(IVec2::X * *steps);
            let other = self.tiles.get(at);
            let is_drawn =
                self.tiles.on_screen().contains(at) && other.geometry == TileGeometry::Floor && other.roof < 1.0;
            is_drawn
                && drawn.tileset.floors.is_none()
                && (other.tileset, other.brightness) == (drawn.tile.tileset, drawn.tile.brightness)
        };
        if is_alike(&-1) {
            return;
        }
        let size = Vec2::new(1.0 + (1..).take_while(is_alike).count() as f32, 1.0);
        let [corner, ..] = drawn.corners();
        // The margin closes the hairline gaps where long and short edges meet.
        let corners = horizontal_corners(Rect::from_corners(corner, corner + size).inflate(0.002), 0.0);
        let paint = Paint::WHITE.shaded(drawn.tile.brightness);
        let mut quad = drawn.top(TextureRole::Floor, corners, paint, 1.0, 1.0);
        if let Some(sprites) = &drawn.tileset.floors {
            let mut rng = ChaCha8Rng::seed_from_u64(drawn.at.xy().as_uvec2().as_u64vec2().dot([1 << 32, 1].into()));
            let (dark, light) = drawn.tileset.floor_colours;
            let paint = Paint::of(dark).mixed(Paint::of(light), rng.random()).shaded(drawn.tile.brightness * 1.2);
            quad = Quad { paints: [paint; 4], ..self.with_sprite(quad, *sprites.choose(&mut rng)) };
        }
        self.canvas.quad(DrawLayer::Terrain, quad);
    }

    pub fn draw_pit(&mut self, drawn: DrawnTile) {
        let corners = drawn.corners().map(|corner| to_world(corner, -PIT_DEPTH));
        let parameters = Vec4::X * PIT_SKY_BRIGHTNESS * drawn.tile.brightness;
        self.canvas.quad(DrawLayer::Terrain, Quad::shaded_by(QuadShader::Sky, corners, Paint::WHITE, parameters));
        for side in Direction::ALL {
            let neighbour = self.tiles.get(drawn.at.step(side));
            if neighbour.height == drawn.tile.height {
                continue;
            }
            let shades = [0.5, 0.16].map(|shade| shade * drawn.tile.brightness);
            let mut face = drawn.face(side.opposite(), upright_corners(drawn.edge(side), 0.0, -PIT_DEPTH), shades);
            face.parameters[0].w = 0.3;
            self.canvas.quad(DrawLayer::Terrain, face);
            if neighbour.geometry == TileGeometry::Floor {
                self.draw_lip(drawn, side);
            }
        }
    }

    /// A row of pale, unlit stones, with a dark line at the drop.
    fn draw_lip(&mut self, drawn: DrawnTile, side: Direction) {
        let outwards = to_world(side.vector(), 0.0);
        let [from, to] = drawn.edge(side).map(|corner| to_world(corner, DECAL_OFFSET * 2.0));
        let along = to - from;
        // At an outer corner of the pit, the lip runs on to meet the next one.
        let overrun = |towards: Direction| {
            f32::from(self.tiles.get(drawn.at.step(towards)).geometry == TileGeometry::Floor) * LIP_HALF_WIDTH * 2.0
        };
        let [before, after] = [3, 1].map(|turns| overrun(Direction::ALL[(side as usize + turns) % 4]));
        let noise = |salt: f32| tile_noise(drawn.at, salt + f32::from(side as u8));
        let joint = 0.35 + 0.3 * noise(40.0);
        for (start, end, salt) in [(0.015 - before, joint - 0.015, 44.0), (joint + 0.015, 0.985 + after, 48.0)] {
            let across = outwards * LIP_HALF_WIDTH * (0.85 + 0.45 * noise(salt));
            let paint =
                Paint::of(drawn.tileset.pit_lip).shaded((0.62 + 0.25 * noise(salt + 9.0)) * drawn.tile.brightness);
            self.canvas.quad(
                DrawLayer::Marks,
                Quad::line(from + along * start + across, from + along * end + across, across, paint),
            );
        }
        self.canvas.quad(DrawLayer::Marks, Quad::line(from, to, outwards * 0.032, Paint::BLACK.faded(0.9)));
    }
}
