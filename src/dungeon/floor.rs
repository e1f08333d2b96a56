//! A finished floor: what the generator hands to the simulation.

use glam::IVec2;
use serde::{Deserialize, Serialize};

use super::seed::Seed;
use crate::content::defs::{
    Designation, ItemId, LevelDef, MobDef, PropDef, Purpose, RoomShape, RoomSize, Spot, SurfaceDef, Template, TileDef,
    TileKind, Tileset,
};
use crate::content::{Content, Id, skip_missing, stored};
use crate::grid::{Block, Bounds, Cell, Direction, DoorSet, Grid, Pose, Tile};

/// A floor's tiles, rooms and spawns. Its ids are valid only with the `Content` that it was generated from.
#[derive(Clone, Debug, PartialEq)]
pub struct Floor {
    pub(crate) level: Id<LevelDef>,
    pub(crate) seed: Seed,
    /// How many layouts were tried, including the one that worked.
    pub(crate) attempts: u32,
    pub(crate) tiles: Grid<Id<TileDef>>,
    pub(crate) rooms: Vec<Room>,
    pub(crate) spawns: Vec<Spawn>,
    pub(crate) surfaces: Vec<SurfaceTile>,
}

/// A tile and the surface that it starts with. A later entry for the same tile replaces an earlier one.
pub(crate) type SurfaceTile = (Tile, Id<SurfaceDef>);

impl Floor {
    /// A floor that has only its `tiles` so far.
    pub(super) fn new(level: Id<LevelDef>, seed: &Seed, tiles: Grid<Id<TileDef>>) -> Self {
        Self {
            level,
            seed: seed.clone(),
            attempts: 1,
            tiles,
            rooms: Vec::new(),
            spawns: Vec::new(),
            surfaces: Vec::new(),
        }
    }

    pub(crate) fn room(&self, id: RoomId) -> &Room {
        &self.rooms[id.index()]
    }

    pub(crate) fn rooms(&self) -> impl Iterator<Item = (RoomId, &Room)> {
        self.rooms.iter().enumerate().map(|(index, room)| (RoomId::new(index), room))
    }

    /// The rooms that have `designation`.
    pub(crate) fn rooms_with(&self, designation: Designation) -> impl Iterator<Item = RoomId> {
        self.rooms().filter(move |(_, room)| room.designation == designation).map(|(id, _)| id)
    }

    /// Moves the player's spawn to room `id`: onto a player spot, or else just inside a door, or else near the centre.
    pub(crate) fn start_in(&mut self, content: &Content, id: RoomId) {
        let room = self.room(id);
        let floor_tiles = room.bounds().tiles().filter(|&at| content[self.tiles[at]].kind == TileKind::Floor);
        let near_centre = floor_tiles.min_by_key(|at| at.centre().distance_squared(room.bounds().centre()) as u32);
        let inside_door = room.doors.iter().min_by_key(|door| door.secret).map(|door| door.beyond(-1));
        let tile = room.spots(content, Spot::Player).next().or(inside_door).or(near_centre);
        let tile = tile.unwrap_or(Tile::at(room.bounds().centre()));
        self.spawns.retain(|spawn| spawn.kind != SpawnKind::Player);
        self.spawns.push(Spawn::new(SpawnKind::Player, tile, id));
    }

    /// Each room's distance from the start, in doors. `None` for a secret room.
    pub(crate) fn depths(&self) -> Vec<Option<u32>> {
        let start = self.rooms_with(Designation::Start).next().unwrap_or_default();
        door_distances(self.rooms.len(), start, |room| self.room(room))
    }

    /// The number of independent cycles in the graph of rooms and doors, not counting secret rooms.
    pub(crate) fn loops(&self) -> u32 {
        let rooms = || self.rooms.iter().filter(|room| !room.designation.is_secret());
        (rooms().flat_map(|room| room.non_secret_doors()).count() / 2 + 1).saturating_sub(rooms().count()) as u32
    }
}

/// The index of a room in its floor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(transparent)]
pub(crate) struct RoomId(u16);

impl<'de> Deserialize<'de> for RoomId {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            return u16::deserialize(deserializer).map(Self);
        }
        stored::read_index(stored::ROOM_INDEX, deserializer).map(Self::new)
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

/// A room's place in the layout: its cells, designation, purpose and doors, without templates or tiles.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Site {
    /// The cells that the room covers.
    pub block: Block,
    /// What the room is for, such as a hub or a shop.
    pub designation: Designation,
    /// The part of the floor that the room belongs to.
    pub purpose: Purpose,
    pub doors: Vec<Door>,
}

impl Site {
    /// The sides of `cell` that have a door.
    pub fn door_set(&self, cell: Cell) -> DoorSet {
        self.doors.iter().filter(|door| door.cell == cell).map(|door| door.side).collect()
    }

    /// The room's doors that are not secret.
    pub fn non_secret_doors(&self) -> impl Iterator<Item = &Door> {
        self.doors.iter().filter(|door| !door.secret)
    }

