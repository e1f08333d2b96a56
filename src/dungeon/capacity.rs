//! How many spawns each room of a layout is guaranteed to have spots for. Any amounts within that can be placed.

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use super::floor::{RoomId, Site};
use super::layout::graph::FloorLayout;
use crate::content::Content;
use crate::content::defs::{CandidatePool, Capacity, LevelDef, Purpose, RoomCandidate};

pub(super) struct RoomCapacities<'a> {
    /// Indexed by room.
    pub capacities: Vec<Capacity>,
    /// The room that is reserved for a handmade design. That room's capacity is the design's.
    pub handmade: Option<(RoomId, &'a RoomCandidate)>,
}

/// The designs that the level has for a room of this designation and size.
pub(super) fn design_pool<'a>(level: &'a LevelDef, site: &Site) -> &'a CandidatePool {
    level.catalogue.pool(site.designation, site.size())
}

/// Finds every room's capacity, and rolls whether one room is handmade.
pub(super) fn room_capacities<'a>(
    content: &Content,
    level: &'a LevelDef,
    layout: &FloorLayout,
    rng: &mut ChaCha8Rng,
) -> RoomCapacities<'a> {
    let mut capacities: Vec<_> = layout.sites.iter().map(|site| design_pool(level, site).capacity).collect();
    let mut handmade = None;
    if rng.random_bool(level.handmade.0.into()) {
        let options = handmade_options(content, level, layout);
        if let Ok(&(room, design, capacity)) = options.choose_weighted(rng, |(_, design, _)| design.weight()) {
            capacities[room.index()] = capacity;
            handmade = Some((room, design));
        }
    }
    RoomCapacities { capacities, handmade }
}

/// Each pair of a room and a handmade design that fits it, with the capacity that the room would then have.
fn handmade_options<'a>(
    content: &Content,
    level: &'a LevelDef,
    layout: &FloorLayout,
) -> Vec<(RoomId, &'a RoomCandidate, Capacity)> {
    let mut options = Vec::new();
    for room in layout.ids().filter(|&room| layout[room].purpose != Purpose::Near) {
        let pool = design_pool(level, &layout[room]);
        let outline = layout[room].outline();
        for design in &pool.handmade {
            if let Some(spots) = design.spots(content, outline) {
                options.push((room, design, pool.capacity_with_waves(spots)));
            }
        }
    }
    options
}
