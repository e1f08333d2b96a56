//! The painted areas of a handmade room, each of which asks for an amount of something.

use serde::{Deserialize, Deserializer};

use crate::content::defs::{LootTable, MobDef, PickupDef, PropDef, WeaponDef};
use crate::content::scope::{At, Spelt};
use crate::content::units::{Between, Count};
use crate::content::{Content, Id};
use crate::grid::Tile;

#[derive(Debug)]
pub(crate) struct Area {
    pub quantity: At<Quantity>,
    pub of: At<Asked>,
    pub tiles: Vec<Tile>,
}

/// A range in the central table, such as `few`.
#[derive(Debug, Deserialize)]
#[serde(transparent)]
pub(crate) struct Amount(Between<Count<0, 100>>);

#[derive(Clone, Copy, Debug)]
pub(crate) enum Quantity {
    Stated(Between<Count<0, 100>>),
    Named(Id<Amount>),
}

impl Quantity {
    pub fn range(self, content: &Content) -> Between<Count<0, 100>> {
        match self {
            Self::Stated(range) => range,
            Self::Named(amount) => content[amount].0,
        }
    }
}

impl<'de> Deserialize<'de> for Quantity {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Spelt(spelt) = Spelt::deserialize(deserializer)?;
        Ok(if spelt.starts_with('"') { Self::Named(spelt.parse()?.value) } else { Self::Stated(spelt.parse()?.value) })
    }
}

#[derive(Clone, Debug, Deserialize)]
pub(crate) enum Asked {
    Mob(Id<MobDef>),
    /// Enemies of a sort, such as `weak`, that each level resolves for itself.
    Group(String),
    Pickup(Id<PickupDef>),
    Weapon(Id<WeaponDef>),
    Prop(Id<PropDef>),
    Table(Id<LootTable>),
}

impl Asked {
    pub fn is_enemy(&self) -> bool {
        matches!(self, Self::Mob(_) | Self::Group(_))
    }

    pub fn may_block(&self) -> bool {
        matches!(self, Self::Prop(_) | Self::Table(_))
    }
}
