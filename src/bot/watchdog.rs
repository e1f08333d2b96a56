//! Detects a run that has stopped making progress.

use std::cmp::Reverse;

use super::inputs::{BotPlayer, SeenEntityItem};
use super::{BotInputs, Preferences, Skill};
use crate::content::units::Ticks;
use crate::sim::Standstill;
use crate::sim::state::keeps_room_locked;

/// A run is stuck after this long without progress.
const STUCK_TIME: Ticks = Ticks::from_secs(120.0);

/// How far a run has come, where larger is further: the floor, the rooms entered, being out of a fight, and then fewer
/// enemies still to spawn, less health on the toughest enemy and less on all enemies. Killing the mobs that a boss
/// keeps summoning sets no new record.
type ProgressScore = (usize, usize, bool, Reverse<(usize, u32, u32)>);

#[derive(Default)]
pub(super) struct Watchdog {
    best: Option<ProgressScore>,
    last_progress: Ticks,
}

impl Watchdog {
    pub fn check(&mut self, inputs: &BotInputs) -> Option<Standstill> {
        let now = inputs.run.ticks;
        let preferences = Preferences::default();
        let me = inputs.me(0, Skill::default(), &preferences)?;
        let health = me.nearby.iter().filter_map(|entity| blocker_health(inputs, entity));
        let to_come = inputs.floor.spawns.iter().filter(|spawn| inputs.waves.is_to_come(spawn)).count();
        let left = Reverse((to_come, health.clone().max().unwrap_or(0), health.sum()));
        let progress = Some((inputs.run.floor, inputs.rooms.entered_count(), !inputs.rooms.is_locked(me.room.0), left));
        if progress > self.best {
            self.best = progress;
            self.last_progress = now;
        }
        self.last_progress = self.last_progress.max(inputs.progress.last_progress().unwrap_or_default().min(now));
        if now.0 - self.last_progress.0 <= STUCK_TIME.0 {
            return None;
        }
        let template = inputs.floor.room(me.room.0).parts.first().map_or("", |part| inputs.content.name(part.template));
        Some(Standstill {
            room: me.room.0.index(),
            template: template.into(),
            waiting_for: describe_blockers(inputs, &me),
        })
    }
}

/// The health of `entity`, if it keeps the doors locked.
fn blocker_health(inputs: &BotInputs, entity: &SeenEntityItem) -> Option<u32> {
    entity.health.filter(|health| keeps_room_locked(&inputs.content, *entity.kind, health)).map(|health| health.points)
}

fn describe_blockers(inputs: &BotInputs, me: &BotPlayer) -> String {
    let blockers = me.nearby.iter().filter_map(|entity| {
        let health = blocker_health(inputs, entity)?;
        let at = entity.body.tile().xy();
        Some(format!("{} at [{}, {}] with {health} health", entity.kind.id(&inputs.content), at.x, at.y))
    });
    let blockers = blockers.collect::<Vec<_>>();
    let at = me.body.tile().xy();
    let what = if !blockers.is_empty() {
        format!("the death of {}", blockers.join(", "))
    } else if inputs.rooms.is_locked(me.room.0) {
        "the doors to open".into()
    } else {
        "a way on to another room or down the stairs".into()
    };
    format!("{what}; the bot is at [{}, {}] with {} in hand", at.x, at.y, inputs.content.name(me.weapons.hand.weapon))
}
