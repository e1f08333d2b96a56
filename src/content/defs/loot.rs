//! The tables that items are drawn from.

use std::collections::BTreeSet;

use serde::Deserialize;

use super::{ItemId, Joins, PickupDef, PropDef, RelicDef, ScrollDef, WeaponDef};
use crate::content::{Content, Id, Weighted};

/// One draw gives one entry. It may be written empty, for items to join.
#[derive(Debug, Deserialize)]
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
                tables[table.index()].0.admit(entry(Id::new(index)), &table.place, *weight);
            }
        }
    }

    /// Every item and prop that a draw could give.
    pub fn outcomes(&self, content: &Content) -> Vec<Loot> {
        let (mut tables, mut seen, mut outcomes) = (vec![self], BTreeSet::new(), Vec::new());
        while let Some(Self(entries)) = tables.pop() {
            for (&loot, _) in entries.iter().filter(|(_, weight)| weight.0 > 0) {
                match loot {
                    Loot::Nothing => {}
                    Loot::Table(inner) => tables.extend(seen.insert(inner).then(|| &content[inner])),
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub(crate) enum Loot {
    Nothing,
    Weapon(Id<WeaponDef>),
    Pickup(Id<PickupDef>),
    Relic(Id<RelicDef>),
    Scroll(Id<ScrollDef>),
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
