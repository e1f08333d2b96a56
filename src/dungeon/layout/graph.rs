//! The graph of rooms and doors that the steps build, with an undo log so that a step can try a position and back out.

use std::collections::VecDeque;
use std::ops::Index;

use glam::IVec2;

use crate::content::defs::{Designation, Purpose};
use crate::dungeon::floor::{Door, RoomId, Site};
use crate::dungeon::trace::Rejection;
use crate::grid::{Block, Cell, Direction, Grid, Tile};

/// The furthest that a cell may be from the start, along either axis. Further out, positions would lose precision.
const MAX_DISTANCE: i32 = 128;

/// The rooms of a floor as cells and doors, without templates or tiles.
pub(crate) struct FloorLayout {
    /// The rooms, indexed by `RoomId`.
    pub sites: Vec<Site>,
    /// Each room's distance from the start, in doors. Secret rooms have none, and secret doors shorten no distance.
    pub depths: Vec<Option<u32>>,
    /// For each cell, the index of its room plus 1, or 0 for a free cell.
    owners: Grid<u16>,
    undo_log: Vec<LayoutChange>,
    /// Scratch space for updating the depths.
    frontier: VecDeque<RoomId>,
}

/// An entry in the undo log. The second field of `Redesignated` and `DepthLowered` is the old value.
#[derive(Clone, Copy)]
pub(super) enum LayoutChange {
    Added(RoomId),
    Joined(RoomId, RoomId),
    Redesignated(RoomId, Designation),
    DepthLowered(RoomId, Option<u32>),
}

/// A state of the layout that [`FloorLayout::undo_to`] can return to.
#[derive(Clone, Copy)]
pub(super) struct UndoPoint {
    /// The length of the undo log at this point.
    log_length: usize,
    /// The id of the first room that is added after this point.
    pub first_new: RoomId,
}

impl FloorLayout {
    pub(super) fn new() -> Self {
        let owners = Grid::filled(Tile::default().around(MAX_DISTANCE), 0);
        Self { sites: Vec::new(), depths: Vec::new(), owners, undo_log: Vec::new(), frontier: VecDeque::new() }
    }

    pub fn ids(&self) -> impl DoubleEndedIterator<Item = RoomId> + use<> {
        (0..self.sites.len()).map(RoomId::new)
    }

    /// The rooms that have `designation`.
    pub fn rooms_with(&self, designation: Designation) -> impl Iterator<Item = RoomId> {
        self.ids().filter(move |&room| self[room].designation == designation)
    }

    pub(super) fn room_at(&self, cell: Cell) -> Option<RoomId> {
        Some(RoomId::new(usize::from(*self.owners.get(cell.xy().into())?).checked_sub(1)?))
    }

    /// Succeeds if every cell of `block` is on the map and has no room.
    pub(super) fn check_free(&self, block: Block) -> Result<(), Rejection> {
        block.cells().try_for_each(|cell| match self.owners.get(cell.xy().into()) {
            None => Err(Rejection::MapEdge),
            Some(0) => Ok(()),
            Some(_) => Err(Rejection::Taken),
        })
    }

    /// Whether the room at `cell` can have another door in that cell.
    pub(super) fn can_add_door(&self, cell: Cell) -> bool {
        self.room_at(cell).map(|room| &self[room]).is_some_and(|site| {
            site.doors.len() < *site.designation.door_counts().end()
                && (site.block.size == IVec2::ONE || site.doors.iter().all(|door| door.cell != cell))
        })
    }

    /// Adds a room with no doors, if its cells are free.
    pub(super) fn add(
        &mut self,
        block: Block,
        designation: Designation,
        purpose: &Purpose,
    ) -> Result<RoomId, Rejection> {
        self.check_free(block)?;
        let id = RoomId::new(self.sites.len());
        self.set_owner(block, Some(id));
        self.depths.push(if self.sites.is_empty() { Some(0) } else { None });
        self.sites.push(Site { block, designation, purpose: purpose.clone(), doors: Vec::new() });
        self.undo_log.push(LayoutChange::Added(id));
        Ok(id)
    }

