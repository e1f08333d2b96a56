//! What each tile stops, and which room it belongs to.

use std::ops::BitOr;

use crate::dungeon::Floor;
use crate::grid::{Bounds, Grid};
use crate::sim::prelude::*;

/// Some of the ways in which a tile can be in the way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Mask(u8);

impl Mask {
    pub const NONE: Self = Self(0);
    /// Stops bodies.
    pub const SOLID: Self = Self(1);
    /// Stops shots, blows and sight.
    pub const SHOTS: Self = Self(2);
    pub const PIT: Self = Self(4);
    /// A prop that blocks walkers stands on it.
    pub const PROP: Self = Self(8);
    /// Whatever a walker goes round.
    pub const OBSTACLE: Self = Self(Self::SOLID.0 | Self::PIT.0 | Self::PROP.0);
}

impl BitOr for Mask {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// Worked out from the state and never stored.
#[derive(Resource, Default)]
pub(crate) struct Terrain {
    pub(super) masks: Grid<Mask>,
    rooms: Grid<Option<RoomId>>,
}

impl Terrain {
    /// All solid, until its rooms are surveyed.
    pub(super) fn of(floor: &Floor) -> Self {
        let mut rooms = Grid::filled(floor.tiles.bounds(), None);
        for (id, room) in floor.rooms() {
            room.bounds().grown(-1).tiles().for_each(|at| rooms[at] = Some(id));
        }
        Self { masks: Grid::filled(floor.tiles.bounds(), Mask::SOLID | Mask::SHOTS), rooms }
    }

    /// Whether `at` is in the way in any of the ways of `mask`. Outside the floor everything is.
    pub fn is(&self, at: Tile, mask: Mask) -> bool {
        self.masks.get(at).is_none_or(|found| found.0 & mask.0 != 0)
    }

    /// Whether a walker can stand on `at`.
    pub fn is_ground(&self, at: Tile) -> bool {
        !self.is(at, Mask::OBSTACLE)
    }

    /// The room that `at` is inside. Outer walls and doors are in none.
    pub fn room_at(&self, at: Tile) -> Option<RoomId> {
        self.rooms.get(at).copied().flatten()
    }

    /// The middle of the ground tile inside `room` that is nearest to `point`. All ground in a room is joined up.
    pub fn nearest_ground(&self, room: Bounds, point: Vec2) -> Vec2 {
        let ground = room.grown(-1).tiles().filter(|&at| self.is_ground(at)).map(Tile::centre);
        ground.min_by(|a, b| a.distance_squared(point).total_cmp(&b.distance_squared(point))).unwrap_or(point)
    }
}
