//! Loot that is dropped, laid out as a choice or put up for sale during play.

use std::f32::consts::PI;

use rand::prelude::*;

use super::offers::{Offers, builds};
use super::placement::{Placement, SPACING};
use super::spawn_effects::SpawnedThisTick;
use super::{MAX_ACTIVE, Spawner, row_position};
use crate::content::defs::{Designation, ItemId, LootTable};
use crate::content::units::{Between, Count};
use crate::dungeon::floor::SpawnKind;
use crate::sim::state::prelude::*;

/// One draw from a loot table, to be spawned on this tick.
#[derive(Message, Clone, Copy)]
pub(in crate::sim) struct LootDraw {
    table: Id<LootTable>,
    from: Vec2,
    room: RoomId,
    target: LootTarget,
    /// Items that share a tag with this one are not drawn.
    unlike: Option<ItemId>,
}

impl LootDraw {
    /// The draws of a choice of `count` items.
    pub fn choice(table: Id<LootTable>, origin: &Origin, count: usize) -> impl Iterator<Item = Self> {
        (0..count).map(move |place| {
            let target = LootTarget::InChoice { place, count };
            Self { table, from: origin.at, room: origin.room, target, unlike: None }
        })
    }

    pub fn unlike(self, item: ItemId) -> Self {
        Self { unlike: Some(item), ..self }
    }
}

#[derive(Clone, Copy)]
enum LootTarget {
    Around,
    Towards(Vec2),
    /// One of the `count` items of a choice, which lie in a row in the middle of the room.
    InChoice {
        place: usize,
        count: usize,
    },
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
    let draw = LootDraw { table, from: origin.at, room: origin.room, target, unlike: None };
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
    draws.write_batch(LootDraw::choice(table, &origin, count));
}

/// Handles `Reroll`. Each place where the shop had a weapon, relic or scroll gets a new one, whether or not it was sold.
pub(in crate::sim) fn reroll(
    In((origin, ())): EffectInput<()>,
    content: Res<Content>,
    floor: Res<CurrentFloor>,
    players: Query<(&Weapons, &Inventory)>,
    items: Query<(Entity, &Body, &GroundItem)>,
    mut rng: ResMut<SimRng>,
    mut spawner: Spawner,
) {
    if floor.room(origin.room).designation != Designation::Shop {
        return;
    }
    let builds = &builds(&content, &players);
    for spawn in floor.spawns.iter().filter(|spawn| spawn.room == origin.room) {
        let SpawnKind::Item(original @ (ItemId::Weapon(_) | ItemId::Relic(_) | ItemId::Scroll(_))) = spawn.kind else {
            continue;
        };
        let offers = Offers {
            content: &content,
            level: spawner.level(),
            log: &spawner.spawn_log,
            builds,
            is_excluded: &|item| item.label(&content).price == 0,
        };
        let Some(SpawnKind::Item(item)) = offers.draw_like(original, &mut rng) else { continue };
        for (entity, ..) in items
            .iter()
            .filter(|(_, body, unsold)| body.tile() == spawn.tile && unsold.availability == Availability::ForSale)
        {
            spawner.despawn(entity);
        }
        let for_sale = GroundItem::thrown(origin.at).on(Availability::ForSale);
        spawner.spawn(Kind::Item(item), Body::new(spawn.tile.centre()), origin.room).1.insert(for_sale);
    }
}

pub(super) fn draw_rewards(mut rewards: MessageReader<Reward>, run: Res<Run>, mut draws: MessageWriter<LootDraw>) {
    for &Reward { table, at, room } in rewards.read() {
        draws.write_batch(std::iter::repeat_n(
            LootDraw { table, from: at, room, target: LootTarget::Around, unlike: None },
            run.characters.len(),
        ));
    }
}

pub(super) fn spawn_loot(
    mut draws: ResMut<Messages<LootDraw>>,
    content: Res<Content>,
    placement: Placement,
    active: Query<(), With<Active>>,
    items: Query<(&Body, &GroundItem)>,
    players: Query<(&Weapons, &Inventory)>,
    mut spawned: ResMut<SpawnedThisTick>,
    mut rng: ResMut<SimRng>,
    mut spawner: Spawner,
    mut prop_changes: MessageWriter<PropsChanged>,
) {
    if draws.is_empty() {
        return;
    }
    let earlier_choices = items.iter().filter(|(_, item)| item.availability == Availability::Choice);
    let mut taken: Vec<Vec2> = earlier_choices.map(|(body, _)| body.at).collect();
    let mut choice = 0;
    let mut drawn = Vec::new();
    for LootDraw { table, from, room, target, unlike } in draws.drain().take(MAX_ACTIVE.saturating_sub(active.count()))
    {
        if let LootTarget::InChoice { place: 0, .. } = target {
            choice = spawner.spawn_log.last_id;
        }
        let avoided_tags = unlike.map_or(&[][..], |item| item.tags(&content));
        let is_excluded =
            &|item: ItemId| drawn.contains(&item) || item.tags(&content).iter().any(|tag| avoided_tags.contains(tag));
        let offers = Offers {
            content: &content,
            level: spawner.level(),
            log: &spawner.spawn_log,
            builds: &builds(&content, &players),
            is_excluded,
        };
        let Some(thing) = offers.draw(table, &mut rng) else { continue };
        if let (SpawnKind::Item(item), LootTarget::InChoice { .. }) = (thing, target) {
            drawn.push(item);
        }
        let mut throw = |aim: Vec2, fan: f32, distance| {
            let way = Vec2::from_angle(rng.random_range(-fan..fan)).rotate(aim);
            (placement.place(room, from, way * rng.random_range::<f32, _>(distance)), Availability::Free)
        };
        let (at, availability) = match target {
            LootTarget::Around => throw(Vec2::Y, PI, 0.2..1.1),
            LootTarget::Towards(aim) => throw(aim, PI / 2.5, 1.1..1.7),
            LootTarget::InChoice { place, count } => (
                placement.spaced_out(
                    room,
                    row_position(placement.floor.room(room).bounds().centre(), place, count, SPACING),
                    &mut taken,
                ),
                Availability::Choice,
            ),
        };
        match thing {
            SpawnKind::Item(item) => {
                _ = spawner
                    .spawn(Kind::Item(item), Body::new(at), room)
                    .1
                    .insert(GroundItem { choice, ..GroundItem::thrown(from).on(availability) })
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
                prop_changes.write(PropsChanged(room));
            }
            SpawnKind::Player | SpawnKind::Mob(_) => {}
        }
    }
}
