//! The statistics of a run.

use super::prelude::*;
use crate::content::defs::ItemId;
use std::collections::BTreeMap;
use std::ops::AddAssign;

/// The sum, or the most that can be stored.
pub(crate) fn add_count(count: u32, more: u32) -> u32 {
    count.saturating_add(more).min(MAX_COUNT)
}

#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Score {
    pub kills: u32,
    pub room_kills: u32,
    #[serde(deserialize_with = "skip_missing::option")]
    pub killed_by: Option<Cause>,
    /// The health that the players have lost to each cause.
    #[serde(with = "skip_missing::map")]
    pub wounds: BTreeMap<Cause, u32>,
    pub floors: Vec<FloorScore>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct FloorScore {
    pub ticks: u32,
    pub fights: FightStats,
    /// The part of that for which each weapon was in hand, and each relic held.
    #[serde(with = "skip_missing::map")]
    pub items: BTreeMap<ItemId, FightStats>,
}

/// Some time in locked rooms, and the health that enemies and players lost in it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct FightStats {
    pub ticks: u64,
    pub dealt: u64,
    pub taken: u64,
}

impl AddAssign for FightStats {
    fn add_assign(&mut self, other: Self) {
        *self =
            Self { ticks: self.ticks + other.ticks, dealt: self.dealt + other.dealt, taken: self.taken + other.taken };
    }
}

impl FightStats {
    /// For one that is stored.
    pub fn add_capped(&mut self, other: Self) {
        *self += other;
        for count in [&mut self.ticks, &mut self.dealt, &mut self.taken] {
            *count = (*count).min(MAX_COUNT.into());
        }
    }
}

impl Score {
    pub fn fight_ticks(&self) -> u32 {
        self.floors.iter().map(|floor| floor.fights.ticks as u32).fold(0, u32::saturating_add)
    }

    pub fn damage_taken(&self) -> u32 {
        self.wounds.values().copied().fold(0, u32::saturating_add)
    }
}
