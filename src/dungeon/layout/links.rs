//! Steps that make loops: bridges between parts of the floor, and doors between hubs that touch.

use std::collections::BTreeSet;

use rand::prelude::*;

use super::Builder;
use crate::content::defs::{Designation, Step};
use crate::content::units::{Between, Count, Fraction};
use crate::dungeon::floor::RoomId;
use crate::dungeon::trace::Rejection;
use crate::grid::{Block, Cell, Direction, Turns};

impl<'a> Builder<'a> {
    pub(super) fn connect(&mut self, step: &'a Step, chance: Fraction) -> bool {
        self.effort.spend(self.layout.sites.len() * 4);
        for hub in self.layout.with(Designation::Hub).collect::<Vec<_>>() {
            for (cell, side) in self.layout[hub].block.edges() {
                let is_new = |other| other > hub && self.layout[hub].doors.iter().all(|door| door.to != other);
                let other = self.layout.owner(cell.step(side)).filter(|&other| is_new(other));
                if other.is_some_and(|other| self.layout[other].designation == Designation::Hub)
                    && self.rng.random_bool(chance.0.into())
                {
                    self.attempt(step, cell, |builder| builder.layout.join(cell, side));
                }
            }
        }
        true
    }

    pub(super) fn bridge(
        &mut self,
        step: &'a Step,
        origin: RoomId,
        length: Between<Count<1, 20>>,
        across: u32,
    ) -> bool {
        let lengths = length.least.0 as usize..=length.most.0 as usize;
        let mut routes = Vec::new();
        for (cell, side) in self.edges(origin) {
            self.effort.spend(1 + lengths.end() * lengths.end());
            let found = self.routes(cell, side, *lengths.end()).into_iter();
            routes.extend(
                found.filter(|(moves, _)| lengths.contains(&(moves.len() - 1))).map(|(moves, to)| (cell, moves, to)),
            );
        }
        if routes.is_empty() {
            return self.reject(self.layout[origin].block.origin, Rejection::NothingToJoin);
        }
        routes.shuffle(self.rng);
        let (near, purpose) = (self.within_doors(origin, across - 1), self.purpose(step, origin));
        routes.into_iter().any(|(from, moves, to)| {
            self.attempt(step, from.step(moves[0]), |builder| {
                if near.contains(&to) {
                    return Err(Rejection::Across);
                }
                let (&closing, way) = moves.split_last().expect("a bridge has cells");
                let cell = builder.path(from, way, step.pattern().iter().copied().cycle(), &purpose)?;
                builder.layout.join(cell, closing)
            })
        })
    }

    /// Each way over at most `most` free cells, with one turn at most, to a hub or a hall that is no dead end.
    fn routes(&self, from: Cell, ahead: Direction, most: usize) -> Vec<(Vec<Direction>, RoomId)> {
        let free = |start: Cell, side: Direction, most: usize| {
            let cells = (1..=most as i32).map(|steps| start.offset(side.offset() * steps));
            cells.take_while(|&cell| self.layout.vacancy(Block::single(cell)).is_ok()).count()
        };
        let straight = free(from, ahead, most);
        let mut legs = vec![(straight, ahead, 0)];
        for run in 1..=straight {
            let corner = from.offset(ahead.offset() * run as i32);
            legs.extend(
                [Turns::LEFT, Turns::RIGHT]
                    .map(|turn| (run, ahead.turned(turn), free(corner, ahead.turned(turn), most - run))),
            );
        }
        let routes = legs.into_iter().filter_map(|(run, aside, more)| {
            let cell = from.offset(ahead.offset() * run as i32 + aside.offset() * (more as i32 + 1));
            let to = self.layout.owner(cell).filter(|_| self.layout.can_open(cell))?;
            let site = &self.layout[to];
            let is_through_hall =
                site.designation.is_hall() && !site.designation.is_secret() && site.open_doors().count() > 1;
            (site.designation == Designation::Hub || is_through_hall)
                .then(|| ([vec![ahead; run], vec![aside; more + 1]].concat(), to))
        });
        routes.collect()
    }

    fn within_doors(&mut self, from: RoomId, doors: u32) -> BTreeSet<RoomId> {
        let (mut near, mut rim) = (BTreeSet::from([from]), vec![from]);
        for _ in 0..doors {
            let next = rim.iter().flat_map(|&room| self.layout[room].open_doors()).map(|door| door.to);
            rim = next.filter(|&room| near.insert(room)).collect();
        }
        self.effort.spend(near.len() * 6);
        near
    }
}
