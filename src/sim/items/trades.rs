//! The effects that change a build without adding to it (`Dip`, `Fuse`, `Pawn` and `Discard`), and finding its pairs.

use bevy::ecs::system::SystemParam;

use crate::content::defs::{ElementDef, ItemId, LootTable, PairDef, RelicDef};
use crate::sim::distribution::LootDraw;
use crate::sim::state::prelude::*;

/// The number of relics that `Pawn` offers.
const PAWN_CHOICE: usize = 2;

#[derive(SystemParam)]
pub(in crate::sim) struct Trader<'w, 's> {
    content: Res<'w, Content>,
    sim_entities: Res<'w, SimEntities>,
    players: Query<'w, 's, (&'static SimId, &'static Kind, &'static Body, &'static Weapons, &'static mut Inventory)>,
    counters: ResMut<'w, Counters>,
    cues: MessageWriter<'w, Cue>,
}

impl Trader<'_, '_> {
    fn build(&self, player: Option<SimId>) -> Option<Build<'_>> {
        let (.., weapons, inventory) = self.sim_entities.fetch(player, &self.players)?;
        Some(Build { content: &self.content, weapons, inventory })
    }

    /// Removes one copy of `relic`, and its counters.
    fn take_away(&mut self, player: Option<SimId>, relic: Id<RelicDef>) {
        let Some((.., mut inventory)) = self.sim_entities.fetch_mut(player, &mut self.players) else {
            return;
        };
        if let Some(index) = inventory.relics.iter().position(|&held| held == relic) {
            inventory.relics.remove(index);
        }
        self.counters.0.remove(&CounterOwner { entity: player, item: Some(ItemId::Relic(relic)) });
    }
}

pub(in crate::sim) fn dip(In((origin, element)): EffectInput<Id<ElementDef>>, mut trader: Trader) {
    let Some((.., body, weapons, mut inventory)) = trader.sim_entities.fetch_mut(origin.target, &mut trader.players)
    else {
        return;
    };
    inventory.dips.retain(|&(weapon, _)| weapon != weapons.hand.weapon);
    inventory.dips.push((weapons.hand.weapon, element));
    trader.cues.write(Cue::Boosted { at: body.at });
}

pub(in crate::sim) fn discard(In((origin, item)): EffectInput<Option<ItemId>>, mut trader: Trader) {
    if let Some(ItemId::Relic(relic)) = item {
        trader.take_away(origin.owner, relic);
    }
}

/// The capstone is given at once. On the ground it would not count as held, and could be made again.
pub(in crate::sim) fn fuse(
    In((origin, ())): EffectInput<()>,
    mut trader: Trader,
    mut spawn_log: ResMut<SpawnLog>,
    mut taken: MessageWriter<ItemTaken>,
    mut events: MessageWriter<GameEvent>,
) {
    let Some((ingredients, capstone)) = trader.build(origin.target).and_then(Build::fusion) else {
        trader.cues.write(Cue::Refused);
        return;
    };
    for relic in ingredients {
        trader.take_away(origin.target, relic);
    }
    let Some((&id, &kind, body, _, mut inventory)) = trader.sim_entities.fetch_mut(origin.target, &mut trader.players)
    else {
        return;
    };
    inventory.relics.push(capstone);
    let item = ItemId::Relic(capstone);
    spawn_log.record_item(item);
    taken.write(ItemTaken { item, was_chosen: false });
    trader.cues.write(Cue::Took { item, from: origin.at, to: body.at });
    let origin = Origin::of(id, kind, body, origin.room).with_target(id);
    events.write(GameEvent::relic_taken(capstone, origin));
}

pub(in crate::sim) fn pawn(
    In((origin, table)): EffectInput<Id<LootTable>>,
    mut trader: Trader,
    mut draws: MessageWriter<LootDraw>,
) {
    let Some(relic) = trader.build(origin.target).and_then(Build::relic_to_pawn) else {
        trader.cues.write(Cue::Refused);
        return;
    };
    trader.take_away(origin.target, relic);
    draws.write_batch(LootDraw::choice(table, &origin, PAWN_CHOICE).map(|draw| draw.unlike(ItemId::Relic(relic))));
}

pub(super) fn find_pairs(
    content: Res<Content>,
    mut players: Query<(&SimId, &Weapons, &mut Inventory)>,
    mut cues: MessageWriter<Cue>,
) {
    for (_, weapons, mut inventory) in players.iter_mut().sorted_by_id(|row| *row.0) {
        let held: Vec<_> = Build { content: &content, weapons, inventory: &inventory }.items().collect();
        let complete =
            content.all::<PairDef>().filter(|(_, pair)| held.contains(&pair.items.0) && held.contains(&pair.items.1));
        let complete: Vec<_> = complete.map(|(id, _)| id).collect();
        cues.write_batch(complete.iter().filter(|pair| !inventory.pairs.contains(pair)).map(|&pair| Cue::Paired(pair)));
        inventory.pairs = complete;
    }
}
