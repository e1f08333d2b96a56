//! Scatters a tileset's details over floors, walls and roofs.

use rand::RngExt;

use super::drawer::{DECAL_OFFSET, DrawnTile, TerrainDrawer};
use super::tile_map::{TALL_WALL, TileGeometry};
use crate::content::defs::DetailPlace;
use crate::grid::Direction;
use crate::view::canvas::{Lighting, sprite_quad};
use crate::view::prelude::*;
use crate::view::quads::horizontal_corners;

impl TerrainDrawer<'_, '_> {
    pub fn draw_details(&mut self, drawn: DrawnTile) {
        if drawn.tileset.details.is_empty() {
            return;
        }
        let mut rng = drawn.rng();
        // Every number is drawn for every detail, so that a change to one place moves no detail in another.
        for detail in &drawn.tileset.details {
            let (chance, sprite) = (rng.random::<f32>(), *detail.sprites.choose(&mut rng));
            let (offset, is_mirrored) = (Vec2::new(rng.random(), rng.random()) - 0.5, rng.random::<bool>());
            if chance >= detail.amount.0 {
                continue;
            }
            let Some(at) = self.detail_position(drawn, detail.on, offset) else { continue };
            let lighting = if detail.glows { Lighting::Unlit } else { Lighting::Scenery };
            let scale = Vec2::new(if is_mirrored { -1.0 } else { 1.0 }, 1.0);
            let slot = self.canvas.atlas.slot(sprite);
            let paint = Paint::WHITE.faded(drawn.tile.brightness);
            let half = slot.size * scale / 2.0;
            let (corners, lit_at) = match detail.on {
                DetailPlace::Floor | DetailPlace::FootOfWall | DetailPlace::TopOfWall => {
                    (horizontal_corners(Rect { min: at.xz() - half, max: at.xz() + half }, at.y), at.xz())
                }
                DetailPlace::Wall => {
                    let [across, down] = [Vec3::X * half.x, Vec3::NEG_Y * slot.size.y];
                    ([at - across, at + across, at + across + down, at - across + down], at.xz() + Vec2::Y * 0.4)
                }
                DetailPlace::Roof => {
                    let paint = Paint::WHITE.faded(drawn.tile.roof);
                    let standing = Billboard { at, scale, paint, lighting, ..Billboard::standing(sprite, at.xz()) };
                    self.canvas.billboard(DrawLayer::Scenery(at.z), standing);
                    return;
                }
            };
            self.canvas.quad(DrawLayer::Details, sprite_quad(slot, corners, paint, 0.0, lighting, lit_at));
            return;
        }
    }

    /// Where a detail goes, if the tile has such a place. `offset` runs from -0.5 to 0.5.
    fn detail_position(&self, drawn: DrawnTile, place: DetailPlace, offset: Vec2) -> Option<Vec3> {
        let DrawnTile { at, tile, .. } = drawn;
        let is_plain = tile.def.is_none_or(|def| self.content[def].is_plain());
        let is_wall = is_plain && tile.geometry == TileGeometry::Wall && tile.roof == 0.0;
        let lift = DECAL_OFFSET * (1.0 + 12.0 * drawn.tileset.unevenness.0);
        match place {
            DetailPlace::Floor => {
                (is_plain && self.tiles.is_floor(at)).then(|| to_world(at.centre() + offset * 0.3, DECAL_OFFSET))
            }
            DetailPlace::FootOfWall => {
                let wall = Direction::ALL.into_iter().find(|&side| self.tiles.get(at.step(side)).height > 0.0)?;
                let position = at.centre() + wall.vector() * 0.22 + offset * 0.2;
                (is_plain && self.tiles.is_floor(at)).then(|| to_world(position, DECAL_OFFSET))
            }
            DetailPlace::TopOfWall => is_wall.then(|| to_world(at.centre() + offset * 0.2, tile.height + lift)),
            DetailPlace::Wall => {
                let foot = at.step(Direction::Down);
                (is_wall
                    && tile.height > TALL_WALL - 0.1
                    && self.tiles.is_floor(foot)
                    && !self.wall_props.contains(&foot))
                .then(|| to_world(at.centre() + Vec2::Y * (0.5 + lift), tile.height))
            }
            DetailPlace::Roof => {
                let is_inside = at.around(1).tiles().all(|other| self.tiles.get(other).roof > 0.0);
                is_inside.then(|| self.roof_corners(drawn).into_iter().sum::<Vec3>() / 4.0)
            }
        }
    }
}
