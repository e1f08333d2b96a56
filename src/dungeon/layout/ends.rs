//! The ends of the floor: the boss's room and end rooms, and what must hold of them once every step is done.

use std::cmp::Reverse;

use super::branch::blocks_over;
use super::{Builder, Layout};
use crate::content::defs::{Designation, LevelDef, RoomSize, Step, StepKind};
use crate::dungeon::floor::RoomId;
use crate::dungeon::trace::{Failure, Rejection};

impl<'a> Builder<'a> {
    /// Puts the boss on the free side furthest from the start, of the end hub that is most doors from it.
    pub(super) fn boss(&mut self, step: &'a Step) -> bool {
        self.effort.spend(self.layout.sites.len());
        let depth = |hub: &RoomId| self.layout.depths[hub.index()];
        let mut hubs: Vec<_> = self.layout.with(Designation::Hub).filter(|&hub| self.layout[hub].is_end()).collect();
        let furthest = hubs.iter().map(depth).max();
        hubs.retain(|hub| Some(depth(hub)) == furthest);
        if hubs.is_empty() {
            return self.reject(self.layout[self.last].block.origin, Rejection::NoEndHub);
        }
        let mut places = Vec::new();
        for hub in hubs {
            for (cell, side) in self.edges(hub) {
                places.extend(blocks_over(cell.step(side), RoomSize::TwoByTwo).map(|block| (hub, cell, side, block)));
            }
        }
        let start = self.layout.sites[0].block.centre();
        places.sort_by_key(|(.., block)| Reverse((block.centre().distance_squared(start) * 4.0) as u32));
        places.into_iter().any(|(hub, cell, side, block)| {
            self.attempt(step, block.origin, |builder| {
                let purpose = builder.purpose(step, hub);
                builder.layout.add(block, Designation::Boss, &purpose)?;
                builder.last = hub;
                builder.layout.join(cell, side)
            })
        })
    }

    pub(super) fn convert(&mut self, step: &'a Step, room: RoomId, designation: Designation) -> bool {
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

/// What no single step can see to.
pub(super) fn check(level: &LevelDef, layout: &Layout) -> Result<(), Failure> {
    if layout.sites.iter().any(|site| site.designation.is_hall() && site.doors.len() < 2) {
        return Err(Failure::new(
            &level.steps.place,
            "steps",
            "a hall is left with one door; a RemoveDeadEnds step would remove it",
        ));
    }
    let (Some(boss), Some(step)) =
        (layout.with(Designation::Boss).next(), level.steps.iter().find(|step| matches!(step.kind, StepKind::Boss)))
    else {
        return Ok(());
    };
    let is_further = |room: RoomId| layout.depths[room.index()] > layout.depths[boss.index()];
    if layout.ids().any(|room| layout[room].must_not_outlie_boss() && is_further(room)) {
        return Err(Failure::new(
            &step.place,
            step.name(),
            "a treasure room or shop is further from the start than the boss",
        ));
    }
    Ok(())
}
