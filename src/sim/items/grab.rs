//! Taking weapons off the floor and putting them down.

use super::arms::Held;
use super::{Arms, Loose};
use crate::content::defs::ItemId;
use crate::sim::distribution::{Landing, Spawner};
use crate::sim::movement::Will;
use crate::sim::players::{Player, Used};
use crate::sim::prelude::*;
use crate::sim::{Button, Intents};

/// How far ahead a dropped weapon lands, in tiles.
const TOSS: f32 = 1.0;

/// With both slots full, the weapon in hand is left where the new one lay.
pub(super) fn grab(
    mut used: MessageReader<Used>,
    content: Res<Content>,
    mut players: Query<(&SimId, &Body, &mut Arms)>,
    items: Query<(&Kind, &Body, &InRoom, &Loose)>,
    mut spawner: Spawner,
    mut cues: MessageWriter<Cue>,
) {
    let mut taken = Vec::new();
    for used in used.read() {
        let Some(thing) = used.thing.filter(|thing| !taken.contains(thing)) else { continue };
        let Ok((&Kind::Item(ItemId::Weapon(weapon)), place, room, loose)) = items.get(thing) else { continue };
        let Ok((&who, body, mut arms)) = players.get_mut(used.player) else { continue };
        taken.push(thing);
        spawner.despawn(thing);
        let old = arms.wield(Held { weapon, rounds: loose.rounds.unwrap_or(content[weapon].magazine.0) });
        if arms.spare.is_none() {
            arms.spare = Some(old);
        } else {
            put_down(&mut spawner, old, body.at, place.at, room.0);
        }
        cues.write(Cue::Equipped { who });
    }
}

pub(super) fn drop_weapon(
    intents: Res<Intents>,
    landing: Landing,
    mut players: Query<(&SimId, &Player, &Body, &InRoom, &Will, &mut Arms)>,
    mut spawner: Spawner,
    mut cues: MessageWriter<Cue>,
) {
    for (&who, player, body, &InRoom(room), will, mut arms) in players.iter_mut().sort::<&SimId>() {
        if let Some(spare) = arms.spare.take_if(|_| intents.of(player).presses(Button::Drop)) {
            put_down(&mut spawner, arms.wield(spare), body.at, landing.place(room, body.at, will.aim * TOSS), room);
            cues.write(Cue::Equipped { who });
        }
    }
}

fn put_down(spawner: &mut Spawner, held: Held, from: Vec2, at: Vec2, room: RoomId) {
    let (_, mut item) = spawner.spawn(Kind::Item(ItemId::Weapon(held.weapon)), Body::new(at), room);
    item.insert(Loose { rounds: Some(held.rounds), ..Loose::thrown(from) });
}
