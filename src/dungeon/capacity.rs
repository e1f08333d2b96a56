//! Finds how many spawns each room of a layout is sure to have spots for. A spot is a tile that a template marks for a
//! spawn. Templates are chosen later, and any amounts within these capacities will have a template that fits.

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use super::floor::{RoomId, Site};
use super::layout::graph::FloorLayout;
use crate::content::Content;
use crate::content::defs::{CandidatePool, Capacity, LevelDef, Purpose, RoomCandidate};

pub(super) struct RoomCapacities<'a> {
    /// Indexed by room.
    pub capacities: Vec<Capacity>,
    /// The room that will use a handmade template (one that brings its own spawns), and that template. The room's
    /// capacity is the template's.
    pub handmade: Option<(RoomId, &'a RoomCandidate)>,
}

/// The templates and kits that the level has for a room of this designation and size.
pub(super) fn candidate_pool<'a>(level: &'a LevelDef, site: &Site) -> &'a CandidatePool {
    level.catalogue.pool(site.designation, site.size())
}

/// Finds every room's capacity, and rolls whether one room is handmade.
pub(super) fn room_capacities<'a>(
    content: &Content,
    level: &'a LevelDef,
    layout: &FloorLayout,
    rng: &mut ChaCha8Rng,
) -> RoomCapacities<'a> {
    let mut capacities: Vec<_> = layout.sites.iter().map(|site| candidate_pool(level, site).capacity).collect();
    let mut handmade = None;
    if rng.random_bool(level.handmade.0.into()) {
        let options = handmade_options(content, level, layout);
        if let Ok(&(room, candidate, capacity)) = options.choose_weighted(rng, |(_, candidate, _)| candidate.weight()) {
            capacities[room.index()] = capacity;
            handmade = Some((room, candidate));
        }
    }
    RoomCapacities { capacities, handmade }
}

/// Each pair of a room and a handmade template that fits it, with the capacity that the room would then have.
fn handmade_options<'a>(
    content: &Content,
    level: &'a LevelDef,
    layout: &FloorLayout,
) -> Vec<(RoomId, &'a RoomCandidate, Capacity)> {
    let mut options = Vec::new();
    for room in layout.ids().filter(|&room| layout[room].purpose != Purpose::Near) {
        let pool = candidate_pool(level, &layout[room]);
        let shape = layout[room].shape();
        for candidate in &pool.handmade {
            if let Some(spots) = candidate.spots(content, shape) {
                options.push((room, candidate, pool.capacity_with_waves(spots)));
            }
        }
    }
    options
}
