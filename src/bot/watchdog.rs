//! Notices a run that has stopped getting anywhere.

use std::cmp::Reverse;

use super::Senses;
use crate::content::units::{TICK_RATE, Ticks};
use crate::sim::rooms::holds_doors;

const PATIENCE: Ticks = Ticks::from_secs(120.0);

/// Larger is further on: the floor, the rooms entered, being out of a fight, the enemies still to come, and the harm done
/// to its toughest enemy and to them all. Killing what a boss keeps summoning sets no new record.
type Progress = (usize, usize, bool, Reverse<(usize, u32, u32)>);

#[derive(Default)]
pub(super) struct Watchdog {
    best: Option<Progress>,
    reached: Ticks,
}

impl Watchdog {
    pub fn is_stuck(&mut self, senses: &Senses) -> bool {
        let now = senses.run.ticks;
        if let Some(me) = now.0.is_multiple_of(TICK_RATE).then(|| senses.me()).flatten() {
            let health = me
                .around
                .iter()
                .filter(|thing| thing.health.is_some_and(|health| holds_doors(&senses.content, *thing.kind, health)))
                .filter_map(|thing| Some(thing.health?.points));
            let to_come = senses.floor.spawns.iter().filter(|spawn| senses.waves.is_to_come(spawn)).count();
            let left = Reverse((to_come, health.clone().max().unwrap_or(0), health.sum()));
            let progress =
                Some((senses.run.floor, senses.rooms.entered_count(), !senses.rooms.is_locked(me.room.0), left));
            if progress > self.best {
                (self.best, self.reached) = (progress, now);
            }
        }
        self.best.is_some() && now.0 - self.reached.0 > PATIENCE.0
    }
}
