//! Branches: lines, snakes and single rooms that grow from a hub.

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use super::Layout;
use crate::content::defs::{Designation, Shape, Step};
use crate::dungeon::floor::RoomId;
use crate::grid::{Block, Cell, Direction, Turns};

/// Grows the step's branch from the first of `origins` that has room for it.
pub(super) fn grow(step: &Step, origins: &[RoomId], layout: &mut Layout, rng: &mut ChaCha8Rng) -> Option<()> {
    for &origin in origins {
        let mut edges: Vec<_> = layout[origin].block.edges().collect();
        edges.shuffle(rng);
        for (cell, side) in edges {
            let path = walk(cell, &moves(step.add, side, rng));
            if path.iter().all(|&(from, side)| layout.is_free(Block::single(from.step(side)))) {
                let pattern = step.lay.iter().copied().cycle().take(path.len() - 1);
                let designations = pattern.chain(std::iter::repeat(Designation::Hub));
                for ((from, side), designation) in path.into_iter().zip(designations) {
                    layout.attach(from, side, Block::single(from.step(side)), designation, step.purpose);
                }
                return Some(());
            }
        }
    }
    None
}

fn moves(shape: Shape, heading: Direction, rng: &mut ChaCha8Rng) -> Vec<Direction> {
    match shape {
        Shape::Straight { length } => vec![heading; length.roll(rng) as usize],
        Shape::Snake { segments, length } => {
            let aside = heading.turned(if rng.random() { Turns::RIGHT } else { Turns::LEFT });
            let sides = [heading, aside].into_iter().cycle().take(segments.roll(rng) as usize);
            sides.flat_map(|side| vec![side; length.roll(rng) as usize]).collect()
        }
        _ => vec![heading],
    }
}

/// Each move with the cell that it leaves.
fn walk(start: Cell, moves: &[Direction]) -> Vec<(Cell, Direction)> {
    moves.iter().scan(start, |cell, &side| Some((std::mem::replace(cell, cell.step(side)), side))).collect()
}
