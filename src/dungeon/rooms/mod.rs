//! Stage 3: chooses each room's templates, copies their tiles to the floor, and puts the room's spawns on the tiles
//! that the templates mark for them (spots).

pub(super) mod populate;
pub(super) mod stamp;

use std::collections::BTreeMap;

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use super::capacity::{RoomCapacities, candidate_pool};
use super::distribution::RoomAmounts;
use super::floor::{Floor, Part, Room, RoomId, Site};
use super::seed::{Seed, Stream};
use crate::content::defs::{Capacity, EnemyCollection, LevelDef, RoomCandidate, Template, TotalKind};
use crate::content::{Content, Id};
use crate::grid::{Bounds, Grid};
use populate::populate;
use stamp::stamp;

/// Builds the floor of the level `id`, apart from its decoration, from the layout's `sites` and each room's amounts.
pub(super) fn build(
    content: &Content,
    id: Id<LevelDef>,
    seed: &Seed,
    sites: Vec<Site>,
    capacities: &RoomCapacities,
    room_amounts: &RoomAmounts,
) -> Floor {
    let level = &content[id];
    let mut rng = seed.stream(content.name(id), Stream::Rooms);
    // Enemies and loot are drawn from their own stream, so that editing their tables moves no wall.
    let mut spawn_rng = seed.stream(content.name(id), Stream::Spawns);
    let bounds = sites.iter().map(Site::bounds).reduce(Bounds::union).unwrap_or_default();
    let mut floor = Floor::new(id, seed, Grid::filled(bounds, *content.rules().masonry.void));
    let mut uses = UseCounts::new();
    for (site, amounts) in sites.into_iter().zip(room_amounts) {
        let room_id = RoomId::new(floor.rooms.len());
        let boss = choose_boss(level, amounts, &mut rng);
        let candidate = match capacities.handmade {
            Some((handmade_room, candidate)) if handmade_room == room_id => candidate,
            _ => choose_candidate(content, level, &site, amounts, boss, &mut uses, &mut rng),
        };
        let tileset = level.section(&site.purpose).and_then(|section| section.tileset).unwrap_or(level.tileset);
        let room = Room { parts: choose_parts(content, candidate, &site, &mut rng), site, tileset };
        stamp(content, &room, &mut floor.tiles, &mut rng);
        populate(content, level, room_id, &room, amounts, boss, &mut spawn_rng, &mut floor.spawns);
        floor.rooms.push(room);
    }
    floor
}

/// Draws the collection of the room's first total of bosses. The room's template depends on it.
fn choose_boss(level: &LevelDef, amounts: &[u32], rng: &mut ChaCha8Rng) -> Option<Id<EnemyCollection>> {
    level.contents.iter().zip(amounts).find_map(|((_, total), &amount)| match &total.of {
        TotalKind::Bosses(collections) if amount > 0 => Some(*collections.choose(rng)),
        _ => None,
    })
}

/// How often each candidate has been chosen, keyed by the candidate's first template.
type UseCounts = BTreeMap<Id<Template>, u32>;

/// Picks a candidate (a template or a kit) by weight among those that fit the room, have enough spots for `amounts`,
/// suit the `boss` best, and have been used least. Uses in halls are not counted.
fn choose_candidate<'a>(
    content: &Content,
    level: &'a LevelDef,
    site: &Site,
    amounts: &[u32],
    boss: Option<Id<EnemyCollection>>,
    uses: &mut UseCounts,
    rng: &mut ChaCha8Rng,
) -> &'a RoomCandidate {
    let mut needed = Capacity::default();
    for ((_, total), amount) in level.contents.iter().zip(amounts) {
        needed[total.of.spot() as usize] += amount;
    }
    let pool = candidate_pool(level, site);
    let shape = site.shape();
    let is_enough =
        |spots| pool.capacity_with_waves(spots).iter().zip(needed).all(|(&capacity, needed)| capacity >= needed);
    let fitting = pool.candidates.iter().filter(|candidate| candidate.spots(content, shape).is_some_and(is_enough));
    let rank = |candidate: &RoomCandidate| {
        let template = candidate.pieces[0].0;
        (content[template].boss != boss, content[template].boss.is_some(), uses.get(&template).copied())
    };
    let mut options: Vec<_> = fitting.map(|candidate| (candidate, rank(candidate))).collect();
    let best = options.iter().map(|&(_, rank)| rank).min();
    options.retain(|&(_, rank)| Some(rank) == best);
    let &(candidate, _) =
        options.choose_weighted(rng, |(candidate, _)| candidate.weight()).expect("amounts stay within the capacity");
    if !site.designation.is_hall() {
        *uses.entry(candidate.pieces[0].0).or_default() += 1;
    }
    candidate
}

/// Picks a template of `candidate`, and a pose for it, for the whole room or for each cell of a kit.
fn choose_parts(content: &Content, candidate: &RoomCandidate, site: &Site, rng: &mut ChaCha8Rng) -> Vec<Part> {
    let parts = candidate.sockets(site.shape()).map(|(cell, socket)| {
        let weight =
            |&(piece, weight): &(Id<Template>, f64)| if content[piece].shape.fits(socket) { weight } else { 0.0 };
        let &(template, _) = candidate.pieces.choose_weighted(rng, weight).expect("the candidate fits");
        let pose = content[template].shape.poses(socket).choose_stable(rng).expect("the piece fits");
        Part { cell, template, pose }
    });
    parts.collect()
}
