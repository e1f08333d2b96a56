//! The limits within which a bot plays.

use serde::{Deserialize, Serialize};

use crate::content::units::{Degrees, Ticks};

/// How well a [`Bot`](super::Bot) plays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Skill {
    /// Reacts in 400 ms and aims within 10°
    Novice,
    /// Reacts in 200 ms and aims within 3°
    #[default]
    Expert,
}

impl Skill {
    fn pick<T>(self, novice: T, expert: T) -> T {
        match self {
            Self::Novice => novice,
            Self::Expert => expert,
        }
    }

    pub(super) fn reaction(self) -> Ticks {
        Ticks::from_secs(self.pick(0.4, 0.2))
    }

    /// The largest error in the bot's own aim, and in judging a shot's heading.
    pub(super) fn aim_error(self) -> Degrees {
        Degrees(self.pick(10.0, 3.0))
    }

    /// The largest error in the timing of a roll, in seconds.
    pub(super) fn roll_timing_error(self) -> f32 {
        self.pick(0.2, 0.1)
    }

    /// How many of the nearest dangers the bot tracks.
    pub(super) fn max_tracked_dangers(self) -> usize {
        self.pick(6, 16)
    }

    /// How long the bot keeps a direction and a target before it decides again.
    pub(super) fn decision_interval(self) -> Ticks {
        Ticks(self.pick(8, 4))
    }

    pub(super) fn notices_cracks(self) -> bool {
        self == Self::Expert
    }
}

/// A pseudo-random number from -1 to 1 that depends only on `key`.
pub(super) fn hash_noise(key: u64) -> f32 {
    let mixed = (key ^ (key >> 31)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    ((mixed ^ (mixed >> 29)).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 40) as f32 / (1 << 23) as f32 - 1.0
}
