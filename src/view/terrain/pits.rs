//! Draws pits: a lip of pale stones, a broken inner wall, and the sky or a liquid below.

use super::drawer::{DECAL_OFFSET, DrawnTile, TerrainDrawer, stone, upright_corners};
use super::tile_map::{PIT_DEPTH, TileGeometry};
use crate::content::defs::SurfaceLook;
use crate::grid::{Direction, Tile};
use crate::view::prelude::*;
use crate::view::quads::{Quad, QuadShader, TextureRole, horizontal_corners};
use crate::view::tile_noise;

/// The depth of the floor's slab, in tiles. In a pit that is one tile across, any more wall would hide the sky.
const SLAB_DEPTH: f32 = 0.38;
/// The depth of the surface of a liquid below the floor, in tiles.
pub(super) const LIQUID_DEPTH: f32 = 0.3;
/// The inner wall is this many strips to a tile, each broken off at its own depth.
const STRIPS: u8 = 3;
/// How far the shadow of the edge reaches over the sky, in tiles.
const SHADOW_WIDTH: f32 = 0.5;
/// Half the width of a stone of the lip, in tiles.
const LIP_HALF_WIDTH: f32 = 0.1;
/// The lip's own light, which keeps it visible in darkness.
const LIP_LIGHT: f32 = 1.5;

