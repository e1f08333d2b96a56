//! Things to pick up, and the tables that they are drawn from.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{Effect, Joins, Pattern, PropDef, Sprite};
use crate::content::units::{Count, Impulse, Rate, Secs, Ticks, Tiles};
use crate::content::{Content, Id, Weighted};

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct WeaponDef {
    pub name: String,
    /// One line that says what it does.
    pub about: String,
    pub sprite: Id<Sprite>,
    pub action: Action,
    pub rate: Rate,
    pub pattern: Pattern,
    /// From the middle of the body to where shots appear.
    pub muzzle: Tiles,
    #[serde(default)]
    pub recoil: Impulse,
    pub magazine: Count<1, 999>,
    pub reload: Secs,
    #[serde(default)]
    pub joins: Joins<LootTable>,
}

impl WeaponDef {
    /// From one shot to the next.
    pub fn interval(&self) -> Ticks {
        Ticks::from_secs(1.0 / self.rate.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub(crate) enum Action {
    /// One shot for each press.
    Manual,
    /// Fires while the button is held.
    Automatic,
}

/// An item that is picked up by touch.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct PickupDef {
    pub sprite: Id<Sprite>,
    pub effects: Vec<Effect>,
    /// It flies to a player who is this near, or anywhere in the room once the fight is over.
    #[serde(default)]
    pub magnet: Option<Tiles>,
    #[serde(default)]
    pub joins: Joins<LootTable>,
}

/// Any item that can lie on the floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum ItemId {
    Weapon(Id<WeaponDef>),
    Pickup(Id<PickupDef>),
}

/// One draw gives one entry.
#[derive(Debug, Deserialize)]
#[serde(transparent)]
pub(crate) struct LootTable(pub Weighted<Loot>);

impl LootTable {
    /// Puts each item into the tables that it joins.
    pub(in crate::content) fn gather(tables: &mut [Self], weapons: &[WeaponDef], pickups: &[PickupDef]) {
        let weapons = weapons.iter().enumerate().map(|(index, weapon)| (Loot::Weapon(Id::new(index)), &weapon.joins));
        let pickups = pickups.iter().enumerate().map(|(index, pickup)| (Loot::Pickup(Id::new(index)), &pickup.joins));
        for (loot, joins) in weapons.chain(pickups) {
            joins.0.iter().for_each(|(table, weight)| tables[table.index()].0.admit(loot, &table.place, *weight));
        }
    }

    /// Whether a draw could give anything.
    pub fn can_give(&self, content: &Content) -> bool {
        let (mut tables, mut seen) = (vec![self], BTreeSet::new());
        while let Some(Self(entries)) = tables.pop() {
            for (&loot, _) in entries.iter().filter(|(_, weight)| weight.0 > 0) {
                match loot {
                    Loot::Nothing => {}
                    Loot::Table(inner) => tables.extend(seen.insert(inner).then(|| &content[inner])),
                    _ => return true,
                }
            }
        }
        false
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub(crate) enum Loot {
    Nothing,
    Weapon(Id<WeaponDef>),
    Pickup(Id<PickupDef>),
    Prop(Id<PropDef>),
    /// A draw from another table.
    Table(Id<LootTable>),
}
