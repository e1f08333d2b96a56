//! Chooses the items that a run offers. Offers lean towards the players' builds and the floor's tags. A run never offers a relic twice, and
//! repeats a weapon or a scroll only if the table has no others.

use crate::content::defs::{ItemId, LevelDef, Loot, LootTable, RelicClass};
use crate::dungeon::floor::SpawnKind;
use crate::dungeon::loot;
use crate::sim::state::prelude::*;

/// An item's weight is multiplied by this, plus the number of held items that share its tag, up to `MAX_LEAN`.
const BASE_SCALE: u32 = 3;
const MAX_LEAN: usize = 5;
/// Further factors for a capstone that has been earned, and for an item that would complete a pair.
const CAPSTONE_FACTOR: u32 = 4;
const PAIR_FACTOR: u32 = 3;
/// The factor for an item with a tag that the level is rich in.
const RICH_FACTOR: u32 = 3;

pub(super) struct Offers<'a> {
    pub content: &'a Content,
    pub level: Id<LevelDef>,
    pub log: &'a SpawnLog,
    pub builds: &'a [Build<'a>],
    /// Whether an item is ruled out for a reason of the caller's own.
    pub is_excluded: &'a dyn Fn(ItemId) -> bool,
}

impl Offers<'_> {
    pub fn draw(&self, table: Id<LootTable>, rng: &mut SimRng) -> Option<SpawnKind> {
        let scale = |loot: &Loot| loot.item().map_or(BASE_SCALE, |item| self.scale(item));
        let is_allowed = |drawn: &SpawnKind| match *drawn {
            SpawnKind::Item(item @ ItemId::Relic(_)) => self.scale(item) > 0,
            SpawnKind::Item(item) => !self.log.withholds(item),
            _ => true,
        };
        let drawn = loot::draw(self.content, table, &mut rng.0, &scale)?;
        if is_allowed(&drawn) {
            return Some(drawn);
        }
        loot::draw(self.content, self.content.rules().consolation, &mut rng.0, &scale).filter(is_allowed)
    }

    /// Returns `item`, or a replacement if it may not be offered.
    pub fn keep_or_replace(&self, item: ItemId, rng: &mut SimRng) -> Option<SpawnKind> {
        if self.scale(item) > 0 { Some(SpawnKind::Item(item)) } else { self.draw_like(item, rng) }
    }

    /// Draws from the first loot table that `item` joins.
    pub fn draw_like(&self, item: ItemId, rng: &mut SimRng) -> Option<SpawnKind> {
        match (item.label(self.content).joins.iter().next(), item) {
            (Some((&table, _)), _) => self.draw(table, rng),
            (None, ItemId::Weapon(_) | ItemId::Scroll(_) | ItemId::Pickup(_)) if !self.log.withholds(item) => {
                Some(SpawnKind::Item(item))
            }
            (None, _) => self.draw(self.content.rules().consolation, rng),
        }
    }

    /// The factor on `item`'s weight in any table. It is 0 if the item may not be offered.
    fn scale(&self, item: ItemId) -> u32 {
        let content = self.content;
        let is_repeat = if item.is(content, RelicClass::Contract) {
            self.builds.iter().any(|build| build.holds(item))
        } else {
            self.log.appeared_items.contains(&item)
        };
        if is_repeat || self.log.withholds(item) || (self.is_excluded)(item) {
            return 0;
        }
        let alike = self.builds.iter().map(|build| build.count_alike(item)).max().unwrap_or(0);
        let is_earned = |&tag| self.builds.iter().any(|build| build.count_tagged(tag) >= ITEMS_FOR_CAPSTONE);
        let factor = match item.tags(content).first() {
            Some(tag) if item.is(content, RelicClass::Capstone) => CAPSTONE_FACTOR * u32::from(is_earned(tag)),
            _ if self.builds.iter().any(|build| build.pairs_with(item).next().is_some()) => PAIR_FACTOR,
            _ => 1,
        };
        let is_rich = item.tags(content).iter().any(|tag| content[self.level].rich_in.contains(tag));
        (BASE_SCALE + alike.min(MAX_LEAN) as u32) * factor * if is_rich { RICH_FACTOR } else { 1 }
    }
}

pub(super) fn builds<'a>(content: &'a Content, players: &'a Query<(&Weapons, &Inventory)>) -> Vec<Build<'a>> {
    players.iter().map(|(weapons, inventory)| Build { content, weapons, inventory }).collect()
}