    /// Whether the room is a dead end: it has exactly one door that is not secret, however many cells it covers.
    pub fn is_dead_end(&self) -> bool {
        self.non_secret_doors().count() == 1
    }

    /// Whether the room must be at most as many doors from the start as the boss room is.
    pub fn must_be_no_further_than_boss(&self) -> bool {
        matches!(self.designation, Designation::Treasure | Designation::Shop | Designation::Special | Designation::Hub)
            && self.is_dead_end()
    }

    pub fn size(&self) -> RoomSize {
        RoomSize::of(self.block.size)
    }

    /// The room's cells and doors, which decide the templates that fit it.
    pub(super) fn shape(&self) -> RoomShape {
        RoomShape::new(self.block, self.doors.iter().map(|door| (door.cell, door.side)))
    }

    /// Moves the room and its doors by `by` cells.
    pub(super) fn shift(&mut self, by: IVec2) {
        self.block.origin = self.block.origin.offset(by);
        for door in &mut self.doors {
            door.cell = door.cell.offset(by);
        }
    }

    /// The room's tiles, walls included.
    pub fn bounds(&self) -> Bounds {
        self.block.bounds()
    }

    /// The tiles within the room's outer wall.
    pub fn interior(&self) -> Bounds {
        self.bounds().grown(-1)
    }
}

/// A door as seen from one room. The room `to` has a matching `Door` that leads back.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Door {
    /// The door is in the wall on `side` of this cell.
    pub cell: Cell,
    pub side: Direction,
    pub to: RoomId,
    /// A secret door is a wall until it is broken.
    pub secret: bool,
}

impl Door {
    pub fn tiles(&self) -> Bounds {
        self.cell.doorway(self.side)
    }

    /// The tile `steps` tiles past the door's centre, towards the room `to`. Negative steps lead into the door's own
    /// room.
    pub fn beyond(&self, steps: i32) -> Tile {
        Tile::at(self.tiles().centre()).offset(self.side.offset() * steps)
    }
}

/// A room placed on a floor.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Room {
    pub site: Site,
    pub tileset: Id<Tileset>,
    /// The templates that the room is built from: one for the whole room, or one for each cell if they are pieces of a
    /// kit.
    #[serde(deserialize_with = "skip_missing::list")]
    pub parts: Vec<Part>,
}

impl Room {
    /// The tiles, in floor coordinates, that the room's templates mark for spawns of this `kind`.
    pub fn spots(&self, content: &Content, kind: Spot) -> impl Iterator<Item = Tile> {
        self.parts.iter().flat_map(move |part| {
            let spots = content[part.template].spots.iter().filter(move |&&(_, spot)| spot == kind);
            spots.map(|&(at, _)| part.floor_tile(content, at))
        })
    }
}

/// A template placed on the floor, as all or part of a room.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Part {
    /// The top-left cell that the template covers.
    pub cell: Cell,
    pub template: Id<Template>,
    /// How the template is rotated and mirrored.
    pub pose: Pose,
}

impl Part {
    /// Converts a tile of the template to a tile of the floor.
    pub fn floor_tile(&self, content: &Content, tile: Tile) -> Tile {
        self.cell.origin().offset(content[self.template].posed_offset(tile, self.pose))
    }
}

impl std::ops::Deref for Room {
    type Target = Site;

    fn deref(&self) -> &Site {
        &self.site
    }
}

/// An entity that the floor starts with, or that arrives in a later wave.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Spawn {
    #[serde(rename = "thing")]
    pub kind: SpawnKind,
    pub tile: Tile,
    pub room: RoomId,
    /// The name of the entry in the level's `contents` that this spawn counts towards, if any.
    #[serde(rename = "content")]
    pub contents_entry: Option<String>,
    /// Counted from 1. Wave 1 is present from the start.
    pub wave: u8,
}

impl Spawn {
    /// A spawn that is present from the start, and counts towards no total.
    pub fn new(kind: SpawnKind, tile: Tile, room: RoomId) -> Self {
        Self { kind, tile, room, contents_entry: None, wave: 1 }
    }
}

/// What a [`Spawn`] creates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum SpawnKind {
    Player,
    Mob(Id<MobDef>),
    Item(ItemId),
    Prop(Id<PropDef>),
}

/// Each room's distance from `from`, in doors. `None` for a room that can be reached only through a secret door.
pub(super) fn door_distances<'a>(
    room_count: usize,
    from: RoomId,
    site: impl Fn(RoomId) -> &'a Site,
) -> Vec<Option<u32>> {
    let mut distances = vec![None; room_count];
    distances[from.index()] = Some(0);
    let mut frontier = std::collections::VecDeque::from([(from, 0)]);
    while let Some((room, distance)) = frontier.pop_front() {
        for door in site(room).non_secret_doors() {
            if distances[door.to.index()].is_none() {
                distances[door.to.index()] = Some(distance + 1);
                frontier.push_back((door.to, distance + 1));
            }
        }
    }
    distances
}
