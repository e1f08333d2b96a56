//! Directions, door layouts and the two coordinate systems: cells of the layout and tiles of the floor.
//!
//! `x` grows to the right and `y` downwards. A turn is a quarter turn clockwise.

mod boxes;
mod cell;
mod direction;
mod doors;
mod flood;
mod pose;
mod rounding;
mod tile;
mod tile_grid;

pub(crate) use boxes::FourBoxes;
pub use cell::{Block, Cell, DOOR_WIDTH, ROOM_SIZE};
pub use direction::{Direction, Turns};
pub use doors::{DoorLayout, DoorSet};
pub(crate) use flood::flood_to;
pub use flood::{Distances, flood};
pub use pose::Pose;
pub(crate) use rounding::squares_at;
pub use tile::{Bounds, Tile};
pub(crate) use tile_grid::CornerIndices;
pub use tile_grid::Grid;
