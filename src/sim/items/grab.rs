//! Picking up, buying and dropping items.

use bevy::ecs::query::QueryData;

use crate::content::defs::ItemId;
use crate::sim::distribution::{Placement, Spawner};
use crate::sim::state::prelude::*;

/// How far ahead a dropped weapon lands, in tiles.
const DROP_DISTANCE: f32 = 1.0;

#[derive(QueryData)]
#[query_data(mutable)]
pub(super) struct Picker {
    id: &'static SimId,
    kind: &'static Kind,
    player: &'static Player,
    body: &'static Body,
    health: &'static Health,
    modifiers: &'static Modifiers,
    wallet: &'static Wallet,
    weapons: &'static mut Weapons,
    inventory: &'static mut Inventory,
}

/// Picks up or buys the item that a player used. A replaced weapon or scroll is dropped where the new one was.
pub(super) fn grab(
    mut used: MessageReader<UsePressed>,
    content: Res<Content>,
    mut players: Query<Picker>,
    mut items: Query<(Entity, &Kind, &Body, &InRoom, &mut GroundItem)>,
    mut spawner: Spawner,
    mut effects: ResMut<EffectQueue>,
    mut taken: MessageWriter<ItemTaken>,
    mut payments: MessageWriter<Paid>,
    mut events: MessageWriter<GameEvent>,
    mut cues: MessageWriter<Cue>,
) {
    let mut to_despawn = Vec::new();
    for &UsePressed { player, used_entity } in used.read() {
        let Some(used_entity) = used_entity.filter(|used_entity| !to_despawn.contains(used_entity)) else { continue };
        let Ok((_, &Kind::Item(item), &place, &InRoom(room), ground_item)) = items.get(used_entity) else { continue };
        let ground_item = ground_item.clone();
        let Ok(mut picker) = players.get_mut(player) else { continue };
        let cost =
            (ground_item.availability == Availability::ForSale).then(|| price_for(&content, item, picker.modifiers));
        let is_wasted = matches!(item, ItemId::Pickup(pickup) if !is_useful(&content, &content[pickup], *picker.kind, picker.health));
        if is_wasted || cost.is_some_and(|cost| !picker.wallet.covers(cost, picker.health)) {
            cues.write(Cue::Refused);
            continue;
        }
        if let Some(cost) = cost {
            payments.write(Paid { player, cost });
        }
        to_despawn.push(used_entity);
        let has_affordable_alternative = items.iter().any(|(entity, &kind, _, within, other)| {
            let is_affordable =
                |other| picker.wallet.covers(price_for(&content, other, picker.modifiers), picker.health);
            entity != used_entity
                && within.0 == room
                && other.availability == Availability::ForSale
                && matches!(kind, Kind::Item(other) if is_affordable(other))
        });
        let was_chosen =
            ground_item.availability == Availability::Choice || cost.is_some() && has_affordable_alternative;
        taken.write(ItemTaken { item, was_chosen });
        if ground_item.availability == Availability::Choice {
            let alternatives = items.iter_mut().filter(|(.., within, other)| {
                within.0 == room && other.availability == Availability::Choice && other.choice == ground_item.choice
            });
            for (alternative, .., mut other) in alternatives {
                other.picked_by = ground_item.picked_by | 1 << picker.player.seat;
                if other.picked_by.count_ones() as usize >= spawner.player_count() {
                    to_despawn.push(alternative);
                }
            }
        }

        let origin = Origin::of(*picker.id, *picker.kind, picker.body, room).with_target(*picker.id);
        let replaced = match item {
            ItemId::Weapon(weapon) => {
                let rounds =
                    ground_item.rounds_or_rooms.unwrap_or(Weapons::capacity(&content[weapon], picker.modifiers));
                let old = picker.weapons.wield(HeldWeapon { weapon, rounds });
                cues.write(Cue::Equipped { who: *picker.id });
                let is_spare = picker.weapons.spare.is_none();
                picker.weapons.spare.get_or_insert(old);
                (!is_spare).then_some((ItemId::Weapon(old.weapon), old.rounds))
            }
            ItemId::Scroll(scroll) => {
                let old = picker
                    .inventory
                    .scroll
                    .replace(HeldScroll { scroll, rooms_to_recharge: ground_item.rounds_or_rooms.unwrap_or_default() });
                old.map(|old| (ItemId::Scroll(old.scroll), old.rooms_to_recharge))
            }
            ItemId::Relic(relic) => {
                picker.inventory.relics.push(relic);
                events.write(GameEvent::relic_taken(relic, origin));
                None
            }
            ItemId::Pickup(pickup) => {
                effects.push(&content[pickup].effects, origin);
                None
            }
        };
        cues.write(Cue::Took { item, from: place.at, to: picker.body.at });
        if let Some((old, left)) = replaced {
            put_down(&mut spawner, old, left, picker.body.at, place.at, room);
        }
    }
    for item in to_despawn {
        spawner.despawn(item);
    }
}

pub(super) fn drop_weapon(
    intents: Res<Intents>,
    placement: Placement,
    mut players: Query<(&SimId, &Player, &Body, &InRoom, &MoveRequest, &Health, &mut Weapons)>,
    mut spawner: Spawner,
    mut cues: MessageWriter<Cue>,
) {
    for (&who, player, body, &InRoom(room), request, health, mut weapons) in
        players.iter_mut().sorted_by_id(|row| *row.0)
    {
        if health.is_alive()
            && intents.of(player).presses(Button::Drop)
            && let Some(spare) = weapons.spare.take()
        {
            let HeldWeapon { weapon, rounds } = weapons.wield(spare);
            let at = placement.place(room, body.at, request.aim * DROP_DISTANCE);
            put_down(&mut spawner, ItemId::Weapon(weapon), rounds, body.at, at, room);
            cues.write(Cue::Equipped { who });
        }
    }
}

pub(in crate::sim) fn put_down(spawner: &mut Spawner, item: ItemId, left: u32, from: Vec2, at: Vec2, room: RoomId) {
    spawner
        .spawn(Kind::Item(item), Body::new(at), room)
        .1
        .insert(GroundItem { rounds_or_rooms: Some(left), ..GroundItem::thrown(from) });
}
