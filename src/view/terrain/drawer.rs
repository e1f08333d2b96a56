//! Draws one tile, and makes the textured quads that all terrain is made of.

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::tile_map::{TileGeometry, TileMap, ViewTile};
use crate::content::defs::{Sprite, Tileset};
use crate::grid::{Direction, Tile};
use crate::view::prelude::*;
use crate::view::quads::{Quad, QuadShader, QuadTexture, TextureRole, corners_of, edge_of, horizontal_corners};

/// The height of a line above the surface that it is drawn on, which prevents z-fighting.
pub(super) const DECAL_OFFSET: f32 = 0.015;

pub(super) struct TerrainDrawer<'a, 'w> {
    pub content: &'a Content,
    pub tiles: &'a TileMap,
    /// The floor tiles in view with a prop that hangs on the wall behind them.
    pub wall_props: Vec<Tile>,
    /// The time by which belts and currents have moved on.
    pub animation_secs: f32,
    pub canvas: &'a mut WorldCanvas<'w>,
}

/// A tile that is being drawn.
#[derive(Clone, Copy)]
pub(super) struct DrawnTile<'a> {
    pub at: Tile,
    pub tile: ViewTile,
    pub tileset_id: Id<Tileset>,
    pub tileset: &'a Tileset,
}

impl<'a> TerrainDrawer<'a, '_> {
    pub fn tile(&self, at: Tile) -> Option<DrawnTile<'a>> {
        let tile = self.tiles.get(at);
        tile.tileset.map(|tileset_id| DrawnTile { at, tile, tileset_id, tileset: &self.content[tileset_id] })
    }

    pub fn draw_tile(&mut self, at: Tile) {
        let Some(drawn) = self.tile(at) else { return };
        if drawn.tile.roof > 0.0 {
            self.draw_roof(drawn);
        }
        if drawn.tile.roof < 1.0 {
            match drawn.tile.geometry {
                TileGeometry::Void => {}
                TileGeometry::Wall | TileGeometry::Cover => self.draw_block(drawn),
                TileGeometry::Floor => self.draw_floor(drawn),
                TileGeometry::Pit => self.draw_pit(drawn),
            }
            self.draw_markings(drawn);
        }
        self.draw_details(drawn);
    }

    /// `quad` with all of `sprite` on it, in place of its baked texture.
    pub fn with_sprite(&self, quad: Quad, sprite: Id<Sprite>) -> Quad {
        // The UVs are inset a little, so that the atlas's empty gutter does not bleed into the seams.
        let slot = self.canvas.atlas.slot(sprite);
        let uvs = corners_of(Rect::from_center_size(slot.uv.center(), slot.uv.size() * 0.96));
        let parameters = [quad.parameters[0], Vec4::ZERO];
        Quad { uvs, texture: Some(QuadTexture::AtlasPage(slot.page)), parameters, ..quad }
    }
}

impl DrawnTile<'_> {
    pub fn corners(&self) -> [Vec2; 4] {
        corners_of(Rect::from_center_size(self.at.centre(), Vec2::ONE))
    }

    /// Whether the walls are natural rock, and not masonry.
    pub fn is_rock(&self) -> bool {
        self.tileset.unevenness.0 >= 0.5
    }

    /// The height of a sprite above the surface that it lies on, which clears an uneven one too.
    pub fn marking_lift(&self) -> f32 {
        DECAL_OFFSET * (2.0 + 6.0 * self.tileset.unevenness.0)
    }

    /// Random numbers that are the same for this tile on every frame.
    pub fn rng(&self) -> ChaCha8Rng {
        ChaCha8Rng::seed_from_u64(self.at.xy().as_uvec2().as_u64vec2().dot([1 << 32, 1].into()))
    }

    /// The two ends of one side of the tile, clockwise.
    pub fn edge(&self, side: Direction) -> [Vec2; 2] {
        edge_of(self.corners(), side)
    }

    /// A quad that is seen from above. `shade` and `lamps` are how much those count on it, from 0 to 1.
    pub fn top(&self, role: TextureRole, corners: [Vec3; 4], paint: Paint, shade: f32, lamps: f32) -> Quad {
        Quad {
            uvs: corners.map(|corner| corner.xz() / role.period()),
            texture: Some(QuadTexture::Baked(self.tileset_id, role)),
            parameters: [Vec4::new(0.0, 0.0, shade, lamps), Vec4::new(1.0, 0.0, 0.0, 1.0)],
            ..Quad::shaded_by(QuadShader::Terrain, corners, paint, Vec4::ZERO)
        }
    }

    /// An upright quad that faces `side`, with the given brightness at its top and at its bottom.
    pub fn face(&self, side: Direction, corners: [Vec3; 4], [top, bottom]: [f32; 2]) -> Quad {
        let along = side.vector().perp().abs();
        let facing = match side {
            Direction::Down => 1.0,
            Direction::Left => 0.8,
            Direction::Right | Direction::Up => 0.55,
        };
        let light_offset = side.vector() * 0.45;
        Quad {
            uvs: corners.map(|corner| Vec2::new(corner.xz().dot(along), -corner.y) / TextureRole::Wall.period()),
            texture: Some(QuadTexture::Baked(self.tileset_id, TextureRole::Wall)),
            paints: [top, top, bottom, bottom].map(|brightness| Paint::WHITE.shaded(brightness * facing)),
            parameters: [Vec4::new(light_offset.x, light_offset.y, 0.0, 1.15), Vec4::new(along.x, along.y, 0.0, 0.0)],
            ..Quad::shaded_by(QuadShader::Terrain, corners, Paint::WHITE, Vec4::ZERO)
        }
    }
}

/// The corners of an upright quad on the line between two points.
pub(super) fn upright_corners([from, to]: [Vec2; 2], top: f32, bottom: f32) -> [Vec3; 4] {
    [to_world(from, top), to_world(to, top), to_world(to, bottom), to_world(from, bottom)]
}

/// `quad` fading into the sky: by `haze` down to the height `clear`, and completely at the height `gone`.
pub(super) fn distant(quad: Quad, haze: f32, clear: f32, gone: f32) -> Quad {
    Quad { shader: QuadShader::DistantTerrain, parameters: [Vec4::new(haze, clear, gone, 0.0), Vec4::ZERO], ..quad }
}

/// One bevelled stone that fills `area`. `roundness` is 0 for a cut block and 1 for a boulder.
pub(super) fn stone(area: Rect, height: f32, paint: Paint, roundness: f32, own_light: f32) -> Quad {
    let parameters = [Vec4::Z * own_light, area.half_size().extend(roundness).extend(0.0)];
    Quad { parameters, ..Quad::shaded_by(QuadShader::Stone, horizontal_corners(area, height), paint, Vec4::ZERO) }
}
