//! Draws the sprites that belong to tiles: markings, such as the arrows of wind, fences and hedges.

use super::drawer::{DECAL_OFFSET, DrawnTile, TerrainDrawer, stone};
use super::tile_map::TileGeometry;
use crate::content::defs::{Sprite, TileDef, TileLook};
use crate::grid::Direction;
use crate::view::camera::SCREEN_UP;
use crate::view::canvas::{Lighting, sprite_quad};
use crate::view::prelude::*;
use crate::view::tile_noise;

/// In tiles up the screen.
const RAIL_HEIGHT: f32 = 0.58;
/// The scales of a fence's sprite in the middle of a tile, and to each side of it.
const POST_SCALE: Vec2 = Vec2::new(1.6, 0.86);
const BAR_SCALE: Vec2 = Vec2::new(1.0, 0.8);
/// Half the width of the row of stones under a fence, in tiles.
const KERB_HALF_WIDTH: f32 = 0.2;

impl TerrainDrawer<'_, '_> {
    pub fn draw_markings(&mut self, drawn: DrawnTile) {
        let DrawnTile { at, tile, .. } = drawn;
        if !self.tiles.is_seen(at) {
            return;
        }
        let Some(def) = tile.def.map(|def| &self.content[def]) else { return };
        match def.look {
            TileLook::Paved(sprite) if def.current(Vec2::X) != Vec2::ZERO => self.draw_moving(drawn, def, sprite),
            TileLook::Rails(straight, bend) => self.draw_rails(drawn, def, [straight, bend]),
            TileLook::Standing(sprite) => {
                let standing = Billboard::standing(sprite, at.centre() + Vec2::Y * 0.25);
                let side = if tile_noise(at, 3.0) < 0.5 { -1.0 } else { 1.0 };
                let scale = Vec2::new(side, 1.0 - tile.sunk);
                self.canvas.shadow(at.centre(), 0.55);
                self.canvas.billboard(
                    DrawLayer::Scenery(at.centre().y),
                    Billboard { scale, lighting: Lighting::Scenery, ..standing },
                );
            }
            TileLook::Marked(sprite) => self.draw_flat_marking(drawn, def, sprite, Lighting::Actor),
            TileLook::Paved(sprite) => self.draw_flat_marking(drawn, def, sprite, Lighting::Scenery),
            TileLook::Fence(sprite) => self.draw_fence(drawn, sprite),
            TileLook::Plain | TileLook::Cover => {}
        }
    }

    /// Draws `sprite` on the top of the tile, and on its front if that shows.
    fn draw_flat_marking(&mut self, drawn: DrawnTile, def: &TileDef, sprite: Id<Sprite>, lighting: Lighting) {
        let DrawnTile { at, tile, .. } = drawn;
        let slot = self.canvas.atlas.slot(sprite);
        let paint = Paint::WHITE.faded(tile.brightness);
        let quad = |corners: [Vec3; 4]| sprite_quad(slot, corners, paint, 0.0, lighting, at.centre());
        let lift = drawn.marking_lift();
        let mut top = drawn.corners().map(|corner| drawn.corner_at(corner, tile.height.max(0.0)) + Vec3::Y * lift);
        top.rotate_left(def.points.as_ref().map_or(0, |direction| direction.way as usize));
        self.canvas.quad(DrawLayer::Floor, quad(top));
        if tile.height > 0.0 && self.tiles.is_floor(at.step(Direction::Down)) {
            let [right, left] = drawn.edge(Direction::Down);
            let front = [(left, tile.height), (right, tile.height), (right, 0.0), (left, 0.0)];
            let front = front.map(|(corner, height)| drawn.corner_at(corner, height) + Vec3::Z * lift);
            self.canvas.quad(DrawLayer::Floor, quad(front));
        }
    }

    /// A post in the middle of the tile, and a bar towards each wall or fence beside it.
    fn draw_fence(&mut self, drawn: DrawnTile, sprite: Id<Sprite>) {
        let is_joined = |side: &Direction| {
            let neighbour = self.tiles.get(drawn.at.step(*side));
            neighbour.geometry == TileGeometry::Wall
                || neighbour.def.is_some_and(|def| self.content[def].kind.is_solid())
        };
        let offsets: Vec<_> = Direction::ALL.into_iter().filter(is_joined).map(|side| side.vector() / 3.0).collect();
        offsets.iter().for_each(|&offset| self.draw_fence_rail(drawn, offset * 1.5));
        // Thin bars that stand one behind another would merge into a pole, so only the post shows there.
        for offset in offsets.into_iter().filter(|offset| offset.y == 0.0).chain([Vec2::ZERO]) {
            let at = drawn.at.centre() + offset;
            let post = Billboard {
                scale: if offset == Vec2::ZERO { POST_SCALE } else { BAR_SCALE },
                lighting: Lighting::Scenery,
                ..Billboard::standing(sprite, at)
            };
            self.canvas.billboard(DrawLayer::Scenery(at.y), post);
        }
    }

    /// The rail of a fence, and the stone under it, from the middle of the tile to `offset` from it.
    fn draw_fence_rail(&mut self, drawn: DrawnTile, offset: Vec2) {
        let ends =
            [drawn.at.centre(), drawn.at.centre() + offset].map(|end| to_world(end + Vec2::Y * 0.18, DECAL_OFFSET));
        let across = offset.perp().normalize() * KERB_HALF_WIDTH;
        let kerb = Rect::from_corners(ends[0].xz() - across, ends[1].xz() + across);
        let paint = Paint::of(drawn.tileset.cover_top).shaded(0.6 * drawn.tile.brightness);
        self.canvas.quad(DrawLayer::Marks, stone(kerb, DECAL_OFFSET, paint, drawn.tileset.unevenness.0, 0.0));
        let [from, to] = ends.map(|end| end + SCREEN_UP * RAIL_HEIGHT);
        for (half_width, paint) in [(0.06, Paint::BLACK), (0.03, Paint::of(drawn.tileset.rim))] {
            self.canvas.line(DrawLayer::Scenery(drawn.at.centre().y - 0.4), from, to, half_width, paint);
        }
    }
}
