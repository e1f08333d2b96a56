//! Stage 1: follows a level's steps to lay rooms on the grid of cells and join them with doors.
//!
//! Every step works the same way: it goes through its origins, builds at one, checks its restrictions on what it has
//! built, and takes that back if they do not hold.

mod branch;
mod ends;
mod limits;
mod links;
mod origin;
mod plan;

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

pub(crate) use plan::Layout;

use super::floor::RoomId;
use super::trace::{Failure, Rejection, Trace};
use crate::content::defs::{Designation, LevelDef, Purpose, Step, StepKind};
use crate::content::scope::At;
use crate::grid::{Cell, Direction};
use plan::Mark;

/// What is left of the work that one seed may take. It bounds the time to fail, and does not depend on the machine.
pub(super) struct Effort(u64);

impl Effort {
    /// Looking at a cell or a room costs 1, and a change to the layout this much.
    const CHANGE: usize = 6;

    pub fn for_level(level: &LevelDef) -> Self {
        Self(1_500_000 + 600 * level.most_cells())
    }

    pub fn spend(&mut self, work: usize) {
        self.0 = self.0.saturating_sub(work as u64);
    }

    pub fn is_spent(&self) -> bool {
        self.0 == 0
    }
}

/// One attempt at a layout.
pub(super) fn lay_out(
    level: &LevelDef,
    rng: &mut ChaCha8Rng,
    effort: &mut Effort,
    trace: &mut Trace,
) -> Result<Layout, Failure> {
    let (layout, last, labels, rejections) = (Layout::new(), RoomId::default(), Vec::new(), Default::default());
    let mut builder = Builder { layout, rng, effort, trace, last, labels, within: None, rejections };
    for step in level.steps.iter() {
        builder.rejections = Default::default();
        builder.trace.begin(step);
        let is_done = builder.run(step);
        builder.trace.end(&builder.layout.sites);
        if !is_done {
            return Err(Failure::of_step(step, builder.chief_rejection()));
        }
    }
    ends::check(level, &builder.layout)?;
    Ok(builder.layout)
}

struct Builder<'a> {
    layout: Layout,
    rng: &'a mut ChaCha8Rng,
    effort: &'a mut Effort,
    trace: &'a mut Trace,
    last: RoomId,
    labels: Vec<(&'a str, RoomId)>,
    within: Option<Within>,
    /// How often each was met in this step.
    rejections: [u32; Rejection::ALL.len()],
}

/// The branch of branches that is being laid. Its parts see only its origin and its own rooms.
#[derive(Clone)]
struct Within {
    origin: RoomId,
    first_room: RoomId,
    purpose: Purpose,
}

type Built = Result<(), Rejection>;

impl<'a> Builder<'a> {
    /// Whether the step was done as often as it must be.
    fn run(&mut self, step: &'a At<Step>) -> bool {
        let placed = (0..step.count.roll(self.rng)).take_while(|_| self.place(step)).count();
        placed >= step.count.least.0 as usize || !step.required
    }

    fn place(&mut self, step: &'a Step) -> bool {
        self.effort.spend(1);
        match step.kind {
            _ if self.effort.is_spent() => self.reject(Cell::default(), Rejection::OutOfEffort),
            StepKind::Start => self.attempt(step, Cell::default(), |builder| builder.start(step)),
            StepKind::Connect { chance } => self.connect(step, chance),
            StepKind::RemoveDeadEnds => self.remove_dead_ends(),
            StepKind::Boss => self.boss(step),
            StepKind::EndRooms(designation) => {
                self.at_an_origin(step, |builder, room| builder.convert(step, room, designation))
            }
            StepKind::Bridge { length, across } => {
                self.at_an_origin(step, |builder, room| builder.bridge(step, room, length, across.0))
            }
            StepKind::Branch(_) => self.at_an_origin(step, |builder, room| builder.compound(step, room)),
            _ => self.at_an_origin(step, |builder, room| builder.grow(step, room)),
        }
    }

    /// Keeps what `build` makes if it succeeds and the step's restrictions hold. `at` is the place for the trace.
    fn attempt(&mut self, step: &'a Step, at: Cell, build: impl FnOnce(&mut Self) -> Built) -> bool {
        let (mark, last, labels) = (self.layout.mark(), self.last, self.labels.len());
        let built = build(self).and_then(|()| limits::check(step.limits, &self.layout, mark, self.effort));
        self.effort.spend(1 + self.layout.since(mark).len() * Effort::CHANGE);
        if let Err(rejection) = built {
            self.layout.rewind(mark);
            self.last = last;
            self.labels.truncate(labels);
            return self.reject(at, rejection);
        }
        if let Some(label) = &step.label {
            self.label(step, label, mark);
        }
        true
    }

    /// A label marks the room that a step ends on or, if it has no end, all of its rooms.
    fn label(&mut self, step: &Step, label: &'a str, mark: Mark) {
        let has_end = !matches!(step.kind, StepKind::Circular { .. } | StepKind::Area { .. } | StepKind::Bridge { .. });
        let marked = self.layout.ids().skip(mark.first_new.index()).filter(|&room| !has_end || room == self.last);
        self.labels.extend(marked.map(|room| (label, room)));
    }

    /// Always false, so that it can stand for a failure.
    fn reject(&mut self, at: Cell, rejection: Rejection) -> bool {
        self.rejections[rejection as usize] += 1;
        self.trace.reject(at, rejection);
        false
    }

    /// A restriction is checked last, so one that turned a place down is more to blame than any want of space.
    fn chief_rejection(&self) -> Rejection {
        let count = |rejection: Rejection| self.rejections[rejection as usize];
        let blame = |&rejection: &Rejection| (count(rejection) > 0 && rejection.is_restriction(), count(rejection));
        Rejection::ALL.into_iter().rev().max_by_key(blame).unwrap_or(Rejection::NoOrigin)
    }

    fn purpose(&self, step: &Step, origin: RoomId) -> Purpose {
        let inherited = self.within.as_ref().map(|within| &within.purpose);
        let section = Some(&self.layout[origin].purpose).filter(|purpose| matches!(purpose, Purpose::Section(_)));
        step.purpose.as_ref().or(inherited).or(section).cloned().unwrap_or_default()
    }

    /// The sides of `room` that could take a door, in random order.
    fn edges(&mut self, room: RoomId) -> Vec<(Cell, Direction)> {
        let site = &self.layout[room];
        let is_wall = |&(cell, side): &_| site.doors.iter().all(|door| (door.cell, door.side) != (cell, side));
        let mut edges: Vec<_> =
            site.block.edges().filter(is_wall).filter(|&(cell, _)| self.layout.can_open(cell)).collect();
        edges.shuffle(self.rng);
        if edges.is_empty() {
            self.reject(site.block.origin, Rejection::NoDoorLeft);
        }
        edges
    }

    fn remove_dead_ends(&mut self) -> bool {
        self.effort.spend(self.layout.sites.len() * Effort::CHANGE);
        let renamed = self.layout.remove_dead_ends();
        self.labels = self.labels.iter().filter_map(|&(label, room)| Some((label, renamed[room.index()]?))).collect();
        self.last = renamed[self.last.index()].or(self.layout.with(Designation::Hub).last()).unwrap_or_default();
        true
    }
}
