//! Stage 2: splits the total of each entry in a level's `contents` among the rooms. Every total is met exactly.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use super::capacity::{RoomCapacities, design_pool};
use super::floor::RoomId;
use super::layout::graph::FloorLayout;
use super::trace::AttemptFailure;
use crate::content::defs::{ContentTotal, LevelDef, SpreadPattern};
use crate::content::scope::At;

/// Indexed by room, then by entry in the level's `contents`.
pub(super) type RoomAmounts = Vec<Vec<u32>>;

/// What [`distribute`] costs of the seed's work budget.
pub(super) fn cost(level: &LevelDef, layout: &FloorLayout) -> usize {
    level.contents.iter().map(|(_, supply)| layout.sites.len() + supply.amount.0 as usize * 4).sum()
}

/// Fails if the rooms have too few spots for one of the totals.
pub(super) fn distribute(
    level: &LevelDef,
    layout: &FloorLayout,
    capacities: &RoomCapacities,
    rng: &mut ChaCha8Rng,
) -> Result<RoomAmounts, AttemptFailure> {
    let mut order: Vec<_> = layout.ids().collect();
    order.shuffle(rng);
    let mut entries: Vec<_> = (level.contents.0.iter().enumerate())
        .map(|(index, (name, supply))| (index, name, supply, target_rooms(supply, layout, capacities, &order)))
        .collect();
    // Entries with the fewest rooms to choose from take their spots first.
    entries.sort_by_key(|(.., rooms)| rooms.len());

    let mut amounts = vec![vec![0; entries.len()]; order.len()];
    let mut free_spots = capacities.capacities.clone();
    let mut has_one_per_room_entry = vec![false; order.len()];
    for (index, name, supply, mut rooms) in entries {
        let spot = supply.of.spot() as usize;
        let is_one_per_room = supply.pattern == SpreadPattern::OnePerRoom;
        if is_one_per_room {
            rooms.sort_by_key(|room| has_one_per_room_entry[room.index()]);
        }
        let max_per_room = if is_one_per_room { 1 } else { u32::MAX };
        let limits: Vec<_> = rooms.iter().map(|room| free_spots[room.index()][spot].min(max_per_room)).collect();
        let available: u64 = limits.iter().copied().map(u64::from).sum();
        if available < supply.amount.0.into() {
            let failure = too_few_spots(level, layout, name, supply, &rooms);
            return Err(AttemptFailure { shortfall: Some(u64::from(supply.amount.0) - available), ..failure });
        }
        for (room, amount) in
            rooms.iter().zip(split_by_weight(supply.amount.0, &weights(supply, layout, &rooms), &limits))
        {
            amounts[room.index()][index] = amount;
            free_spots[room.index()][spot] -= amount;
            has_one_per_room_entry[room.index()] |= is_one_per_room && amount > 0;
        }
    }
    Ok(amounts)
}

/// The rooms that an entry goes to: its `share` of the eligible rooms, taken in `order`. A handmade room is eligible
/// only if it has spots for the entry.
fn target_rooms(
    supply: &ContentTotal,
    layout: &FloorLayout,
    capacities: &RoomCapacities,
    order: &[RoomId],
) -> Vec<RoomId> {
    let is_eligible = |&room: &RoomId| {
        let is_handmade = capacities.handmade.is_some_and(|(handmade, _)| handmade == room);
        let has_spots = capacities.capacities[room.index()][supply.of.spot() as usize] > 0;
        let site = &layout[room];
        supply.rooms.contains(&site.designation)
            && supply.purpose.as_ref().is_none_or(|purpose| purpose.covers(&site.purpose))
            && (has_spots || !is_handmade)
    };
    let eligible: Vec<_> = order.iter().copied().filter(is_eligible).collect();
    eligible[supply.share.of(eligible.len())].to_vec()
}

/// Each room's weight, from the entry's `by_size` and `by_distance`.
fn weights(supply: &ContentTotal, layout: &FloorLayout, rooms: &[RoomId]) -> Vec<f32> {
    let depth = |room: &RoomId| layout.depths[room.index()].unwrap_or_default() as f32;
    let max_depth = rooms.iter().map(depth).fold(1.0, f32::max);
    let weight = |room: &RoomId| {
        let extra_cells = (layout[*room].block.size.element_product() - 1) as f32;
        (1.0 + supply.by_size.0 * extra_cells) * (1.0 + supply.by_distance.0 * depth(room) / max_depth)
    };
    rooms.iter().map(weight).collect()
}

/// Splits `total` among rooms one unit at a time. Each unit goes to the room with the lowest ratio of amount to weight
/// that is still below its limit. So every room gets one before any gets two. Ties go to the earlier room.
fn split_by_weight(total: u32, weights: &[f32], limits: &[u32]) -> Vec<u32> {
    let mut amounts = vec![0; weights.len()];
    // Non-negative floats sort in the same order as their bits.
    let priority = |room: usize, amount: u32| Reverse(((amount as f32 / weights[room]).to_bits(), room));
    let mut queue: BinaryHeap<_> =
        (0..weights.len()).filter(|&room| limits[room] > 0).map(|room| priority(room, 0)).collect();
    for _ in 0..total {
        let Reverse((_, room)) = queue.pop().expect("the limits add up to at least the total");
        amounts[room] += 1;
        if amounts[room] < limits[room] {
            queue.push(priority(room, amounts[room]));
        }
    }
    amounts
}

fn too_few_spots(
    level: &LevelDef,
    layout: &FloorLayout,
    name: &At<String>,
    supply: &ContentTotal,
    rooms: &[RoomId],
) -> AttemptFailure {
    let spot = supply.of.spot() as usize;
    let smallest = rooms.iter().map(|&room| design_pool(level, &layout[room])).min_by_key(|pool| pool.capacity[spot]);
    let cause = match smallest {
        None => "no room passes its filter",
        Some(pool) if supply.pattern == SpreadPattern::OnePerRoom && pool.capacity[spot] > 0 => {
            "its share has too few rooms"
        }
        Some(pool) => &pool.bottlenecks[spot],
    };
    AttemptFailure::new(&name.place, "capacity", format!("there are too few spots for `{}`: {cause}", name.value))
}
