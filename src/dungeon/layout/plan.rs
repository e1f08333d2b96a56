//! The graph of rooms that the steps build.

use std::collections::BTreeMap;
use std::ops::Index;

use crate::content::defs::{Designation, Purpose};
use crate::dungeon::floor::{Door, RoomId, Site, door_distances};
use crate::grid::{Block, Cell, Direction};

#[derive(Clone, Debug, Default)]
pub(crate) struct Layout {
    pub sites: Vec<Site>,
    owners: BTreeMap<Cell, RoomId>,
}

impl Layout {
    pub fn ids(&self) -> impl DoubleEndedIterator<Item = RoomId> + use<> {
        (0..self.sites.len()).map(RoomId::new)
    }

    pub fn with(&self, designation: Designation) -> impl Iterator<Item = RoomId> {
        self.ids().filter(move |&room| self[room].designation == designation)
    }

    pub fn is_free(&self, block: Block) -> bool {
        block.cells().all(|cell| !self.owners.contains_key(&cell))
    }

    /// Doors from `from` to each room.
    pub fn distances(&self, from: RoomId) -> Vec<Option<u32>> {
        door_distances(self.sites.len(), from, |room| &self[room].doors)
    }

    pub fn add(&mut self, block: Block, designation: Designation, purpose: Purpose) -> RoomId {
        let id = RoomId::new(self.sites.len());
        self.owners.extend(block.cells().map(|cell| (cell, id)));
        self.sites.push(Site { block, designation, purpose, doors: Vec::new() });
        id
    }

    /// Adds a room, with a door to it on `side` of `from`.
    pub fn attach(&mut self, from: Cell, side: Direction, block: Block, designation: Designation, purpose: Purpose) {
        self.add(block, designation, purpose);
        let (near, far) = (self.owners[&from], self.owners[&from.step(side)]);
        self.sites[near.index()].doors.push(Door { cell: from, side, to: far });
        self.sites[far.index()].doors.push(Door { cell: from.step(side), side: side.opposite(), to: near });
    }

    /// Shifts everything so that the leftmost column and the top row are 0.
    pub fn move_to_origin(&mut self) {
        let by = -self.owners.keys().map(|cell| cell.xy()).reduce(glam::IVec2::min).unwrap_or_default();
        self.owners = self.owners.iter().map(|(cell, &room)| (cell.offset(by), room)).collect();
        for site in &mut self.sites {
            site.block.origin = site.block.origin.offset(by);
            site.doors.iter_mut().for_each(|door| door.cell = door.cell.offset(by));
        }
    }
}

impl Index<RoomId> for Layout {
    type Output = Site;

    fn index(&self, room: RoomId) -> &Site {
        &self.sites[room.index()]
    }
}
