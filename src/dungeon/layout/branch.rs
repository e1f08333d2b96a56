//! Steps that add rooms on one side of an existing room: lines, zigzags (`Snake`), rings (`Circular`), clusters
//! (`Area`), and sequences of those (`Branch`).

use glam::IVec2;
use rand::prelude::*;

use super::builder::{BranchScope, LayoutBuilder};
use crate::content::defs::{Designation, Purpose, RoomSize, Step, StepKind};
use crate::dungeon::floor::RoomId;
use crate::dungeon::trace::Rejection;
use crate::grid::{Block, Cell, Direction, Turns};

/// A cluster grows by picking this many random openings and using the one nearest its centre. More would make it
/// rounder.
const CLUSTER_CHOICES: usize = 3;

/// Every block of cells for a room of `size` that covers `cell`.
pub(super) fn blocks_covering(cell: Cell, size: RoomSize) -> impl Iterator<Item = Block> {
    size.footprints().iter().flat_map(move |&size| {
        Block { origin: cell.offset(1 - size), size }.cells().map(move |origin| Block { origin, size })
    })
}

impl<'a> LayoutBuilder<'a> {
    /// Places the start room at the origin, with one room next to it.
    pub(super) fn place_start(&mut self, step: &Step) -> Result<(), Rejection> {
        let purpose = step.purpose.clone().unwrap_or(Purpose::Near);
        self.layout.add(Block::single(Cell::default()), Designation::Start, &purpose)?;
        let side = Direction::ALL[self.rng.random_range(0..4)];
        self.place_line(step, Cell::default(), &[side], &purpose)
    }

    /// Tries each free side of `origin` until the step's rooms fit there. Returns whether they did.
    pub(super) fn grow_from(&mut self, step: &'a Step, origin: RoomId) -> bool {
        let purpose = self.purpose(step, origin);
        self.free_sides(origin).into_iter().any(|(cell, side)| {
            self.attempt(step, cell.step(side), |builder| builder.place_shape(step, cell, side, &purpose))
        })
    }

    /// Places the step's ring, cluster or line behind a new door on `side` of `cell`.
    fn place_shape(&mut self, step: &Step, cell: Cell, side: Direction, purpose: &Purpose) -> Result<(), Rejection> {
        self.layout.check_free(Block::single(cell.step(side)))?;
        match step.kind {
            StepKind::Circular { width, height } => {
                let width = width.roll(self.rng) as usize;
                let depth = height.roll(self.rng) as usize;
                self.place_ring(step, cell, side, width, depth, purpose)
            }
            StepKind::Area { rooms } => {
                let rooms = rooms.roll(self.rng) as usize;
                self.place_cluster(step, cell, side, rooms, purpose)
            }
            _ => {
                let moves = self.roll_moves(step, side);
                self.place_line(step, cell, &moves, purpose)
            }
        }
    }

    /// The direction of each cell-to-cell move of a line that starts towards `ahead`.
    fn roll_moves(&mut self, step: &Step, ahead: Direction) -> Vec<Direction> {
        match step.kind {
            StepKind::Straight { length } => vec![ahead; length.roll(self.rng) as usize],
            StepKind::Secret { halls } => {
                let turned = ahead.turned([Turns::LEFT, Turns::NONE, Turns::RIGHT][self.rng.random_range(0..3)]);
                [ahead, turned].into_iter().cycle().take(halls.roll(self.rng) as usize + 1).collect()
            }
            StepKind::Snake { segments, length } => (0..segments.roll(self.rng))
                .flat_map(|segment| {
                    let sideways = ahead.turned(if self.rng.random() { Turns::RIGHT } else { Turns::LEFT });
                    vec![if segment % 2 == 0 { ahead } else { sideways }; length.roll(self.rng) as usize]
                })
                .collect(),
            _ => vec![ahead],
        }
    }

