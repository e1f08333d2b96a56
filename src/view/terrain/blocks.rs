//! Draws walls and cover: a top, the sides that show, a lit edge and an outline.

use super::drawer::{DECAL_OFFSET, DrawnTile, TerrainDrawer, distant, stone, upright_corners};
use super::tile_map::TileGeometry;
use crate::grid::{Direction, Tile};
use crate::view::prelude::*;
use crate::view::quads::{Quad, TextureRole};
use crate::view::tile_noise;

/// The outside of the keep fades into the sky this far below the floor, in tiles.
const FOUNDATION_DEPTH: f32 = 4.5;
/// Half the widths of the outline and of the lit edge, in tiles.
const OUTLINE_HALF_WIDTH: f32 = 0.04;
const RIM_HALF_WIDTH: f32 = 0.036;
/// The thickness of the cap on a block of cover, in tiles.
const CAP_THICKNESS: f32 = 0.18;
/// The brightness of the top of cover, and of its sides. The contrast tells it from the floor.
const COVER_BRIGHTNESS: (f32, f32) = (1.45, 0.6);

impl DrawnTile<'_> {
    /// The position of a corner of the grid at `height`. Uneven walls lean and swell, by the same amount for every tile
    /// that shares the corner.
    pub(super) fn corner_at(&self, corner: Vec2, height: f32) -> Vec3 {
        let unevenness = self.tileset.unevenness.0;
        if unevenness == 0.0 || height <= 0.0 {
            return to_world(corner, height);
        }
        let noise = |salt| tile_noise(Tile::at(corner + 0.5), salt) - 0.5;
        to_world(corner, height)
            + Vec3::new(noise(31.0) * 0.42, noise(32.0) * 0.26, noise(33.0) * 0.3) * height * unevenness
    }
}

impl TerrainDrawer<'_, '_> {
    pub fn draw_block(&mut self, drawn: DrawnTile) {
        let height = drawn.tile.height;
        let is_cover = drawn.tile.geometry == TileGeometry::Cover;
        // Outer walls are seen from outside, so they show even if their room has not been revealed.
        let brightness = if is_cover { drawn.tile.brightness } else { 0.7 + 0.3 * drawn.tile.brightness };
        let (top_brightness, side_brightness) = if is_cover { COVER_BRIGHTNESS } else { (1.0, 1.0) };
        let corners = drawn.corners().map(|corner| drawn.corner_at(corner, height));
        let (role, lamps) = if is_cover { (TextureRole::Cover, 0.7) } else { (TextureRole::Top, 0.3) };
        // Uneven tops are lit by their slope, which shows their facets.
        let slope =
            (corners[2].y + corners[3].y - corners[0].y - corners[1].y) * 0.5 + (corners[1].y - corners[0].y) * 0.5;
        let paint = Paint::WHITE.shaded(brightness * top_brightness * (1.0 + slope).max(0.4));
        self.canvas.quad(DrawLayer::Terrain, drawn.top(role, corners, paint, 0.0, lamps));
        if is_cover && drawn.tileset.unevenness.0 == 0.0 {
            self.draw_cap(drawn);
        } else if !is_cover && drawn.tileset.battlements && !self.canvas.is_low_quality() {
            self.draw_battlements(drawn, brightness);
        }

        for side in Direction::ALL {
            let neighbour = self.tiles.get(drawn.at.step(side));
            if neighbour.height >= height {
                continue;
            }
            // The camera is always to the south of what it shows, so it never sees a side that faces north.
            if side != Direction::Up {
                let is_outside = neighbour.geometry == TileGeometry::Void;
                self.draw_side(
                    drawn,
                    side,
                    neighbour.height.max(0.0),
                    brightness * if is_outside { 0.5 } else { side_brightness },
                );
                if is_outside {
                    let face = drawn.face(side, upright_corners(drawn.edge(side), 0.0, -FOUNDATION_DEPTH), [0.3, 0.12]);
                    self.canvas.quad(DrawLayer::Distance, distant(face, 0.0, -1.0, -FOUNDATION_DEPTH));
                }
            }
            if side != Direction::Up && neighbour.geometry == TileGeometry::Floor {
                let [from, to] = drawn.edge(side).map(|corner| to_world(corner, DECAL_OFFSET));
                let across = to_world(side.vector(), 0.0) * OUTLINE_HALF_WIDTH * 1.4;
                self.canvas.quad(DrawLayer::Floor, Quad::line(from, to, across, Paint::BLACK.faded(0.8)));
            }
            self.draw_edge(drawn, side, brightness);
        }
    }

