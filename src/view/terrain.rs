//! Builds the mesh of one room: its floor, walls, pits and cover (low blocks that stop shots).

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use super::atlas::Atlas;
use super::camera::VOID;
use super::prelude::*;
use super::quads::{Quad, corners_of};
use crate::content::defs::{Sprite, TileDef, TileKind, TileLook, Tileset};
use crate::content::units::Colour;
use crate::dungeon::Floor;
use crate::dungeon::floor::Room;
use crate::grid::{Direction, Tile};
use crate::sim::state::SecretDoors;

/// Heights and widths, in tiles.
pub(super) const WALL_HEIGHT: f32 = 0.95;
const COVER_HEIGHT: f32 = 0.7;
const PIT_DEPTH: f32 = 1.1;
const RIM_WIDTH: f32 = 0.07;
/// The height of a line above the surface that it is drawn on, which prevents z-fighting.
const Z_OFFSET: f32 = 0.01;

/// The geometry that a tile is drawn with.
#[derive(Clone, Copy, PartialEq)]
enum TileGeometry {
    Void,
    Wall,
    Cover,
    Floor,
    Pit,
}

impl TileGeometry {
    fn height(self) -> f32 {
        match self {
            Self::Void | Self::Wall => WALL_HEIGHT,
            Self::Cover => COVER_HEIGHT,
            Self::Floor => 0.0,
            Self::Pit => -PIT_DEPTH,
        }
    }
}

pub(super) struct RoomMeshBuilder<'a> {
    pub content: &'a Content,
    pub atlas: &'a Atlas,
    pub floor: &'a Floor,
    pub secret_doors: &'a SecretDoors,
    pub room: &'a Room,
}

