//! Steps that grow rooms out of one side of their origin: lines, snakes, rings, blobs, and branches made of those.

use glam::IVec2;
use rand::prelude::*;

use super::{Builder, Built, Within};
use crate::content::defs::{Designation, Purpose, RoomSize, Step, StepKind};
use crate::dungeon::floor::RoomId;
use crate::dungeon::trace::Rejection;
use crate::grid::{Block, Cell, Direction, Turns};

/// A blob grows at the nearest to its middle of this many places. More would make it rounder.
const BLOB_CHOICES: usize = 3;

/// Every place of a room of `size` that covers `cell`.
pub(super) fn blocks_over(cell: Cell, size: RoomSize) -> impl Iterator<Item = Block> {
    size.footprints().iter().flat_map(move |&size| {
        Block { origin: cell.offset(1 - size), size }.cells().map(move |origin| Block { origin, size })
    })
}

impl<'a> Builder<'a> {
    pub(super) fn start(&mut self, step: &Step) -> Built {
        let purpose = step.purpose.clone().unwrap_or(Purpose::Near);
        self.layout.add(Block::single(Cell::default()), Designation::Start, &purpose)?;
        let side = Direction::ALL[self.rng.random_range(0..4)];
        self.line(step, Cell::default(), &[side], &purpose)
    }

    pub(super) fn grow(&mut self, step: &'a Step, origin: RoomId) -> bool {
        let purpose = self.purpose(step, origin);
        self.edges(origin).into_iter().any(|(cell, side)| {
            self.attempt(step, cell.step(side), |builder| {
                builder.layout.vacancy(Block::single(cell.step(side)))?;
                let moves = match step.kind {
                    StepKind::Circular { width, height } => {
                        let size = [width, height].map(|cells| cells.roll(builder.rng) as usize);
                        return builder.ring(step, cell, side, size, &purpose);
                    }
                    StepKind::Area { rooms } => {
                        let rooms = rooms.roll(builder.rng) as usize;
                        return builder.blob(step, cell, side, rooms, &purpose);
                    }
                    StepKind::Straight { length } => vec![side; length.roll(builder.rng) as usize],
                    StepKind::Secret { halls } => {
                        let onward =
                            side.turned([Turns::LEFT, Turns::NONE, Turns::RIGHT][builder.rng.random_range(0..3)]);
                        [side, onward].into_iter().cycle().take(halls.roll(builder.rng) as usize + 1).collect()
                    }
                    StepKind::Snake { segments, length } => (0..segments.roll(builder.rng))
                        .flat_map(|segment| {
                            let aside = side.turned(if builder.rng.random() { Turns::RIGHT } else { Turns::LEFT });
                            vec![if segment % 2 == 0 { side } else { aside }; length.roll(builder.rng) as usize]
                        })
                        .collect(),
                    _ => vec![side],
                };
                builder.line(step, cell, &moves, &purpose)
            })
        })
    }

    /// Lays a room of one cell for each of `moves` from `from`, and gives the cell that they end on.
    pub(super) fn path(
        &mut self,
        from: Cell,
        moves: &[Direction],
        pattern: impl Iterator<Item = Designation>,
        purpose: &Purpose,
    ) -> Result<Cell, Rejection> {
        moves.iter().zip(pattern).try_fold(from, |cell, (&side, designation)| {
            self.layout.add(Block::single(cell.step(side)), designation, purpose)?;
            self.layout.join(cell, side)?;
            Ok(cell.step(side))
        })
    }

    /// The step's pattern along all but the last of `moves`, and then the room that it ends on.
    fn line(&mut self, step: &Step, from: Cell, moves: &[Direction], purpose: &Purpose) -> Built {
        let ((&side, way), (designation, size)) = moves.split_last().zip(step.end_room()).expect("a line has an end");
        let cell = self.path(from, way, step.pattern().iter().copied().cycle(), purpose)?;
        self.layout.vacancy(Block::single(cell.step(side)))?;
        let places = blocks_over(cell.step(side), size).filter(|&block| self.layout.vacancy(block).is_ok());
        let block = places.choose_stable(self.rng).ok_or(Rejection::Taken)?;
        let end = self.layout.add(block, designation, purpose)?;
        if !designation.is_secret() {
            self.last = end;
        }
        self.layout.join(cell, side)
    }

    /// The rim of a rectangle, entered by a hub on its near side. It ends on the hub furthest round from there.
    fn ring(
        &mut self,
        step: &Step,
        from: Cell,
        ahead: Direction,
        [width, depth]: [usize; 2],
        purpose: &Purpose,
    ) -> Built {
        let (right, before) = (ahead.turned(Turns::RIGHT), self.rng.random_range(0..width));
        let legs = [
            (ahead, 1),
            (right, width - 1 - before),
            (ahead, depth - 1),
            (right.opposite(), width - 1),
            (ahead.opposite(), depth - 1),
            (right, before),
        ];
        let moves: Vec<_> = legs.into_iter().flat_map(|(side, cells)| vec![side; cells]).collect();
        let (&closing, round) = moves.split_last().expect("a ring has cells");
        let first = self.layout.sites.len();
        let pattern = [Designation::Hub].into_iter().chain(step.pattern().iter().copied().cycle());
        let cell = self.path(from, round, pattern, purpose)?;
        self.layout.join(cell, closing)?;
        self.end_on_furthest_hub(first);
        Ok(())
    }

    fn blob(&mut self, step: &Step, from: Cell, ahead: Direction, rooms: usize, purpose: &Purpose) -> Built {
        let middle = from.xy() + ahead.offset() * (rooms.isqrt() as i32 / 2 + 1);
        let (first, mut frontier) = (self.layout.sites.len(), vec![(from, ahead)]);
        for designation in [Designation::Hub].into_iter().chain(step.pattern().iter().copied().cycle()).take(rooms) {
            let (cell, side) = self.nearest_opening(&mut frontier, middle).ok_or(Rejection::Taken)?;
            let added = self.path(cell, &[side], [designation].into_iter(), purpose)?;
            frontier.extend(Direction::ALL.map(|side| (added, side)));
        }
        self.end_on_furthest_hub(first);
        Ok(())
    }

    fn nearest_opening(&mut self, frontier: &mut Vec<(Cell, Direction)>, middle: IVec2) -> Option<(Cell, Direction)> {
        let mut choices = Vec::new();
        while choices.len() < BLOB_CHOICES && !frontier.is_empty() {
            let (cell, side) = frontier.swap_remove(self.rng.random_range(0..frontier.len()));
            if self.layout.can_open(cell) && self.layout.vacancy(Block::single(cell.step(side))).is_ok() {
                choices.push((cell, side));
            }
        }
        frontier.extend(&choices);
        choices.into_iter().min_by_key(|&(cell, side)| cell.step(side).xy().distance_squared(middle))
    }

    fn end_on_furthest_hub(&mut self, first: usize) {
        let hubs = self.layout.ids().skip(first).filter(|&room| self.layout[room].designation == Designation::Hub);
        self.last = hubs.max_by_key(|room| self.layout.depths[room.index()]).unwrap_or(self.last);
    }

    pub(super) fn compound(&mut self, step: &'a Step, origin: RoomId) -> bool {
        self.attempt(step, self.layout[origin].block.origin, |builder| {
            let within =
                Within { origin, first_room: builder.layout.mark().first_new, purpose: builder.purpose(step, origin) };
            let outer = builder.within.replace(within);
            builder.last = origin;
            let is_whole = step.parts().iter().all(|part| builder.run(part));
            builder.within = outer;
            if is_whole { Ok(()) } else { Err(Rejection::PartMissing) }
        })
    }
}
