//! Cells, which are the room-sized squares that a floor is laid out on, rectangular blocks of cells, and the tiles that
//! they cover.

use glam::{IVec2, Vec2};
use serde::{Deserialize, Serialize};

use super::{Bounds, Direction, DoorSet, Tile};

/// Tiles along each side of a cell, both walls included.
pub const ROOM_SIZE: i32 = 15;
/// Tiles across a door.
pub const DOOR_WIDTH: i32 = 3;
/// Tiles from one cell's origin to the next. Neighbours share a wall.
const CELL_STRIDE: i32 = ROOM_SIZE - 1;

/// A position in the layout's grid. The smallest room covers one cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Cell([i32; 2]);

impl Cell {
    /// The cell in column `x` and row `y`.
    pub const fn new(x: i32, y: i32) -> Self {
        Self([x, y])
    }

    /// The cell that holds `tile`. A shared wall belongs to the cell below it or to its right.
    pub fn of(tile: Tile) -> Self {
        Self(tile.xy().div_euclid(IVec2::splat(CELL_STRIDE)).into())
    }

    /// Column and row.
    pub fn xy(self) -> IVec2 {
        self.0.into()
    }

    /// This cell moved by `by` cells.
    pub fn offset(self, by: IVec2) -> Self {
        Self((self.xy() + by).into())
    }

    /// The neighbour on `side`.
    pub fn step(self, side: Direction) -> Self {
        self.offset(side.offset())
    }

    /// The top-left tile.
    pub fn origin(self) -> Tile {
        Tile::from(self.xy() * CELL_STRIDE)
    }

    /// The tiles of a door in the middle of the wall on `side`.
    pub fn doorway(self, side: Direction) -> Bounds {
        let middle = self.origin().offset(IVec2::splat(CELL_STRIDE / 2) + side.offset() * (CELL_STRIDE / 2));
        let half_size = side.offset().perp().abs() * (DOOR_WIDTH / 2);
        Bounds::new(middle.offset(-half_size), half_size * 2 + 1)
    }
}

/// A rectangle of cells: the footprint of a room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Block {
    /// The top-left cell.
    pub origin: Cell,
    /// Width and height in cells.
    pub size: IVec2,
}

impl Block {
    /// The block that covers only `cell`.
    pub fn single(cell: Cell) -> Self {
        Self { origin: cell, size: IVec2::ONE }
    }

    /// The block of `size` cells whose top-left cell is at the origin.
    pub(crate) fn of_size(size: IVec2) -> Self {
        Self { origin: Cell::default(), size }
    }

    /// Whether `cell` is part of the block.
    pub fn contains(self, cell: Cell) -> bool {
        let offset_in_block = cell.xy() - self.origin.xy();
        offset_in_block.cmpge(IVec2::ZERO).all() && offset_in_block.cmplt(self.size).all()
    }

    /// The Manhattan distance from `cell` to the nearest cell of the block.
    pub fn steps_to(self, cell: Cell) -> i32 {
        (cell.xy().clamp(self.origin.xy(), self.origin.xy() + self.size - 1) - cell.xy()).abs().element_sum()
    }

    /// The centre of the block, in cells.
    pub fn centre(self) -> Vec2 {
        self.origin.xy().as_vec2() + self.size.as_vec2() / 2.0
    }

    /// The block's cells, row by row.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        Bounds::new(Tile::default(), self.size).tiles().map(move |step| self.origin.offset(step.xy()))
    }

    /// Each side of a cell that faces out of the block: the places where a door could be.
    pub fn edges(self) -> impl Iterator<Item = (Cell, Direction)> {
        let sides = self.cells().flat_map(|cell| Direction::ALL.map(|side| (cell, side)));
        sides.filter(move |&(cell, side)| !self.contains(cell.step(side)))
    }

    /// The sides of `cell` that face other cells of the block. Such a side has no wall. A template's file lists these
    /// sides as `areas`.
    pub fn areas(self, cell: Cell) -> DoorSet {
        Direction::ALL.into_iter().filter(|&side| self.contains(cell.step(side))).collect()
    }

    /// The cells outside the block that share a wall with it.
    pub fn border(self) -> impl Iterator<Item = Cell> {
        self.edges().map(|(cell, side)| cell.step(side))
    }

    /// The block's tiles, outer walls included.
    pub fn bounds(self) -> Bounds {
        Bounds::new(self.origin.origin(), self.size * CELL_STRIDE + 1)
    }
}
