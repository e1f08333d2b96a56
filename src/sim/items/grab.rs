//! Taking and buying items off the floor, and putting them down.

use bevy::ecs::query::QueryData;

use super::arms::Held;
use super::satchel::Carried;
use super::{Arms, Loose, Paid, Purse, Satchel, Terms, is_useful, price_for};
use crate::content::defs::{ItemId, On};
use crate::sim::distribution::{Landing, Spawner};
use crate::sim::effects::{Bearer, Deed, EffectQueue, Origin};
use crate::sim::health::Health;
use crate::sim::movement::Will;
use crate::sim::players::{Player, Used};
use crate::sim::prelude::*;
use crate::sim::traits::Traits;
use crate::sim::{Button, Intents};

/// How far ahead a dropped weapon lands, in tiles.
const TOSS: f32 = 1.0;

#[derive(QueryData)]
#[query_data(mutable)]
pub(super) struct Taker {
    id: &'static SimId,
    kind: &'static Kind,
    player: &'static Player,
    body: &'static Body,
    health: &'static Health,
    traits: &'static Traits,
    purse: &'static Purse,
    arms: &'static mut Arms,
    satchel: &'static mut Satchel,
}

/// What a weapon or a scroll replaces is left where the new one lay.
pub(super) fn grab(
    mut used: MessageReader<Used>,
    content: Res<Content>,
    mut players: Query<Taker>,
    mut items: Query<(Entity, &Kind, &Body, &InRoom, &mut Loose)>,
    (mut spawner, mut effects): (Spawner, ResMut<EffectQueue>),
    (mut payments, mut deeds, mut cues): (MessageWriter<Paid>, MessageWriter<Deed>, MessageWriter<Cue>),
) {
    let mut gone = Vec::new();
    for &Used { player, thing } in used.read() {
        let Some(thing) = thing.filter(|thing| !gone.contains(thing)) else { continue };
        let Ok((_, &Kind::Item(item), &place, &InRoom(room), loose)) = items.get(thing) else { continue };
        let loose = loose.clone();
        let Ok(mut taker) = players.get_mut(player) else { continue };
        let cost = (loose.terms == Terms::ForSale).then(|| price_for(&content, item, taker.traits));
        let is_wasted =
            matches!(item, ItemId::Pickup(pickup) if !is_useful(&content, &content[pickup], *taker.kind, taker.health));
        if is_wasted || cost.is_some_and(|cost| !taker.purse.covers(cost, taker.health)) {
            cues.write(Cue::Refused);
            continue;
        }
        payments.write_batch(cost.map(|cost| Paid { player, cost }));
        gone.push(thing);
        let rivals = items.iter_mut().filter(|(.., within, other)| within.0 == room && other.terms == Terms::Choice);
        for (rival, .., mut other) in rivals.filter(|_| loose.terms == Terms::Choice) {
            other.barred = Some(taker.player.seat);
            gone.extend((loose.barred.is_some() || spawner.player_count() == 1).then_some(rival));
        }

        let origin = Origin::of(*taker.id, *taker.kind, taker.body, room).upon(*taker.id);
        let replaced = match item {
            ItemId::Weapon(weapon) => {
                let rounds = loose.left.unwrap_or(Arms::capacity(&content[weapon], taker.traits));
                let old = taker.arms.wield(Held { weapon, rounds });
                cues.write(Cue::Equipped { who: *taker.id });
                let is_spare = taker.arms.spare.is_none();
                taker.arms.spare.get_or_insert(old);
                (!is_spare).then_some((ItemId::Weapon(old.weapon), old.rounds))
            }
            ItemId::Scroll(scroll) => {
                let old = taker.satchel.scroll.replace(Carried { scroll, wait: loose.left.unwrap_or_default() });
                old.map(|old| (ItemId::Scroll(old.scroll), old.wait))
            }
            ItemId::Relic(relic) => {
                taker.satchel.relics.push(relic);
                deeds.write(Deed { bearer: Bearer::Relic(relic), on: On::Take, origin });
                None
            }
            ItemId::Pickup(pickup) => {
                effects.push(&content[pickup].effects, origin);
                None
            }
        };
        cues.write(Cue::Took { item, from: place.at, to: taker.body.at });
        if let Some(old) = replaced {
            put_down(&mut spawner, old, taker.body.at, place.at, room);
        }
    }
    gone.into_iter().for_each(|item| spawner.despawn(item));
}

pub(super) fn drop_weapon(
    intents: Res<Intents>,
    landing: Landing,
    mut players: Query<(&SimId, &Player, &Body, &InRoom, &Will, &Health, &mut Arms)>,
    mut spawner: Spawner,
    mut cues: MessageWriter<Cue>,
) {
    for (&who, player, body, &InRoom(room), will, health, mut arms) in players.iter_mut().sort::<&SimId>() {
        if let Some(spare) = arms.spare.take_if(|_| health.is_alive() && intents.of(player).presses(Button::Drop)) {
            let (Held { weapon, rounds }, at) = (arms.wield(spare), landing.place(room, body.at, will.aim * TOSS));
            put_down(&mut spawner, (ItemId::Weapon(weapon), rounds), body.at, at, room);
            cues.write(Cue::Equipped { who });
        }
    }
}

pub(in crate::sim) fn put_down(spawner: &mut Spawner, (item, left): (ItemId, u32), from: Vec2, at: Vec2, room: RoomId) {
    spawner.spawn(Kind::Item(item), Body::new(at), room).1.insert(Loose { left: Some(left), ..Loose::thrown(from) });
}
