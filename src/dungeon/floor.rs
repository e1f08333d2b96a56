//! A finished floor: what the generator hands to the simulation.

use serde::{Deserialize, Serialize};

use super::Seed;
use crate::content::Id;
use crate::content::defs::{Designation, ItemId, LevelDef, MobDef, PropDef, Purpose, Template, TileDef};
use crate::grid::{Block, Bounds, Cell, Direction, DoorSet, Grid, Tile, Turns};

/// Tiles, rooms and everything that starts in them. It means something only with the `Content` that made it.
#[derive(Clone, Debug, PartialEq)]
pub struct Floor {
    pub(crate) level: Id<LevelDef>,
    pub(crate) seed: Seed,
    pub(crate) attempts: u32,
    pub(crate) tiles: Grid<Id<TileDef>>,
    pub(crate) rooms: Vec<Room>,
    pub(crate) spawns: Vec<Spawn>,
}

/// The serde form of a [`Floor`]. It needs the names of content, so it is not public.
#[derive(Serialize, Deserialize)]
#[serde(remote = "Floor")]
pub(crate) struct StoredFloor {
    level: Id<LevelDef>,
    seed: Seed,
    attempts: u32,
    tiles: Grid<Id<TileDef>>,
    rooms: Vec<Room>,
    spawns: Vec<Spawn>,
}

impl Floor {
    pub(crate) fn room(&self, id: RoomId) -> &Room {
        &self.rooms[id.index()]
    }

    pub(crate) fn rooms(&self) -> impl Iterator<Item = (RoomId, &Room)> {
        self.rooms.iter().enumerate().map(|(index, room)| (RoomId::new(index), room))
    }
}

/// The position of a room among those of its floor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct RoomId(u16);

impl RoomId {
    pub fn new(index: usize) -> Self {
        Self(index as u16)
    }

    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

/// A room as the layout knows it, before it has a template.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Site {
    pub block: Block,
    pub designation: Designation,
    pub purpose: Purpose,
    pub doors: Vec<Door>,
}

impl Site {
    /// The sides of `cell` that have a door.
    pub fn door_set(&self, cell: Cell) -> DoorSet {
        self.doors.iter().filter(|door| door.cell == cell).map(|door| door.side).collect()
    }

    /// Its tiles, walls included.
    pub fn bounds(&self) -> Bounds {
        self.block.bounds()
    }
}

/// One side of a door. The room behind it has the other.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Door {
    pub cell: Cell,
    pub side: Direction,
    pub to: RoomId,
}

impl Door {
    pub fn tiles(&self) -> Bounds {
        self.cell.doorway(self.side)
    }

    /// The tile `steps` through the door from its middle. Negative steps lead back into its own room.
    pub fn beyond(&self, steps: i32) -> Tile {
        Tile::at(self.tiles().centre()).offset(self.side.offset() * steps)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Room {
    pub site: Site,
    pub template: Id<Template>,
    pub turns: Turns,
}

impl std::ops::Deref for Room {
    type Target = Site;

    fn deref(&self) -> &Site {
        &self.site
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Spawn {
    pub thing: Thing,
    pub tile: Tile,
    pub room: RoomId,
    /// The name of the level's content that it counts towards.
    pub content: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Thing {
    Player,
    Mob(Id<MobDef>),
    Item(ItemId),
    Prop(Id<PropDef>),
}

/// Doors from `from` to each room, or `None` for a room that cannot be reached.
pub(crate) fn door_distances<'a>(rooms: usize, from: RoomId, doors: impl Fn(RoomId) -> &'a [Door]) -> Vec<Option<u32>> {
    let mut distances = vec![None; rooms];
    distances[from.index()] = Some(0);
    let mut frontier = std::collections::VecDeque::from([(from, 0)]);
    while let Some((room, distance)) = frontier.pop_front() {
        for door in doors(room) {
            if distances[door.to.index()].is_none() {
                distances[door.to.index()] = Some(distance + 1);
                frontier.push_back((door.to, distance + 1));
            }
        }
    }
    distances
}
