//! Draws floor tiles.

use rand::RngExt;

use super::drawer::{DrawnTile, TerrainDrawer};
use super::tile_map::TileGeometry;
use crate::grid::{Bounds, Tile};
use crate::view::prelude::*;
use crate::view::quads::{Quad, TextureRole, horizontal_corners};

impl TerrainDrawer<'_, '_> {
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
        if drawn.tile.brightness < 1.0 {
            quad.paints = corners.map(|corner| Paint::WHITE.shaded(self.brightness_at(corner.xz())));
        }
        if let Some(sprites) = &drawn.tileset.floors {
            let mut rng = drawn.rng();
            let (dark, light) = drawn.tileset.floor_colours;
            let paint = Paint::of(dark).mixed(Paint::of(light), rng.random()).shaded(drawn.tile.brightness * 1.2);
            quad = Quad { paints: [paint; 4], ..self.with_sprite(quad, *sprites.choose(&mut rng)) };
        }
        self.canvas.quad(DrawLayer::Terrain, quad);
    }

    /// The mean brightness of the open tiles that meet at a corner of the grid, so that a doorway darkens smoothly.
    fn brightness_at(&self, corner: Vec2) -> f32 {
        let around = Bounds::new(Tile::at(corner - 0.5), IVec2::splat(2)).tiles().map(|at| self.tiles.get(at));
        let open = around.filter(|tile| tile.geometry.is_open());
        let (sum, count) = open.fold((0.0, 0.0), |(sum, count), tile| (sum + tile.brightness, count + 1.0));
        sum / count
    }
}
