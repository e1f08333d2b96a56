//! The `Boss` and `EndRooms` steps, which use the floor's dead ends, and the checks on a finished layout.

use std::cmp::Reverse;

use super::branch::blocks_covering;
use super::builder::LayoutBuilder;
use super::graph::FloorLayout;
use crate::content::defs::{Designation, LevelDef, RoomSize, Step, StepKind};
use crate::dungeon::floor::RoomId;
use crate::dungeon::trace::{AttemptFailure, Rejection};

impl<'a> LayoutBuilder<'a> {
    /// Attaches the boss room to the dead-end hub that is most doors from the start, on the free side of that hub that
    /// is furthest from the start.
    pub(super) fn place_boss(&mut self, step: &'a Step) -> bool {
        self.budget.spend(self.layout.sites.len());
        let depth = |hub: &RoomId| self.layout.depths[hub.index()];
        let mut hubs: Vec<_> =
            self.layout.rooms_with(Designation::Hub).filter(|&hub| self.layout[hub].is_dead_end()).collect();
        let furthest = hubs.iter().map(depth).max();
        hubs.retain(|hub| Some(depth(hub)) == furthest);
        if hubs.is_empty() {
            return self.reject(self.layout[self.last_room].block.origin, Rejection::NoEndHub);
        }
        let mut options = Vec::new();
        for hub in hubs {
            for (cell, side) in self.free_sides(hub) {
                options
                    .extend(blocks_covering(cell.step(side), RoomSize::TwoByTwo).map(|block| (hub, cell, side, block)));
            }
        }
        let start = self.layout.sites[0].block.centre();
        // Centres lie on half cells, so four times a squared distance is an integer.
        options.sort_by_key(|(.., block)| Reverse((block.centre().distance_squared(start) * 4.0) as u32));
        options.into_iter().any(|(hub, cell, side, block)| {
            self.attempt(step, block.origin, |builder| {
                let purpose = builder.purpose(step, hub);
                builder.layout.add(block, Designation::Boss, &purpose)?;
                builder.last_room = hub;
                builder.layout.join(cell, side)
            })
        })
    }

    /// Changes `room` to `designation`, if it is a one-cell hub with one door.
    pub(super) fn convert_end_room(&mut self, step: &'a Step, room: RoomId, designation: Designation) -> bool {
        let site = &self.layout[room];
        if site.designation != Designation::Hub || site.doors.len() > 1 || site.size() != RoomSize::OneCell {
            return self.reject(site.block.origin, Rejection::NoEndHub);
        }
        self.attempt(step, site.block.origin, |builder| {
            builder.layout.redesignate(room, designation);
            Ok(())
        })
    }
}

/// Checks the rules that hold only once every step has run.
pub(super) fn check_finished(level: &LevelDef, layout: &FloorLayout) -> Result<(), AttemptFailure> {
    if layout.sites.iter().any(|site| site.designation.is_hall() && site.doors.len() < 2) {
        return Err(AttemptFailure::new(
            &level.steps.span,
            "steps",
            "a hall is left with one door; a RemoveDeadEnds step would remove it",
        ));
    }
    let Some(boss) = layout.rooms_with(Designation::Boss).next() else { return Ok(()) };
    let Some(step) = level.steps.iter().find(|step| matches!(step.kind, StepKind::Boss)) else { return Ok(()) };
    let is_further = |room: RoomId| layout.depths[room.index()] > layout.depths[boss.index()];
    if layout.ids().any(|room| layout[room].must_be_no_further_than_boss() && is_further(room)) {
        return Err(AttemptFailure::new(
            &step.span,
            step.name(),
            "a treasure room or shop is further from the start than the boss",
        ));
    }
    Ok(())
}
