//! Stage 3: gives each room its templates, lays their tiles, and puts its content on their spots.

mod populate;
mod stamp;

use std::collections::BTreeMap;

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

pub(super) use {populate::populate, stamp::stamp};

use super::distribution::Allotment;
use super::feasibility::{Space, shelf};
use super::floor::{Floor, Part, Room, RoomId, Site};
use super::{Seed, Stream};
use crate::content::defs::{Capacity, LevelDef, RoomCandidate, Template};
use crate::content::{Content, Id};
use crate::grid::{Bounds, Grid};

pub(super) fn build(
    content: &Content,
    id: Id<LevelDef>,
    seed: &Seed,
    sites: Vec<Site>,
    space: &Space,
    allotment: &Allotment,
) -> Floor {
    let level = &content[id];
    let mut rng = seed.stream(content.name(id), Stream::Rooms);
    // Enemies and loot are drawn from their own stream, so that editing their tables moves no wall.
    let mut spawn_rng = seed.stream(content.name(id), Stream::Spawns);
    let bounds = sites.iter().map(Site::bounds).reduce(Bounds::union).unwrap_or_default();
    let tiles = Grid::filled(bounds, *content.rules().masonry.void);
    let mut floor = Floor {
        level: id,
        seed: seed.clone(),
        attempts: 0,
        tiles,
        rooms: Vec::new(),
        spawns: Vec::new(),
        surfaces: Vec::new(),
    };
    let mut uses = Uses::new();
    for (site, amounts) in sites.into_iter().zip(allotment) {
        let room_id = RoomId::new(floor.rooms.len());
        let handmade = space.handmade.filter(|&(room, _)| room == room_id).map(|(_, design)| design);
        let design = handmade.unwrap_or_else(|| choose(content, level, &site, amounts, &mut uses, &mut rng));
        let tileset = level.section(&site.purpose).and_then(|section| section.tileset).unwrap_or(level.tileset);
        let room = Room { parts: assemble(content, design, &site, &mut rng), site, tileset };
        stamp(content, &room, &mut floor.tiles, &mut rng);
        populate(content, level, (room_id, &room), amounts, &mut spawn_rng, &mut floor.spawns);
        floor.rooms.push(room);
    }
    floor
}

/// How often each design has been chosen, by its first piece.
type Uses = BTreeMap<Id<Template>, u32>;

/// Picks by weight among the designs that fit and have spots enough. Apart from halls, the least used come first.
fn choose<'a>(
    content: &Content,
    level: &'a LevelDef,
    site: &Site,
    amounts: &[u32],
    uses: &mut Uses,
    rng: &mut ChaCha8Rng,
) -> &'a RoomCandidate {
    let mut needed = Capacity::default();
    level.contents.iter().zip(amounts).for_each(|((_, supply), amount)| needed[supply.of.spot() as usize] += amount);
    let (shelf, outline) = (shelf(level, site), site.outline());
    let suffices = |spots| shelf.capacity_with_waves(spots).iter().zip(needed).all(|(&holds, needs)| holds >= needs);
    let fitting = shelf.candidates.iter().filter(|design| design.spots(content, outline).is_some_and(suffices));
    let mut options: Vec<_> = fitting.map(|design| (design, uses.get(&design.pieces[0].0).copied())).collect();
    let fewest = options.iter().map(|&(_, uses)| uses).min().flatten();
    options.retain(|&(_, uses)| uses == fewest);
    let &(design, _) =
        options.choose_weighted(rng, |(design, _)| design.weight()).expect("amounts stay within the capacity");
    if !site.designation.is_hall() {
        *uses.entry(design.pieces[0].0).or_default() += 1;
    }
    design
}

fn assemble(content: &Content, design: &RoomCandidate, site: &Site, rng: &mut ChaCha8Rng) -> Vec<Part> {
    let parts = design.sockets(site.outline()).map(|(cell, socket)| {
        let weight =
            |&(piece, weight): &(Id<Template>, f64)| if content[piece].shape.fits(socket) { weight } else { 0.0 };
        let &(template, _) = design.pieces.choose_weighted(rng, weight).expect("the design fits");
        let pose = content[template].shape.poses(socket).choose_stable(rng).expect("the piece fits");
        Part { cell, template, pose }
    });
    parts.collect()
}
