//! Chooses a step's origins: the existing rooms that the step may start from, in the order in which they are tried.

use rand::prelude::*;

use super::builder::LayoutBuilder;
use crate::content::defs::{Designation, Step, StepKind, StepOrigin};
use crate::dungeon::floor::{RoomId, Site};
use crate::dungeon::scores::scores;
use crate::dungeon::trace::Rejection;

/// A step repeats its list of origins until it has made this many tries, since each try rolls new lengths and turns.
const MIN_TRIES: usize = 6;
/// Primes greater than the largest room count. Stepping through the room indices by one of them, modulo the count,
/// visits every room once in a scrambled order, without building a list to shuffle.
const STRIDES: [usize; 8] = [10_007, 12_347, 15_013, 17_389, 20_011, 24_019, 28_657, 33_331];

impl<'a> LayoutBuilder<'a> {
    /// Calls `place` with each of the step's origins until it succeeds. Returns whether it did.
    pub(super) fn try_origins(&mut self, step: &'a Step, mut place: impl FnMut(&mut Self, RoomId) -> bool) -> bool {
        let default = match step.kind {
            _ if self.branch.is_some() => StepOrigin::Last,
            StepKind::Bridge { .. } | StepKind::Secret { .. } => StepOrigin::AnyRoom,
            _ => StepOrigin::AnyHub,
        };
        let origin = step.from.as_ref().unwrap_or(&default);
        let mut tries = 0;
        while tries < MIN_TRIES {
            for room in self.candidates(origin) {
                self.budget.spend(1);
                let site = &self.layout[room];
                if self.budget.is_spent() {
                    return self.reject(site.block.origin, Rejection::OutOfBudget);
                }
                if matches_origin(origin, site) {
                    tries += 1;
                    if place(self, room) {
                        return true;
                    }
                }
            }
            if tries == 0 {
                return self.reject(self.layout[self.last_room].block.origin, Rejection::NoOrigin);
            }
        }
        false
    }

    /// The rooms to test with [`matches_origin`], in random order or in order of score.
    fn candidates(&mut self, origin: &StepOrigin) -> Box<dyn Iterator<Item = RoomId>> {
        let mut rooms: Vec<_> = match (origin, &self.branch) {
            (StepOrigin::Last, _) => vec![self.last_room],
            (StepOrigin::Label(wanted), _) => {
                self.budget.spend(self.labels.len());
                self.labels.iter().filter(|(label, _)| label == wanted).map(|&(_, room)| room).collect()
            }
            (_, Some(branch)) => self.layout.ids().skip(branch.first_room.index()).chain([branch.origin]).collect(),
            (StepOrigin::Most(_) | StepOrigin::Least(_), None) => self.layout.ids().collect(),
            (_, None) => {
                let count = self.layout.sites.len();
                let first = self.rng.random_range(0..count);
                let stride = STRIDES[self.rng.random_range(0..STRIDES.len())];
                return Box::new((0..count).map(move |step| RoomId::new((first + step * stride) % count)));
            }
        };
        self.budget.spend(rooms.len());
        rooms.shuffle(self.rng);
        if let StepOrigin::Most(score) | StepOrigin::Least(score) = *origin {
            self.budget.spend(self.layout.sites.len() * 4);
            let scores = scores(&self.layout.sites, score);
            let sign = if matches!(origin, StepOrigin::Most(_)) { -1 } else { 1 };
            rooms.sort_by_key(|room| scores[room.index()].map(|score| i64::from(score) * sign));
        }
        Box::new(rooms.into_iter())
    }
}

/// Whether a step with this `origin` may start from the room.
fn matches_origin(origin: &StepOrigin, site: &Site) -> bool {
    let is_hub = site.designation == Designation::Hub;
    let is_hall = site.designation.is_hall();
    let mut door_sides = site.non_secret_doors().map(|door| door.side);
    let is_match = match (origin, [door_sides.next(), door_sides.next(), door_sides.next()]) {
        (StepOrigin::Last | StepOrigin::Label(_), _) => true,
        // Exactly two doors.
        (StepOrigin::AnyRoom, [_, Some(_), None]) => is_hub || is_hall,
        // One door, or two that make a turn.
        (StepOrigin::HallEnd, [Some(first), second, None]) => is_hall && second != Some(first.opposite()),
        (StepOrigin::HallEnd, _) => false,
        _ => is_hub,
    };
    is_match && !site.designation.is_secret()
}
