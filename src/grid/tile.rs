//! Tiles of a floor, and rectangles of them.

use std::fmt;

use glam::{IVec2, IVec4, Vec2, Vec2Swizzles, Vec4, Vec4Swizzles};
use serde::{Deserialize, Serialize};

use super::Direction;
use super::rounding::{MAX_MAGNITUDE, rounded};

/// The position of one tile. The tile covers the points from `(x, y)` up to `(x + 1, y + 1)`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Tile([i32; 2]);

impl Tile {
    /// The tile in column `x` and row `y`.
    pub const fn new(x: i32, y: i32) -> Self {
        Self([x, y])
    }

    /// The tile under `point`. Each coordinate is clamped to four million tiles from the origin.
    #[inline]
    pub fn at(point: Vec2) -> Self {
        let clamped = point.xyxy().clamp(Vec4::splat(-MAX_MAGNITUDE), Vec4::splat(MAX_MAGNITUDE));
        let nearest = rounded(clamped);
        // Subtracting 1 wherever rounding went up gives the floor.
        (nearest - IVec4::from(nearest.as_vec4().cmpgt(clamped))).xy().into()
    }

    /// Column and row.
    pub fn xy(self) -> IVec2 {
        self.0.into()
    }

    /// The centre of the tile.
    pub fn centre(self) -> Vec2 {
        self.xy().as_vec2() + 0.5
    }

    /// This tile moved by `by` tiles.
    pub fn offset(self, by: IVec2) -> Self {
        (self.xy() + by).into()
    }

    /// The neighbour on `side`.
    pub fn step(self, side: Direction) -> Self {
        self.offset(side.offset())
    }

    /// The four tiles that share an edge with this one.
    #[inline]
    pub fn neighbours(self) -> [Self; 4] {
        let [up, right, down, left] = Direction::ALL;
        [self.step(up), self.step(right), self.step(down), self.step(left)]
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

    /// The tiles that the square around `centre` overlaps. `half` is half the square's width.
    pub fn under(centre: Vec2, half: f32) -> Self {
        Self::between(Tile::at(centre - half), Tile::at(centre + half))
    }

    /// The bottom-right tile.
    pub fn last(self) -> Tile {
        self.origin.offset(self.size - 1)
    }

    /// The smallest rectangle that holds both rectangles.
    pub fn union(self, other: Self) -> Self {
        Self::between(self.origin.xy().min(other.origin.xy()).into(), self.last().xy().max(other.last().xy()).into())
    }

    /// This rectangle with `by` more tiles on every side, or fewer if `by` is negative.
    pub fn grown(self, by: i32) -> Self {
        Self::new(self.origin.offset(IVec2::splat(-by)), self.size + by * 2)
    }

    /// This rectangle moved by `by` tiles.
    pub fn offset(self, by: IVec2) -> Self {
        Self::new(self.origin.offset(by), self.size)
    }

    /// Whether `tile` is inside.
    pub fn contains(self, tile: Tile) -> bool {
        let offset = (tile.xy() - self.origin.xy()).as_uvec2();
        offset.cmplt(self.size.as_uvec2()).all()
    }

    /// The centre of the rectangle.
    pub fn centre(self) -> Vec2 {
        self.origin.xy().as_vec2() + self.size.as_vec2() / 2.0
    }

    /// The distance from the rectangle to `point`, along the axis on which it is greater. Negative inside.
    pub fn gap(self, point: Vec2) -> f32 {
        ((point - self.centre()).abs() - self.size.as_vec2() / 2.0).max_element()
    }

    /// The rectangle's tiles, row by row.
    pub fn tiles(self) -> impl Iterator<Item = Tile> {
        // A single counted loop is much quicker to collect or zip than two nested loops.
        let mut next = IVec2::ZERO;
        (0..self.size.max(IVec2::ZERO).as_usizevec2().element_product()).map(move |_| {
            let after = if next.x + 1 < self.size.x { next + IVec2::X } else { IVec2::new(0, next.y + 1) };
            self.origin.offset(std::mem::replace(&mut next, after))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tile_at_rounds_coordinates_down() {
        let edges = [0.0_f32, 0.5, 1.0, 1.5, 2.5, 57.0, 3_999_999.0].into_iter().flat_map(|edge| [edge, -edge]);
        for along in edges.flat_map(|edge| [edge.next_down(), edge, edge.next_up()]) {
            let point = Vec2::new(along, -along);
            assert_eq!(Tile::at(point).xy(), point.floor().as_ivec2(), "{point}");
        }
    }
}
