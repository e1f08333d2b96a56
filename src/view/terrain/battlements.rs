//! Draws a merlon on each side of a wall's top that faces the sky.

use super::drawer::{DECAL_OFFSET, DrawnTile, TerrainDrawer, upright_corners};
use super::tile_map::TileGeometry;
use crate::grid::Direction;
use crate::view::prelude::*;
use crate::view::quads::{Quad, TextureRole, corners_of, edge_of, horizontal_corners};

/// The length of a merlon along its wall, its thickness and its height, in tiles.
const LENGTH: f32 = 0.56;
const THICKNESS: f32 = 0.4;
const HEIGHT: f32 = 0.42;
const OUTLINE_HALF_WIDTH: f32 = 0.026;

impl TerrainDrawer<'_, '_> {
    pub fn draw_battlements(&mut self, drawn: DrawnTile, brightness: f32) {
        let tiles = self.tiles;
        let faces_sky = |side: &Direction| tiles.get(drawn.at.step(*side)).geometry == TileGeometry::Void;
        let outwards: Vec2 = Direction::ALL.into_iter().filter(faces_sky).map(Direction::vector).sum();
        if outwards == Vec2::ZERO {
            return;
        }
        // A corner has one square merlon for both of its sides.
        let is_corner = outwards.x != 0.0 && outwards.y != 0.0;
        let size = if is_corner { Vec2::splat(LENGTH * 1.2) } else { LENGTH + outwards.abs() * (THICKNESS - LENGTH) };
        let area = Rect::from_center_size(drawn.at.centre() + outwards * (1.0 - size) / 2.0, size);
        let (bottom, top) = (drawn.tile.height, drawn.tile.height + HEIGHT);

        let shadow = Rect::from_center_size(area.center() - outwards * 0.12, size * 1.5);
        let shadow = shadow.intersect(Rect::from_center_size(drawn.at.centre(), Vec2::ONE));
        let paint = Paint::BLACK.faded(0.5);
        self.canvas.quad(DrawLayer::Floor, Quad::horizontal(shadow, bottom + DECAL_OFFSET, QuadShape::Shadow, paint));
        let paint = Paint::WHITE.shaded(brightness * 1.7);
        self.canvas
            .quad(DrawLayer::Terrain, drawn.top(TextureRole::Top, horizontal_corners(area, top), paint, 0.0, 0.5));
        let corners = corners_of(area);
        for side in Direction::ALL {
            let edge = edge_of(corners, side);
            if side != Direction::Up {
                let face = drawn.face(side, upright_corners(edge, top, bottom), [0.5 * brightness, 0.3 * brightness]);
                self.canvas.quad(DrawLayer::Terrain, face);
            }
            let [from, to] = edge.map(|end| to_world(end, top + DECAL_OFFSET));
            let across = to_world(side.vector(), 0.0) * OUTLINE_HALF_WIDTH;
            let rim = Paint::of(drawn.tileset.rim).faded(0.35 * brightness);
            self.canvas.quad(DrawLayer::Floor, Quad::line(from - across * 1.8, to - across * 1.8, across, rim));
            self.canvas.quad(DrawLayer::Floor, Quad::line(from, to, across, Paint::BLACK.faded(0.8)));
        }
    }
}
