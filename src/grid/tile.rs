//! Tiles of a floor, and rectangles of them.

use std::fmt;

use glam::{IVec2, Vec2};
use serde::{Deserialize, Serialize};

use super::Direction;

/// The place of one tile. It covers the points from `(x, y)` up to `(x + 1, y + 1)`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Tile([i32; 2]);

impl Tile {
    /// The tile in column `x` and row `y`.
    pub const fn new(x: i32, y: i32) -> Self {
        Self([x, y])
    }

    /// The tile under `point`.
    pub fn at(point: Vec2) -> Self {
        point.floor().as_ivec2().into()
    }

    /// Column and row.
    pub fn xy(self) -> IVec2 {
        self.0.into()
    }

    /// The point in its middle.
    pub fn centre(self) -> Vec2 {
        self.xy().as_vec2() + 0.5
    }

    /// The tile `by` away.
    pub fn offset(self, by: IVec2) -> Self {
        (self.xy() + by).into()
    }

    /// The neighbour on `side`.
    pub fn step(self, side: Direction) -> Self {
        self.offset(side.offset())
    }

    /// The four tiles that share an edge with this one.
    pub fn neighbours(self) -> [Self; 4] {
        Direction::ALL.map(|side| self.step(side))
    }

    /// The square of tiles at most `radius` away on each axis, this one included.
    pub fn around(self, radius: i32) -> Bounds {
        Bounds::new(self, IVec2::ONE).grown(radius)
    }
}

impl From<IVec2> for Tile {
    fn from(xy: IVec2) -> Self {
        Self(xy.into())
    }
}

impl fmt::Display for Tile {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.xy())
    }
}

/// A rectangle of tiles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bounds {
    /// The top-left tile.
    pub origin: Tile,
    /// Width and height in tiles.
    pub size: IVec2,
}

impl Bounds {
    /// The rectangle of `size` tiles from `origin`.
    pub fn new(origin: Tile, size: IVec2) -> Self {
        Self { origin, size }
    }

    /// The smallest rectangle that holds both tiles.
    pub fn between(a: Tile, b: Tile) -> Self {
        Self::new(a.xy().min(b.xy()).into(), (a.xy() - b.xy()).abs() + 1)
    }

    /// The bottom-right tile.
    pub fn last(self) -> Tile {
        self.origin.offset(self.size - 1)
    }

    /// The smallest rectangle that holds both.
    pub fn union(self, other: Self) -> Self {
        Self::between(self.origin.xy().min(other.origin.xy()).into(), self.last().xy().max(other.last().xy()).into())
    }

    /// With `by` more tiles on every side, or fewer if it is negative.
    pub fn grown(self, by: i32) -> Self {
        Self::new(self.origin.offset(IVec2::splat(-by)), self.size + by * 2)
    }

    /// The same rectangle, `by` away.
    pub fn offset(self, by: IVec2) -> Self {
        Self::new(self.origin.offset(by), self.size)
    }

    /// Whether `tile` is inside.
    pub fn contains(self, tile: Tile) -> bool {
        let inside = (tile.xy() - self.origin.xy()).as_uvec2();
        inside.cmplt(self.size.as_uvec2()).all()
    }

    /// The point in its middle.
    pub fn centre(self) -> Vec2 {
        self.origin.xy().as_vec2() + self.size.as_vec2() / 2.0
    }

    /// How far `point` is outside, along the axis on which it is furthest. Negative inside.
    pub fn gap(self, point: Vec2) -> f32 {
        ((point - self.centre()).abs() - self.size.as_vec2() / 2.0).max_element()
    }

    /// Its tiles, row by row.
    pub fn tiles(self) -> impl Iterator<Item = Tile> {
        (0..self.size.y).flat_map(move |y| (0..self.size.x).map(move |x| self.origin.offset(IVec2::new(x, y))))
    }
}
