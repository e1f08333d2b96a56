//! The tables that items are drawn from.

use std::collections::BTreeSet;

use schemars::JsonSchema;
use serde::Deserialize;

use super::{ItemId, Joins, PickupDef, PropDef, RelicDef, ScrollDef, WeaponDef};
use crate::content::{Content, Id, Weighted};

/// Weighted entries, of which each draw gives one. A table may be empty if items add themselves with `joins`.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(transparent)]
pub(crate) struct LootTable(#[serde(deserialize_with = "Weighted::or_empty")] pub Weighted<Loot>);

impl LootTable {
    /// Puts each of `defs` into the tables that it joins.
    pub(in crate::content) fn gather<T>(
        tables: &mut [Self],
        defs: &[T],
        entry: fn(Id<T>) -> Loot,
        joins: fn(&T) -> &Joins<Self>,
    ) {
        for (index, def) in defs.iter().enumerate() {
            for (table, weight) in &joins(def).0 {
                tables[table.index()].0.push(entry(Id::new(index)), &table.span, *weight);
            }
        }
    }

    /// Every item and prop that a draw could give.
    pub fn outcomes(&self, content: &Content) -> Vec<Loot> {
        let mut tables = vec![self];
        let mut seen = BTreeSet::new();
        let mut outcomes = Vec::new();
        while let Some(Self(entries)) = tables.pop() {
            for (&loot, _) in entries.iter().filter(|(_, weight)| weight.0 > 0) {
                match loot {
                    Loot::Nothing => {}
                    Loot::Table(inner) => {
                        if seen.insert(inner) {
                            tables.push(&content[inner]);
                        }
                    }
                    _ => outcomes.push(loot),
                }
            }
        }
        outcomes
    }

    pub fn can_give(&self, content: &Content) -> bool {
        !self.outcomes(content).is_empty()
    }
}

/// An entry of a loot table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
pub(crate) enum Loot {
    /// The draw gives nothing.
    Nothing,
    /// This weapon.
    Weapon(Id<WeaponDef>),
    /// This pickup.
    Pickup(Id<PickupDef>),
    /// This relic.
    Relic(Id<RelicDef>),
    /// This scroll.
    Scroll(Id<ScrollDef>),
    /// This prop, such as a chest.
    Prop(Id<PropDef>),
    /// A draw from another table.
    Table(Id<LootTable>),
}

impl Loot {
    pub fn item(self) -> Option<ItemId> {
        match self {
            Self::Weapon(weapon) => Some(ItemId::Weapon(weapon)),
            Self::Pickup(pickup) => Some(ItemId::Pickup(pickup)),
            Self::Relic(relic) => Some(ItemId::Relic(relic)),
            Self::Scroll(scroll) => Some(ItemId::Scroll(scroll)),
            Self::Nothing | Self::Prop(_) | Self::Table(_) => None,
        }
    }
}
