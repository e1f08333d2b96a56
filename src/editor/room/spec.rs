//! A room template's designation (what the room is for), size and doors: which combinations are valid, and the outer
//! wall that they require.
//!
//! A cell is 15 by 15 tiles. A kit is a set of one-cell templates, its pieces, that join along open sides into a room
//! of several cells.

use glam::IVec2;

use super::grid::{GridTile, TemplateGrid, TileGlyphs};
use crate::content::defs::{DOOR_APPROACH_DEPTH, Designation, RawDoors, RoomSize, TileKind};
use crate::content::syntax::{RonValue, to_ron};
use crate::grid::{Block, Bounds, Cell, Direction, DoorLayout, DoorSet, ROOM_SIZE, Tile, Turns};

#[derive(Clone, Debug, PartialEq)]
pub(in crate::editor) struct TemplateSpec {
    pub designation: Designation,
    pub size: TemplateSize,
    pub doors: RawDoors,
    /// The kit's name. Only used for a kit piece.
    pub kit: String,
    /// Quarter turns clockwise from the top to the first open side. Only used for a kit piece.
    pub offset: usize,
}

/// The part of a room that a template draws.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::editor) enum TemplateSize {
    /// A whole room, with this width and height in cells.
    Whole(i32, i32),
    /// One cell of a kit, with these open sides.
    KitPiece(DoorLayout),
}

impl TemplateSize {
    const ALL: [(Self, RoomSize, &str); 6] = [
        (Self::Whole(1, 1), RoomSize::OneCell, "One cell"),
        (Self::Whole(2, 1), RoomSize::OneByTwo, "1×2, wide picture"),
        (Self::Whole(1, 2), RoomSize::OneByTwo, "1×2, tall picture"),
        (Self::Whole(2, 2), RoomSize::TwoByTwo, "2×2, whole picture"),
        (Self::KitPiece(DoorLayout::Single), RoomSize::OneByTwo, "1×2, half from a kit"),
        (Self::KitPiece(DoorLayout::Turn), RoomSize::TwoByTwo, "2×2, corner from a kit"),
    ];

    pub fn name(self) -> &'static str {
        Self::ALL.iter().find(|(size, ..)| *size == self).map_or("A piece of no kit", |&(.., name)| name)
    }
}

impl TemplateSpec {
    pub fn read(room: RonValue) -> Option<Self> {
        let rows = room.get("tiles")?.items();
        let kit = room.get("kit").filter(|kit| kit.get("areas").is_some());
        let cells = |tiles: usize| if tiles as i32 > ROOM_SIZE * 3 / 2 { 2 } else { 1 };
        let whole = TemplateSize::Whole(cells(rows.clone().next()?.as_str().chars().count()), cells(rows.len()));
        let field = |name| kit?.get(name);
        Some(Self {
            designation: room.get("designation")?.read()?,
            size: field("areas").map_or(Some(whole), |areas| areas.read().map(TemplateSize::KitPiece))?,
            doors: room.get("doors")?.read()?,
            kit: field("name").map_or("mine", RonValue::as_str).into(),
            offset: field("offset").and_then(RonValue::read).unwrap_or(0) % Turns::ALL.len(),
        })
    }

    /// The names and RON values of the template's fields, and of its `kit` if it has one.
    pub fn ron_fields(&self) -> ([(&'static str, String); 2], Option<[(&'static str, String); 3]>) {
        let room = [("designation", to_ron(&self.designation)), ("doors", to_ron(&self.doors))];
        let TemplateSize::KitPiece(areas) = self.size else { return (room, None) };
        (room, Some([("name", to_ron(&self.kit)), ("areas", to_ron(&areas)), ("offset", to_ron(&self.offset))]))
    }

    pub fn size_choices(&self) -> Vec<TemplateSize> {
        TemplateSize::ALL
            .into_iter()
            .filter(|(_, size, _)| self.designation.sizes().contains(size))
            .map(|(size, ..)| size)
            .collect()
    }

    pub fn door_choices(&self) -> Vec<RawDoors> {
        let layouts = DoorLayout::ALL.map(|layout| RawDoors::on(layout.doors())).into_iter();
        layouts.chain([RawDoors::Cut, RawDoors::Shut]).filter(|doors| self.allows(doors)).collect()
    }

