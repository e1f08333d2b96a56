//! A level-wide total of one content, and how it is shared out among the rooms.

use std::ops::Range;

use serde::{Deserialize, Deserializer};

use super::Purpose;
use crate::content::defs::{Designation, EnemyCollection, LootTable, Spot};
use crate::content::scope::Spelt;
use crate::content::units::{Between, Count, Factor, Fraction};
use crate::content::{Id, Weighted};

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Supply {
    pub of: Stock,
    pub amount: Count<0, 100_000>,
    #[serde(default)]
    pub pattern: Spread,
    /// The designations that may take it. Hubs are the small nodes, and arenas the large.
    pub rooms: Vec<Designation>,
    #[serde(default)]
    pub purpose: Option<Purpose>,
    #[serde(default)]
    pub share: Share,
    /// The weight that a room gains for each cell beyond its first.
    #[serde(default)]
    pub by_size: Factor,
    /// The weight that the room furthest from the start gains. Nearer ones gain their part of it.
    #[serde(default)]
    pub by_distance: Factor,
}

#[derive(Debug, Deserialize)]
pub(crate) enum Stock {
    Player,
    Enemies(Weighted<Id<EnemyCollection>>),
    Bosses(Weighted<Id<EnemyCollection>>),
    Loot(Id<LootTable>),
}

impl Stock {
    pub fn spot(&self) -> Spot {
        match self {
            Self::Player => Spot::Player,
            Self::Enemies(_) => Spot::Enemy,
            Self::Bosses(_) => Spot::Boss,
            Self::Loot(_) => Spot::Loot,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub(crate) enum Spread {
    /// Over all the rooms of its share.
    #[default]
    Spread,
    /// One to a room, and first to rooms that have no other such content.
    OnePerRoom,
}

/// A stretch of the eligible rooms, which stand in one random order for all contents. Two contents meet in the rooms
/// where their stretches overlap. It is written `(0.6, 1.0)`, or `0.8` for one that starts at 0.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Share(f32, f32);

impl Share {
    /// The positions that it covers among `rooms`. Each end is rounded, so stretches that meet still add up.
    pub fn of(self, rooms: usize) -> Range<usize> {
        let [start, end] = [self.0, self.1].map(|part| (part * rooms as f32).round() as usize);
        let start = start.min(rooms.saturating_sub(1));
        start..end.max(start + 1).min(rooms)
    }
}

impl Default for Share {
    fn default() -> Self {
        Self(0.0, 1.0)
    }
}

impl<'de> Deserialize<'de> for Share {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Spelt(spelt) = Spelt::deserialize(deserializer)?;
        let is_stretch = spelt.is_tuple();
        let Between::<Fraction> { least, most } = spelt.parse()?.value;
        Ok(Self(if is_stretch { least.0 } else { 0.0 }, most.0))
    }
}
