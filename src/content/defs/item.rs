//! Things to pick up: weapons, relics, scrolls, and what is taken by touch.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Effect, Joins, LootTable, Modifier, Pattern, Sprite, Trigger};
use crate::content::units::{Count, Impulse, Points, Pulse, Rate, Secs, Tiles};
use crate::content::{Content, Id};

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct WeaponDef {
    pub name: String,
    pub about: String,
    pub sprite: Id<Sprite>,
    #[serde(default)]
    pub price: Points,
    pub action: Action,
    pub rate: Rate,
    pub pattern: Pattern,
    /// What else happens each time that it fires.
    #[serde(default)]
    pub effects: Vec<Effect>,
    /// From the middle of the body to where shots appear.
    pub muzzle: Tiles,
    #[serde(default)]
    pub recoil: Impulse,
    pub magazine: Count<1, 999>,
    pub reload: Secs,
    #[serde(default)]
    pub joins: Joins<LootTable>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
pub(crate) enum Action {
    /// One shot for each press.
    Manual,
    /// Fires while the button is held.
    Automatic,
    /// Fires when the button is let go, at full strength if it was held this long.
    Charged(Pulse),
}

/// It is kept for the rest of the run.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct RelicDef {
    pub name: String,
    pub about: String,
    pub sprite: Id<Sprite>,
    #[serde(default)]
    pub price: Points,
    /// One of the rare ones, which change a rule of the game.
    #[serde(default)]
    pub artefact: bool,
    #[serde(default)]
    pub modifiers: Vec<Modifier>,
    #[serde(default)]
    pub triggers: Vec<Trigger>,
    #[serde(default)]
    pub joins: Joins<LootTable>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct ScrollDef {
    pub name: String,
    pub about: String,
    pub sprite: Id<Sprite>,
    #[serde(default)]
    pub price: Points,
    /// How many must be cleared before it can be read again.
    pub rooms: Count<1, 12>,
    pub effects: Vec<Effect>,
    #[serde(default)]
    pub joins: Joins<LootTable>,
}

/// An item that is picked up by touch.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct PickupDef {
    pub name: String,
    pub about: String,
    pub sprite: Id<Sprite>,
    #[serde(default)]
    pub price: Points,
    pub effects: Vec<Effect>,
    /// It flies to a player who is this near, or anywhere in the room once the fight is over.
    #[serde(default)]
    pub magnet: Option<Tiles>,
    #[serde(default)]
    pub joins: Joins<LootTable>,
}

/// Any item that can lie on the floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
pub(crate) enum ItemId {
    Weapon(Id<WeaponDef>),
    Relic(Id<RelicDef>),
    Scroll(Id<ScrollDef>),
    Pickup(Id<PickupDef>),
}

/// What every item has.
pub(crate) struct Label<'a> {
    /// The name of its definition, for programs.
    pub id: &'a str,
    pub name: &'a str,
    /// One line that says what it does.
    pub about: &'a str,
    pub sprite: Id<Sprite>,
    /// In coins.
    pub price: u32,
    pub joins: &'a Joins<LootTable>,
}

impl ItemId {
    /// What happens when it is fired, read or picked up.
    pub fn effects(self, content: &Content) -> &[Effect] {
        match self {
            Self::Weapon(weapon) => &content[weapon].effects,
            Self::Scroll(scroll) => &content[scroll].effects,
            Self::Pickup(pickup) => &content[pickup].effects,
            Self::Relic(_) => &[],
        }
    }

    pub fn label(self, content: &Content) -> Label<'_> {
        macro_rules! label {
            ($id:ident) => {{
                let (id, def) = (content.name($id), &content[$id]);
                Label {
                    id,
                    name: &def.name,
                    about: &def.about,
                    sprite: def.sprite,
                    price: def.price.0,
                    joins: &def.joins,
                }
            }};
        }
        match self {
            Self::Weapon(weapon) => label!(weapon),
            Self::Relic(relic) => label!(relic),
            Self::Scroll(scroll) => label!(scroll),
            Self::Pickup(pickup) => label!(pickup),
        }
    }
}
