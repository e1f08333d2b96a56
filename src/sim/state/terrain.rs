//! What each tile stops, and which room it belongs to.

use std::collections::BTreeMap;
use std::ops::BitOr;
use std::sync::Arc;

use bevy::math::BVec4A;

use super::prelude::*;
use crate::dungeon::Floor;
use crate::grid::{Bounds, CornerIndices, Distances, FourBoxes, Grid};

/// A tolerance in tiles, so that boxes that barely touch are not missed through rounding.
pub(crate) const EPSILON: f32 = 0.001;

/// Bit flags that describe what a tile blocks or does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Mask(u16);

impl Mask {
    pub const NONE: Self = Self(0);
    /// Stops bodies.
    pub const SOLID: Self = Self(1);
    /// Stops shots, strikes, elements and sight.
    pub const BLOCKS_SHOTS: Self = Self(1 << 1);
    pub const PIT: Self = Self(1 << 2);
    pub const WIND: Self = Self(1 << 3);
    /// This flag and the next five are set by a prop on the tile. In order, the prop blocks walkers, damages them,
    /// slows them, stops shots, blocks sight, or hides a creature that stands in it.
    pub const PROP: Self = Self(1 << 4);
    pub const TRAP: Self = Self(1 << 5);
    pub const SLOW: Self = Self(1 << 6);
    pub const COVER: Self = Self(1 << 7);
    pub const BLOCKS_SIGHT: Self = Self(1 << 8);
    pub const HIDING_PROP: Self = Self(1 << 9);
    /// Every flag that comes from a prop.
    pub const OF_PROPS: Self =
        Self::PROP.with(Self::TRAP).with(Self::SLOW).with(Self::COVER).with(Self::BLOCKS_SIGHT).with(Self::HIDING_PROP);
    /// This flag and the next are set by the tile's surface, which does damage or hides a creature that stands in it.
    pub const HAZARD: Self = Self(1 << 10);
    pub const HIDING_SURFACE: Self = Self(1 << 11);

    pub const SURFACE: Self = Self::HAZARD.with(Self::HIDING_SURFACE).with(Self::HOLE);
    /// The tile is a `PIT` only because of its surface.
    pub const HOLE: Self = Self(1 << 12);
    /// The tile can be walked on now, but not in every state of the floor.
    pub const UNSTABLE: Self = Self(1 << 13);
    /// The tile carries what is on it, or has a track.
    pub const MOVING: Self = Self(1 << 14);
    /// The tile is a `PIT` with no liquid in it.
    pub const CHASM: Self = Self(1 << 15);
    /// The tiles on which nothing is put down.
    pub const UNSTEADY: Self = Self::UNSTABLE.with(Self::MOVING);
    /// The tiles that a walking mob never paths through.
    pub const OBSTACLE: Self = Self::SOLID.with(Self::PIT).with(Self::PROP).with(Self::TRAP);
    /// The tiles that a walking mob avoids if it can.
    pub const AVOID: Self = Self::OBSTACLE.with(Self::HAZARD);

    pub const fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// Whether any of four masks has one of these flags.
    #[inline(always)]
    fn is_in_any(self, [first, second, third, fourth]: [&Self; 4]) -> bool {
        (first.0 | second.0 | third.0 | fourth.0) & self.0 != 0
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub fn when(self, condition: bool) -> Self {
        if condition { self } else { Self::NONE }
    }
}

impl BitOr for Mask {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.with(other)
    }
}

/// The flags, room, wind and current of each tile. Computed from the state and never stored.
#[derive(Resource, Clone)]
pub(crate) struct Terrain {
    /// Includes a solid border, one tile wide, around the floor.
    pub masks: Grid<Mask>,
    /// This field and those below seldom or never change during a floor, so checkpoints share them.
    rooms: Arc<Grid<Option<RoomId>>>,
    /// For each room, the tiles that can change.
    changing: Arc<Vec<Vec<Tile>>>,
    flows: Arc<BTreeMap<Tile, TileFlow>>,
}

/// The velocities of the air over a tile and of the tile itself, in tiles a second.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct TileFlow {
    pub wind: Vec2,
    pub current: Vec2,
}

impl Default for Terrain {
    fn default() -> Self {
        Self { masks: solid(Bounds::default()), rooms: default(), changing: default(), flows: default() }
    }
}

fn solid(floor: Bounds) -> Grid<Mask> {
    Grid::filled(floor.grown(1), Mask::SOLID | Mask::BLOCKS_SHOTS)
}

