//! A value for each tile of a rectangle.

use std::ops::{Index, IndexMut, Range};

use glam::{IVec2, IVec4, UVec4, Vec2, Vec2Swizzles, Vec4};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use super::{Bounds, FourBoxes, Tile, squares_at};

/// The most tiles in a deserialized grid. Without a limit, a short file could demand any amount of memory.
const MAX_STORED_TILES: i64 = 1 << 25;

/// A value for each tile of a rectangle, which need not start at the origin.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Grid<T> {
    bounds: Bounds,
    values: Vec<T>,
}

/// Where a [`Grid`] keeps the values under each of the four corners of [`FourBoxes`].
#[derive(Clone, Copy, Default)]
pub(crate) struct CornerIndices([UVec4; 4]);

impl<T> Grid<T> {
    /// A grid with `value` on every tile.
    pub fn filled(bounds: Bounds, value: T) -> Self
    where
        T: Clone,
    {
        Self { bounds, values: vec![value; bounds.size.element_product() as usize] }
    }

    /// A grid filled by calling `value` for each tile, row by row.
    pub fn from_fn(bounds: Bounds, value: impl FnMut(Tile) -> T) -> Self {
        Self { bounds, values: bounds.tiles().map(value).collect() }
    }

    /// The tiles that the grid covers.
    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    /// The value on `tile`, or `None` outside.
    #[inline]
    pub fn get(&self, tile: Tile) -> Option<&T> {
        self.index_of(tile).map(|index| &self.values[index])
    }

    /// The value on `tile`, or `None` outside.
    #[inline]
    pub fn get_mut(&mut self, tile: Tile) -> Option<&mut T> {
        self.index_of(tile).map(|index| &mut self.values[index])
    }

    /// The values under the four corners of the box of half-size `extent`. Corners outside the grid are clamped to its
    /// edge. The grid must not be empty.
    #[inline]
    pub(crate) fn under_corners(&self, centre: Vec2, extent: Vec2) -> [&T; 4] {
        let Bounds { origin, size } = self.bounds;
        let edges = centre.xyxy() + extent.xyxy() * Vec4::new(-1.0, -1.0, 1.0, 1.0) - origin.xy().as_vec2().xyxy();
        let [left, top, right, bottom] = squares_at(edges, size.xyxy()).as_uvec4().to_array();
        let value = |x: u32, y: u32| &self.values[(y * size.x.cast_unsigned() + x) as usize];
        [value(left, top), value(right, top), value(left, bottom), value(right, bottom)]
    }

    /// The first half of [`Self::under_corners`] for four boxes at once.
    #[inline(always)]
    pub(crate) fn corner_indices(&self, FourBoxes { centre, extent }: &FourBoxes) -> CornerIndices {
        let Bounds { origin, size } = self.bounds;
        let edges = |axis: usize| {
            let middle = centre[axis] - origin.xy()[axis] as f32;
            [middle - extent[axis], middle + extent[axis]].map(|edge| squares_at(edge, IVec4::splat(size[axis])))
        };
        let ([left, right], [top, bottom]) = (edges(0), edges(1).map(|row| row * size.x));
        CornerIndices([top + left, top + right, bottom + left, bottom + right].map(|indices| indices.as_uvec4()))
    }

    /// The second half, for the box in `lane`.
    #[inline(always)]
    pub(crate) fn at_corners(&self, corners: &CornerIndices, lane: usize) -> [&T; 4] {
        corners.0.each_ref().map(|indices| &self.values[indices[lane] as usize])
    }

    /// Every tile with its value, row by row.
    pub fn iter(&self) -> impl Iterator<Item = (Tile, &T)> {
        self.bounds.tiles().zip(&self.values)
    }

    /// The rows, from the top.
    pub fn rows(&self) -> impl Iterator<Item = &[T]> {
        self.values.chunks(self.width())
    }

    /// The part of each row that lies in `area`, from the top.
    #[inline]
    pub(crate) fn rows_within(&self, area: Bounds) -> impl Iterator<Item = &[T]> {
        let (rows, columns) = self.ranges_of(area);
        self.values[rows].chunks(self.width()).map(move |row| &row[columns.clone()])
    }

    /// The part of each row that lies in `area`, from the top.
    #[inline]
    pub(crate) fn rows_within_mut(&mut self, area: Bounds) -> impl Iterator<Item = &mut [T]> {
        let ((rows, columns), width) = (self.ranges_of(area), self.width());
        self.values[rows].chunks_mut(width).map(move |row| &mut row[columns.clone()])
    }

