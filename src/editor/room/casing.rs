//! A room's designation, size and doors: which go together, and the edge that they call for.

use glam::IVec2;

use super::sheet::{Alphabet, Sheet, Square};
use crate::content::defs::{Designation, LANDING_DEPTH, RawDoors, RoomSize, TileKind};
use crate::editor::syntax::{Value, spelt};
use crate::grid::{Block, Bounds, Cell, Direction, DoorLayout, DoorSet, ROOM_SIZE, Tile, Turns};

#[derive(Clone, Debug, PartialEq)]
pub(in crate::editor) struct Casing {
    pub designation: Designation,
    pub build: Build,
    pub doors: RawDoors,
    /// These two matter only to a piece of a kit.
    pub kit: String,
    pub offset: usize,
}

/// What the picture is of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::editor) enum Build {
    /// A room of so many cells across and down.
    Whole(i32, i32),
    /// One cell of a kit, with these area connections.
    Piece(DoorLayout),
}

impl Build {
    const ALL: [(Self, RoomSize, &str); 6] = [
        (Self::Whole(1, 1), RoomSize::OneCell, "One cell"),
        (Self::Whole(2, 1), RoomSize::OneByTwo, "1×2, wide picture"),
        (Self::Whole(1, 2), RoomSize::OneByTwo, "1×2, tall picture"),
        (Self::Whole(2, 2), RoomSize::TwoByTwo, "2×2, whole picture"),
        (Self::Piece(DoorLayout::Single), RoomSize::OneByTwo, "1×2, half from a kit"),
        (Self::Piece(DoorLayout::Turn), RoomSize::TwoByTwo, "2×2, corner from a kit"),
    ];

    pub fn name(self) -> &'static str {
        Self::ALL.iter().find(|(build, ..)| *build == self).map_or("A piece of no kit", |&(.., name)| name)
    }
}

/// The doors as they are written: by their layout if they lie as that is drawn.
pub(super) fn doors_on(sides: DoorSet) -> RawDoors {
    let layouts = [RawDoors::Single, RawDoors::Straight, RawDoors::Turn, RawDoors::Tee, RawDoors::Cross];
    layouts.into_iter().find(|doors| doors.sides() == Some(sides)).unwrap_or(RawDoors::Exactly(sides.iter().collect()))
}

impl Casing {
    pub fn read(room: Value) -> Option<Self> {
        let (rows, kit) = (room.get("tiles")?.items(), room.get("kit").filter(|kit| kit.get("areas").is_some()));
        let cells = |tiles: usize| if tiles as i32 > ROOM_SIZE * 3 / 2 { 2 } else { 1 };
        let whole = Build::Whole(cells(rows.clone().next()?.word().chars().count()), cells(rows.len()));
        let field = |name| kit?.get(name);
        Some(Self {
            designation: room.get("designation")?.read()?,
            build: field("areas").map_or(Some(whole), |areas| areas.read().map(Build::Piece))?,
            doors: room.get("doors")?.read()?,
            kit: field("name").map_or("mine", Value::word).into(),
            offset: field("offset").and_then(Value::read).unwrap_or(0) % Turns::ALL.len(),
        })
    }

    /// The fields of the room, and those of its `kit` if it has one, as they are written.
    pub fn spelling(&self) -> ([(&'static str, String); 2], Option<[(&'static str, String); 3]>) {
        let room = [("designation", format!("{:?}", self.designation)), ("doors", format!("{:?}", self.doors))];
        let Build::Piece(areas) = self.build else { return (room, None) };
        (room, Some([("name", spelt(&self.kit)), ("areas", format!("{areas:?}")), ("offset", spelt(&self.offset))]))
    }

    pub fn builds(&self) -> Vec<Build> {
        Build::ALL
            .into_iter()
            .filter(|(_, size, _)| self.designation.sizes().contains(size))
            .map(|(build, ..)| build)
            .collect()
    }

    pub fn door_choices(&self) -> Vec<RawDoors> {
        let layouts = DoorLayout::ALL.map(|layout| doors_on(layout.doors())).into_iter();
        layouts.chain([RawDoors::Cut, RawDoors::Shut]).filter(|doors| self.allows(doors)).collect()
    }