    pub fn allows(&self, doors: &RawDoors) -> bool {
        match (self.size, doors.sides()) {
            (TemplateSize::KitPiece(_), _) => matches!(doors, RawDoors::Single | RawDoors::Shut),
            (TemplateSize::Whole(1, 1), Some(sides)) => self.designation.door_counts().contains(&sides.count()),
            (TemplateSize::Whole(..), sides) => sides.is_none(),
        }
    }

    /// The kit offsets that do not put an open side on the door.
    pub fn offsets(&self) -> Vec<usize> {
        let is_clear = |&offset: &usize| {
            let open_sides = Self { offset, ..self.clone() }.open_sides();
            self.doors.sides().unwrap_or_default().iter().all(|side| !open_sides.contains(side))
        };
        (0..Turns::ALL.len()).filter(is_clear).collect()
    }

    /// This spec with each invalid part replaced by the first choice that the designation allows.
    pub fn corrected(mut self) -> Self {
        if !self.size_choices().contains(&self.size) {
            self.size = self.size_choices()[0];
        }
        if !self.allows(&self.doors) {
            self.doors = self.door_choices().swap_remove(0);
        }
        if !self.offsets().contains(&self.offset) {
            self.offset = self.offsets()[0];
        }
        self
    }

    /// The sides of a kit piece that have no wall. Empty for a whole room.
    pub fn open_sides(&self) -> DoorSet {
        let TemplateSize::KitPiece(areas) = self.size else { return DoorSet::default() };
        areas.doors().turned(Turns::ALL[self.offset])
    }

    fn block(&self) -> Block {
        let size = if let TemplateSize::Whole(x, y) = self.size { IVec2::new(x, y) } else { IVec2::ONE };
        Block { origin: Cell::default(), size }
    }

    pub fn bounds(&self) -> Bounds {
        self.block().bounds()
    }

    /// Every doorway that the template has, or that the generator could cut into its wall.
    pub fn doorways(&self) -> impl Iterator<Item = (Bounds, Direction)> {
        let edges =
            self.block().edges().filter(|&(_, side)| self.doors.sides().is_none_or(|sides| sides.contains(side)));
        edges.map(|(cell, side)| (cell.doorway(side), side))
    }

    /// Repairs the border of `grid`: doors, open sides, and wall or void between them. Doors inside the border become
    /// floor.
    pub fn repair_border(&self, grid: &mut TemplateGrid, glyphs: TileGlyphs) {
        let bounds = self.bounds();
        for at in bounds.grown(-1).tiles() {
            grid[at].tiles.iter_mut().filter(|tile| **tile == glyphs.door()).for_each(|tile| *tile = glyphs.floor());
        }
        for at in bounds.tiles().filter(|&at| !bounds.grown(-1).contains(at)) {
            let mut sides = Direction::ALL.into_iter().filter(|&side| !bounds.contains(at.step(side)));
            let tile = match grid[at].tiles[0] {
                _ if self.doors != RawDoors::Cut && self.doorways().any(|(doorway, _)| doorway.contains(at)) => {
                    glyphs.door()
                }
                _ if sides.all(|side| self.open_sides().contains(side)) => glyphs.floor(),
                current if glyphs.def(current).is_some_and(|tile| tile.is_plain_wall_or_void()) => current,
                _ => glyphs.wall(),
            };
            grid[at] = GridTile::of(tile);
        }
    }

    /// `old` resized for this spec, with a path cleared from each new door to the floor. `old_spec` is the spec of `old`.
    pub fn resize_grid(&self, old: &TemplateGrid, old_spec: &Self, glyphs: TileGlyphs) -> TemplateGrid {
        let old_tile_at = |at: Tile| if old.bounds().last().xy().cmpgt(at.xy()).all() { old.get(at) } else { None };
        let mut grid =
            TemplateGrid::from_fn(self.bounds(), |at| old_tile_at(at).cloned().unwrap_or(GridTile::of(glyphs.floor())));
        for (doorway, side) in self.doorways().filter(|&new| old_spec.doorways().all(|known| known != new)) {
            for depth in 1..=ROOM_SIZE / 2 {
                let row = doorway.offset(-side.offset() * depth);
                let is_floor = |at: Tile| glyphs.kind(grid[at].tiles[0]) == Some(TileKind::Floor);
                if depth > DOOR_APPROACH_DEPTH && row.tiles().any(is_floor) {
                    break;
                }
                row.tiles().for_each(|at| grid[at] = GridTile::of(glyphs.floor()));
            }
        }
        grid
    }
}
