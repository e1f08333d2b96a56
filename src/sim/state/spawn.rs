//! What the run has spawned so far.

use super::prelude::*;
use crate::content::defs::{EliteDef, ItemId, LootTable, Unlock, Withheld};
use std::collections::BTreeSet;

/// The ids and items that the run has spawned so far.
#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct SpawnLog {
    /// The id that was given to the latest entity.
    #[serde(rename = "ids")]
    pub last_id: u32,
    /// Every weapon, relic and scroll that has appeared in the run.
    #[serde(deserialize_with = "skip_missing::list")]
    #[serde(rename = "offered")]
    pub appeared_items: BTreeSet<ItemId>,
    #[serde(default, skip_serializing_if = "Vec::is_empty", deserialize_with = "skip_missing::list")]
    withheld: Vec<Withheld>,
}

impl SpawnLog {
    /// Locked items count as offered from the start, so other items are drawn in their place.
    pub fn new(content: &Content, run: &Run) -> Self {
        let locked = content.all::<Unlock>().filter(|&(id, unlock)| {
            run.config.seed.locks(content.name(id), unlock.letter.as_ref().map(|letter| letter.0))
        });
        let appeared_items = locked.flat_map(|(_, unlock)| unlock.items.iter().copied()).collect();
        Self { last_id: 0, appeared_items, withheld: run.withheld(content) }
    }

    /// Whether the run never offers `item`.
    pub fn withholds(&self, item: ItemId) -> bool {
        self.withheld.iter().any(|withheld| withheld.includes(item))
    }

    /// Records that `item` has appeared. Pickups are not recorded, because they may repeat.
    pub fn record_item(&mut self, item: ItemId) {
        if !matches!(item, ItemId::Pickup(_)) {
            self.appeared_items.insert(item);
        }
    }

    pub fn has_issued(&self, id: SimId) -> bool {
        id.0 <= self.last_id
    }
}

/// A summoned mob, with its master if it has one. The mob leaves no loot, and dies with its master.
#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Summoned(pub Option<SimId>);

/// One of the `parts` of a mob.
#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct BodyPart {
    pub head: SimId,
    /// The index in the head's `parts`.
    pub index: usize,
    pub shares_health: bool,
}

/// What an elite enemy carries. The list has one entry, or none while that definition is missing.
#[derive(Component, Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Elite(#[serde(deserialize_with = "skip_missing::list")] pub Vec<Id<EliteDef>>);

impl Elite {
    pub fn def<'a>(&self, content: &'a Content) -> Option<&'a EliteDef> {
        self.0.first().map(|&elite| &content[elite])
    }
}

/// An ally that goes with the players from room to room, and from floor to floor.
#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Companion;

/// A draw from a loot table that is given by the game's rules and not by a trigger.
#[derive(Message, Clone, Copy)]
pub(crate) struct Reward {
    pub table: Id<LootTable>,
    pub at: Vec2,
    pub room: RoomId,
}