impl RoomMeshBuilder<'_> {
    pub fn build(&self) -> Vec<Quad> {
        let mut quads = Vec::new();
        for at in self.room.bounds().tiles() {
            let geometry = self.geometry(at);
            match geometry {
                TileGeometry::Void => continue,
                TileGeometry::Wall => {
                    self.wall_top(at, &mut quads);
                    continue;
                }
                TileGeometry::Cover => quads.push(Quad::horizontal(
                    self.area(at),
                    COVER_HEIGHT,
                    QuadShape::Solid,
                    Paint::of(self.tileset().cover_top),
                )),
                TileGeometry::Floor => quads.push(self.floor_quad(at)),
                TileGeometry::Pit => {}
            }
            // Each vertical face belongs to the lower tile, so each side of a shared wall is lit by its own room.
            for side in Direction::ALL.into_iter().filter(|&side| self.room.bounds().contains(at.step(side))) {
                if self.geometry(at.step(side)).height() > geometry.height() {
                    self.vertical_face(at, side, &mut quads);
                }
            }
        }
        quads
    }

    fn tileset(&self) -> &Tileset {
        &self.content[self.room.tileset]
    }

    /// The tile at `at`. A secret door that has been broken counts as an ordinary door.
    fn tile(&self, at: Tile) -> Option<&TileDef> {
        let tile = &self.content[*self.floor.tiles.get(at)?];
        let is_broken = || self.secret_doors.known(&self.room.doors).any(|door| door.tiles().contains(at));
        Some(if tile.kind == TileKind::Secret && is_broken() {
            &self.content[*self.content.rules().masonry.door]
        } else {
            tile
        })
    }

    /// The sprites that lie over tiles, such as the arrows of wind, rotated to each tile's direction. These sprites are
    /// translucent, so they are not part of the mesh.
    pub fn markings(&self) -> Vec<Quad> {
        let mut quads = Vec::new();
        for at in self.room.bounds().tiles() {
            let Some(&TileDef { look: TileLook::Marked(sprite), ref points, .. }) = self.tile(at) else { continue };
            let height = self.geometry(at).height();
            let mut top = Quad::horizontal(square(at), height + Z_OFFSET * 2.0, QuadShape::Solid, Paint::WHITE);
            top.corners.rotate_left(points.as_ref().map_or(0, |points| points.way as usize));
            let has_front_face = height > 0.0
                && self.room.bounds().contains(at.step(Direction::Down))
                && self.geometry(at.step(Direction::Down)) == TileGeometry::Floor;
            quads.push(self.textured(top, sprite, Rect::new(0.0, 0.0, 1.0, 1.0)));
            if has_front_face {
                let front = edge(square(at).inflate(Z_OFFSET), Direction::Down);
                let face = vertical_quad(front, (height, Paint::WHITE), (0.0, Paint::WHITE), QuadShape::Solid);
                quads.push(self.textured(face, sprite, Rect::new(0.0, 0.0, 1.0, 1.0)));
            }
        }
        quads
    }

    fn geometry(&self, at: Tile) -> TileGeometry {
        let Some(tile) = self.tile(at) else { return TileGeometry::Void };
        match (tile.kind, tile.look) {
            (_, TileLook::Cover) => TileGeometry::Cover,
            (_, TileLook::Fence(_)) | (TileKind::Floor | TileKind::Door, _) => TileGeometry::Floor,
            (TileKind::Void, _) => TileGeometry::Void,
            (TileKind::Wall | TileKind::Secret, _) => TileGeometry::Wall,
            (TileKind::Pit, _) => TileGeometry::Pit,
        }
    }

    /// The part of a tile that this room draws. Each of the two rooms at a doorway draws half of it.
    fn area(&self, at: Tile) -> Rect {
        square(at)
            .intersect(Rect::from_center_size(self.room.bounds().centre(), self.room.bounds().size.as_vec2() - 1.0))
    }

    /// `quad` with `sprite` on it. `part` is the rectangle of the sprite to use, from 0 to 1 on each axis.
    fn textured(&self, quad: Quad, sprite: Id<Sprite>, part: Rect) -> Quad {
        // The UVs are inset a little, so that the atlas's empty gutter does not bleed into the seams.
        let uv = self.atlas.slot(sprite).uv;
        let uv = Rect::from_center_size(uv.center(), uv.size() * 0.975);
        Quad {
            shape: QuadShape::Sprite,
            uv: Rect::from_corners(uv.min + uv.size() * part.min, uv.min + uv.size() * part.max),
            ..quad
        }
    }

    fn floor_quad(&self, at: Tile) -> Quad {
        let mut rng = ChaCha8Rng::seed_from_u64(at.xy().as_u64vec2().dot([1 << 32, 1].into()));
        let (dark, light) = self.tileset().floor_colours;
        let paint = Paint::of(dark).mixed(Paint::of(light), rng.random());
        let area = self.area(at);
        let is_shaded = self.geometry(at.step(Direction::Up)).height() > 0.0;
        let far = paint.shaded(if is_shaded { 0.55 } else { 1.1 });
        let near = paint.shaded(1.1);
        let paints = [far, far, near, near];
        let origin = square(at).min;
        let quad = Quad { paints, ..Quad::horizontal(area, 0.0, QuadShape::Solid, paint) };
        self.textured(
            quad,
            *self.tileset().floors.choose(&mut rng),
            Rect::from_corners(area.min - origin, area.max - origin),
        )
    }

    fn wall_top(&self, at: Tile, quads: &mut Vec<Quad>) {
        // The next room's walls also lie on this room's edge, and drawing them would reveal that room.
        if at.around(1).tiles().any(|neighbour| {
            self.room.bounds().contains(neighbour)
                && !matches!(self.geometry(neighbour), TileGeometry::Void | TileGeometry::Wall)
        }) {
            let top = Paint::of(self.tileset().wall_top);
            quads.push(Quad::horizontal(square(at), WALL_HEIGHT, QuadShape::Backdrop, top));
            if self.geometry(at.step(Direction::Down)) == TileGeometry::Void {
                quads.push(vertical_quad(
                    edge(square(at), Direction::Down),
                    (WALL_HEIGHT, top.shaded(0.8)),
                    (0.0, background()),
                    QuadShape::Backdrop,
                ));
            }
        }
    }

    /// The vertical face between `at` and the higher tile on its `side`, with the rim along the top.
    fn vertical_face(&self, at: Tile, side: Direction, quads: &mut Vec<Quad>) {
        let low = self.geometry(at);
        let high = self.geometry(at.step(side));
        let [from, to] = edge(self.area(at), side);
        let light = if side == Direction::Up { 1.0 } else { 0.6 };
        let face = Paint::of(self.tileset().wall_face).shaded(light);
        if low == TileGeometry::Pit {
            quads.push(vertical_quad(
                [from, to],
                (0.0, face.shaded(0.8)),
                (-PIT_DEPTH, background()),
                QuadShape::Solid,
            ));
        }
        let strip = |from: Vec2, to: Vec2, height: f32, colour: Colour| {
            let area = Rect::from_corners(from, to + side.vector() * RIM_WIDTH);
            Quad::horizontal(area, height + Z_OFFSET, QuadShape::Solid, Paint::of(colour))
        };
        if high == TileGeometry::Floor {
            let dashes = [(0.08, 0.42), (0.58, 0.92)].map(|(start, end)| (from.lerp(to, start), from.lerp(to, end)));
            quads.extend(dashes.map(|(from, to)| strip(from, to, Z_OFFSET * 2.0, self.tileset().pit_lip)));
            return;
        }
        let wall = vertical_quad(
            [from, to],
            (high.height(), face),
            (low.height().max(0.0), face.shaded(0.62)),
            QuadShape::Solid,
        );
        quads.push(if high == TileGeometry::Cover {
            wall
        } else {
            self.textured(wall, self.tileset().wall, Rect::new(0.0, 0.0, from.distance(to), 1.0))
        });
        // At an inside corner the rim is extended to meet the next rim.
        let along = (to - from).normalize();
        let overrun = |direction: Vec2| {
            if self.geometry(Tile::at(at.centre() + direction)) == high { direction * RIM_WIDTH } else { Vec2::ZERO }
        };
        quads.push(strip(from + overrun(-along), to + overrun(along), high.height(), self.tileset().rim));
    }
}

fn background() -> Paint {
    Paint::of(Colour(VOID.to_srgba().to_u8_array_no_alpha()))
}

fn square(at: Tile) -> Rect {
    Rect::from_center_size(at.centre(), Vec2::ONE)
}

/// The two ends of one side of `area`.
fn edge(area: Rect, side: Direction) -> [Vec2; 2] {
    let corners = corners_of(area);
    [corners[side as usize], corners[(side as usize + 1) % 4]]
}

/// A vertical quad on the line between two points. `top` and `bottom` are each a height and a colour.
fn vertical_quad([from, to]: [Vec2; 2], top: (f32, Paint), bottom: (f32, Paint), shape: QuadShape) -> Quad {
    let corners = [to_world(from, top.0), to_world(to, top.0), to_world(to, bottom.0), to_world(from, bottom.0)];
    Quad { paints: [top.1, top.1, bottom.1, bottom.1], ..Quad::new(corners, shape, top.1) }
}
