//! The rooms with one door: the boss's, the goal, and end rooms.

use std::cmp::Reverse;

use glam::IVec2;
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use super::Layout;
use crate::content::defs::{Designation, Step};
use crate::dungeon::floor::RoomId;
use crate::grid::Block;

fn end_hubs(layout: &Layout) -> Vec<RoomId> {
    layout.with(Designation::Hub).filter(|&hub| layout[hub].doors.len() == 1).collect()
}

/// Puts the boss on the side furthest from the start, of the end hub that is furthest from it.
pub(super) fn boss(step: &Step, layout: &mut Layout) -> Option<()> {
    let start = layout.with(Designation::Start).next()?;
    let distances = layout.distances(start);
    let hub = end_hubs(layout).into_iter().max_by_key(|hub| distances[hub.index()])?;
    let size = IVec2::splat(2);
    let places = layout[hub].block.edges().flat_map(|(cell, side)| {
        let corners = Block { origin: cell.step(side).offset(1 - size), size }.cells();
        corners.map(move |origin| (cell, side, Block { origin, size }))
    });
    let remoteness = |block: Block| block.bounds().centre().distance_squared(layout[start].bounds().centre()) as u64;
    let (cell, side, block) = places.filter(|place| layout.is_free(place.2)).max_by_key(|place| remoteness(place.2))?;
    layout.attach(cell, side, block, Designation::Boss, step.purpose);
    Some(())
}

/// Puts the goal off the hub nearest the boss, so that the walk from one to the other is short.
pub(super) fn goal(step: &Step, layout: &mut Layout, rng: &mut ChaCha8Rng) -> Option<()> {
    let distances = layout.distances(layout.with(Designation::Boss).next().or(layout.ids().next_back())?);
    let mut edges: Vec<_> =
        layout.with(Designation::Hub).flat_map(|hub| layout[hub].block.edges().map(move |edge| (hub, edge))).collect();
    edges.retain(|&(_, (cell, side))| layout.is_free(Block::single(cell.step(side))));
    edges.shuffle(rng);
    let (_, (cell, side)) = edges.into_iter().max_by_key(|(hub, _)| Reverse(distances[hub.index()]))?;
    layout.attach(cell, side, Block::single(cell.step(side)), Designation::Goal, step.purpose);
    Some(())
}

/// Gives one end hub a new designation.
pub(super) fn convert(designation: Designation, layout: &mut Layout, rng: &mut ChaCha8Rng) -> Option<()> {
    let hub = *end_hubs(layout).choose(rng)?;
    layout.sites[hub.index()].designation = designation;
    Some(())
}
