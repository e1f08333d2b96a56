//! Stage 2: decides how many enemies, bosses and pieces of loot each room gets.
//!
//! A level's `contents` lists totals for the whole floor, such as 60 enemies. This stage divides each total among the
//! rooms, so that it is met exactly. The result is only numbers: the `rooms` stage picks the mobs, items and tiles.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use super::capacity::{RoomCapacities, candidate_pool};
use super::floor::RoomId;
use super::layout::graph::FloorLayout;
use super::trace::AttemptFailure;
use crate::content::defs::{ContentTotal, LevelDef, SpreadPattern};
use crate::content::read_context::Spanned;

/// How much of each total each room gets. Indexed by room, then by the total's position in the level's `contents`.
pub(super) type RoomAmounts = Vec<Vec<u32>>;

/// The units of work that [`distribute`] takes from the seed's `WorkBudget`.
pub(super) fn cost(level: &LevelDef, layout: &FloorLayout) -> usize {
    level.contents.iter().map(|(_, total)| layout.sites.len() + total.amount.0 as usize * 4).sum()
}

/// Divides each of the level's totals among the rooms. Fails if the rooms have too few spots (tiles marked for spawns)
/// for one of the totals.
pub(super) fn distribute(
    level: &LevelDef,
    layout: &FloorLayout,
    capacities: &RoomCapacities,
    rng: &mut ChaCha8Rng,
) -> Result<RoomAmounts, AttemptFailure> {
    let mut shuffled_rooms: Vec<_> = layout.ids().collect();
    shuffled_rooms.shuffle(rng);
    let mut totals: Vec<_> = (level.contents.0.iter().enumerate())
        .map(|(index, (name, total))| (index, name, total, target_rooms(total, layout, capacities, &shuffled_rooms)))
        .collect();
    // Totals with the fewest rooms to choose from take their spots first.
    totals.sort_by_key(|(.., rooms)| rooms.len());

    let mut amounts = vec![vec![0; totals.len()]; shuffled_rooms.len()];
    let mut free_spots = capacities.capacities.clone();
    let mut has_one_per_room_total = vec![false; shuffled_rooms.len()];
    for (index, name, total, mut rooms) in totals {
        let spot = total.of.spot() as usize;
        let is_one_per_room = total.pattern == SpreadPattern::OnePerRoom;
        if is_one_per_room {
            rooms.sort_by_key(|room| has_one_per_room_total[room.index()]);
        }
        let max_per_room = if is_one_per_room { 1 } else { u32::MAX };
        let limits: Vec<_> = rooms.iter().map(|room| free_spots[room.index()][spot].min(max_per_room)).collect();
        let available: u64 = limits.iter().copied().map(u64::from).sum();
        if available < total.amount.0.into() {
            let failure = too_few_spots(level, layout, name, total, &rooms);
            return Err(AttemptFailure { shortfall: Some(u64::from(total.amount.0) - available), ..failure });
        }
        for (room, amount) in
            rooms.iter().zip(split_by_weight(total.amount.0, &room_weights(total, layout, &rooms), &limits))
        {
            amounts[room.index()][index] = amount;
            free_spots[room.index()][spot] -= amount;
            has_one_per_room_total[room.index()] |= is_one_per_room && amount > 0;
        }
    }
    Ok(amounts)
}

/// The rooms that `total` is divided among: its `share` of the eligible rooms, in the order of `shuffled_rooms`. A
/// handmade room is eligible only if it has spots of the kind that the total needs.
fn target_rooms(
    total: &ContentTotal,
    layout: &FloorLayout,
    capacities: &RoomCapacities,
    shuffled_rooms: &[RoomId],
) -> Vec<RoomId> {
    let is_eligible = |&room: &RoomId| {
        let is_handmade = capacities.handmade.is_some_and(|(handmade, _)| handmade == room);
        let has_spots = capacities.capacities[room.index()][total.of.spot() as usize] > 0;
        let site = &layout[room];
        total.rooms.contains(&site.designation)
            && total.purpose.as_ref().is_none_or(|purpose| purpose.covers(&site.purpose))
            && (has_spots || !is_handmade)
    };
    let eligible: Vec<_> = shuffled_rooms.iter().copied().filter(is_eligible).collect();
    eligible[total.share.of(eligible.len())].to_vec()
}

/// Each room's weight, from the total's `by_size` and `by_distance`.
fn room_weights(total: &ContentTotal, layout: &FloorLayout, rooms: &[RoomId]) -> Vec<f32> {
    let depth = |room: &RoomId| layout.depths[room.index()].unwrap_or_default() as f32;
    let max_depth = rooms.iter().map(depth).fold(1.0, f32::max);
    let weight = |room: &RoomId| {
        let extra_cells = (layout[*room].block.size.element_product() - 1) as f32;
        (1.0 + total.by_size.0 * extra_cells) * (1.0 + total.by_distance.0 * depth(room) / max_depth)
    };
    rooms.iter().map(weight).collect()
}

/// Splits `total` among rooms one unit at a time. Each unit goes to the room with the lowest ratio of amount to weight
/// that is still below its limit. So every room gets one before any gets two. Ties go to the earlier room.
fn split_by_weight(total: u32, room_weights: &[f32], limits: &[u32]) -> Vec<u32> {
    let mut amounts = vec![0; room_weights.len()];
    // Non-negative floats sort in the same order as their bits.
    let priority = |room: usize, amount: u32| Reverse(((amount as f32 / room_weights[room]).to_bits(), room));
    let mut queue: BinaryHeap<_> =
        (0..room_weights.len()).filter(|&room| limits[room] > 0).map(|room| priority(room, 0)).collect();
    for _ in 0..total {
        let Reverse((_, room)) = queue.pop().expect("the limits add up to at least the total");
        amounts[room] += 1;
        if amounts[room] < limits[room] {
            queue.push(priority(room, amounts[room]));
        }
    }
    amounts
}

/// The failure for a total that does not fit in `rooms`, with the likeliest cause.
fn too_few_spots(
    level: &LevelDef,
    layout: &FloorLayout,
    name: &Spanned<String>,
    total: &ContentTotal,
    rooms: &[RoomId],
) -> AttemptFailure {
    let spot = total.of.spot() as usize;
    let smallest =
        rooms.iter().map(|&room| candidate_pool(level, &layout[room])).min_by_key(|pool| pool.capacity[spot]);
    let cause = match smallest {
        None => "no room passes its filter",
        Some(pool) if total.pattern == SpreadPattern::OnePerRoom && pool.capacity[spot] > 0 => {
            "its share has too few rooms"
        }
        Some(pool) => &pool.bottlenecks[spot],
    };
    AttemptFailure::new(&name.span, "capacity", format!("there are too few spots for `{}`: {cause}", name.value))
}
