//! A floor as it is stored: whole, so that it outlives changes to the generator, and with content by name.

use serde::{Deserialize, Serialize};

use super::floor::{Room, Spawn, SurfaceTile};
use super::{Floor, Seed};
use crate::content::defs::{LevelDef, TileDef, TileKind};
use crate::content::skip_missing::{self, MaybeMissing};
use crate::content::{Content, Id};
use crate::grid::{Cell, Grid};

/// No cell lies further from the origin, and no room is more cells across.
const FURTHEST_CELL: i32 = 100_000;

#[derive(Serialize, Deserialize)]
pub(crate) struct StoredFloor {
    level: Id<LevelDef>,
    seed: Seed,
    attempts: u32,
    /// Each with what it does, so that another can do the same if it has gone.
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
        let tiles = Grid::from_fn(tiles.bounds(), |at| (MaybeMissing(Some(tiles[at])), content[tiles[at]].does));
        Self { level, seed, attempts, tiles, rooms, spawns, surfaces }
    }

    /// The floor and whether any tile had to be replaced, or else what no floor could have.
    pub fn into_floor(self, content: &Content) -> Result<(Floor, bool), &'static str> {
        let Self { level, seed, attempts, tiles, rooms, spawns, surfaces } = self;
        let bounds = tiles.bounds();
        let is_near = |cell: Cell| cell.xy().as_i64vec2().abs().max_element() <= FURTHEST_CELL.into();
        let lies_within = |room: &Room| {
            let has_size = room.block.size.min_element() > 0 && room.block.size.max_element() <= FURTHEST_CELL;
            let mut cells = room.parts.iter().map(|part| part.cell).chain([room.block.origin]);
            has_size && cells.all(is_near) && bounds.union(room.bounds()) == bounds
        };
        let has_its_doors = |room: &Room| {
            room.doors.iter().all(|door| is_near(door.cell) && room.bounds().union(door.tiles()) == room.bounds())
        };
        if !rooms.iter().all(|room| lies_within(room) && has_its_doors(room)) {
            return Err("a room or a door that lies off the floor");
        }
        if !spawns.iter().all(|spawn| bounds.contains(spawn.tile) && spawn.wave < u8::MAX) {
            return Err("something that starts off the floor");
        }
        // A tile that now does something else is replaced like one that has gone, or it could block the way.
        let kept = |&(MaybeMissing(tile), kind): &(MaybeMissing<Id<TileDef>>, TileKind)| {
            tile.filter(|&tile| content[tile].does == kind)
        };
        let has_changed = tiles.iter().any(|(_, tile)| kept(tile).is_none());
        let tiles = Grid::from_fn(bounds, |at| kept(&tiles[at]).unwrap_or_else(|| plain_tile(content, tiles[at].1)));
        Ok((Floor { level, seed, attempts, tiles, rooms, spawns, surfaces }, has_changed))
    }
}

/// The tile of that kind with no wind and the shortest name.
pub(super) fn plain_tile(content: &Content, kind: TileKind) -> Id<TileDef> {
    let masonry = &content.rules().masonry;
    let last_resort = if kind == TileKind::Wall { *masonry.wall } else { *masonry.door };
    let alike = content.all::<TileDef>().filter(|(_, tile)| tile.does == kind && tile.wind().is_none());
    alike.min_by_key(|&(id, _)| content.name(id).len()).map_or(last_resort, |(id, _)| id)
}
