//! Tells real damage from a trickle, such as poison or an ally deals while the bot waits for a kick that never comes.

use serde::{Deserialize, Serialize};

use crate::content::units::Ticks;

/// Progress is slow if the enemies take longer than [`SLOW_TIME`] to lose their health divided by [`HEALTH_DIVISOR`].
const SLOW_TIME: Ticks = Ticks::from_secs(10.0);
const HEALTH_DIVISOR: u32 = 100;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct FightProgress {
    /// The enemies' health at the last progress, or the most that they have had since.
    health: u32,
    time_since: Ticks,
}

impl FightProgress {
    /// Call this once for each tick, with the total health of the visible enemies.
    pub fn track(&mut self, health: u32) {
        self.health = self.health.max(health);
        self.time_since.0 += 1;
        if self.health - health > self.health / HEALTH_DIVISOR {
            *self = Self { health, time_since: Ticks::ZERO };
        }
    }

    pub fn is_slow(&self) -> bool {
        self.time_since > SLOW_TIME
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_trickle_of_damage_to_a_boss_is_slow_progress() {
        for (loss_per_second, expected) in [(0, true), (5, true), (30, false)] {
            let mut progress = FightProgress::default();
            let was_slow = (0..1800).any(|tick| {
                progress.track(14_000 - tick / 60 * loss_per_second);
                progress.is_slow()
            });
            assert_eq!(was_slow, expected, "{loss_per_second}");
        }
    }
}
