//! Builds the mesh of one room: its floor, walls, cover and pits.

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
/// Lifts a line off the surface that it is drawn on.
const HAIR: f32 = 0.01;

/// How a tile is built.
#[derive(Clone, Copy, PartialEq)]
enum Form {
    Void,
    Wall,
    Cover,
    Floor,
    Pit,
}

impl Form {
    fn height(self) -> f32 {
        match self {
            Self::Void | Self::Wall => WALL_HEIGHT,
            Self::Cover => COVER_HEIGHT,
            Self::Floor => 0.0,
            Self::Pit => -PIT_DEPTH,
        }
    }
}

pub(super) struct Mason<'a> {
    pub content: &'a Content,
    pub atlas: &'a Atlas,
    pub floor: &'a Floor,
    pub secret_doors: &'a SecretDoors,
    pub room: &'a Room,
}

impl Mason<'_> {
    pub fn build(&self) -> Vec<Quad> {
        let mut quads = Vec::new();
        for at in self.room.bounds().tiles() {
            let form = self.form(at);
            match form {
                Form::Void => continue,
                Form::Wall => {
                    self.wall_top(at, &mut quads);
                    continue;
                }
                Form::Cover => quads.push(Quad::level(
                    self.area(at),
                    COVER_HEIGHT,
                    Shape::Solid,
                    Paint::of(self.tileset().cover_top),
                )),
                Form::Floor => quads.push(self.paving(at)),
                Form::Pit => {}
            }
            // Each step up is drawn from its foot, so a wall between two rooms is lit by each on its own side.
            for side in Direction::ALL.into_iter().filter(|&side| self.room.bounds().contains(at.step(side))) {
                if self.form(at.step(side)).height() > form.height() {
                    self.step_up(at, side, &mut quads);
                }
            }
        }
        quads
    }

    fn tileset(&self) -> &Tileset {
        &self.content[self.room.tileset]
    }

    /// The tile on `at`, where a secret door that has been broken is a door like any other.
    fn tile(&self, at: Tile) -> Option<&TileDef> {
        let tile = &self.content[*self.floor.tiles.get(at)?];
        let is_broken = || self.secret_doors.known(&self.room.doors).any(|door| door.tiles().contains(at));
        Some(if tile.does == TileKind::Secret && is_broken() {
            &self.content[*self.content.rules().masonry.door]
        } else {
            tile
        })
    }

    /// The sprites that lie over tiles, turned the way that those point. They are not opaque, so they are no part of the mesh.
    pub fn markings(&self) -> Vec<Quad> {
        let mut quads = Vec::new();
        for at in self.room.bounds().tiles() {
            let Some(&TileDef { look: TileLook::Marked(sprite), ref points, .. }) = self.tile(at) else { continue };
            let height = self.form(at).height();
            let mut top = Quad::level(square(at), height + HAIR * 2.0, Shape::Solid, Paint::WHITE);
            top.corners.rotate_left(points.as_ref().map_or(0, |points| points.way as usize));
            let shows_face = height > 0.0
                && self.room.bounds().contains(at.step(Direction::Down))
                && self.form(at.step(Direction::Down)) == Form::Floor;
            let face = upright(
                edge(square(at).inflate(HAIR), Direction::Down),
                (height, Paint::WHITE),
                (0.0, Paint::WHITE),
                Shape::Solid,
            );
            let both = [top].into_iter().chain(shows_face.then_some(face));
            quads.extend(both.map(|quad| self.textured(quad, sprite, Rect::new(0.0, 0.0, 1.0, 1.0))));
        }
        quads
    }

    fn form(&self, at: Tile) -> Form {
        let Some(tile) = self.tile(at) else { return Form::Void };
        match (tile.does, tile.look) {
            (_, TileLook::Cover) => Form::Cover,
            (_, TileLook::Fence(_)) | (TileKind::Floor | TileKind::Door, _) => Form::Floor,
            (TileKind::Void, _) => Form::Void,
            (TileKind::Wall | TileKind::Secret, _) => Form::Wall,
            (TileKind::Pit, _) => Form::Pit,
        }
    }

    /// The part of a tile that this room draws. It has half of each doorway, and the room beyond has the rest.
    fn area(&self, at: Tile) -> Rect {
        square(at)
            .intersect(Rect::from_center_size(self.room.bounds().centre(), self.room.bounds().size.as_vec2() - 1.0))
    }

    fn textured(&self, quad: Quad, sprite: Id<Sprite>, part: Rect) -> Quad {
        // Drawn in a little, so that the empty gutter of the atlas does not bleed into the seams.
        let uv = self.atlas.slot(sprite).uv;
        let uv = Rect::from_center_size(uv.center(), uv.size() * 0.975);
        Quad {
            shape: Shape::Sprite,
            uv: Rect::from_corners(uv.min + uv.size() * part.min, uv.min + uv.size() * part.max),
            ..quad
        }
    }

    fn paving(&self, at: Tile) -> Quad {
        let mut rng = ChaCha8Rng::seed_from_u64(at.xy().as_u64vec2().dot([1 << 32, 1].into()));
        let (dark, light) = self.tileset().floor_colours;
        let (paint, area) = (Paint::of(dark).mixed(Paint::of(light), rng.random()), self.area(at));
        let is_shaded = self.form(at.step(Direction::Up)).height() > 0.0;
        let (far, near) = (paint.shaded(if is_shaded { 0.55 } else { 1.1 }), paint.shaded(1.1));
        let paints = [far, far, near, near];
        let origin = square(at).min;
        let quad = Quad { paints, ..Quad::level(area, 0.0, Shape::Solid, paint) };
        self.textured(
            quad,
            *self.tileset().floors.choose(&mut rng),
            Rect::from_corners(area.min - origin, area.max - origin),
        )
    }

    fn wall_top(&self, at: Tile, quads: &mut Vec<Quad>) {
        // The walls of the room next door also lie on this room's edge, and drawing them would give it away.
        if at
            .around(1)
            .tiles()
            .any(|near| self.room.bounds().contains(near) && !matches!(self.form(near), Form::Void | Form::Wall))
        {
            let top = Paint::of(self.tileset().wall_top);
            quads.push(Quad::level(square(at), WALL_HEIGHT, Shape::Backdrop, top));
            if self.form(at.step(Direction::Down)) == Form::Void {
                quads.push(upright(
                    edge(square(at), Direction::Down),
                    (WALL_HEIGHT, top.shaded(0.8)),
                    (0.0, void()),
                    Shape::Backdrop,
                ));
            }
        }
    }

    /// The face between `at` and the higher tile on `side` of it, with the line along its top.
    fn step_up(&self, at: Tile, side: Direction, quads: &mut Vec<Quad>) {
        let (low, high) = (self.form(at), self.form(at.step(side)));
        let [from, to] = edge(self.area(at), side);
        let light = if side == Direction::Up { 1.0 } else { 0.6 };
        let face = Paint::of(self.tileset().wall_face).shaded(light);
        if low == Form::Pit {
            quads.push(upright([from, to], (0.0, face.shaded(0.8)), (-PIT_DEPTH, void()), Shape::Solid));
        }
        let strip = |from: Vec2, to: Vec2, height: f32, colour: Colour| {
            let area = Rect::from_corners(from, to + side.vector() * RIM_WIDTH);
            Quad::level(area, height + HAIR, Shape::Solid, Paint::of(colour))
        };
        if high == Form::Floor {
            let dashes = [(0.08, 0.42), (0.58, 0.92)].map(|(start, end)| (from.lerp(to, start), from.lerp(to, end)));
            quads.extend(dashes.map(|(from, to)| strip(from, to, HAIR * 2.0, self.tileset().pit_lip)));
            return;
        }
        let wall = upright([from, to], (high.height(), face), (low.height().max(0.0), face.shaded(0.62)), Shape::Solid);
        quads.push(if high == Form::Cover {
            wall
        } else {
            self.textured(wall, self.tileset().wall, Rect::new(0.0, 0.0, from.distance(to), 1.0))
        });
        // Where the rim turns an inside corner, it runs on to meet the next.
        let along = (to - from).normalize();
        let overrun =
            |way: Vec2| if self.form(Tile::at(at.centre() + way)) == high { way * RIM_WIDTH } else { Vec2::ZERO };
        quads.push(strip(from + overrun(-along), to + overrun(along), high.height(), self.tileset().rim));
    }
}

fn void() -> Paint {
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

/// A quad that stands on the line between two points. Its top and its foot each have a height and a paint.
fn upright([from, to]: [Vec2; 2], top: (f32, Paint), foot: (f32, Paint), shape: Shape) -> Quad {
    let corners = [lift(from, top.0), lift(to, top.0), lift(to, foot.0), lift(from, foot.0)];
    Quad { paints: [top.1, top.1, foot.1, foot.1], ..Quad::new(corners, shape, top.1) }
}
