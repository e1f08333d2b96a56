//! A player's relics and scroll.

use crate::content::defs::Effect;
use crate::sim::state::prelude::*;

pub(super) fn read_scroll(
    content: Res<Content>,
    intents: Res<Intents>,
    mut players: Query<(&SimId, &Kind, &Player, &Body, &InRoom, (&MoveRequest, &Health), &mut Inventory)>,
    mut effects: ResMut<EffectQueue>,
    mut cues: MessageWriter<Cue>,
) {
    for (&id, &kind, player, body, room, (request, health), mut inventory) in players.iter_mut().sort::<&SimId>() {
        if !intents.of(player).presses(Button::Scroll) || !health.is_alive() {
            continue;
        }
        let Some(HeldScroll { scroll, wait: wait @ 0 }) = &mut inventory.scroll else {
            cues.write(Cue::Refused);
            continue;
        };
        *wait = content[*scroll].rooms.0;
        effects.push(&content[*scroll].effects, Origin::of(id, kind, body, room.0).willed(request).upon(id));
    }
}

pub(super) fn recharge(
    mut active_effects: MessageReader<ActiveEffect>,
    mut cleared: MessageReader<RoomCleared>,
    players: Query<(&SimId, &mut Inventory)>,
) {
    let charges: Vec<_> = active_effects
        .read()
        .filter_map(
            |cast| if let Effect::Charge(rooms) = cast.effect { Some((cast.origin.target?, rooms.0)) } else { None },
        )
        .collect();
    let cleared = cleared.read().count() as u32;
    for (id, mut inventory) in players {
        let given: u32 = charges.iter().filter(|(target, _)| target == id).map(|(_, rooms)| rooms).sum();
        if let Some(carried) = &mut inventory.scroll {
            carried.wait = carried.wait.saturating_sub(cleared + given);
        }
    }
}
