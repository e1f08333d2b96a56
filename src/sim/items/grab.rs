//! Picking up, buying and dropping items.

use bevy::ecs::query::QueryData;

use crate::content::defs::{ItemId, On};
use crate::sim::distribution::{Placement, Spawner};
use crate::sim::state::prelude::*;

/// How far ahead a dropped weapon lands, in tiles.
const DROP_DISTANCE: f32 = 1.0;

#[derive(QueryData)]
#[query_data(mutable)]
pub(super) struct Taker {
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
    mut players: Query<Taker>,
    mut items: Query<(Entity, &Kind, &Body, &InRoom, &mut GroundItem)>,
    mut spawner: Spawner,
    mut effects: ResMut<EffectQueue>,
    mut payments: MessageWriter<Paid>,
    mut events: MessageWriter<GameEvent>,
    mut cues: MessageWriter<Cue>,
) {
    let mut to_despawn = Vec::new();
    for &UsePressed { player, thing } in used.read() {
        let Some(thing) = thing.filter(|thing| !to_despawn.contains(thing)) else { continue };
        let Ok((_, &Kind::Item(item), &place, &InRoom(room), ground_item)) = items.get(thing) else { continue };
        let ground_item = ground_item.clone();
        let Ok(mut taker) = players.get_mut(player) else { continue };
        let cost =
            (ground_item.availability == Availability::ForSale).then(|| price_for(&content, item, taker.modifiers));
        let is_wasted =
            matches!(item, ItemId::Pickup(pickup) if !is_useful(&content, &content[pickup], *taker.kind, taker.health));
        if is_wasted || cost.is_some_and(|cost| !taker.wallet.covers(cost, taker.health)) {
            cues.write(Cue::Refused);
            continue;
        }
        if let Some(cost) = cost {
            payments.write(Paid { player, cost });
        }
        to_despawn.push(thing);
        if ground_item.availability == Availability::Choice {
            let alternatives = items
                .iter_mut()
                .filter(|(.., within, other)| within.0 == room && other.availability == Availability::Choice);
            for (alternative, .., mut other) in alternatives {
                other.picked_by = ground_item.picked_by | 1 << taker.player.seat;
                if other.picked_by.count_ones() as usize >= spawner.player_count() {
                    to_despawn.push(alternative);
                }
            }
        }

        let origin = Origin::of(*taker.id, *taker.kind, taker.body, room).with_target(*taker.id);
        let replaced = match item {
            ItemId::Weapon(weapon) => {
                let rounds = ground_item.left.unwrap_or(Weapons::capacity(&content[weapon], taker.modifiers));
                let old = taker.weapons.wield(HeldWeapon { weapon, rounds });
                cues.write(Cue::Equipped { who: *taker.id });
                let is_spare = taker.weapons.spare.is_none();
                taker.weapons.spare.get_or_insert(old);
                (!is_spare).then_some((ItemId::Weapon(old.weapon), old.rounds))
            }
            ItemId::Scroll(scroll) => {
                let old =
                    taker.inventory.scroll.replace(HeldScroll { scroll, wait: ground_item.left.unwrap_or_default() });
                old.map(|old| (ItemId::Scroll(old.scroll), old.wait))
            }
            ItemId::Relic(relic) => {
                taker.inventory.relics.push(relic);
                events.write(GameEvent { bearer: Bearer::Relic(relic), on: On::Take, origin });
                None
            }
            ItemId::Pickup(pickup) => {
                effects.push(&content[pickup].effects, origin);
                None
            }
        };
        cues.write(Cue::Took { item, from: place.at, to: taker.body.at });
        if let Some((old, left)) = replaced {
            put_down(&mut spawner, old, left, taker.body.at, place.at, room);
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
    for (&who, player, body, &InRoom(room), request, health, mut weapons) in players.iter_mut().sort::<&SimId>() {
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
        .insert(GroundItem { left: Some(left), ..GroundItem::thrown(from) });
}
