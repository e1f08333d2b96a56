//! Stage 3: gives each room a template, lays its tiles, and puts its content on the template's spots.

mod populate;
mod stamp;

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use super::distribution::Allotment;
use super::feasibility::{candidates, fitting_turns};
use super::floor::{Floor, Room, Site};
use super::layout::Layout;
use super::{Seed, Stream};
use crate::content::defs::{LevelDef, Spot, Template};
use crate::content::{Content, Id};
use crate::grid::{Bounds, Grid, Tile};

pub(super) fn build(content: &Content, id: Id<LevelDef>, seed: &Seed, layout: &Layout, allotment: &Allotment) -> Floor {
    let level = &content[id];
    let mut rng = seed.stream(content.name(id), Stream::Rooms);
    // Enemies and loot are drawn from their own stream, so that editing their tables moves no wall.
    let mut spawn_rng = seed.stream(content.name(id), Stream::Spawns);
    let bounds = layout.sites.iter().map(Site::bounds).reduce(Bounds::union).unwrap_or_default();
    let tiles = Grid::filled(bounds, *content.rules().masonry.void);
    let mut floor = Floor { level: id, seed: seed.clone(), attempts: 0, tiles, rooms: Vec::new(), spawns: Vec::new() };
    let mut uses = vec![0; content.all::<Template>().count()];
    for (room_id, amounts) in layout.ids().zip(allotment) {
        let room = choose(content, level, &layout[room_id], amounts, &uses, &mut rng);
        uses[room.template.index()] += 1;
        stamp::stamp(content, &room, &mut floor.tiles);
        floor.spawns.extend(populate::populate(content, level, room_id, &room, amounts, &mut spawn_rng));
        floor.rooms.push(room);
    }
    floor
}

/// Picks by weight among the least used templates that fit and have spots enough.
fn choose(
    content: &Content,
    level: &LevelDef,
    site: &Site,
    amounts: &[u32],
    uses: &[u32],
    rng: &mut ChaCha8Rng,
) -> Room {
    let needed = |spot| -> u32 {
        level
            .contents
            .iter()
            .zip(amounts)
            .filter(|((_, supply), _)| supply.of.spot() == spot)
            .map(|(_, amount)| amount)
            .sum()
    };
    let mut options: Vec<_> = candidates(content, level, site).collect();
    options.retain(|&(template, _)| Spot::ALL.iter().all(|&spot| content[template].capacity(spot) >= needed(spot)));
    let fewest = options.iter().map(|(template, _)| uses[template.index()]).min();
    options.retain(|(template, _)| Some(uses[template.index()]) == fewest);
    let &(template, _) =
        options.choose_weighted(rng, |option| option.1).expect("amounts stay within the roomiest template");
    let turns = fitting_turns(&content[template], site).choose_stable(rng).expect("a candidate fits");
    Room { site: site.clone(), template, turns }
}

impl Room {
    /// Where a tile of the template lies on the floor.
    pub(super) fn place(&self, template: &Template, tile: Tile) -> Tile {
        self.bounds().origin.offset(self.turns.point(tile.xy(), template.tiles.bounds().size))
    }
}
