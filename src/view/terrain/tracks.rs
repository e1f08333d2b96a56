//! Draws what moves or guides on the floor: belts, currents, revolving plates and rails.

use std::ops::Range;

use super::drawer::{DrawnTile, TerrainDrawer};
use super::pits::LIQUID_DEPTH;
use super::tile_map::TileGeometry;
use crate::content::defs::{Sprite, TileDef, Track};
use crate::grid::{Direction, Tile, Turns};
use crate::view::canvas::{Lighting, sprite_quad};
use crate::view::prelude::*;
use crate::view::quads::{Quad, corners_of};

/// Where a sprite lies: it covers a tile at `centre`, with its top towards `heading`.
#[derive(Clone, Copy)]
struct StripPlace {
    centre: Vec2,
    heading: Vec2,
    height: f32,
}

impl TerrainDrawer<'_, '_> {
    /// Draws `sprite` on a tile that carries things, moved on by the time.
    pub fn draw_moving(&mut self, drawn: DrawnTile, def: &TileDef, sprite: Id<Sprite>) {
        let height = if drawn.tile.geometry == TileGeometry::Pit { -LIQUID_DEPTH } else { 0.0 };
        if let Some(rate) = def.revolves {
            let offset = drawn.at.centre() - drawn.tile.room_centre;
            let offset = Vec2::from_angle(rate.radians_in(self.animation_secs)).rotate(offset);
            let centre = drawn.tile.room_centre + offset;
            if self.tiles.get(Tile::at(centre)).def == drawn.tile.def {
                let heading = offset.perp().normalize_or(Vec2::X) * rate.0.signum();
                self.draw_strip(drawn, sprite, StripPlace { centre, heading, height }, 0.0..1.0, 0.0);
            }
        } else if let Some(points) = &def.points {
            let shift = (self.animation_secs * points.carries.map_or(0.0, |speed| speed.0)).fract();
            let place = StripPlace { centre: drawn.at.centre(), heading: points.way.vector(), height };
            self.draw_strip(drawn, sprite, place, 0.0..1.0 - shift, 1.0 - (1.0 - shift));
            self.draw_strip(drawn, sprite, place, 1.0 - shift..1.0, shift - 1.0);
        }
    }

    /// Draws a track from the tiles beside it. At a junction, the way that is not set is dim.
    pub fn draw_rails(&mut self, drawn: DrawnTile, def: &TileDef, [straight, bend]: [Id<Sprite>; 2]) {
        let joins = |side: Direction| {
            self.tiles.get(drawn.at.step(side)).def.is_some_and(|def| self.content[def].track.is_some())
        };
        let sides: Vec<_> = Direction::ALL.into_iter().filter(|&side| joins(side)).collect();
        let runs_along = |side: Direction| match sides[..] {
            [] => side == Direction::Up,
            [only] => only == side,
            _ => joins(side) && joins(side.opposite()) && side < side.opposite(),
        };
        let straights: Vec<_> =
            Direction::ALL.into_iter().filter(|&side| runs_along(side)).map(|side| (straight, side)).collect();
        let bends = sides.iter().filter(|&&side| joins(side.turned(Turns::RIGHT))).map(|&side| (bend, side));
        let is_branch = def.track == Some(Track::Branch);
        let is_crossing = sides.len() == 4 && !is_branch;
        let bends: Vec<_> = if is_crossing { Vec::new() } else { bends.collect() };
        let (unset, set) = if is_branch && !bends.is_empty() || straights.is_empty() {
            (straights, bends)
        } else {
            (bends, straights)
        };
        for (pieces, opacity) in [(unset, 0.3), (set, 1.0)] {
            for (sprite, side) in pieces {
                let place = StripPlace { centre: drawn.at.centre(), heading: side.vector(), height: 0.0 };
                let quad = self.strip(drawn, sprite, place, 0.0..1.0, 0.0);
                self.canvas
                    .quad(DrawLayer::Floor, Quad { paints: quad.paints.map(|paint| paint.faded(opacity)), ..quad });
            }
        }
    }

    fn draw_strip(&mut self, drawn: DrawnTile, sprite: Id<Sprite>, place: StripPlace, part: Range<f32>, shift: f32) {
        let quad = self.strip(drawn, sprite, place, part, shift);
        self.canvas.quad(if place.height < 0.0 { DrawLayer::Marks } else { DrawLayer::Details }, quad);
    }

    /// The `part` of `sprite` between two fractions of its height, counted from its bottom, and moved on by `shift`
    /// tiles.
    fn strip(
        &self,
        drawn: DrawnTile,
        sprite: Id<Sprite>,
        StripPlace { centre, heading, height }: StripPlace,
        part: Range<f32>,
        shift: f32,
    ) -> Quad {
        let slot = self.canvas.atlas.slot(sprite);
        let area = corners_of(Rect::new(0.0, 1.0 - part.end, 1.0, 1.0 - part.start));
        let lift = drawn.marking_lift();
        let corners = area.map(|corner| {
            to_world(centre + heading.perp() * (corner.x - 0.5) + heading * (0.5 - corner.y + shift), height + lift)
        });
        let paint = Paint::WHITE.shaded(drawn.tile.brightness);
        // The UVs are inset a little, so that the atlas's empty gutter does not bleed into the seams.
        let uvs = area.map(|corner| slot.uv.center() + slot.uv.size() * (corner - 0.5) * 0.98);
        Quad { uvs, ..sprite_quad(slot, corners, paint, 0.0, Lighting::Scenery, centre) }
    }
}
