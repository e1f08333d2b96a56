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

    /// The most that it is out by, in its own aim and in judging the way that a shot flies.
    pub(super) fn error(self) -> Degrees {
        Degrees(self.pick(10.0, 3.0))
    }

    /// The most that it mistimes a roll by, in seconds.
    pub(super) fn mistiming(self) -> f32 {
        self.pick(0.2, 0.1)
    }

    /// How many dangers it keeps track of, the nearest first.
    pub(super) fn attention(self) -> usize {
        self.pick(6, 16)
    }

    /// How long it keeps to a way once it has chosen one.
    pub(super) fn resolve(self) -> Ticks {
        Ticks(self.pick(8, 4))
    }

    pub(super) fn notices_cracks(self) -> bool {
        self == Self::Expert
    }
}

/// A number from -1 to 1 that follows from `key` alone.
pub(super) fn whim(key: u64) -> f32 {
    let mixed = (key ^ (key >> 31)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    ((mixed ^ (mixed >> 29)).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 40) as f32 / (1 << 23) as f32 - 1.0
}
