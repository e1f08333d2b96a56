//! Keeps the statistics of a run. The only writer of [`Score`], except for its `earlier_assists`.

use crate::content::defs::{Cost, ItemId};
use crate::sim::state::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.register_resource::<Score>("score");
    app.add_systems(Tick, (record, record_choices, record_room_use).chain().in_set(SimSet::Score));
}

fn record(
    mut score: ResMut<Score>,
    content: Res<Content>,
    run: Res<Run>,
    rooms: Res<Rooms>,
    tiles: CurrentTiles,
    players: Query<(&Weapons, &Inventory)>,
    mut damaged: MessageReader<Damaged>,
    mut deaths: MessageReader<Died>,
) {
    let mut stats = FightStats { ticks: 1, ..default() };
    for damage in damaged.read().filter(|damage| damage.points > 0) {
        if let Kind::Player(_) = damage.kind {
            stats.taken += u64::from(damage.points);
            let lost = score.damage_by_cause.entry(damage.cause).or_default();
            *lost = add_count(*lost, damage.points);
        } else if damage.cause.faction() != Faction::Enemies || damage.kind.is_enemy(&content) {
            stats.dealt += u64::from(damage.points);
        }
    }
    for death in deaths.read() {
        if let Kind::Mob(mob) = death.kind
            && content[mob].is_boss()
        {
            score.bosses.entry(mob).or_default().is_beaten = true;
        }
        if let Kind::Player(_) = death.kind {
            score.killed_by = Some(death.cause);
        } else if death.is_a_kill {
            score.kills += 1;
            if death.cause.faction() == Faction::Room {
                let cause = match death.cause {
                    Cause::Pit => tiles.id(Tile::at(death.origin.at)).map_or(Cause::Pit, Cause::Tile),
                    other => other,
                };
                score.room_kills += 1;
                let kills = score.room_kills_by.entry(cause).or_default();
                *kills = add_count(*kills, 1);
            }
        }
    }
    score.floors.resize_with(run.floor + 1, default);
    let floor = &mut score.floors[run.floor];
    floor.ticks += 1;
    if rooms.is_any_locked() {
        floor.fights.add_capped(stats);
        for (weapons, inventory) in players {
            let relics = inventory.relics.iter().map(|&relic| ItemId::Relic(relic));
            for item in relics.chain([ItemId::Weapon(weapons.hand.weapon)]) {
                floor.items.entry(item).or_default().add_capped(stats);
            }
        }
    }
}

fn record_choices(
    mut score: ResMut<Score>,
    players: Query<&Inventory>,
    mut taken: MessageReader<ItemTaken>,
    mut payments: MessageReader<Paid>,
) {
    for &ItemTaken { item, was_chosen } in taken.read() {
        score.items_taken.insert(item);
        score.choices = add_count(score.choices, was_chosen.into());
    }
    for payment in payments.read() {
        if let Cost::Coins(coins) = payment.cost {
            score.coins_spent = add_count(score.coins_spent, coins.0);
        }
    }
    for inventory in players {
        score.pairs.extend(&inventory.pairs);
    }
}

fn record_room_use(
    mut score: ResMut<Score>,
    content: Res<Content>,
    rooms: Res<Rooms>,
    chain: Res<Chain>,
    mobs: Query<(&Kind, &InRoom, &Health), (With<Poise>, With<Active>)>,
    mut links: MessageReader<Linked>,
    mut staggers: MessageReader<Staggered>,
) {
    score.kicks = add_count(score.kicks, links.read().filter(|linked| linked.link == Link::Kick).count() as u32);
    if chain.length() > score.best_chain {
        (score.best_chain, score.best_chain_start) = (chain.length(), chain.started);
    }
    for (&kind, room, health) in mobs {
        if let Kind::Mob(mob) = kind
            && kind.is_boss(&content)
            && health.is_alive()
            && rooms.is_locked(room.0)
        {
            score.bosses.entry(mob).or_default().ticks += 1;
        }
    }
    for &Staggered(kind) in staggers.read() {
        if let Kind::Mob(mob) = kind {
            score.bosses.entry(mob).or_default().poise_breaks += 1;
        }
    }
}
