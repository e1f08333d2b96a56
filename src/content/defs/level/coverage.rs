//! Which door layouts a room collection has templates for, independent of any level.

use std::collections::{BTreeMap, BTreeSet};

use super::catalogue::{RoomCandidate, RoomShape, combine};
use crate::content::defs::{Capacity, Designation, RoomCollection, RoomSize, Template};
use crate::content::{Content, Id};
use crate::grid::DoorLayout;

/// The templates that a collection has for one door layout.
#[derive(Debug, Default)]
pub(crate) struct Coverage {
    /// The templates that fit the layout in some rotation. Templates that bring their own enemies and loot do not count,
    /// because they appear only by chance.
    pub rooms: BTreeSet<Id<Template>>,
    /// How many tiles for enemies, loot and other spawns are available in every rotation. `None` if some rotation has
    /// no template.
    pub capacity: Option<Capacity>,
}

impl RoomCollection {
    /// The coverage of each door layout that a room of this type may have. Rooms of several cells are under `None`.
    pub fn coverage(
        &self,
        content: &Content,
        room_type: (Designation, RoomSize),
    ) -> BTreeMap<Option<DoorLayout>, Coverage> {
        let [candidates, _] = RoomCandidate::all(content, self, room_type);
        let mut table = BTreeMap::new();
        for shape in RoomShape::all(room_type.0, room_type.1) {
            let fitting: Vec<_> =
                candidates.iter().filter_map(|candidate| Some((candidate, candidate.spots(content, shape)?))).collect();
            let max_spots = fitting.iter().map(|&(_, spots)| spots).reduce(|a, b| combine(a, b, u32::max));
            let coverage =
                table.entry(shape.layout()).or_insert(Coverage { capacity: max_spots, ..Coverage::default() });
            coverage.capacity = coverage.capacity.zip(max_spots).map(|(a, b)| combine(a, b, u32::min));
            coverage.rooms.extend(fitting.iter().flat_map(|(candidate, _)| &candidate.pieces).map(|&(piece, _)| piece));
        }
        table
    }
}
