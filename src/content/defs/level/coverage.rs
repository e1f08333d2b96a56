//! What a collection can supply, whichever level draws from it.

use std::collections::{BTreeMap, BTreeSet};

use super::catalogue::{Design, Outline, each};
use crate::content::defs::{Capacity, Designation, RoomCollection, RoomSize, Template};
use crate::content::{Content, Id};
use crate::grid::DoorLayout;

/// How well one door layout is served.
#[derive(Debug, Default)]
pub(crate) struct Coverage {
    /// Those that fit it in some turn. Handmade rooms do not count, as a level cannot rely on them.
    pub rooms: BTreeSet<Id<Template>>,
    /// The most spots of each kind that can be had whichever way the doors lie. `None` if some way has no room.
    pub capacity: Option<Capacity>,
}

impl RoomCollection {
    /// For each door layout that a room of this sort may have. Rooms of several cells come under `None`.
    pub fn coverage(&self, content: &Content, sort: (Designation, RoomSize)) -> BTreeMap<Option<DoorLayout>, Coverage> {
        let [designs, _] = Design::all(content, self, sort);
        let mut table = BTreeMap::new();
        for outline in Outline::all(sort.0, sort.1) {
            let fitting: Vec<_> =
                designs.iter().filter_map(|design| Some((design, design.spots(content, outline)?))).collect();
            let most = fitting.iter().map(|&(_, spots)| spots).reduce(|a, b| each(a, b, u32::max));
            let cell = table.entry(outline.layout()).or_insert(Coverage { capacity: most, ..Coverage::default() });
            cell.capacity = cell.capacity.zip(most).map(|(a, b)| each(a, b, u32::min));
            cell.rooms.extend(fitting.iter().flat_map(|(design, _)| &design.pieces).map(|&(piece, _)| piece));
        }
        table
    }
}