    /// Adds a one-cell room, with a door from the previous cell, for each of `moves`. Returns the last cell.
    pub(super) fn place_path(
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

    /// Places the step's pattern of rooms along all but the last of `moves`, and the step's end room at the last.
    fn place_line(&mut self, step: &Step, from: Cell, moves: &[Direction], purpose: &Purpose) -> Result<(), Rejection> {
        let (&side, path) = moves.split_last().expect("a line has a move");
        let (designation, size) = step.end_room().expect("a line has an end room");
        let cell = self.place_path(from, path, step.pattern().iter().copied().cycle(), purpose)?;
        self.layout.check_free(Block::single(cell.step(side)))?;
        let blocks = blocks_covering(cell.step(side), size).filter(|&block| self.layout.check_free(block).is_ok());
        let block = blocks.choose_stable(self.rng).ok_or(Rejection::Taken)?;
        let end = self.layout.add(block, designation, purpose)?;
        if !designation.is_secret() {
            self.last_room = end;
        }
        self.layout.join(cell, side)
    }

    /// Places rooms around the edge of a rectangle, entered through a hub on its near side.
    fn place_ring(
        &mut self,
        step: &Step,
        from: Cell,
        ahead: Direction,
        width: usize,
        depth: usize,
        purpose: &Purpose,
    ) -> Result<(), Rejection> {
        let right = ahead.turned(Turns::RIGHT);
        let left_of_entrance = self.rng.random_range(0..width);
        let segments = [
            (ahead, 1),
            (right, width - 1 - left_of_entrance),
            (ahead, depth - 1),
            (right.opposite(), width - 1),
            (ahead.opposite(), depth - 1),
            (right, left_of_entrance),
        ];
        let moves: Vec<_> = segments.into_iter().flat_map(|(side, cells)| vec![side; cells]).collect();
        let (&last_move, path) = moves.split_last().expect("a ring has cells");
        let first_new = self.layout.sites.len();
        let pattern = [Designation::Hub].into_iter().chain(step.pattern().iter().copied().cycle());
        let cell = self.place_path(from, path, pattern, purpose)?;
        self.layout.join(cell, last_move)?;
        self.end_on_furthest_hub(first_new);
        Ok(())
    }

    /// Places a compact cluster of `rooms` rooms, entered through a hub.
    fn place_cluster(
        &mut self,
        step: &Step,
        from: Cell,
        ahead: Direction,
        rooms: usize,
        purpose: &Purpose,
    ) -> Result<(), Rejection> {
        let centre = from.xy() + ahead.offset() * (rooms.isqrt() as i32 / 2 + 1);
        let first_new = self.layout.sites.len();
        let mut frontier = vec![(from, ahead)];
        for designation in [Designation::Hub].into_iter().chain(step.pattern().iter().copied().cycle()).take(rooms) {
            let (cell, side) = self.nearest_opening(&mut frontier, centre).ok_or(Rejection::Taken)?;
            let added = self.place_path(cell, &[side], [designation].into_iter(), purpose)?;
            frontier.extend(Direction::ALL.map(|side| (added, side)));
        }
        self.end_on_furthest_hub(first_new);
        Ok(())
    }

    /// Picks a few free sides from `frontier` at random, and returns the one that leads nearest to `centre`.
    fn nearest_opening(&mut self, frontier: &mut Vec<(Cell, Direction)>, centre: IVec2) -> Option<(Cell, Direction)> {
        let mut choices = Vec::new();
        while choices.len() < CLUSTER_CHOICES && !frontier.is_empty() {
            let (cell, side) = frontier.swap_remove(self.rng.random_range(0..frontier.len()));
            if self.layout.can_add_door(cell) && self.layout.check_free(Block::single(cell.step(side))).is_ok() {
                choices.push((cell, side));
            }
        }
        frontier.extend(&choices);
        choices.into_iter().min_by_key(|&(cell, side)| cell.step(side).xy().distance_squared(centre))
    }

    /// Sets `last_room` to the hub furthest from the start among the rooms from index `first_new` on.
    fn end_on_furthest_hub(&mut self, first_new: usize) {
        let hubs = self.layout.ids().skip(first_new).filter(|&room| self.layout[room].designation == Designation::Hub);
        self.last_room = hubs.max_by_key(|room| self.layout.depths[room.index()]).unwrap_or(self.last_room);
    }

    /// Runs every part of a `Branch` step from `origin`. If one part fails, all are undone.
    pub(super) fn place_branch(&mut self, step: &'a Step, origin: RoomId) -> bool {
        self.attempt(step, self.layout[origin].block.origin, |builder| {
            let scope = BranchScope {
                origin,
                first_room: builder.layout.undo_point().first_new,
                purpose: builder.purpose(step, origin),
            };
            let outer = builder.branch.replace(scope);
            builder.last_room = origin;
            let is_complete = step.parts().iter().all(|part| builder.run_step(part));
            builder.branch = outer;
            if is_complete { Ok(()) } else { Err(Rejection::PartMissing) }
        })
    }
}
