//! Loot that is dropped or offered as a choice during play. A run never offers a relic twice, and repeats a weapon or a
//! scroll only if the table has no others.

use std::collections::BTreeSet;
use std::f32::consts::PI;

use rand::prelude::*;

use super::placement::{Placement, SPACING};
use super::spawn_effects::SpawnedThisTick;
use super::{MAX_ACTIVE, Spawner, row_position};
use crate::content::defs::{ItemId, LevelDef, Loot, LootTable, On};
use crate::content::units::{Between, Count};
use crate::dungeon::floor::SpawnKind;
use crate::dungeon::loot;
use crate::sim::state::prelude::*;

impl SpawnLog {
    pub(super) fn draw(&self, content: &Content, table: Id<LootTable>, rng: &mut SimRng) -> Option<SpawnKind> {
        let is_new = |loot: &Loot| loot.item().is_none_or(|item| !self.appeared_items.contains(&item));
        let is_repeated_relic = |thing: &SpawnKind| matches!(thing, SpawnKind::Item(item @ ItemId::Relic(_)) if self.appeared_items.contains(item));
        match loot::draw(content, table, &mut rng.0, &is_new)? {
            thing if is_repeated_relic(&thing) => loot::draw(content, content.rules().consolation, &mut rng.0, &is_new)
                .filter(|thing| !is_repeated_relic(thing)),
            thing => Some(thing),
        }
    }

    /// Returns `item`, or a replacement if the run has already offered it. The replacement is drawn from the first loot
    /// table that `item` joins.
    pub(super) fn replace_if_repeated(&self, content: &Content, item: ItemId, rng: &mut SimRng) -> Option<SpawnKind> {
        match (item.label(content).joins.iter().next(), item) {
            _ if !self.appeared_items.contains(&item) => Some(SpawnKind::Item(item)),
            (Some((&table, _)), _) => self.draw(content, table, rng),
            (None, ItemId::Relic(_)) => self.draw(content, content.rules().consolation, rng),
            (None, _) => Some(SpawnKind::Item(item)),
        }
    }
}

/// Gives starting relics when a run begins on a deeper level, whose difficulty assumes loot from the earlier floors.
pub(super) fn give_head_start(
    content: Res<Content>,
    run: Res<Run>,
    mut spawn_log: ResMut<SpawnLog>,
    mut rng: ResMut<SimRng>,
    mut effects: ResMut<EffectQueue>,
    mut players: Query<(&SimId, &Kind, &Body, &InRoom, &mut Inventory)>,
) {
    if !run.ticks.is_zero() {
        return;
    }
    let (table, each) = content.rules().head_start;
    let depth = content[run.level()].depth;
    let earlier_depths: BTreeSet<_> =
        content.all::<LevelDef>().map(|(_, level)| level.depth).filter(|&other| other < depth).collect();
    for (&id, &kind, body, room, mut inventory) in players.iter_mut().sort::<&SimId>() {
        for _ in inventory.relics.len()..earlier_depths.len() * each.0 as usize {
            let Some(SpawnKind::Item(item @ ItemId::Relic(relic))) = spawn_log.draw(&content, table, &mut rng) else {
                continue;
            };
            spawn_log.appeared_items.insert(item);
            inventory.relics.push(relic);
            let origin = Origin::of(id, kind, body, room.0).with_target(id);
            for trigger in content[relic].triggers.iter().filter(|trigger| trigger.on == On::Take) {
                effects.push(&trigger.effects, origin);
            }
        }
    }
}

/// One draw from a loot table, to be spawned on this tick.
#[derive(Message, Clone, Copy)]
pub(in crate::sim) struct LootDraw {
    table: Id<LootTable>,
    from: Vec2,
    room: RoomId,
    target: LootTarget,
}

#[derive(Clone, Copy)]
enum LootTarget {
    Around,
    Towards(Vec2),
    /// Part of a choice, placed this many tiles to the right of the room's centre.
    InChoice(f32),
}

