//! The steps that make loops: `Bridge`, which joins two parts of the floor, and `Connect`, which joins adjacent hubs.

use std::collections::BTreeSet;

use rand::prelude::*;

use super::builder::LayoutBuilder;
use crate::content::defs::{Designation, Step};
use crate::content::units::{Between, Count, Fraction};
use crate::dungeon::floor::RoomId;
use crate::dungeon::trace::Rejection;
use crate::grid::{Block, Cell, Direction, Turns};

impl<'a> LayoutBuilder<'a> {
    /// Adds a door, with this `chance`, at each wall between two hubs that have no door to each other.
    pub(super) fn connect_hubs(&mut self, step: &'a Step, chance: Fraction) -> bool {
        self.budget.spend(self.layout.sites.len() * 4);
        for hub in self.layout.rooms_with(Designation::Hub).collect::<Vec<_>>() {
            for (cell, side) in self.layout[hub].block.edges() {
                let is_new = |other| other > hub && self.layout[hub].doors.iter().all(|door| door.to != other);
                let other = self.layout.room_at(cell.step(side)).filter(|&other| is_new(other));
                if other.is_some_and(|other| self.layout[other].designation == Designation::Hub)
                    && self.rng.random_bool(chance.0.into())
                {
                    self.attempt(step, cell, |builder| builder.layout.join(cell, side));
                }
            }
        }
        true
    }

    /// Places a line of halls from `origin` to a room that is at least `min_doors_apart` doors away from `origin`.
    pub(super) fn place_bridge(
        &mut self,
        step: &'a Step,
        origin: RoomId,
        length: Between<Count<1, 20>>,
        min_doors_apart: u32,
    ) -> bool {
        let lengths = length.least.0 as usize..=length.most.0 as usize;
        let mut routes = Vec::new();
        for (cell, side) in self.free_sides(origin) {
            self.budget.spend(1 + lengths.end() * lengths.end());
            let found = self.bridge_routes(cell, side, *lengths.end()).into_iter();
            routes.extend(
                found.filter(|(moves, _)| lengths.contains(&(moves.len() - 1))).map(|(moves, to)| (cell, moves, to)),
            );
        }
        if routes.is_empty() {
            return self.reject(self.layout[origin].block.origin, Rejection::NothingToJoin);
        }
        routes.shuffle(self.rng);
        let too_near = self.rooms_within(origin, min_doors_apart - 1);
        let purpose = self.purpose(step, origin);
        routes.into_iter().any(|(from, moves, to)| {
            self.attempt(step, from.step(moves[0]), |builder| {
                if too_near.contains(&to) {
                    return Err(Rejection::Across);
                }
                let (&last_move, path) = moves.split_last().expect("a bridge has cells");
                let cell = builder.place_path(from, path, step.pattern().iter().copied().cycle(), &purpose)?;
                builder.layout.join(cell, last_move)
            })
        })
    }

    /// Every route from `from` over at most `max_length` free cells, with at most one turn, to a room that a bridge may
    /// join. A route is its moves and the room that it reaches.
    fn bridge_routes(&self, from: Cell, ahead: Direction, max_length: usize) -> Vec<(Vec<Direction>, RoomId)> {
        let free_cells = |start: Cell, side: Direction, limit: usize| {
            let cells = (1..=limit as i32).map(|steps| start.offset(side.offset() * steps));
            cells.take_while(|&cell| self.layout.check_free(Block::single(cell)).is_ok()).count()
        };
        let straight = free_cells(from, ahead, max_length);
        // The cells before the turn, the direction after the turn, and the cells after the turn.
        let mut shapes = vec![(straight, ahead, 0)];
        for before in 1..=straight {
            let corner = from.offset(ahead.offset() * before as i32);
            for side in [ahead.turned(Turns::LEFT), ahead.turned(Turns::RIGHT)] {
                shapes.push((before, side, free_cells(corner, side, max_length - before)));
            }
        }
        let routes = shapes.into_iter().filter_map(|(before, side, after)| {
            let end = from.offset(ahead.offset() * before as i32 + side.offset() * (after as i32 + 1));
            let to = self.bridge_target(end)?;
            Some(([vec![ahead; before], vec![side; after + 1]].concat(), to))
        });
        routes.collect()
    }

    /// The room at `cell`, if it can take a door there and is a hub, or a hall that is neither secret nor a dead end.
    fn bridge_target(&self, cell: Cell) -> Option<RoomId> {
        let room = self.layout.room_at(cell)?;
        let site = &self.layout[room];
        let is_through_hall =
            site.designation.is_hall() && !site.designation.is_secret() && site.non_secret_doors().count() > 1;
        let is_target = self.layout.can_add_door(cell) && (site.designation == Designation::Hub || is_through_hall);
        is_target.then_some(room)
    }

    /// The rooms that are at most `doors` doors from `from`.
    fn rooms_within(&mut self, from: RoomId, doors: u32) -> BTreeSet<RoomId> {
        let mut found = BTreeSet::from([from]);
        let mut frontier = vec![from];
        for _ in 0..doors {
            let next = frontier.iter().flat_map(|&room| self.layout[room].non_secret_doors()).map(|door| door.to);
            frontier = next.filter(|&room| found.insert(room)).collect();
        }
        self.budget.spend(found.len() * 6);
        found
    }
}