impl<'a> TerrainDrawer<'a, '_> {
    pub fn draw_pit(&mut self, drawn: DrawnTile) {
        match self.liquid(drawn.at) {
            Some(look) => self.draw_liquid(drawn, look),
            None => self.draw_sky_below(drawn),
        }
        for side in Direction::ALL {
            let geometry = self.tiles.get(drawn.at.step(side)).geometry;
            if geometry != TileGeometry::Pit {
                self.draw_inner_wall(drawn, side);
            }
            if geometry == TileGeometry::Floor {
                self.draw_lip(drawn, side);
            }
        }
    }

    fn liquid(&self, at: Tile) -> Option<&'a SurfaceLook> {
        self.content[self.tiles.get(at).def?].liquid.as_ref()
    }

    /// The square of a pit's tile, extended by `reach` under each bank to its sides and behind it.
    fn area_under_banks(&self, drawn: DrawnTile, reach: Vec2) -> Rect {
        let is_bank = |side| f32::from(self.tiles.get(drawn.at.step(side)).geometry != TileGeometry::Pit);
        let [min, _, max, _] = drawn.corners();
        Rect::from_corners(
            min - Vec2::new(is_bank(Direction::Left), is_bank(Direction::Up)) * reach,
            max + Vec2::X * is_bank(Direction::Right) * reach.x,
        )
    }

    fn draw_sky_below(&mut self, drawn: DrawnTile) {
        // The sky also lies under the floor, where it shows below the inner wall.
        let corners = horizontal_corners(self.area_under_banks(drawn, Vec2::new(0.5, 1.1)), -PIT_DEPTH);
        let parameters = Vec4::X * drawn.tileset.sky.through_pits.0 * drawn.tile.brightness;
        self.canvas.quad(DrawLayer::Terrain, Quad::shaded_by(QuadShader::Sky, corners, Paint::WHITE, parameters));
    }

    fn draw_liquid(&mut self, drawn: DrawnTile, look: &SurfaceLook) {
        let (fill, edge) = look.pool.unwrap_or_default();
        // The liquid reaches under the banks, so that the sky never shows beside it.
        let area = self.area_under_banks(drawn, Vec2::splat(0.4));
        let corners = horizontal_corners(area.inflate(0.002), -LIQUID_DEPTH);
        let bed = drawn.top(
            TextureRole::Floor,
            corners.map(|corner| corner - Vec3::Y * DECAL_OFFSET),
            Paint::BLACK,
            0.0,
            0.0,
        );
        self.canvas.quad(DrawLayer::Terrain, bed);
        let fill = Paint::of(fill).shaded(drawn.tile.brightness);
        let quad = Quad::pool(corners, drawn.tileset_id, fill, Paint::of(edge), look.finish, Vec4::ONE);
        self.canvas.quad(DrawLayer::Details, quad);
    }

    fn draw_inner_wall(&mut self, drawn: DrawnTile, side: Direction) {
        let [from, to] = drawn.edge(side);
        let inwards = -side.vector() * SHADOW_WIDTH;
        let shadow = [from, to, to + inwards, from + inwards].map(|corner| to_world(corner, -DECAL_OFFSET));
        let paints = [0.8, 0.8, 0.0, 0.0].map(|opacity| Paint::BLACK.faded(opacity));
        self.canvas.quad(DrawLayer::Floor, Quad { paints, ..Quad::new(shadow, QuadShape::Solid, Paint::BLACK) });
        if side == Direction::Down {
            return;
        }
        let is_wide = self.tiles.get(drawn.at.step(Direction::Down)).geometry == TileGeometry::Pit;
        let (least, most) = if is_wide { (PIT_DEPTH - SLAB_DEPTH, PIT_DEPTH) } else { (SLAB_DEPTH, 1.7 * SLAB_DEPTH) };
        // A side wall is seen almost edge on, where steps would look like spikes.
        let raggedness = if side == Direction::Up { 1.0 } else { 0.1 };
        let depth_at = |at: Vec2| least.lerp(most, raggedness * tile_noise(Tile::at(at * 7.0 + 0.5), 41.0).powi(2));
        for strip in (0..STRIPS).map(f32::from) {
            let ends = [strip, strip + 1.0].map(|step| from.lerp(to, step / f32::from(STRIPS)));
            // Masonry breaks off in steps, and rock in points.
            let depths = ends.map(|end| depth_at(if drawn.is_rock() { end } else { ends[0] }));
            let mut corners = upright_corners(ends, 0.0, 0.0);
            (corners[3].y, corners[2].y) = (-depths[0], -depths[1]);
            let mut face = drawn.face(side.opposite(), corners, [1.3, 0.12].map(|shade| shade * drawn.tile.brightness));
            face.parameters[0].w = 0.3;
            self.canvas.quad(DrawLayer::Terrain, face);
        }
    }

    fn draw_lip(&mut self, drawn: DrawnTile, side: Direction) {
        let [from, to] = drawn.edge(side);
        let (along, outwards) = (to - from, side.vector());
        let noise = |salt: f32| tile_noise(drawn.at, salt + f32::from(side as u8));
        let joint = 0.36 + 0.28 * noise(40.0);
        // At an outer corner of the pit, the lip runs on to meet the next one.
        let is_corner = self.tiles.get(drawn.at.offset(along.as_ivec2())).geometry == TileGeometry::Floor;
        let end = 1.0 + f32::from(is_corner) * LIP_HALF_WIDTH * 1.5;
        let unevenness = drawn.tileset.unevenness.0;
        for (start, end, salt) in [(0.0, joint, 44.0), (joint, end, 52.0)] {
            let half_width = LIP_HALF_WIDTH * (0.8 + (1.0 + unevenness) * noise(salt).powi(2));
            let offset = LIP_HALF_WIDTH * (0.6 + (noise(salt + 20.0) - 0.6) * (0.9 + unevenness * 1.2));
            let half_length = (end - start) / 2.0 + 0.025 + 0.07 * unevenness;
            let area = Rect::from_center_half_size(
                from + along * start.midpoint(end) + outwards * offset,
                along.abs() * half_length + outwards.abs() * half_width,
            );
            let shade = (0.8 + 0.35 * noise(salt + 9.0)) * drawn.tile.brightness;
            let paint = Paint::of(drawn.tileset.pit_lip).shaded(shade);
            self.canvas.quad(DrawLayer::Marks, stone(area, DECAL_OFFSET * 2.0, paint, unevenness, LIP_LIGHT));
        }
    }
}
