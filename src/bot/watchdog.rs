//! Notices a run that has stopped getting anywhere.

use std::cmp::Reverse;

use super::senses::Me;
use super::{Senses, Skill};
use crate::content::units::{TICK_RATE, Ticks};
use crate::sim::Standstill;
use crate::sim::state::holds_doors;

const PATIENCE: Ticks = Ticks::from_secs(120.0);

/// Larger is further on: the floor, the rooms entered, being out of a fight, the enemies still to come, and the harm
/// done to its toughest enemy and to them all. Killing what a boss keeps summoning sets no new record.
type Progress = (usize, usize, bool, Reverse<(usize, u32, u32)>);

#[derive(Default)]
pub(super) struct Watchdog {
    best: Option<Progress>,
    reached: Ticks,
}

impl Watchdog {
    pub fn check(&mut self, senses: &Senses) -> Option<Standstill> {
        let now = senses.run.ticks;
        let me = now.0.is_multiple_of(TICK_RATE).then(|| senses.me(0, Skill::default()))??;
        let holders = me
            .around
            .iter()
            .filter_map(|thing| thing.health.filter(|health| holds_doors(&senses.content, *thing.kind, health)));
        let health = holders.map(|health| health.points);
        let to_come = senses.floor.spawns.iter().filter(|spawn| senses.waves.is_to_come(spawn)).count();
        let left = Reverse((to_come, health.clone().max().unwrap_or(0), health.sum()));
        let progress = Some((senses.run.floor, senses.rooms.entered_count(), !senses.rooms.is_locked(me.room.0), left));
        if progress > self.best {
            (self.best, self.reached) = (progress, now);
        }
        self.reached = self.reached.max(senses.progress.last_gain().unwrap_or_default().min(now));
        (now.0 - self.reached.0 > PATIENCE.0).then(|| {
            let template =
                senses.floor.room(me.room.0).parts.first().map_or("", |part| senses.content.name(part.template));
            Standstill { room: me.room.0.index(), template: template.into(), waiting_for: awaited(senses, &me) }
        })
    }
}

fn awaited(senses: &Senses, me: &Me) -> String {
    let holders = me.around.iter().filter_map(|thing| {
        let health = thing.health.filter(|health| holds_doors(&senses.content, *thing.kind, health))?;
        let at = thing.body.tile().xy();
        Some(format!("{} at [{}, {}] with {} health", thing.kind.id(&senses.content), at.x, at.y, health.points))
    });
    let (holders, at) = (holders.collect::<Vec<_>>(), me.body.tile().xy());
    let what = if !holders.is_empty() {
        format!("the end of {}", holders.join(", "))
    } else if senses.rooms.is_locked(me.room.0) {
        "the doors to open".into()
    } else {
        "a way on to another room or down the stairs".into()
    };
    format!("{what}, from [{}, {}] with {} in hand", at.x, at.y, senses.content.name(me.weapons.hand.weapon))
}
