//! Gives the players the items that a run starts with, besides their characters' own.

use std::collections::BTreeSet;

use super::offers::Offers;
use crate::content::defs::ItemId;
use crate::dungeon::floor::SpawnKind;
use crate::sim::state::prelude::*;
use crate::sim::triggers::Triggers;

/// Gives the items of the run's config and challenges. A run that begins on a deeper level also gets relics, because that level's
/// difficulty assumes loot from the earlier floors. Returns the `Take` events of the new relics.
pub(super) fn give(
    content: Res<Content>,
    run: Res<Run>,
    mut spawn_log: ResMut<SpawnLog>,
    mut rng: ResMut<SimRng>,
    mut players: Query<(&SimId, &Kind, &Body, &InRoom, &mut Weapons, &mut Inventory)>,
) -> Vec<GameEvent> {
    let mut events = Vec::new();
    if !run.ticks.is_zero() {
        return events;
    }
    let (table, relics_per_depth) = content.rules().head_start;
    let depth = content[run.level()].depth;
    let skipped_depths: BTreeSet<_> =
        content.campaign_levels().map(|(_, level)| level.depth).filter(|&other| other < depth).collect();
    for (&id, &kind, body, room, mut weapons, mut inventory) in players.iter_mut().sorted_by_id(|row| *row.0) {
        let relics_before = inventory.relics.len();
        let named = run.config.items.iter().filter_map(|name| ItemId::find(&content, name).ok());
        for item in named.chain(run.challenge_defs(&content).flat_map(|challenge| challenge.items.iter().copied())) {
            spawn_log.record_item(item);
            equip(&content, item, &mut weapons, &mut inventory);
        }
        for _ in relics_before..skipped_depths.len() * relics_per_depth.0 as usize {
            let builds = &[Build { content: &content, weapons: &weapons, inventory: &inventory }];
            let offers =
                Offers { content: &content, level: run.level(), log: &spawn_log, builds, is_excluded: &|_| false };
            if let Some(SpawnKind::Item(item @ ItemId::Relic(relic))) = offers.draw(table, &mut rng) {
                spawn_log.record_item(item);
                inventory.relics.push(relic);
            }
        }
        let origin = Origin::of(id, kind, body, room.0).with_target(id);
        let taken = inventory.relics[relics_before..].iter();
        events.extend(taken.map(|&relic| GameEvent::relic_taken(relic, origin)));
    }
    events
}

/// Fires `events` at once. As messages they would be missing from a snapshot that is taken before the first tick.
pub(super) fn fire_events(In(events): In<Vec<GameEvent>>, mut triggers: Triggers) {
    for event in events {
        triggers.fire(event);
    }
}

/// Gives a player more items before the first tick. Unlike those of a config, they need not have unique names.
pub(crate) fn give_items(world: &mut World, player: Entity, items: Vec<ItemId>) {
    world.run_system_cached_with(equip_all, (player, items)).expect("a run has what it needs");
}

fn equip_all(
    In((player, items)): In<(Entity, Vec<ItemId>)>,
    content: Res<Content>,
    mut systems: ParamSet<(Query<(&SimId, &Kind, &Body, &InRoom, &mut Weapons, &mut Inventory)>, Triggers)>,
) {
    for item in items {
        let mut players = systems.p0();
        let Ok((&id, &kind, body, room, mut weapons, mut inventory)) = players.get_mut(player) else { return };
        equip(&content, item, &mut weapons, &mut inventory);
        let origin = Origin::of(id, kind, body, room.0).with_target(id);
        if let ItemId::Relic(relic) = item {
            systems.p1().fire(GameEvent::relic_taken(relic, origin));
        }
    }
}

fn equip(content: &Content, item: ItemId, weapons: &mut Weapons, inventory: &mut Inventory) {
    match item {
        ItemId::Weapon(weapon) => weapons.spare = Some(weapons.wield(HeldWeapon::loaded(content, weapon))),
        ItemId::Relic(relic) => inventory.relics.push(relic),
        ItemId::Scroll(scroll) => inventory.scroll = Some(HeldScroll { scroll, rooms_to_recharge: 0 }),
        ItemId::Pickup(_) => {}
    }
}
