//! What turns items into a build: their tags and rarity, and pairs of items that work together.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{ContentText, ItemId, Modifier, Trigger};
use crate::content::units::Colour;

/// A style of play that weapons and relics can belong to. Offers lean towards the tags that the players hold.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct TagDef {
    /// The display name.
    pub name: ContentText,
    /// A one-line description of how the tag plays.
    pub about: ContentText,
    /// The colour of the tag on cards.
    pub colour: Colour,
}

/// A bonus for holding two particular items at once. A weapon counts in either slot.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct PairDef {
    /// The display name.
    pub name: ContentText,
    /// A one-line description of what the pair does.
    pub about: ContentText,
    /// The two items.
    pub items: (ItemId, ItemId),
    /// Modifiers that the player gains.
    #[serde(default)]
    pub modifiers: Vec<Modifier>,
    /// Triggers that the player gains.
    #[serde(default)]
    pub triggers: Vec<Trigger>,
}

impl PairDef {
    /// The item that goes with `item`, if `item` is half of this pair.
    pub fn other_half(&self, item: ItemId) -> Option<ItemId> {
        match self.items {
            (first, other) | (other, first) if first == item => Some(other),
            _ => None,
        }
    }
}

/// How rare an item is said to be on its card. How often it is drawn depends on the weights in its `joins`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub(crate) enum Rarity {
    /// Found in most runs.
    #[default]
    Common,
    /// Found in some runs.
    Uncommon,
    /// Found in few runs.
    Rare,
}

/// How a relic is offered.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub(crate) enum RelicClass {
    /// Offered at most once in a run.
    #[default]
    Ordinary,
    /// Offered only once a player holds three items with the relic's first tag.
    Capstone,
    /// A strong relic with a drawback. It cannot be pawned or fused.
    Curse,
    /// A short-term deal, such as a bet, that removes itself with `Discard`. It can be offered again.
    Contract,
}