    pub fn allows(&self, doors: &RawDoors) -> bool {
        match (self.build, doors.sides()) {
            (Build::Piece(_), _) => matches!(doors, RawDoors::Single | RawDoors::Shut),
            (Build::Whole(1, 1), Some(sides)) => self.designation.door_counts().contains(&sides.count()),
            (Build::Whole(..), sides) => sides.is_none(),
        }
    }

    /// Those that put no area connection on the door.
    pub fn offsets(&self) -> Vec<usize> {
        let is_clear = |&offset: &usize| {
            let areas = Self { offset, ..self.clone() }.areas();
            self.doors.sides().unwrap_or_default().iter().all(|side| !areas.contains(side))
        };
        (0..Turns::ALL.len()).filter(is_clear).collect()
    }

    /// The same, with whatever the designation rules out changed to the first thing that it allows.
    pub fn mended(mut self) -> Self {
        if !self.builds().contains(&self.build) {
            self.build = self.builds()[0];
        }
        if !self.allows(&self.doors) {
            self.doors = self.door_choices().swap_remove(0);
        }
        if !self.offsets().contains(&self.offset) {
            self.offset = self.offsets()[0];
        }
        self
    }

    pub fn areas(&self) -> DoorSet {
        let Build::Piece(areas) = self.build else { return DoorSet::default() };
        areas.doors().turned(Turns::ALL[self.offset])
    }

    fn block(&self) -> Block {
        let size = if let Build::Whole(x, y) = self.build { IVec2::new(x, y) } else { IVec2::ONE };
        Block { origin: Cell::default(), size }
    }

    pub fn bounds(&self) -> Bounds {
        self.block().bounds()
    }

    /// Every doorway that it has, or that could be cut.
    pub fn doorways(&self) -> impl Iterator<Item = (Bounds, Direction)> {
        let edges =
            self.block().edges().filter(|&(_, side)| self.doors.sides().is_none_or(|sides| sides.contains(side)));
        edges.map(|(cell, side)| (cell.doorway(side), side))
    }

    /// Makes the edge of `sheet` what it must be: doors, area connections, and wall or void between.
    /// No door is anywhere else.
    pub fn enclose(&self, sheet: &mut Sheet, alphabet: Alphabet) {
        let bounds = self.bounds();
        for at in bounds.grown(-1).tiles() {
            sheet[at]
                .tiles
                .iter_mut()
                .filter(|tile| **tile == alphabet.door())
                .for_each(|tile| *tile = alphabet.floor());
        }
        for at in bounds.tiles().filter(|&at| !bounds.grown(-1).contains(at)) {
            let mut sides = Direction::ALL.into_iter().filter(|&side| !bounds.contains(at.step(side)));
            let tile = match sheet[at].tiles[0] {
                _ if self.doors != RawDoors::Cut && self.doorways().any(|(way, _)| way.contains(at)) => alphabet.door(),
                _ if sides.all(|side| self.areas().contains(side)) => alphabet.floor(),
                own if alphabet.def(own).is_some_and(|tile| tile.is_rock()) => own,
                _ => alphabet.wall(),
            };
            sheet[at] = Square::of(tile);
        }
    }

    /// `old` at this size, with a way dug from each new door to the floor.
    pub fn refit(&self, old: &Sheet, was: &Self, alphabet: Alphabet) -> Sheet {
        let kept = |at: Tile| old.get(at).filter(|_| old.bounds().last().xy().cmpgt(at.xy()).all());
        let mut sheet = Sheet::from_fn(self.bounds(), |at| kept(at).cloned().unwrap_or(Square::of(alphabet.floor())));
        for (doorway, side) in self.doorways().filter(|&new| was.doorways().all(|known| known != new)) {
            for depth in 1..=ROOM_SIZE / 2 {
                let row = doorway.offset(-side.offset() * depth);
                let is_floor = |at: Tile| alphabet.does(sheet[at].tiles[0]) == Some(TileKind::Floor);
                if depth > LANDING_DEPTH && row.tiles().any(is_floor) {
                    break;
                }
                row.tiles().for_each(|at| sheet[at] = Square::of(alphabet.floor()));
            }
        }
        sheet
    }
}
