//! Questions about a player's build: which tags it has, which pairs it could complete, and what it could trade.

use super::prelude::*;
use crate::content::defs::{Effect, ItemId, PairDef, RelicClass, RelicDef, TagDef};

/// A capstone is offered once a player holds this many items with its tag.
pub(crate) const ITEMS_FOR_CAPSTONE: usize = 3;

/// The weapons, scroll and relics that one player holds.
#[derive(Clone, Copy)]
pub(crate) struct Build<'a> {
    pub content: &'a Content,
    pub weapons: &'a Weapons,
    pub inventory: &'a Inventory,
}

impl<'a> Build<'a> {
    pub fn items(self) -> impl Iterator<Item = ItemId> {
        self.weapons.items().chain(self.inventory.items())
    }

    pub fn holds(self, item: ItemId) -> bool {
        self.items().any(|held| held == item)
    }

    pub fn count_tagged(self, tag: Id<TagDef>) -> usize {
        self.items().filter(|item| item.tags(self.content).contains(&tag)).count()
    }

    /// The number of items held of whichever of `item`'s tags the build has most of.
    pub fn count_alike(self, item: ItemId) -> usize {
        item.tags(self.content).iter().map(|&tag| self.count_tagged(tag)).max().unwrap_or(0)
    }

    /// The pairs that `item` is half of, and whose other half is held.
    pub fn pairs_with(self, item: ItemId) -> impl Iterator<Item = (Id<PairDef>, &'a PairDef)> {
        self.content
            .all::<PairDef>()
            .filter(move |(_, pair)| pair.other_half(item).is_some_and(|other| self.holds(other)))
    }

    fn tradable_relics(self) -> impl DoubleEndedIterator<Item = Id<RelicDef>> {
        self.inventory
            .relics
            .iter()
            .copied()
            .filter(move |&relic| self.content[relic].class == RelicClass::Ordinary && !self.content[relic].artefact)
    }

    /// Whether the build has everything that the trades among `effects` would take from it.
    pub fn can_trade(self, effects: &[Effect]) -> bool {
        effects.iter().all(|effect| match effect {
            Effect::Sell => self.weapons.spare.is_some(),
            Effect::Pawn(_) => self.relic_to_pawn().is_some(),
            Effect::Fuse => self.fusion().is_some(),
            _ => true,
        })
    }

    /// The relic that `Pawn` would take: the newest of those that share a tag with the fewest other items.
    pub fn relic_to_pawn(self) -> Option<Id<RelicDef>> {
        self.tradable_relics().rev().min_by_key(|&relic| self.count_alike(ItemId::Relic(relic)))
    }

    /// The two relics that `Fuse` would take, and the capstone that it would give: that of the tag with the most items.
    pub fn fusion(self) -> Option<([Id<RelicDef>; 2], Id<RelicDef>)> {
        let capstones = self
            .content
            .all::<RelicDef>()
            .filter(|&(id, relic)| relic.class == RelicClass::Capstone && !self.holds(ItemId::Relic(id)));
        let options = capstones.filter_map(|(capstone, def)| {
            let tag = *def.tags.first()?;
            let mut tagged = self.tradable_relics().filter(|&relic| self.content[relic].tags.contains(&tag));
            Some((self.count_tagged(tag), ([tagged.next()?, tagged.next()?], capstone)))
        });
        options.max_by_key(|&(count, _)| count).map(|(_, fusion)| fusion)
    }
}