/// Handles `Drop`. The number of draws is multiplied by the number of players, unless a player caused the drop.
pub(in crate::sim) fn drop_loot(
    In((origin, (table, count))): EffectInput<(Id<LootTable>, Between<Count<0, 50>>)>,
    run: Res<Run>,
    sim_entities: Res<SimEntities>,
    summoned: Query<(), With<Summoned>>,
    mut rng: ResMut<SimRng>,
    mut draws: MessageWriter<LootDraw>,
) {
    if sim_entities.get(origin.owner).is_some_and(|owner| summoned.contains(owner)) {
        return;
    }
    let target = if origin.target.is_some() { LootTarget::Towards(origin.aim) } else { LootTarget::Around };
    let shares = if origin.cause == Cause::Player { 1 } else { run.characters.len() };
    let draw = LootDraw { table, from: origin.at, room: origin.room, target };
    draws.write_batch(std::iter::repeat_n(draw, count.roll(&mut rng.0) as usize * shares));
}

/// Handles `Choice`. A choice has one more item for each player after the first.
pub(in crate::sim) fn lay_out_choice(
    In((origin, (table, count))): EffectInput<(Id<LootTable>, u32)>,
    run: Res<Run>,
    sim_entities: Res<SimEntities>,
    summoned: Query<(), With<Summoned>>,
    mut draws: MessageWriter<LootDraw>,
) {
    if sim_entities.get(origin.owner).is_some_and(|owner| summoned.contains(owner)) {
        return;
    }
    let count = count as usize + run.characters.len() - 1;
    let targets = (0..count).map(|place| LootTarget::InChoice(row_position(Vec2::ZERO, place, count, SPACING).x));
    draws.write_batch(targets.map(|target| LootDraw { table, from: origin.at, room: origin.room, target }));
}

pub(super) fn draw_rewards(mut rewards: MessageReader<Reward>, run: Res<Run>, mut draws: MessageWriter<LootDraw>) {
    for &Reward { table, at, room } in rewards.read() {
        draws.write_batch(std::iter::repeat_n(
            LootDraw { table, from: at, room, target: LootTarget::Around },
            run.characters.len(),
        ));
    }
}

pub(super) fn spawn_loot(
    mut draws: ResMut<Messages<LootDraw>>,
    content: Res<Content>,
    placement: Placement,
    active: Query<(), With<Active>>,
    mut spawned: ResMut<SpawnedThisTick>,
    mut rng: ResMut<SimRng>,
    mut spawner: Spawner,
    mut room_changes: MessageWriter<RoomChanged>,
) {
    let mut taken = Vec::new();
    for LootDraw { table, from, room, target } in draws.drain().take(MAX_ACTIVE.saturating_sub(active.count())) {
        let Some(thing) = spawner.spawn_log.draw(&content, table, &mut rng) else { continue };
        let mut throw = |aim: Vec2, fan: f32, distance| {
            let way = Vec2::from_angle(rng.random_range(-fan..fan)).rotate(aim);
            (placement.place(room, from, way * rng.random_range::<f32, _>(distance)), Availability::Free)
        };
        let (at, availability) = match target {
            LootTarget::Around => throw(Vec2::Y, PI, 0.2..1.1),
            LootTarget::Towards(aim) => throw(aim, PI / 2.5, 1.1..1.7),
            LootTarget::InChoice(across) => (
                placement.spaced_out(room, placement.floor.room(room).bounds().centre() + Vec2::X * across, &mut taken),
                Availability::Choice,
            ),
        };
        match thing {
            SpawnKind::Item(item) => {
                _ = spawner
                    .spawn(Kind::Item(item), Body::new(at), room)
                    .1
                    .insert(GroundItem::thrown(from).on(availability))
            }
            SpawnKind::Prop(prop) => {
                let at = placement.spaced_out(room, at, &mut taken);
                let at = if content[prop].is_permanent_obstacle() {
                    placement.for_barrier(room, at, &mut spawned.barriers)
                } else {
                    Some(at)
                };
                let Some(at) = at else { continue };
                spawner.spawn(Kind::Prop(prop), Body::new(at), room);
                room_changes.write(RoomChanged(room));
            }
            SpawnKind::Player | SpawnKind::Mob(_) => {}
        }
    }
}
