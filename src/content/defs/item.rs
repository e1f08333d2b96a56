//! Things to pick up: weapons, relics, scrolls, and pickups that are taken by touch.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Effect, Effects, Joins, LootTable, Modifier, Pattern, Sprite, Trigger};
use crate::content::units::{Count, Impulse, IntervalSecs, Points, Rate, Secs, Tiles};
use crate::content::{Content, Id};

/// Something to fire. A player holds one weapon, and may carry a spare.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct WeaponDef {
    /// The name that is shown.
    pub name: String,
    /// One line that says what it does.
    pub about: String,
    /// Its picture.
    pub sprite: Id<Sprite>,
    /// What it costs in a shop, in coins.
    #[serde(default)]
    pub price: Points,
    /// How the fire button works it.
    pub action: Action,
    /// The most times a second that it fires.
    pub rate: Rate,
    /// The shots that it fires.
    pub pattern: Pattern,
    /// What else happens each time that it fires.
    #[serde(default)]
    pub effects: Effects,
    /// The distance from the middle of the body to where shots appear.
    pub muzzle: Tiles,
    /// Pushes the player backwards with each shot, or forwards if it is below zero.
    #[serde(default)]
    pub recoil: Impulse,
    /// How many times it fires between reloads.
    pub magazine: Count<1, 999>,
    /// How long a reload takes.
    pub reload: Secs,
    /// The player has these while the weapon is in hand.
    #[serde(default)]
    pub modifiers: Vec<Modifier>,
    /// These answer the player's events while the weapon is in hand.
    #[serde(default)]
    pub triggers: Vec<Trigger>,
    /// The loot tables that it is added to, each with its weight there.
    #[serde(default)]
    pub joins: Joins<LootTable>,
}

/// How the fire button works a weapon.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
pub(crate) enum Action {
    /// One shot for each press.
    Manual,
    /// Fires while the button is held.
    Automatic,
    /// Fires when the button is let go, at full strength if it was held this long.
    Charged(IntervalSecs),
}

/// An item that is kept for the rest of the run.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct RelicDef {
    /// The name that is shown.
    pub name: String,
    /// One line that says what it does.
    pub about: String,
    /// Its picture.
    pub sprite: Id<Sprite>,
    /// What it costs in a shop, in coins.
    #[serde(default)]
    pub price: Points,
    /// Marks it as one of the rare relics that change a rule of the game.
    #[serde(default)]
    pub artefact: bool,
    /// The player has these from then on.
    #[serde(default)]
    pub modifiers: Vec<Modifier>,
    /// These answer the player's events from then on.
    #[serde(default)]
    pub triggers: Vec<Trigger>,
    /// The loot tables that it is added to, each with its weight there.
    #[serde(default)]
    pub joins: Joins<LootTable>,
}

/// An item that is read with a button, and then recharges. A player carries one.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct ScrollDef {
    /// The name that is shown.
    pub name: String,
    /// One line that says what it does.
    pub about: String,
    /// Its picture.
    pub sprite: Id<Sprite>,
    /// What it costs in a shop, in coins.
    #[serde(default)]
    pub price: Points,
    /// How many rooms must be cleared before it can be read again.
    pub rooms: Count<1, 12>,
    /// What happens when it is read.
    pub effects: Effects,
    /// The loot tables that it is added to, each with its weight there.
    #[serde(default)]
    pub joins: Joins<LootTable>,
}

/// An item that is picked up by touch.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct PickupDef {
    /// The name that is shown.
    pub name: String,
    /// One line that says what it does.
    pub about: String,
    /// Its picture.
    pub sprite: Id<Sprite>,
    /// What it costs in a shop, in coins.
    #[serde(default)]
    pub price: Points,
    /// What happens when it is picked up.
    pub effects: Effects,
    /// It flies to a player who is this near, or anywhere in the room once the fight is over.
    #[serde(default)]
    pub magnet: Option<Tiles>,
    /// The loot tables that it is added to, each with its weight there.
    #[serde(default)]
    pub joins: Joins<LootTable>,
}

/// Any item.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
pub(crate) enum ItemId {
    /// A weapon.
    Weapon(Id<WeaponDef>),
    /// A relic.
    Relic(Id<RelicDef>),
    /// A scroll.
    Scroll(Id<ScrollDef>),
    /// A pickup.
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
