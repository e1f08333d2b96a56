//! A level-wide total of enemies, bosses, loot or players, and how it is distributed among the rooms.

use std::ops::Range;

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize};

use super::Purpose;
use crate::content::defs::{Designation, EnemyCollection, LootTable, Spot};
use crate::content::read_context::RawText;
use crate::content::schema::record_field_order;
use crate::content::units::{Between, Count, Factor, Fraction};
use crate::content::{Id, Weighted};

/// How much of something a floor holds, and which rooms get it. Every total is met exactly.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename = "Supply")]
#[schemars(rename = "ContentTotal", transform = record_field_order::<Self>)]
pub(crate) struct ContentTotal {
    /// What is placed.
    pub of: TotalKind,
    /// How many are placed on the whole floor.
    pub amount: Count<0, 100_000>,
    /// How the amount is divided among the rooms.
    #[serde(default)]
    pub pattern: SpreadPattern,
    /// The designations of the rooms that are eligible.
    #[schemars(extend("examples" = [["Hub"]]))]
    pub rooms: Vec<Designation>,
    /// If given, only rooms with this purpose are eligible. `Far` includes sections.
    #[serde(default)]
    pub purpose: Option<Purpose>,
    /// The fraction of the eligible rooms that the amount is divided among.
    #[serde(default)]
    pub share: Share,
    /// The extra weight that a room gets for each cell beyond its first.
    #[serde(default)]
    pub by_size: Factor,
    /// The extra weight of the room furthest from the start. Nearer rooms get less, in proportion.
    #[serde(default)]
    pub by_distance: Factor,
}

/// What a total counts.
#[derive(Debug, Deserialize, JsonSchema)]
pub(crate) enum TotalKind {
    /// Enemies. Each room draws one of these collections, by weight.
    Enemies(Weighted<Id<EnemyCollection>>),
    /// Bosses, which stand on boss spots and come with the last wave. Each room draws one of these collections, by
    /// weight.
    Bosses(Weighted<Id<EnemyCollection>>),
    /// Draws from this loot table.
    Loot(Id<LootTable>),
    /// The player's starting position. A level has exactly one, in the `Start` room.
    Player,
}

impl TotalKind {
    /// The kind of spot that this content is placed on.
    pub fn spot(&self) -> Spot {
        match self {
            Self::Player => Spot::Player,
            Self::Enemies(_) => Spot::Enemy,
            Self::Bosses(_) => Spot::Boss,
            Self::Loot(_) => Spot::Loot,
        }
    }
}

/// How a total is divided among its rooms.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub(crate) enum SpreadPattern {
    /// Divided among all the rooms of its share, by their weights.
    #[default]
    Spread,
    /// At most one in each room. Rooms with no other `OnePerRoom` content are chosen first.
    OnePerRoom,
}

/// A part of the eligible rooms, which are shuffled once for all totals. `(0.6, 1)` is the last 40%, and `0.8` is short
/// for `(0, 0.8)`. Two totals go to the same rooms where their shares overlap.
#[derive(Clone, Copy, Debug, Serialize, JsonSchema)]
#[schemars(with = "Between<Fraction>", extend("x-format" = "share"))]
pub(crate) struct Share(f32, f32);

impl Share {
    /// The indices that the share covers in a list of `rooms` rooms. Each end is rounded, so adjacent shares still add
    /// up.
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
        let RawText(text) = RawText::deserialize(deserializer)?;
        let is_range = text.is_tuple();
        let Between::<Fraction> { least, most } = text.parse()?.value;
        Ok(Self(if is_range { least.0 } else { 0.0 }, most.0))
    }
}
