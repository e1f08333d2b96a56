//! The state of one attempt at a layout, and the helpers that all steps share.

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use super::budget::WorkBudget;
use super::graph::{FloorLayout, UndoPoint};
use super::limits;
use crate::content::defs::{Designation, Purpose, Step, StepKind};
use crate::dungeon::floor::RoomId;
use crate::dungeon::trace::{Rejection, Trace};
use crate::grid::{Cell, Direction};

/// Runs a level's steps, each of which adds rooms or doors to `layout`.
pub(super) struct LayoutBuilder<'a> {
    pub layout: FloorLayout,
    pub rng: &'a mut ChaCha8Rng,
    pub budget: &'a mut WorkBudget,
    pub trace: &'a mut Trace,
    /// The room that the previous step ended on, for `from: Last`.
    pub last_room: RoomId,
    /// The labelled rooms, for `from: Label(..)`.
    pub labels: Vec<(&'a str, RoomId)>,
    /// Set while the parts of a `Branch` step run.
    pub branch: Option<BranchScope>,
    /// How often each [`Rejection`] has occurred in the current step.
    pub rejections: [u32; Rejection::ALL.len()],
}

/// The `Branch` step that is running. Its parts may start only from its origin and from the rooms that it has added.
#[derive(Clone)]
pub(super) struct BranchScope {
    /// The room that the branch starts from.
    pub origin: RoomId,
    /// The first room that the branch adds. All rooms with later ids belong to the branch too.
    pub first_room: RoomId,
    pub purpose: Purpose,
}

impl<'a> LayoutBuilder<'a> {
    pub fn new(rng: &'a mut ChaCha8Rng, budget: &'a mut WorkBudget, trace: &'a mut Trace) -> Self {
        Self {
            layout: FloorLayout::new(),
            rng,
            budget,
            trace,
            last_room: RoomId::default(),
            labels: Vec::new(),
            branch: None,
            rejections: Default::default(),
        }
    }

    /// Runs `build`, and undoes its changes if it fails or breaks the step's `limits`. Returns whether the changes were
    /// kept. `at` is the cell that the trace shows for a rejection.
    pub fn attempt(
        &mut self,
        step: &'a Step,
        at: Cell,
        build: impl FnOnce(&mut Self) -> Result<(), Rejection>,
    ) -> bool {
        let before = self.layout.undo_point();
        let last_room = self.last_room;
        let label_count = self.labels.len();
        let result = build(self).and_then(|()| limits::check(step.limits, &self.layout, before, self.budget));
        self.budget.spend(1 + self.layout.changes_since(before).len() * WorkBudget::CHANGE_COST);
        if let Err(rejection) = result {
            self.layout.undo_to(before);
            self.last_room = last_room;
            self.labels.truncate(label_count);
            return self.reject(at, rejection);
        }
        if let Some(label) = &step.label {
            self.add_label(step, label, before);
        }
        true
    }

    /// Labels the room that the step ended on or, for a ring, cluster or bridge, every room that the step added.
    fn add_label(&mut self, step: &Step, label: &'a str, before: UndoPoint) {
        let labels_all =
            matches!(step.kind, StepKind::Circular { .. } | StepKind::Area { .. } | StepKind::Bridge { .. });
        let rooms =
            self.layout.ids().skip(before.first_new.index()).filter(|&room| labels_all || room == self.last_room);
        self.labels.extend(rooms.map(|room| (label, room)));
    }

    /// Records a rejection. Always returns `false`, so that a failing step can `return self.reject(..)`.
    pub fn reject(&mut self, at: Cell, rejection: Rejection) -> bool {
        self.rejections[rejection as usize] += 1;
        self.trace.reject(at, rejection);
        false
    }

    /// The rejection to report for a failed step: the most frequent restriction, or else the most frequent rejection.
    /// Restrictions, such as the step's `limits`, are checked only once the rooms fit, so they explain a failure better
    /// than a lack of space does.
    pub fn main_rejection(&self) -> Rejection {
        let count = |rejection: Rejection| self.rejections[rejection as usize];
        let rank = |&rejection: &Rejection| (count(rejection) > 0 && rejection.is_restriction(), count(rejection));
        Rejection::ALL.into_iter().rev().max_by_key(rank).unwrap_or(Rejection::NoOrigin)
    }

    /// The purpose of the step's rooms: the step's own, or else its `Branch`'s, or else the section of `origin`.
    pub fn purpose(&self, step: &Step, origin: RoomId) -> Purpose {
        let inherited = self.branch.as_ref().map(|branch| &branch.purpose);
        let section = Some(&self.layout[origin].purpose).filter(|purpose| matches!(purpose, Purpose::Section(_)));
        step.purpose.as_ref().or(inherited).or(section).cloned().unwrap_or_default()
    }

    /// The sides of `room` that could take a door, in random order.
    pub fn free_sides(&mut self, room: RoomId) -> Vec<(Cell, Direction)> {
        let site = &self.layout[room];
        let is_wall = |&(cell, side): &_| site.doors.iter().all(|door| (door.cell, door.side) != (cell, side));
        let mut sides: Vec<_> =
            site.block.edges().filter(is_wall).filter(|&(cell, _)| self.layout.can_add_door(cell)).collect();
        sides.shuffle(self.rng);
        if sides.is_empty() {
            self.reject(site.block.origin, Rejection::NoDoorLeft);
        }
        sides
    }

    /// The `RemoveDeadEnds` step, which always succeeds.
    pub fn remove_dead_ends(&mut self) -> bool {
        self.budget.spend(self.layout.sites.len() * WorkBudget::CHANGE_COST);
        let new_ids = self.layout.remove_dead_ends();
        self.labels = self.labels.iter().filter_map(|&(label, room)| Some((label, new_ids[room.index()]?))).collect();
        self.last_room =
            new_ids[self.last_room.index()].or(self.layout.rooms_with(Designation::Hub).last()).unwrap_or_default();
        true
    }
}
