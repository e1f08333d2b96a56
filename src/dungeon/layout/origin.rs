//! The rooms that a step may start from, in the order in which it tries them.

use rand::prelude::*;

use super::Builder;
use crate::content::defs::{Designation, Step, StepKind, StepOrigin};
use crate::dungeon::floor::{RoomId, Site};
use crate::dungeon::scores::scores;
use crate::dungeon::trace::Rejection;

/// Lengths and turns are rolled anew at each try, so a step goes through its origins again while it has made fewer
/// tries than this.
const TRIES: usize = 6;
/// Primes above the most rooms there can be. Stepping by one visits every room once, with no list to shuffle.
const STRIDES: [usize; 8] = [10_007, 12_347, 15_013, 17_389, 20_011, 24_019, 28_657, 33_331];

impl<'a> Builder<'a> {
    /// Goes through the step's origins until `place` succeeds at one.
    pub(super) fn at_an_origin(&mut self, step: &'a Step, mut place: impl FnMut(&mut Self, RoomId) -> bool) -> bool {
        let usual = match step.kind {
            _ if self.within.is_some() => StepOrigin::Last,
            StepKind::Bridge { .. } | StepKind::Secret { .. } => StepOrigin::AnyRoom,
            _ => StepOrigin::AnyHub,
        };
        let origin = step.from.as_ref().unwrap_or(&usual);
        let mut tries = 0;
        while tries < TRIES {
            for room in self.candidates(origin) {
                self.effort.spend(1);
                let site = &self.layout[room];
                if self.effort.is_spent() {
                    return self.reject(site.block.origin, Rejection::OutOfEffort);
                }
                if admits(origin, site) {
                    tries += 1;
                    if place(self, room) {
                        return true;
                    }
                }
            }
            if tries == 0 {
                return self.reject(self.layout[self.last].block.origin, Rejection::NoOrigin);
            }
        }
        false
    }

    fn candidates(&mut self, origin: &StepOrigin) -> Box<dyn Iterator<Item = RoomId>> {
        let mut rooms: Vec<_> = match (origin, &self.within) {
            (StepOrigin::Last, _) => vec![self.last],
            (StepOrigin::Label(wanted), _) => {
                self.effort.spend(self.labels.len());
                self.labels.iter().filter(|(label, _)| label == wanted).map(|&(_, room)| room).collect()
            }
            (_, Some(within)) => self.layout.ids().skip(within.first_room.index()).chain([within.origin]).collect(),
            (StepOrigin::Most(_) | StepOrigin::Least(_), None) => self.layout.ids().collect(),
            (_, None) => {
                let count = self.layout.sites.len();
                let (first, stride) =
                    (self.rng.random_range(0..count), STRIDES[self.rng.random_range(0..STRIDES.len())]);
                return Box::new((0..count).map(move |step| RoomId::new((first + step * stride) % count)));
            }
        };
        self.effort.spend(rooms.len());
        rooms.shuffle(self.rng);
        if let StepOrigin::Most(score) | StepOrigin::Least(score) = *origin {
            self.effort.spend(self.layout.sites.len() * 4);
            let (scores, sign) =
                (scores(&self.layout.sites, score), if matches!(origin, StepOrigin::Most(_)) { -1 } else { 1 });
            rooms.sort_by_key(|room| scores[room.index()].map(|score| i64::from(score) * sign));
        }
        Box::new(rooms.into_iter())
    }
}

fn admits(origin: &StepOrigin, site: &Site) -> bool {
    let (is_hub, is_hall) = (site.designation == Designation::Hub, site.designation.is_hall());
    let mut sides = site.open_doors().map(|door| door.side);
    let admitted = match (origin, [sides.next(), sides.next(), sides.next()]) {
        (StepOrigin::Last | StepOrigin::Label(_), _) => true,
        (StepOrigin::AnyRoom, [_, Some(_), None]) => is_hub || is_hall,
        (StepOrigin::HallEnd, [Some(first), second, None]) => is_hall && second != Some(first.opposite()),
        (StepOrigin::HallEnd, _) => false,
        _ => is_hub,
    };
    admitted && !site.designation.is_secret()
}
