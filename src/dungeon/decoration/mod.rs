//! Stage 4: furnishes each room as a place, from a room definition. It moves no wall and no enemy.

mod plot;

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use super::floor::{Covering, Floor, Room, RoomId, Spawn, Thing};
use super::{Seed, Stream};
use crate::content::Content;
use crate::content::defs::{Flow, Flowing, LevelDef, PropChoice, RoomDef, Scatter, Spot};
use crate::grid::{Bounds, Grid, Tile, flood};
use plot::{Demand, Plot};

/// The props of a set piece stand at most this many tiles from the first, along either axis.
const SET_PIECE_REACH: i32 = 2;

pub(super) fn decorate(content: &Content, floor: &mut Floor, seed: &Seed) {
    let mut rng = seed.stream(content.name(floor.level), Stream::Decoration);
    let mut spawns = Vec::new();
    let mut by_room = floor.spawns.chunk_by(|a, b| a.room == b.room).peekable();
    for (index, room) in floor.rooms.iter().enumerate() {
        let id = RoomId::new(index);
        let present = by_room.next_if(|spawns| spawns[0].room == id).unwrap_or_default();
        let plot = Plot::new(content, &floor.tiles, room, present, &mut rng);
        let mut furnisher = Furnisher { content, room, plot, rng: &mut rng };
        furnisher.furnish(&content[floor.level]);
        for (at, prop) in furnisher.plot.props.clone() {
            furnisher.flow(at, content[prop].flow.as_ref(), &mut floor.surfaces);
        }
        let props = furnisher.plot.props.into_iter();
        spawns.extend(props.map(|(tile, prop)| Spawn {
            thing: Thing::Prop(prop),
            tile,
            room: id,
            content: None,
            wave: 1,
        }));
    }
    floor.spawns.extend(spawns);
}

struct Furnisher<'a> {
    content: &'a Content,
    room: &'a Room,
    plot: Plot<'a>,
    rng: &'a mut ChaCha8Rng,
}

impl Furnisher<'_> {
    fn furnish(&mut self, level: &LevelDef) {
        let content = self.content;
        for part in &self.room.parts {
            content[part.template].props.iter().for_each(|&(at, prop)| self.plot.put(part.place(content, at), prop));
        }
        let own = level.section(&self.room.purpose).and_then(|section| section.furnish.get(&self.room.designation));
        let Some(&set) = own.or(level.furnish.get(&self.room.designation)) else { return };
        let RoomDef { requires, floor, walls, npcs, symmetric } = &content[*content[set].0.choose(self.rng)];
        let cells = self.room.block.size.element_product() as usize;
        for pieces in requires.iter().cycle().take(requires.len() * cells) {
            self.set_piece(pieces);
        }
        for Scatter(count, entries) in [npcs, floor, walls].into_iter().flatten() {
            for _ in 0..(0..cells).map(|_| count.roll(self.rng)).sum() {
                let pick = entries.choose(self.rng);
                self.scatter(pick, *symmetric);
            }
        }
    }

    /// It takes a decorator spot if one will do. Sooner than be left out, it gives up its restrictions.
    fn set_piece(&mut self, pieces: &[PropChoice]) {
        let mut spots: Vec<_> = self.room.spots(self.content, Spot::Prop).collect();
        spots.shuffle(self.rng);
        let mut around: Option<Bounds> = None;
        for pick in pieces {
            let prop = pick.choose(self.content, self.rng);
            let beside = self.plot.anywhere(self.rng).filter(|&at| around.is_some_and(|around| around.contains(at)));
            let tiles = beside.chain(spots.iter().copied()).chain(self.plot.anywhere(self.rng));
            let found = [Demand::Everything, Demand::Room]
                .into_iter()
                .find_map(|demand| tiles.clone().find(|&at| self.plot.try_put(at, prop, demand)));
            around = around.or(found.map(|at| at.around(SET_PIECE_REACH)));
        }
    }

    fn scatter(&mut self, pick: &PropChoice, symmetric: bool) {
        let mut prop = pick.choose(self.content, self.rng);
        let mut tiles: Box<dyn Iterator<Item = Tile>> = Box::new(self.plot.anywhere(self.rng));
        for _ in 0..self.content[prop].huddle.roll(self.rng) {
            let Some(at) = tiles.find(|&at| self.plot.try_put(at, prop, Demand::Everything)) else {
                return;
            };
            if symmetric && self.content[prop].companions.is_empty() {
                let bounds = self.room.bounds();
                let twin = Tile::new(bounds.origin.xy().x + bounds.last().xy().x - at.xy().x, at.xy().y);
                self.plot.try_put(twin, prop, Demand::Everything);
            }
            let mut beside = at.neighbours();
            prop = pick.choose(self.content, self.rng);
            beside.shuffle(self.rng);
            tiles = Box::new(beside.into_iter());
        }
    }

    fn flow(&mut self, source: Tile, flow: Option<&Flow>, surfaces: &mut Vec<Covering>) {
        let Some(Flow { of, radius }) = flow else { return };
        let bounds = source.around(radius.0 as i32);
        // Its rim is ragged: the last tile of its reach is taken by chance.
        let in_reach = Grid::from_fn(bounds, |at| {
            at.centre().distance(source.centre()) + self.rng.random::<f32>() * 0.8 <= radius.0
        });
        let reached = flood(bounds, [source], |at| in_reach[at] && self.plot.is_floor(at));
        for at in bounds.tiles().filter(|&at| in_reach[at] && reached.reaches(at)) {
            match &of.value {
                &Flowing::Surface(surface) => surfaces.push((at, surface)),
                Flowing::Props(pick, part) if self.rng.random_bool(part.0.into()) => {
                    let prop = pick.choose(self.content, self.rng);
                    self.plot.try_put(at, prop, Demand::Room);
                }
                Flowing::Props(..) => {}
            }
        }
    }
}
