//! Keeps the statistics of a run. The only writer of [`Score`] during play.

use crate::content::defs::ItemId;
use crate::sim::state::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.register_resource::<Score>("score");
    app.add_systems(Tick, record.in_set(SimSet::Score));
}

fn record(
    mut score: ResMut<Score>,
    content: Res<Content>,
    run: Res<Run>,
    rooms: Res<Rooms>,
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
        if let Kind::Player(_) = death.kind {
            score.killed_by = Some(death.cause);
        } else if death.is_a_kill {
            score.kills += 1;
            score.room_kills += u32::from(death.cause.faction() == Faction::Room);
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