    /// Adds a door on `side` of `cell`. The door is secret if exactly one of its two rooms is secret.
    pub(super) fn join(&mut self, cell: Cell, side: Direction) -> Result<(), Rejection> {
        let ends = [(cell, side), (cell.step(side), side.opposite())];
        if !ends.iter().all(|&(cell, _)| self.can_add_door(cell)) {
            return Err(Rejection::NoDoorLeft);
        }
        let [near, far] = ends.map(|(cell, _)| self.room_at(cell).expect("only a room can have a door"));
        let secret = self[near].designation.is_secret() != self[far].designation.is_secret();
        for ((cell, side), (room, to)) in ends.into_iter().zip([(near, far), (far, near)]) {
            self.sites[room.index()].doors.push(Door { cell, side, to, secret });
        }
        self.undo_log.push(LayoutChange::Joined(near, far));
        self.update_depths([near, far]);
        Ok(())
    }

    pub(super) fn redesignate(&mut self, room: RoomId, designation: Designation) {
        let old = std::mem::replace(&mut self.sites[room.index()].designation, designation);
        self.undo_log.push(LayoutChange::Redesignated(room, old));
    }

    /// Lowers every depth that a new door between the two rooms has shortened.
    fn update_depths(&mut self, from: [RoomId; 2]) {
        let frontier = &mut self.frontier;
        frontier.extend(from);
        while let Some(room) = frontier.pop_front() {
            let Some(next_depth) = self.depths[room.index()].map(|depth| depth + 1) else { continue };
            for door in self.sites[room.index()].non_secret_doors() {
                let depth = &mut self.depths[door.to.index()];
                if depth.is_none_or(|depth| depth > next_depth) {
                    self.undo_log.push(LayoutChange::DepthLowered(door.to, depth.replace(next_depth)));
                    frontier.push_back(door.to);
                }
            }
        }
    }

    fn set_owner(&mut self, block: Block, owner: Option<RoomId>) {
        for cell in block.cells() {
            self.owners[cell.xy().into()] = owner.map_or(0, |room| room.index() as u16 + 1);
        }
    }

    pub(super) fn undo_point(&self) -> UndoPoint {
        UndoPoint { log_length: self.undo_log.len(), first_new: RoomId::new(self.sites.len()) }
    }

    pub(super) fn changes_since(&self, point: UndoPoint) -> &[LayoutChange] {
        &self.undo_log[point.log_length..]
    }

    pub(super) fn undo_to(&mut self, point: UndoPoint) {
        while self.undo_log.len() > point.log_length
            && let Some(change) = self.undo_log.pop()
        {
            match change {
                LayoutChange::Added(room) => {
                    self.set_owner(self[room].block, None);
                    self.sites.pop();
                    self.depths.pop();
                }
                LayoutChange::Joined(near, far) => {
                    self.sites[near.index()].doors.pop();
                    self.sites[far.index()].doors.pop();
                }
                LayoutChange::Redesignated(room, old) => self.sites[room.index()].designation = old,
                LayoutChange::DepthLowered(room, old) => self.depths[room.index()] = old,
            }
        }
    }

    /// Removes halls with one door until none is left. Returns each room's new id, by its old index. Clears the undo
    /// log.
    pub(super) fn remove_dead_ends(&mut self) -> Vec<Option<RoomId>> {
        let mut to_check: Vec<_> = self.ids().collect();
        while let Some(room) = to_check.pop() {
            if self[room].designation.is_hall()
                && let &[door] = &self[room].doors[..]
            {
                self.sites[room.index()].doors.clear();
                self.sites[door.to.index()].doors.retain(|back| back.to != room);
                to_check.push(door.to);
            }
        }
        self.undo_log.clear();
        self.remove_doorless_rooms()
    }

    /// Returns each room's new id, by its old index.
    fn remove_doorless_rooms(&mut self) -> Vec<Option<RoomId>> {
        let mut new_ids = Vec::new();
        for (site, depth) in std::mem::take(&mut self.sites).into_iter().zip(std::mem::take(&mut self.depths)) {
            let id = if site.doors.is_empty() { None } else { Some(RoomId::new(self.sites.len())) };
            self.set_owner(site.block, id);
            new_ids.push(id);
            if id.is_some() {
                self.sites.push(site);
                self.depths.push(depth);
            }
        }
        for door in self.sites.iter_mut().flat_map(|site| &mut site.doors) {
            door.to = new_ids[door.to.index()].expect("no door leads to a removed room");
        }
        new_ids
    }
}

impl Index<RoomId> for FloorLayout {
    type Output = Site;

    fn index(&self, room: RoomId) -> &Site {
        &self.sites[room.index()]
    }
}
