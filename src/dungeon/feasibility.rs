//! How much each room of a layout is sure to hold. Whatever stays within that can be built.

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use super::floor::{RoomId, Site};
use super::layout::Layout;
use crate::content::Content;
use crate::content::defs::{CandidatePool, Capacity, LevelDef, Purpose, RoomCandidate};

pub(super) struct Space<'a> {
    pub capacities: Vec<Capacity>,
    /// The room that is set aside for a handmade design. It holds what that has spots for.
    pub handmade: Option<(RoomId, &'a RoomCandidate)>,
}

pub(super) fn shelf<'a>(level: &'a LevelDef, site: &Site) -> &'a CandidatePool {
    level.catalogue.pool(site.designation, site.size())
}

pub(super) fn measure<'a>(content: &Content, level: &'a LevelDef, layout: &Layout, rng: &mut ChaCha8Rng) -> Space<'a> {
    let mut space =
        Space { capacities: layout.sites.iter().map(|site| shelf(level, site).capacity).collect(), handmade: None };
    if rng.random_bool(level.handmade.0.into()) {
        let fitting = layout.ids().filter(|&room| layout[room].purpose != Purpose::Near).flat_map(|room| {
            let (shelf, outline) = (shelf(level, &layout[room]), layout[room].outline());
            shelf.handmade.iter().filter_map(move |design| {
                Some((room, design, shelf.capacity_with_waves(design.spots(content, outline)?)))
            })
        });
        if let Ok(&(room, design, capacity)) =
            fitting.collect::<Vec<_>>().choose_weighted(rng, |option| option.1.weight())
        {
            space.capacities[room.index()] = capacity;
            space.handmade = Some((room, design));
        }
    }
    space
}