    /// The tiles whose values pass `test`, row by row.
    pub(crate) fn tiles_where(&self, test: impl Fn(&T) -> bool) -> Vec<Tile> {
        // Every tile is written and only some are counted, which spares a branch that is hard to predict.
        let (mut tiles, mut count) = (vec![Tile::default(); self.values.len()], 0);
        for (y, row) in (0..).zip(self.rows()) {
            for (x, value) in (0..).zip(row) {
                tiles[count] = self.bounds.origin.offset(IVec2::new(x, y));
                count += usize::from(test(value));
            }
        }
        tiles.truncate(count);
        tiles
    }

    /// The indices of the rows that `area` covers, and its columns.
    #[inline]
    fn ranges_of(&self, area: Bounds) -> (Range<usize>, Range<usize>) {
        let first = area.origin.xy() - self.bounds.origin.xy();
        let [first, end] = [first, first + area.size.max(IVec2::ZERO)]
            .map(|corner| corner.clamp(IVec2::ZERO, self.bounds.size).as_usizevec2());
        let width = self.bounds.size.x as usize;
        (first.y * width..end.y * width, first.x..end.x)
    }

    fn width(&self) -> usize {
        self.bounds.size.x.max(1) as usize
    }

    #[inline]
    fn index_of(&self, tile: Tile) -> Option<usize> {
        let offset = tile.xy() - self.bounds.origin.xy();
        self.bounds.contains(tile).then(|| (offset.y * self.bounds.size.x + offset.x) as usize)
    }
}

impl<T: Copy> Grid<T> {
    /// The nine values around `tile`, in rows. The tile must not be on the grid's edge.
    #[inline]
    pub(crate) fn square_around(&self, tile: Tile) -> [[T; 3]; 3] {
        let (middle, width) = (self.index_of(tile).expect("the tile lies inside the grid"), self.width());
        let row = |middle: usize| [self.values[middle - 1], self.values[middle], self.values[middle + 1]];
        [row(middle - width), row(middle), row(middle + width)]
    }

    /// A grid in which each value is made from its [square](Self::square_around). Values on the edge are meaningless.
    #[inline]
    pub(crate) fn map_squares(&self, make: impl Fn([[T; 3]; 3]) -> T) -> Self {
        let (mut mapped, width) = (self.clone(), self.width());
        let count = self.values.len() - 2 * width - 2;
        // One loop over slices of one length compiles to vector instructions.
        let row = |start: usize| {
            [&self.values[start..][..count], &self.values[start + 1..][..count], &self.values[start + 2..][..count]]
        };
        let (above, level, below) = (row(0), row(width), row(2 * width));
        for (index, value) in mapped.values[width + 1..][..count].iter_mut().enumerate() {
            let pick = |[left, middle, right]: [&[T]; 3]| [left[index], middle[index], right[index]];
            *value = make([pick(above), pick(level), pick(below)]);
        }
        mapped
    }
}

impl<T> Index<Tile> for Grid<T> {
    type Output = T;

    fn index(&self, tile: Tile) -> &T {
        self.get(tile).expect("the tile lies inside the grid")
    }
}

impl<T> IndexMut<Tile> for Grid<T> {
    fn index_mut(&mut self, tile: Tile) -> &mut T {
        self.get_mut(tile).expect("the tile lies inside the grid")
    }
}

/// Run-length encoded, since most tiles of a floor equal the tile before them.
impl<T: Serialize + PartialEq> Serialize for Grid<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let runs: Vec<_> = self.values.chunk_by(T::eq).map(|run| (run.len(), &run[0])).collect();
        (self.bounds, runs).serialize(serializer)
    }
}

impl<'de, T: Deserialize<'de> + Clone> Deserialize<'de> for Grid<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (bounds, runs) = <(Bounds, Vec<(u32, T)>)>::deserialize(deserializer)?;
        let tile_count: i64 = runs.iter().map(|(length, _)| i64::from(*length)).sum();
        let end = bounds.origin.xy().checked_add(bounds.size);
        if end.is_none() || bounds.size.min_element() < 0 || tile_count != bounds.size.as_i64vec2().element_product() {
            return Err(D::Error::custom("a grid's values do not fill its bounds"));
        }
        if tile_count > MAX_STORED_TILES {
            return Err(D::Error::custom(format!("a grid has over {MAX_STORED_TILES} tiles")));
        }
        let values = runs.into_iter().flat_map(|(length, value)| std::iter::repeat_n(value, length as usize));
        Ok(Self { bounds, values: values.collect() })
    }
}
