//! The statistics of a run.

use super::prelude::*;
use crate::content::defs::{ItemId, MobDef, PairDef};
use std::collections::{BTreeMap, BTreeSet};
use std::ops::AddAssign;

/// Adds two counts, capped at [`MAX_COUNT`].
pub(crate) fn add_count(count: u32, more: u32) -> u32 {
    count.saturating_add(more).min(MAX_COUNT)
}

#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Score {
    pub kills: u32,
    pub room_kills: u32,
    #[serde(deserialize_with = "skip_missing::option")]
    pub killed_by: Option<Cause>,
    /// The health that the players have lost to each cause.
    #[serde(rename = "wounds", with = "skip_missing::map")]
    pub damage_by_cause: BTreeMap<Cause, u32>,
    /// The room's kills by their cause. A fall into a pit that is more than a plain one counts for its tile.
    #[serde(with = "skip_missing::map")]
    pub room_kills_by: BTreeMap<Cause, u32>,
    pub floors: Vec<FloorScore>,
    /// Kicks that landed.
    pub kicks: u32,
    pub best_chain: u32,
    /// The tick on which the best chain began.
    pub best_chain_start: Ticks,
    /// How often a player picked one of several items.
    pub choices: u32,
    pub coins_spent: u32,
    /// Every pair that a player has completed.
    #[serde(deserialize_with = "skip_missing::list")]
    pub pairs: BTreeSet<Id<PairDef>>,
    /// Every item that a player has taken.
    #[serde(deserialize_with = "skip_missing::list")]
    pub items_taken: BTreeSet<ItemId>,
    #[serde(with = "skip_missing::map")]
    pub bosses: BTreeMap<Id<MobDef>, BossScore>,
    /// The most help that the run had before its assists were last changed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub earlier_assists: Option<Assists>,
}

/// The totals of a run's fights with one kind of boss.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct BossScore {
    pub ticks: u32,
    pub poise_breaks: u32,
    #[serde(default)]
    pub is_beaten: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct FloorScore {
    pub ticks: u32,
    pub fights: FightStats,
    /// The part of `fights` during which each weapon was in hand or each relic was held.
    #[serde(with = "skip_missing::map")]
    pub items: BTreeMap<ItemId, FightStats>,
}

/// The time spent in locked rooms, and the damage dealt and taken in that time.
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
    /// Adds `other`, capping each count at [`MAX_COUNT`] so that it can be stored.
    pub fn add_capped(&mut self, other: Self) {
        *self += other;
        for count in [&mut self.ticks, &mut self.dealt, &mut self.taken] {
            *count = (*count).min(MAX_COUNT.into());
        }
    }
}

impl Score {
    /// The most help that the run has had, given its `current` assists.
    pub fn strongest_assists(&self, current: Assists) -> Assists {
        let earlier = self.earlier_assists.unwrap_or(current);
        Assists {
            extra_hearts: earlier.extra_hearts.max(current.extra_hearts),
            speed: earlier.speed.min(current.speed),
        }
    }

    pub fn fight_ticks(&self) -> u32 {
        self.floors.iter().map(|floor| floor.fights.ticks as u32).fold(0, u32::saturating_add)
    }

    pub fn damage_taken(&self) -> u32 {
        self.damage_by_cause.values().copied().fold(0, u32::saturating_add)
    }
}