impl Terrain {
    /// The terrain of `floor` with every tile solid. `tiles::build_terrain` fills in the masks.
    pub fn of(content: &Content, floor: &Floor) -> Self {
        let mut rooms = Grid::filled(floor.tiles.bounds(), None);
        for (id, room) in floor.rooms() {
            room.interior().tiles().for_each(|at| rooms[at] = Some(id));
        }
        let can_change = |&at: &Tile| !content[floor.tiles[at]].changes.is_empty();
        let changing = floor.rooms.iter().map(|room| room.interior().tiles().filter(can_change).collect());
        let changing = Arc::new(changing.collect());
        Self { masks: solid(floor.tiles.bounds()), rooms: Arc::new(rooms), changing, flows: default() }
    }

    pub fn set_flow(&mut self, at: Tile, flow: TileFlow) {
        if self.flow(at) != flow {
            Arc::make_mut(&mut self.flows).insert(at, flow);
        }
    }

    fn flow(&self, at: Tile) -> TileFlow {
        self.flows.get(&at).copied().unwrap_or_default()
    }

    pub fn changing_tiles(&self, room: RoomId) -> &[Tile] {
        self.changing.get(room.index()).map_or(&[], Vec::as_slice)
    }

    /// Whether the tile at `at` has any flag of `mask`. Tiles beyond the border have every flag.
    #[inline]
    pub fn is(&self, at: Tile, mask: Mask) -> bool {
        self.masks.get(at).is_none_or(|found| found.0 & mask.0 != 0)
    }

    /// Whether any tile under the box of half-size `extent` has a flag of `mask`. The box must be less than a tile
    /// wide.
    #[inline(always)]
    pub fn any_tile_in_box(&self, centre: Vec2, extent: Vec2, mask: Mask) -> bool {
        mask.is_in_any(self.masks.under_corners(centre, extent))
    }

    /// The tiles under `boxes`, for [`Self::any_tile_at`].
    #[inline(always)]
    pub fn corner_indices(&self, boxes: &FourBoxes) -> CornerIndices {
        self.masks.corner_indices(boxes)
    }

    /// [`Self::any_tile_in_box`] for four boxes.
    #[inline(always)]
    pub fn any_tile_at(&self, corners: &CornerIndices, mask: Mask) -> BVec4A {
        BVec4A::from_array(std::array::from_fn(|lane| mask.is_in_any(self.masks.at_corners(corners, lane))))
    }

    /// Whether a walker can stand on `at`.
    pub fn is_ground(&self, at: Tile) -> bool {
        !self.is(at, Mask::OBSTACLE)
    }

    /// Whether something can be put down on `at`, and stay there within reach.
    pub fn is_steady(&self, at: Tile) -> bool {
        !self.is(at, Mask::OBSTACLE | Mask::UNSTEADY)
    }

    /// The wind velocity at `at`, in tiles a second.
    #[inline]
    pub fn wind(&self, at: Tile) -> Vec2 {
        if self.is(at, Mask::WIND) { self.flow(at).wind } else { Vec2::ZERO }
    }

    /// The velocity at which the tile at `at` carries things, in tiles a second.
    pub fn current(&self, at: Tile) -> Vec2 {
        if self.is(at, Mask::MOVING) { self.flow(at).current } else { Vec2::ZERO }
    }

    /// Whether a creature that stands on `at` is hidden from distant mobs.
    pub fn hides(&self, at: Tile) -> bool {
        self.is(at, Mask::HIDING_PROP | Mask::HIDING_SURFACE)
    }

    /// The room that `at` is inside. Outer walls and doors belong to no room.
    pub fn room_at(&self, at: Tile) -> Option<RoomId> {
        self.rooms.get(at).copied().flatten()
    }

    /// The centre of the steady ground tile inside `room` that is nearest to `point`. All such tiles are connected.
    pub fn nearest_ground(&self, room: Bounds, point: Vec2) -> Vec2 {
        let ground = room.grown(-1).tiles().filter(|&at| self.is_steady(at));
        nearest_centre(ground, point).unwrap_or(point)
    }
}

/// The centre of the tile that is nearest to `point`. The first one wins a tie.
pub(crate) fn nearest_centre(tiles: impl Iterator<Item = Tile>, point: Vec2) -> Option<Vec2> {
    tiles.map(Tile::centre).min_by(|a, b| a.distance_squared(point).total_cmp(&b.distance_squared(point)))
}

/// The direction from `at` towards the goal of `distances`, or `None` if there is no path or `at` is on the goal.
pub(crate) fn direction_to_goal(distances: &Distances, at: Vec2) -> Option<Vec2> {
    let here = Tile::at(at);
    // From a blocked tile, go to the nearest reachable neighbour. The one closest to the goal may be behind the
    // blocking prop.
    let next = if distances.reaches(here) {
        distances.downhill(here)?.centre()
    } else {
        nearest_centre(here.neighbours().into_iter().filter(|&tile| distances.reaches(tile)), at)?
    };
    (next - at).try_normalize()
}
