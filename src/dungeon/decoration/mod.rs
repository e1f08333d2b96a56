//! Stage 4: adds props and surfaces to each room, from a room definition. Tiles and enemies are left as they are.

mod placement;
mod traits;

use glam::IVec2;
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use super::floor::{Floor, Room, RoomId, Spawn, SpawnKind, SurfaceTile};
use super::seed::{Seed, Stream};
use crate::content::defs::{Designation, Flow, Flowing, LevelDef, PropChoice, RoomDef, RoomSet, Scatter, Spot};
use crate::content::{Content, Id};
use crate::grid::{Bounds, Grid, Tile, flood};
use placement::{PropPlacer, RoomSpawn};
use traits::{PlaceRestrictions, TraitsByTile};

/// The props of a group stand at most this many tiles from its first prop, along either axis.
const GROUP_RADIUS: i32 = 2;

/// One in this many fight rooms gets the seepage of the floor above.
const ROOMS_PER_SEEPAGE: usize = 4;

pub(super) fn decorate(content: &Content, floor: &mut Floor, seed: &Seed) {
    let mut rng = seed.stream(content.name(floor.level), Stream::Decoration);
    add_tile_surfaces(content, floor);
    let (level, traits) = (&content[floor.level], TraitsByTile::new(content));
    for (index, spawns) in floor.spawns_by_room().into_iter().enumerate() {
        add_props(content, &traits, floor, RoomId::new(index), &spawns, &mut rng, |furnisher| furnisher.furnish(level));
    }
}

/// Adds the surfaces that the floor's tiles start with.
fn add_tile_surfaces(content: &Content, floor: &mut Floor) {
    let surfaces: Vec<_> = content.tiles().iter().map(|tile| tile.surface).collect();
    let origin = floor.tiles.bounds().origin;
    for (y, row) in (0..).zip(floor.tiles.rows()) {
        for (x, tile) in (0..).zip(row) {
            if let Some(surface) = surfaces[tile.index()] {
                floor.surfaces.push((origin.offset(IVec2::new(x, y)), surface));
            }
        }
    }
}

impl Floor {
    /// Adds the seepage of the level `above` to a quarter of the rooms that are ordinary fights.
    pub(crate) fn add_seepage(&mut self, content: &Content, above: Id<LevelDef>) {
        let Some(set) = content[above].seepage else { return };
        let mut rng = self.seed.stream(content.name(self.level), Stream::Seepage);
        let (spawns, traits) = (self.spawns_by_room(), TraitsByTile::new(content));
        let has_enemies =
            |room: &RoomId| spawns[room.index()].iter().any(|(_, kind, _)| matches!(kind, SpawnKind::Mob(_)));
        let mut rooms: Vec<_> = self.rooms_with(Designation::Hub).filter(has_enemies).collect();
        rooms.shuffle(&mut rng);
        for &room in &rooms[..rooms.len().div_ceil(ROOMS_PER_SEEPAGE)] {
            add_props(content, &traits, self, room, &spawns[room.index()], &mut rng, |furnisher| {
                furnisher.furnish_from(set)
            });
        }
    }

    fn spawns_by_room(&self) -> Vec<Vec<RoomSpawn>> {
        let mut by_room = vec![Vec::new(); self.rooms.len()];
        self.spawns.iter().for_each(|spawn| by_room[spawn.room.index()].push((spawn.tile, spawn.kind, spawn.wave)));
        by_room
    }
}

/// Adds the props that `furnish` places in one room, and what flows from them.
fn add_props(
    content: &Content,
    traits: &TraitsByTile,
    floor: &mut Floor,
    id: RoomId,
    spawns: &[RoomSpawn],
    rng: &mut ChaCha8Rng,
    furnish: impl FnOnce(&mut RoomFurnisher),
) {
    let room = &floor.rooms[id.index()];
    let placer = PropPlacer::new(content, traits.of_room(&floor.tiles, room.bounds()), room, spawns, rng);
    let mut furnisher = RoomFurnisher { content, room, placer, rng };
    furnish(&mut furnisher);
    for index in 0..furnisher.placer.props.len() {
        let (at, prop) = furnisher.placer.props[index];
        furnisher.spread_flow(at, content[prop].flow.as_ref(), &mut floor.surfaces);
    }
    let spawn = |(tile, prop)| Spawn::new(SpawnKind::Prop(prop), tile, id);
    floor.spawns.extend(furnisher.placer.props.into_iter().map(spawn));
}

/// Chooses the props of one room. [`PropPlacer`] decides where they fit.
struct RoomFurnisher<'a> {
    content: &'a Content,
    room: &'a Room,
    placer: PropPlacer<'a>,
    rng: &'a mut ChaCha8Rng,
}

