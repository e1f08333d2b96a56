//! The graph of rooms that the steps build. Every change can be taken back, so a step simply tries a place.

use std::collections::VecDeque;
use std::ops::Index;

use glam::IVec2;

use crate::content::defs::{Designation, Purpose};
use crate::dungeon::floor::{Door, RoomId, Site};
use crate::dungeon::trace::Rejection;
use crate::grid::{Block, Cell, Direction, Grid, Tile};

/// No cell is further than this from the start along either axis. Further out, positions would lose precision.
const REACH: i32 = 128;

pub(crate) struct Layout {
    pub sites: Vec<Site>,
    /// Doors from the start to each room. Secrets have none, and shorten none.
    pub depths: Vec<Option<u32>>,
    /// For each cell, one more than the position of its room, or 0.
    owners: Grid<u16>,
    journal: Vec<Change>,
}

#[derive(Clone, Copy)]
pub(super) enum Change {
    Added(RoomId),
    Joined(RoomId, RoomId),
    Redesignated(RoomId, Designation),
    Neared(RoomId, Option<u32>),
}

/// A moment to come back to.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    changes: usize,
    /// The first room that was added after it.
    pub first_new: RoomId,
}

impl Layout {
    pub(super) fn new() -> Self {
        let owners = Grid::filled(Tile::default().around(REACH), 0);
        Self { sites: Vec::new(), depths: Vec::new(), owners, journal: Vec::new() }
    }

    pub fn ids(&self) -> impl DoubleEndedIterator<Item = RoomId> + use<> {
        (0..self.sites.len()).map(RoomId::new)
    }

    pub fn with(&self, designation: Designation) -> impl Iterator<Item = RoomId> {
        self.ids().filter(move |&room| self[room].designation == designation)
    }

    pub(super) fn owner(&self, cell: Cell) -> Option<RoomId> {
        Some(RoomId::new(usize::from(*self.owners.get(cell.xy().into())?).checked_sub(1)?))
    }

    pub(super) fn vacancy(&self, block: Block) -> Result<(), Rejection> {
        block.cells().try_for_each(|cell| match self.owners.get(cell.xy().into()) {
            None => Err(Rejection::MapEdge),
            Some(0) => Ok(()),
            Some(_) => Err(Rejection::Taken),
        })
    }

    /// Whether the room that `cell` is part of can have one more door there.
    pub(super) fn can_open(&self, cell: Cell) -> bool {
        self.owner(cell).map(|room| &self[room]).is_some_and(|site| {
            site.doors.len() < *site.designation.door_counts().end()
                && (site.block.size == IVec2::ONE || site.doors.iter().all(|door| door.cell != cell))
        })
    }

    pub(super) fn add(
        &mut self,
        block: Block,
        designation: Designation,
        purpose: &Purpose,
    ) -> Result<RoomId, Rejection> {
        self.vacancy(block)?;
        let id = RoomId::new(self.sites.len());
        self.claim(block, Some(id));
        self.depths.push(self.sites.is_empty().then_some(0));
        self.sites.push(Site { block, designation, purpose: purpose.clone(), doors: Vec::new() });
        self.journal.push(Change::Added(id));
        Ok(id)
    }

    /// Opens a door on `side` of `cell`. It is secret if just one of its two rooms is.
    pub(super) fn join(&mut self, cell: Cell, side: Direction) -> Result<(), Rejection> {
        let ends = [(cell, side), (cell.step(side), side.opposite())];
        let [Some(near), Some(far)] = ends.map(|(cell, _)| self.owner(cell).filter(|_| self.can_open(cell))) else {
            return Err(Rejection::NoDoorLeft);
        };
        let secret = self[near].designation.is_secret() != self[far].designation.is_secret();
        for ((cell, side), (room, to)) in ends.into_iter().zip([(near, far), (far, near)]) {
            self.sites[room.index()].doors.push(Door { cell, side, to, secret });
        }
        self.journal.push(Change::Joined(near, far));
        self.spread_depth([near, far]);
        Ok(())
    }

    pub(super) fn redesignate(&mut self, room: RoomId, designation: Designation) {
        let was = std::mem::replace(&mut self.sites[room.index()].designation, designation);
        self.journal.push(Change::Redesignated(room, was));
    }

    fn spread_depth(&mut self, from: [RoomId; 2]) {
        let mut frontier = VecDeque::from(from);
        while let Some(room) = frontier.pop_front() {
            let Some(further) = self.depths[room.index()].map(|depth| depth + 1) else { continue };
            for door in self.sites[room.index()].open_doors() {
                let depth = &mut self.depths[door.to.index()];
                if depth.is_none_or(|depth| depth > further) {
                    self.journal.push(Change::Neared(door.to, depth.replace(further)));
                    frontier.push_back(door.to);
                }
            }
        }
    }

    fn claim(&mut self, block: Block, owner: Option<RoomId>) {
        block.cells().for_each(|cell| self.owners[cell.xy().into()] = owner.map_or(0, |room| room.index() as u16 + 1));
    }

    pub(super) fn mark(&self) -> Mark {
        Mark { changes: self.journal.len(), first_new: RoomId::new(self.sites.len()) }
    }

    pub(super) fn since(&self, mark: Mark) -> &[Change] {
        &self.journal[mark.changes..]
    }

    pub(super) fn rewind(&mut self, mark: Mark) {
        while let Some(change) = (self.journal.len() > mark.changes).then(|| self.journal.pop()).flatten() {
            match change {
                Change::Added(room) => {
                    self.claim(self[room].block, None);
                    self.sites.pop();
                    self.depths.pop();
                }
                Change::Joined(near, far) => {
                    [near, far].into_iter().for_each(|room| _ = self.sites[room.index()].doors.pop())
                }
                Change::Redesignated(room, was) => self.sites[room.index()].designation = was,
                Change::Neared(room, was) => self.depths[room.index()] = was,
            }
        }
    }

    /// Removes halls with one door, again and again. Gives the new id of each room. This cannot be taken back.
    pub(super) fn remove_dead_ends(&mut self) -> Vec<Option<RoomId>> {
        let mut suspects: Vec<_> = self.ids().collect();
        while let Some(room) = suspects.pop() {
            if let (true, &[door]) = (self[room].designation.is_hall(), &self[room].doors[..]) {
                self.sites[room.index()].doors.clear();
                self.sites[door.to.index()].doors.retain(|back| back.to != room);
                suspects.push(door.to);
            }
        }
        self.journal.clear();
        let mut renamed = Vec::new();
        for (site, depth) in std::mem::take(&mut self.sites).into_iter().zip(std::mem::take(&mut self.depths)) {
            let id = (!site.doors.is_empty()).then(|| RoomId::new(self.sites.len()));
            self.claim(site.block, id);
            renamed.push(id);
            if id.is_some() {
                self.sites.push(site);
                self.depths.push(depth);
            }
        }
        for door in self.sites.iter_mut().flat_map(|site| &mut site.doors) {
            door.to = renamed[door.to.index()].expect("the doors to a removed room are gone");
        }
        renamed
    }
}

impl Index<RoomId> for Layout {
    type Output = Site;

    fn index(&self, room: RoomId) -> &Site {
        &self.sites[room.index()]
    }
}
