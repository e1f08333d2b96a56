//! The form of a floor in saves and recordings. The whole floor is stored, not just its seed, so that a save survives
//! changes to the generator. Definitions are stored by name.

use serde::{Deserialize, Serialize};

use super::floor::{Room, Spawn, SurfaceTile};
use super::{Floor, Seed};
use crate::content::defs::{LevelDef, TileDef, TileKind};
use crate::content::skip_missing::{self, MaybeMissing};
use crate::content::{Content, Id};
use crate::grid::{Cell, Grid};

/// The limit on a stored cell's distance from the origin along each axis, and on a room's width and height in cells.
const MAX_CELL_COORDINATE: i32 = 100_000;

#[derive(Serialize, Deserialize)]
pub(crate) struct StoredFloor {
    level: Id<LevelDef>,
    seed: Seed,
    attempts: u32,
    /// Each tile is stored with its kind, so that a tile of the same kind can replace it if its definition is removed.
    tiles: Grid<(MaybeMissing<Id<TileDef>>, TileKind)>,
    rooms: Vec<Room>,
    #[serde(deserialize_with = "skip_missing::list")]
    spawns: Vec<Spawn>,
    #[serde(deserialize_with = "skip_missing::list")]
    surfaces: Vec<SurfaceTile>,
}

impl StoredFloor {
    pub fn of(content: &Content, floor: &Floor) -> Self {
        let Floor { level, seed, attempts, tiles, rooms, spawns, surfaces } = floor.clone();
        let tiles = Grid::from_fn(tiles.bounds(), |at| (MaybeMissing(Some(tiles[at])), content[tiles[at]].kind));
        Self { level, seed, attempts, tiles, rooms, spawns, surfaces }
    }

    /// Returns the floor, and whether any tile had to be replaced. The error describes the part of the data that is
    /// invalid.
    pub fn into_floor(self, content: &Content) -> Result<(Floor, bool), &'static str> {
        let Self { level, seed, attempts, tiles, rooms, spawns, surfaces } = self;
        let bounds = tiles.bounds();
        let is_in_range = |cell: Cell| cell.xy().as_i64vec2().abs().max_element() <= MAX_CELL_COORDINATE.into();
        let is_inside_floor = |room: &Room| {
            let has_size = room.block.size.min_element() > 0 && room.block.size.max_element() <= MAX_CELL_COORDINATE;
            let mut cells = room.parts.iter().map(|part| part.cell).chain([room.block.origin]);
            has_size && cells.all(is_in_range) && bounds.union(room.bounds()) == bounds
        };
        let are_doors_inside = |room: &Room| {
            room.doors.iter().all(|door| is_in_range(door.cell) && room.bounds().union(door.tiles()) == room.bounds())
        };
        if !rooms.iter().all(|room| is_inside_floor(room) && are_doors_inside(room)) {
            return Err("a room or a door that lies off the floor");
        }
        if !spawns.iter().all(|spawn| bounds.contains(spawn.tile) && spawn.wave < u8::MAX) {
            return Err("something that starts off the floor");
        }
        // A tile whose kind has changed is replaced like a missing one, because it could otherwise block a path.
        let unchanged_tile = |&(MaybeMissing(tile), kind): &(MaybeMissing<Id<TileDef>>, TileKind)| {
            tile.filter(|&tile| content[tile].kind == kind)
        };
        let has_changed = tiles.iter().any(|(_, tile)| unchanged_tile(tile).is_none());
        let tiles =
            Grid::from_fn(bounds, |at| unchanged_tile(&tiles[at]).unwrap_or_else(|| plain_tile(content, tiles[at].1)));
        Ok((Floor { level, seed, attempts, tiles, rooms, spawns, surfaces }, has_changed))
    }
}

/// The plainest tile of this `kind`. Among equals, it is the one with the shortest name.
pub(super) fn plain_tile(content: &Content, kind: TileKind) -> Id<TileDef> {
    let masonry = &content.rules().masonry;
    let last_resort = if kind == TileKind::Wall { *masonry.wall } else { *masonry.door };
    let same_kind = content.all::<TileDef>().filter(|(_, tile)| tile.kind == kind && tile.wind().is_none());
    same_kind.min_by_key(|&(id, tile)| (!tile.is_plain(), content.name(id).len())).map_or(last_resort, |(id, _)| id)
}
