//! Stage 2: decides how much of each content every room gets. Every total is met exactly.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use super::feasibility::{Space, shelf};
use super::floor::RoomId;
use super::layout::Layout;
use super::trace::Failure;
use crate::content::defs::{ContentTotal, LevelDef, SpreadPattern};
use crate::content::scope::At;

/// For each room, its amount of each of the level's contents.
pub(super) type Allotment = Vec<Vec<u32>>;

pub(super) fn distribute(
    level: &LevelDef,
    layout: &Layout,
    space: &Space,
    rng: &mut ChaCha8Rng,
) -> Result<Allotment, Failure> {
    let mut order: Vec<_> = layout.ids().collect();
    order.shuffle(rng);
    let mut supplies: Vec<_> = (level.contents.0.iter().enumerate())
        .map(|(index, (name, supply))| (index, name, supply, hosts(supply, layout, space, &order)))
        .collect();
    // A content with few rooms to go to has the first call on their spots.
    supplies.sort_by_key(|(.., hosts)| hosts.len());

    let mut allotment = vec![vec![0; supplies.len()]; order.len()];
    let (mut free, mut singled_out) = (space.capacities.clone(), vec![false; order.len()]);
    for (index, name, supply, mut hosts) in supplies {
        let (spot, is_single) = (supply.of.spot() as usize, supply.pattern == SpreadPattern::OnePerRoom);
        hosts.sort_by_key(|room| is_single && singled_out[room.index()]);
        let most: Vec<_> =
            hosts.iter().map(|room| free[room.index()][spot].min(if is_single { 1 } else { u32::MAX })).collect();
        let places: u64 = most.iter().copied().map(u64::from).sum();
        if places < supply.amount.0.into() {
            let failure = too_few_spots(level, layout, name, supply, &hosts);
            return Err(Failure { shortfall: Some(u64::from(supply.amount.0) - places), ..failure });
        }
        for (room, amount) in hosts.iter().zip(apportion(supply.amount.0, &weights(supply, layout, &hosts), &most)) {
            allotment[room.index()][index] = amount;
            free[room.index()][spot] -= amount;
            singled_out[room.index()] |= is_single && amount > 0;
        }
    }
    Ok(allotment)
}

/// The rooms of a content's share. A handmade room counts only if it has spots for it.
fn hosts(supply: &ContentTotal, layout: &Layout, space: &Space, order: &[RoomId]) -> Vec<RoomId> {
    let is_eligible = |&room: &RoomId| {
        let is_closed = space.handmade.is_some_and(|(handmade, _)| handmade == room)
            && space.capacities[room.index()][supply.of.spot() as usize] == 0;
        let site = &layout[room];
        supply.rooms.contains(&site.designation)
            && supply.purpose.as_ref().is_none_or(|purpose| purpose.covers(&site.purpose))
            && !is_closed
    };
    let eligible: Vec<_> = order.iter().copied().filter(is_eligible).collect();
    eligible[supply.share.of(eligible.len())].to_vec()
}

fn weights(supply: &ContentTotal, layout: &Layout, hosts: &[RoomId]) -> Vec<f32> {
    let depth = |room: &RoomId| layout.depths[room.index()].unwrap_or_default() as f32;
    let furthest = hosts.iter().map(depth).fold(1.0, f32::max);
    let weight = |room: &RoomId| {
        let more_cells = (layout[*room].block.size.element_product() - 1) as f32;
        (1.0 + supply.by_size.0 * more_cells) * (1.0 + supply.by_distance.0 * depth(room) / furthest)
    };
    hosts.iter().map(weight).collect()
}

/// Hands out `total` one at a time, to whoever has least for their weight and is below their most. So everyone has
/// one before anyone has two, and ties go to the earlier.
fn apportion(total: u32, weights: &[f32], most: &[u32]) -> Vec<u32> {
    let mut given = vec![0; weights.len()];
    // Floats that are not negative are in the same order as their bits.
    let claim = |host: usize, given: u32| {
        (given < most[host]).then(|| Reverse(((given as f32 / weights[host]).to_bits(), host)))
    };
    let mut queue: BinaryHeap<_> = (0..weights.len()).filter_map(|host| claim(host, 0)).collect();
    for _ in 0..total {
        let Reverse((_, host)) = queue.pop().expect("there are places for the total");
        given[host] += 1;
        queue.extend(claim(host, given[host]));
    }
    given
}

fn too_few_spots(
    level: &LevelDef,
    layout: &Layout,
    name: &At<String>,
    supply: &ContentTotal,
    hosts: &[RoomId],
) -> Failure {
    let spot = supply.of.spot() as usize;
    let tightest = hosts.iter().map(|&room| shelf(level, &layout[room])).min_by_key(|shelf| shelf.capacity[spot]);
    let cause = match tightest {
        None => "no room passes its filter",
        Some(shelf) if supply.pattern == SpreadPattern::OnePerRoom && shelf.capacity[spot] > 0 => {
            "its share has too few rooms"
        }
        Some(shelf) => &shelf.bottlenecks[spot],
    };
    Failure::new(&name.place, "capacity", format!("there are too few spots for `{}`: {cause}", name.value))
}
