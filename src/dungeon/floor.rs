//! A finished floor: what the generator hands to the simulation.

use glam::IVec2;
use serde::{Deserialize, Serialize};

use super::Seed;
use crate::content::defs::{
    Designation, ItemId, LevelDef, MobDef, PropDef, Purpose, RoomShape, RoomSize, Spot, SurfaceDef, Template, TileDef,
    TileKind, Tileset,
};
use crate::content::{Content, Id, scope, skip_missing};
use crate::grid::{Block, Bounds, Cell, Direction, DoorSet, Grid, Pose, Tile};

/// Tiles, rooms and everything that starts in them. It means something only with the `Content` that made it.
#[derive(Clone, Debug, PartialEq)]
pub struct Floor {
    pub(crate) level: Id<LevelDef>,
    pub(crate) seed: Seed,
    pub(crate) attempts: u32,
    pub(crate) tiles: Grid<Id<TileDef>>,
    pub(crate) rooms: Vec<Room>,
    pub(crate) spawns: Vec<Spawn>,
    pub(crate) surfaces: Vec<Covering>,
}

/// A surface that a tile starts with. A later one covers an earlier.
pub(crate) type Covering = (Tile, Id<SurfaceDef>);

impl Floor {
    pub(crate) fn room(&self, id: RoomId) -> &Room {
        &self.rooms[id.index()]
    }

    pub(crate) fn rooms(&self) -> impl Iterator<Item = (RoomId, &Room)> {
        self.rooms.iter().enumerate().map(|(index, room)| (RoomId::new(index), room))
    }

    pub(crate) fn with(&self, designation: Designation) -> impl Iterator<Item = RoomId> {
        self.rooms().filter(move |(_, room)| room.designation == designation).map(|(id, _)| id)
    }

    /// Has the player begin in room `id`: on its own spot, just inside a door, or else near its middle.
    pub(crate) fn start_in(&mut self, content: &Content, id: RoomId) {
        let room = self.room(id);
        let floor = room.bounds().tiles().filter(|&at| content[self.tiles[at]].does == TileKind::Floor);
        let middle = floor.min_by_key(|at| at.centre().distance_squared(room.bounds().centre()) as u32);
        let by_a_door = room.doors.iter().min_by_key(|door| door.secret).map(|door| door.beyond(-1));
        let tile = room.spots(content, Spot::Player).next().or(by_a_door).or(middle);
        let tile = tile.unwrap_or(Tile::at(room.bounds().centre()));
        self.spawns.retain(|spawn| spawn.thing != Thing::Player);
        self.spawns.push(Spawn { thing: Thing::Player, tile, room: id, content: None, wave: 1 });
    }

    /// Doors from the start to each room. `None` for a secret.
    pub(crate) fn depths(&self) -> Vec<Option<u32>> {
        door_distances(self.rooms.len(), self.with(Designation::Start).next().unwrap_or_default(), |room| {
            self.room(room)
        })
    }

    /// How many doors could be shut with every room still reached, secrets aside.
    pub(crate) fn loops(&self) -> u32 {
        let rooms = || self.rooms.iter().filter(|room| !room.designation.is_secret());
        (rooms().flat_map(|room| room.open_doors()).count() / 2 + 1).saturating_sub(rooms().count()) as u32
    }
}

/// The position of a room among those of its floor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(transparent)]
pub(crate) struct RoomId(u16);

impl<'de> Deserialize<'de> for RoomId {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        u16::deserialize(deserializer).map(Self).inspect(|room| scope::note_room(room.index()))
    }
}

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

    /// Its doors that are not secret.
    pub fn open_doors(&self) -> impl Iterator<Item = &Door> {
        self.doors.iter().filter(|door| !door.secret)
    }

    /// Whether it has one door, secrets aside. This counts for the room, and never for one cell of it.
    pub fn is_end(&self) -> bool {
        self.open_doors().count() == 1
    }

    /// Whether it may be no more doors from the start than the boss is.
    pub fn must_not_outlie_boss(&self) -> bool {
        matches!(self.designation, Designation::Treasure | Designation::Shop | Designation::Hub) && self.is_end()
    }

    pub fn size(&self) -> RoomSize {
        RoomSize::of(self.block.size)
    }

    pub(super) fn outline(&self) -> RoomShape {
        RoomShape::new(self.block, self.doors.iter().map(|door| (door.cell, door.side)))
    }

    pub(super) fn shift(&mut self, by: IVec2) {
        self.block.origin = self.block.origin.offset(by);
        self.doors.iter_mut().for_each(|door| door.cell = door.cell.offset(by));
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
    /// It is a wall until that is broken.
    pub secret: bool,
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
    pub tileset: Id<Tileset>,
    /// One whole picture, or a piece of a kit for each cell.
    #[serde(deserialize_with = "skip_missing::list")]
    pub parts: Vec<Part>,
}

impl Room {
    pub fn spots(&self, content: &Content, kind: Spot) -> impl Iterator<Item = Tile> {
        self.parts.iter().flat_map(move |part| {
            let spots = content[part.template].spots.iter().filter(move |&&(_, spot)| spot == kind);
            spots.map(|&(at, _)| part.place(content, at))
        })
    }
}

/// A template as it lies on the floor.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Part {
    /// Its top-left cell.
    pub cell: Cell,
    pub template: Id<Template>,
    pub pose: Pose,
}

impl Part {
    /// Where a tile of the template lies.
    pub fn place(&self, content: &Content, tile: Tile) -> Tile {
        self.cell.origin().offset(content[self.template].place(tile, self.pose))
    }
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
    /// From 1. Those of the first wave are there from the start.
    pub wave: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Thing {
    Player,
    Mob(Id<MobDef>),
    Item(ItemId),
    Prop(Id<PropDef>),
}

/// Doors from `from` to each room, or `None` for a room that cannot be reached but by a secret.
pub(super) fn door_distances<'a>(rooms: usize, from: RoomId, site: impl Fn(RoomId) -> &'a Site) -> Vec<Option<u32>> {
    let mut distances = vec![None; rooms];
    distances[from.index()] = Some(0);
    let mut frontier = std::collections::VecDeque::from([(from, 0)]);
    while let Some((room, distance)) = frontier.pop_front() {
        for door in site(room).open_doors() {
            if distances[door.to.index()].is_none() {
                distances[door.to.index()] = Some(distance + 1);
                frontier.push_back((door.to, distance + 1));
            }
        }
    }
    distances
}
