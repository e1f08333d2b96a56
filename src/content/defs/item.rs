//! Things to pick up: weapons, relics, scrolls, and pickups that are taken by touch.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    ContentText, Effect, Effects, Joins, LootTable, Modifier, Pattern, Rarity, RelicClass, Sprite, TagDef, Trigger,
};
use crate::content::units::{Count, Impulse, IntervalSecs, Points, Rate, Secs, Tiles};
use crate::content::{Content, Def, Id, did_you_mean};

/// A weapon. A player holds one, and may carry a spare.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct WeaponDef {
    /// The display name.
    pub name: ContentText,
    /// A one-line description of what the item does.
    pub about: ContentText,
    /// The item's picture.
    pub sprite: Id<Sprite>,
    /// The shop price, in coins.
    #[serde(default)]
    pub price: Points,
    /// The tags that the item belongs to.
    #[serde(default)]
    pub tags: Vec<Id<TagDef>>,
    /// The rarity on the item's card.
    #[serde(default)]
    pub rarity: Rarity,
    /// How the weapon responds to the fire button.
    pub action: Action,
    /// The maximum rate of fire.
    pub rate: Rate,
    /// The shots that the weapon fires.
    pub pattern: Pattern,
    /// Further effects that run each time the weapon fires.
    #[serde(default)]
    pub effects: Effects,
    /// The distance from the middle of the body to where shots appear.
    pub muzzle: Tiles,
    /// Pushes the player backwards with each shot, or forwards if it is below zero.
    #[serde(default)]
    pub recoil: Impulse,
    /// How many times the weapon fires between reloads.
    pub magazine: Count<1, 999>,
    /// How long a reload takes.
    pub reload: Secs,
    /// Modifiers that the player has while the weapon is equipped.
    #[serde(default)]
    pub modifiers: Vec<Modifier>,
    /// Triggers that the player has while the weapon is equipped.
    #[serde(default)]
    pub triggers: Vec<Trigger>,
    /// The loot tables that the item is added to, each with its weight there.
    #[serde(default)]
    pub joins: Joins<LootTable>,
}

/// How a weapon responds to the fire button.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
pub(crate) enum Action {
    /// One shot for each press.
    Manual,
    /// Fires while the button is held.
    Automatic,
    /// Fires when the button is released, at full strength if it was held this long.
    Charged(IntervalSecs),
}

/// A passive item that is kept for the rest of the run.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct RelicDef {
    /// The display name.
    pub name: ContentText,
    /// A one-line description of what the item does.
    pub about: ContentText,
    /// The item's picture.
    pub sprite: Id<Sprite>,
    /// The shop price, in coins.
    #[serde(default)]
    pub price: Points,
    /// The tags that the item belongs to.
    #[serde(default)]
    pub tags: Vec<Id<TagDef>>,
    /// The rarity on the item's card.
    #[serde(default)]
    pub rarity: Rarity,
    /// Marks the relic as a rare one that changes a rule of the game.
    #[serde(default)]
    pub artefact: bool,
    /// How the relic is offered.
    #[serde(default)]
    pub class: RelicClass,
    /// Modifiers that the player gains.
    #[serde(default)]
    pub modifiers: Vec<Modifier>,
    /// Triggers that the player gains.
    #[serde(default)]
    pub triggers: Vec<Trigger>,
    /// The loot tables that the item is added to, each with its weight there.
    #[serde(default)]
    pub joins: Joins<LootTable>,
}

/// An item that is activated with a button, and then recharges. A player carries one.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct ScrollDef {
    /// The display name.
    pub name: ContentText,
    /// A one-line description of what the item does.
    pub about: ContentText,
    /// The item's picture.
    pub sprite: Id<Sprite>,
    /// The shop price, in coins.
    #[serde(default)]
    pub price: Points,
    /// The tags that the item belongs to.
    #[serde(default)]
    pub tags: Vec<Id<TagDef>>,
    /// The rarity on the item's card.
    #[serde(default)]
    pub rarity: Rarity,
    /// How many rooms must be cleared to recharge the scroll.
    pub rooms: Count<1, 12>,
    /// The effects that run when the scroll is used.
    pub effects: Effects,
    /// The loot tables that the item is added to, each with its weight there.
    #[serde(default)]
    pub joins: Joins<LootTable>,
}

/// An item that is picked up by touch.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct PickupDef {
    /// The display name.
    pub name: ContentText,
    /// A one-line description of what the item does.
    pub about: ContentText,
    /// The item's picture.
    pub sprite: Id<Sprite>,
    /// The shop price, in coins.
    #[serde(default)]
    pub price: Points,
    /// The effects that run when the item is picked up.
    pub effects: Effects,
    /// The pickup flies to a player within this distance, or anywhere in the room once the fight is over.
    #[serde(default)]
    pub magnet: Option<Tiles>,
    /// The loot tables that the item is added to, each with its weight there.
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

/// The fields that every kind of item has.
pub(crate) struct Label<'a> {
    /// The name of the item's definition.
    pub id: &'a str,
    pub name: &'a ContentText,
    /// A one-line description of what the item does.
    pub about: &'a ContentText,
    pub sprite: Id<Sprite>,
    /// The shop price, in coins.
    pub price: u32,
    pub joins: &'a Joins<LootTable>,
}

impl ItemId {
    /// The weapon, relic or scroll called `name`.
    pub fn find(content: &Content, name: &str) -> Result<Self, String> {
        let weapon = content.find(name).map(Self::Weapon);
        let found =
            weapon.or_else(|_| content.find(name).map(Self::Relic)).or_else(|_| content.find(name).map(Self::Scroll));
        found.map_err(|_| {
            let kinds = [WeaponDef::KIND, RelicDef::KIND, ScrollDef::KIND];
            let known = kinds.iter().flat_map(|kind| &content.names()[kind]).map(String::as_str);
            format!("there is no weapon, relic or scroll called `{name}`{}", did_you_mean(name, known))
        })
    }

    pub fn tags(self, content: &Content) -> &[Id<TagDef>] {
        match self {
            Self::Weapon(weapon) => &content[weapon].tags,
            Self::Relic(relic) => &content[relic].tags,
            Self::Scroll(scroll) => &content[scroll].tags,
            Self::Pickup(_) => &[],
        }
    }

    pub fn rarity(self, content: &Content) -> Option<Rarity> {
        match self {
            Self::Weapon(weapon) => Some(content[weapon].rarity),
            Self::Relic(relic) => Some(content[relic].rarity),
            Self::Scroll(scroll) => Some(content[scroll].rarity),
            Self::Pickup(_) => None,
        }
    }

    /// Whether this is a relic of `class`.
    pub fn is(self, content: &Content, class: RelicClass) -> bool {
        matches!(self, Self::Relic(relic) if content[relic].class == class)
    }

    /// The effects that run when the item is fired, used or picked up.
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