impl RoomFurnisher<'_> {
    /// Places the templates' fixed props, and then the props of a room definition drawn from the level's room set.
    fn furnish(&mut self, level: &LevelDef) {
        let content = self.content;
        for part in &self.room.parts {
            for &(at, prop) in &content[part.template].props {
                self.placer.place(part.floor_tile(content, at), prop);
            }
        }
        let section_set =
            level.section(&self.room.purpose).and_then(|section| section.furnish.get(&self.room.designation));
        let own_set = self.room.parts.first().and_then(|part| content[part.template].furnish.as_ref());
        if let Some(&set) = own_set.or(section_set).or(level.furnish.get(&self.room.designation)) {
            self.furnish_from(set);
        }
    }

    fn furnish_from(&mut self, set: Id<RoomSet>) {
        let content = self.content;
        let RoomDef { requires, floor, walls, npcs, symmetric } = &content[*content[set].0.choose(self.rng)];
        let cells = self.room.block.size.element_product() as usize;
        for pieces in requires.iter().cycle().take(requires.len() * cells) {
            self.place_group(pieces);
        }
        for Scatter(count, entries) in [npcs, floor, walls].into_iter().flatten() {
            for _ in 0..(0..cells).map(|_| count.roll(self.rng)).sum() {
                let pick = entries.choose(self.rng);
                self.scatter(pick, *symmetric);
            }
        }
    }

    /// Places a group of required props near each other, preferring the template's prop spots (`d`). A prop that fits
    /// nowhere under its `place` restrictions is placed without them.
    fn place_group(&mut self, pieces: &[PropChoice]) {
        let mut spots: Vec<_> = self.room.spots(self.content, Spot::Prop).collect();
        spots.shuffle(self.rng);
        let mut near_first: Option<Bounds> = None;
        for pick in pieces {
            let prop = pick.choose(self.content, self.rng);
            let placer = &mut self.placer;
            let [near_start, start] = [placer.random_start(self.rng), placer.random_start(self.rng)];
            let found = [PlaceRestrictions::Apply, PlaceRestrictions::Ignore].into_iter().find_map(|restrictions| {
                near_first
                    .and_then(|near| placer.place_on_floor(near_start, |at| near.contains(at), prop, restrictions))
                    .or_else(|| placer.place_on_first(spots.iter().copied(), prop, restrictions))
                    .or_else(|| placer.place_on_floor(start, |_| true, prop, restrictions))
            });
            near_first = near_first.or(found.map(|at| at.around(GROUP_RADIUS)));
        }
    }

    /// Places a prop, or a cluster of adjacent props, at random. With `symmetric`, each is mirrored left to right.
    fn scatter(&mut self, pick: &PropChoice, symmetric: bool) {
        let mut prop = pick.choose(self.content, self.rng);
        let start = self.placer.random_start(self.rng);
        let mut beside_last: Option<[Tile; 4]> = None;
        for _ in 0..self.content[prop].huddle.roll(self.rng) {
            let placed = match beside_last {
                Some(tiles) => self.placer.place_on_first(tiles, prop, PlaceRestrictions::Apply),
                None => self.placer.place_on_floor(start, |_| true, prop, PlaceRestrictions::Apply),
            };
            let Some(at) = placed else { return };
            if symmetric && self.content[prop].companions.is_empty() {
                let bounds = self.room.bounds();
                let mirrored = Tile::new(bounds.origin.xy().x + bounds.last().xy().x - at.xy().x, at.xy().y);
                self.placer.place_on_first([mirrored], prop, PlaceRestrictions::Apply);
            }
            prop = pick.choose(self.content, self.rng);
            beside_last.insert(at.neighbours()).shuffle(self.rng);
        }
    }

    /// Spreads the surface or props of a prop's `flow` over the floor tiles that are connected to `source`.
    fn spread_flow(&mut self, source: Tile, flow: Option<&Flow>, surfaces: &mut Vec<SurfaceTile>) {
        let Some(Flow { of, radius }) = flow else { return };
        let bounds = source.around(radius.0 as i32);
        // Random noise on the distance makes the edge irregular.
        let in_range = Grid::from_fn(bounds, |at| {
            at.centre().distance(source.centre()) + self.rng.random::<f32>() * 0.8 <= radius.0
        });
        let reached = flood(bounds, [source], |at| in_range[at] && self.placer.is_floor(at));
        for at in bounds.tiles().filter(|&at| in_range[at] && reached.reaches(at)) {
            match &of.value {
                &Flowing::Surface(surface) => surfaces.push((at, surface)),
                Flowing::Props(pick, chance) if self.rng.random_bool(chance.0.into()) => {
                    let prop = pick.choose(self.content, self.rng);
                    self.placer.place_on_first([at], prop, PlaceRestrictions::Ignore);
                }
                Flowing::Props(..) => {}
            }
        }
    }
}
