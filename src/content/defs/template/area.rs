//! Areas: sets of tiles that a template marks with a legend character, on which mobs, props or items spawn. A template
//! with an area is called handmade, because it brings its own spawns.

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer};

use crate::content::defs::{LootTable, MobDef, PickupDef, PropDef, WeaponDef};
use crate::content::read_context::{RawText, Spanned};
use crate::content::units::{Between, Count};
use crate::content::{Content, Id};
use crate::grid::Tile;

/// Tiles of a template, and what spawns on some of them.
#[derive(Debug)]
pub(crate) struct Area {
    pub quantity: Spanned<Quantity>,
    /// What spawns.
    pub of: Spanned<AreaContent>,
    pub tiles: Vec<Tile>,
}

/// A named range such as `"few"`, which the areas of handmade rooms can use.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(transparent)]
pub(crate) struct Amount(Between<Count<0, 100>>);

/// How many things an area spawns: a number, a range, or the name of an amount. The area needs that many tiles.
#[derive(Clone, Copy, Debug, JsonSchema)]
#[schemars(untagged)]
pub(crate) enum Quantity {
    /// A number or a range.
    Range(Between<Count<0, 100>>),
    /// The name of an amount.
    Named(Id<Amount>),
}

impl Quantity {
    pub fn range(self, content: &Content) -> Between<Count<0, 100>> {
        match self {
            Self::Range(range) => range,
            Self::Named(amount) => content[amount].0,
        }
    }
}

impl<'de> Deserialize<'de> for Quantity {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let RawText(text) = RawText::deserialize(deserializer)?;
        Ok(if text.starts_with('"') { Self::Named(text.parse()?.value) } else { Self::Range(text.parse()?.value) })
    }
}

/// What an area spawns.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub(crate) enum AreaContent {
    /// Enemies of a group such as `"weak"`. Each level maps the name to an enemy collection in its `groups`.
    Group(#[schemars(extend("x-names" = "group"))] String),
    /// This mob.
    Mob(Id<MobDef>),
    /// This pickup.
    Pickup(Id<PickupDef>),
    /// This weapon.
    Weapon(Id<WeaponDef>),
    /// This prop.
    Prop(Id<PropDef>),
    /// Draws from this loot table.
    Table(Id<LootTable>),
}

impl AreaContent {
    pub fn is_enemy(&self) -> bool {
        matches!(self, Self::Mob(_) | Self::Group(_))
    }

    /// Whether what spawns could be solid. A loot table may give a prop, such as a chest.
    pub fn may_block(&self) -> bool {
        matches!(self, Self::Prop(_) | Self::Table(_))
    }
}
