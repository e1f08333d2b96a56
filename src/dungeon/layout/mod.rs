//! Stage 1: runs a level's steps to place rooms on the grid of cells and join them with doors.
//!
//! Every step works the same way. It picks an origin, which is an existing room, adds rooms there, and checks its
//! `limits`. If the rooms do not fit or break a limit, the step undoes them and tries the next origin.

mod branch;
pub(super) mod budget;
mod builder;
mod ends;
pub(super) mod graph;
mod limits;
mod links;
mod origin;

use rand_chacha::ChaCha8Rng;

use super::trace::{AttemptFailure, Rejection, Trace};
use crate::content::defs::{LevelDef, Step, StepKind};
use crate::content::read_context::Spanned;
use crate::grid::Cell;
use budget::WorkBudget;
use builder::LayoutBuilder;
use graph::FloorLayout;

/// Makes one attempt at a layout.
pub(super) fn lay_out(
    level: &LevelDef,
    rng: &mut ChaCha8Rng,
    budget: &mut WorkBudget,
    trace: &mut Trace,
) -> Result<FloorLayout, AttemptFailure> {
    let mut builder = LayoutBuilder::new(rng, budget, trace);
    for step in level.steps.iter() {
        builder.rejections = Default::default();
        builder.trace.begin_step(step);
        let succeeded = builder.run_step(step);
        builder.trace.end_step(&builder.layout.sites);
        if !succeeded {
            return Err(AttemptFailure::of_step(step, builder.main_rejection()));
        }
    }
    ends::check_finished(level, &builder.layout)?;
    Ok(builder.layout)
}

impl<'a> LayoutBuilder<'a> {
    /// Runs `step` up to `count` times. Returns whether it succeeded as often as the level requires.
    fn run_step(&mut self, step: &'a Spanned<Step>) -> bool {
        let placed = (0..step.count.roll(self.rng)).take_while(|_| self.run_once(step)).count();
        placed >= step.count.least.0 as usize || !step.required
    }

    fn run_once(&mut self, step: &'a Step) -> bool {
        self.budget.spend(1);
        if self.budget.is_spent() {
            return self.reject(Cell::default(), Rejection::OutOfBudget);
        }
        match step.kind {
            StepKind::Start => self.attempt(step, Cell::default(), |builder| builder.place_start(step)),
            StepKind::Connect { chance } => self.connect_hubs(step, chance),
            StepKind::RemoveDeadEnds => self.remove_dead_ends(),
            StepKind::Boss => self.place_boss(step),
            StepKind::EndRooms(designation) => {
                self.try_origins(step, |builder, room| builder.convert_end_room(step, room, designation))
            }
            StepKind::Bridge { length, across } => {
                self.try_origins(step, |builder, room| builder.place_bridge(step, room, length, across.0))
            }
            StepKind::Branch(_) => self.try_origins(step, |builder, room| builder.place_branch(step, room)),
            _ => self.try_origins(step, |builder, room| builder.grow_from(step, room)),
        }
    }
}
