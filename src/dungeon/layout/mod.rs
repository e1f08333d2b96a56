//! Stage 1: follows a level's steps to lay rooms on the grid of cells and join them with doors.

mod branch;
mod ends;
mod plan;

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

pub(crate) use plan::Layout;

use super::floor::RoomId;
use crate::content::defs::{Designation, LevelDef, Origin, Shape, Step};
use crate::grid::{Block, Cell, Direction};

/// One attempt at a layout. The error names the step that could not be placed.
pub(super) fn lay_out(level: &LevelDef, rng: &mut ChaCha8Rng) -> Result<Layout, String> {
    let mut layout = Layout::default();
    for (index, step) in level.steps.iter().enumerate() {
        for _ in 0..step.count.roll(rng) {
            place(step, &mut layout, rng).ok_or_else(|| format!("step {} finds no place", index + 1))?;
        }
    }
    layout.move_to_origin();
    Ok(layout)
}

fn place(step: &Step, layout: &mut Layout, rng: &mut ChaCha8Rng) -> Option<()> {
    let mut origins: Vec<RoomId> = layout.with(Designation::Hub).collect();
    match step.from {
        Origin::Last => drop(origins.drain(..origins.len().saturating_sub(1))),
        Origin::AnyHub => origins.shuffle(rng),
    }
    match step.add {
        Shape::Start => {
            let (cell, side) = (Cell::default(), *Direction::ALL.choose(rng)?);
            layout.add(Block::single(cell), Designation::Start, step.purpose);
            layout.attach(cell, side, Block::single(cell.step(side)), Designation::Hub, step.purpose);
            Some(())
        }
        Shape::Straight { .. } | Shape::Snake { .. } | Shape::Single => branch::grow(step, &origins, layout, rng),
        Shape::Boss => ends::boss(step, layout),
        Shape::Goal => ends::goal(step, layout, rng),
        Shape::EndRooms(designation) => ends::convert(designation, layout, rng),
    }
}