    /// The pale edge of the cap of cover, and the raised panel on a single block.
    fn draw_cap(&mut self, drawn: DrawnTile) {
        let (top, paint) = (drawn.tile.height, Paint::of(drawn.tileset.cover_top).shaded(drawn.tile.brightness));
        if drawn.at.neighbours().into_iter().all(|at| self.tiles.get(at).geometry != TileGeometry::Cover) {
            let panel = Rect::from_center_size(drawn.at.centre(), Vec2::splat(0.66));
            self.canvas.quad(DrawLayer::Marks, stone(panel, top + 0.04, paint.shaded(1.4), 0.1, 0.0));
        }
        if self.tiles.get(drawn.at.step(Direction::Down)).height < top {
            let edge = drawn.edge(Direction::Down).map(|end| end + Vec2::Y * DECAL_OFFSET);
            let corners = upright_corners(edge, top, top - CAP_THICKNESS);
            let shade = Paint::WHITE.shaded(0.6 * drawn.tile.brightness);
            let mut band = drawn.top(TextureRole::Cover, corners, shade, 0.0, 1.0);
            band.parameters[0].y = 0.45;
            self.canvas.quad(DrawLayer::Terrain, band);
            let [from, to] = [corners[2], corners[3]].map(|end| end + Vec3::Z * DECAL_OFFSET);
            self.canvas.quad(DrawLayer::Floor, Quad::line(from, to, Vec3::Y * 0.05, Paint::BLACK.faded(0.8)));
        }
    }

    fn draw_side(&mut self, drawn: DrawnTile, side: Direction, bottom: f32, brightness: f32) {
        let (top, [from, to]) = (drawn.tile.height, drawn.edge(side));
        let mut face = |top: f32, bottom: f32| {
            let corners =
                [(from, top), (to, top), (to, bottom), (from, bottom)].map(|(at, height)| drawn.corner_at(at, height));
            let shades = [top, bottom].map(|height| brightness * (0.6 + 0.4 * height.min(1.0)));
            let mut face = drawn.face(side, corners, shades);
            if let Some(sprite) = drawn.tileset.wall {
                face = self.with_sprite(face, sprite);
                face.paints = face.paints.map(|paint| paint.tinted(Paint::of(drawn.tileset.wall_face).rgb()));
            }
            self.canvas.quad(DrawLayer::Terrain, face);
        };
        // A wall's sprite is one tile high, so a tall wall has two.
        if drawn.tileset.wall.is_some() && top - bottom > 1.4 {
            face(top, top.midpoint(bottom));
            face(top.midpoint(bottom), bottom);
        } else {
            face(top, bottom);
        }
    }

    fn draw_edge(&mut self, drawn: DrawnTile, side: Direction, brightness: f32) {
        let ends = drawn.edge(side).map(|corner| drawn.corner_at(corner, drawn.tile.height));
        self.draw_rim(drawn, side, ends, brightness);
        // The upright edge at each outer corner that faces the camera.
        if side == Direction::Down {
            for (end, beside) in drawn.edge(side).into_iter().zip([Direction::Right, Direction::Left]) {
                let bottom = [beside, side]
                    .map(|side| self.tiles.get(drawn.at.step(side)).height)
                    .into_iter()
                    .fold(0.0, f32::max);
                if bottom < drawn.tile.height {
                    let [top, bottom] =
                        [drawn.tile.height, bottom].map(|height| drawn.corner_at(end, height) + Vec3::Z * DECAL_OFFSET);
                    self.canvas.quad(
                        DrawLayer::Floor,
                        Quad::line(top, bottom, Vec3::X * OUTLINE_HALF_WIDTH * 0.8, Paint::BLACK.faded(0.8)),
                    );
                }
            }
        }
    }

    /// The dark outline along a top edge, and the light line inside it.
    pub fn draw_rim(&mut self, drawn: DrawnTile, side: Direction, ends: [Vec3; 2], brightness: f32) {
        let outwards = to_world(side.vector(), 0.0);
        let [from, to] = ends.map(|end| end + Vec3::Y * DECAL_OFFSET * (1.0 + 3.0 * drawn.tileset.unevenness.0));
        let overrun = (to - from).normalize_or_zero() * OUTLINE_HALF_WIDTH * 0.6;
        let inset = outwards * (OUTLINE_HALF_WIDTH + RIM_HALF_WIDTH * 0.5);
        let facing = if matches!(side, Direction::Up | Direction::Left) { 0.22 } else { 0.4 };
        let rim = Paint::of(drawn.tileset.rim).faded(facing * brightness * brightness);
        self.canvas.quad(DrawLayer::Floor, Quad::line(from - inset, to - inset, outwards * RIM_HALF_WIDTH, rim));
        self.canvas.quad(
            DrawLayer::Floor,
            Quad::line(from - overrun, to + overrun, outwards * OUTLINE_HALF_WIDTH, Paint::BLACK.faded(0.8)),
        );
    }
}
