//! A player's relics and scroll.

use crate::sim::state::prelude::*;

pub(super) fn read_scroll(
    content: Res<Content>,
    intents: Res<Intents>,
    mut players: Query<(&SimId, &Kind, &Player, &Body, &InRoom, (&MoveRequest, &Health), &mut Inventory)>,
    mut effects: ResMut<EffectQueue>,
    mut cues: MessageWriter<Cue>,
) {
    for (&id, &kind, player, body, room, (request, health), mut inventory) in
        players.iter_mut().sorted_by_id(|row| *row.0)
    {
        if !intents.of(player).presses(Button::Scroll) || !health.is_alive() {
            continue;
        }
        let Some(HeldScroll { scroll, rooms_to_recharge: wait @ 0 }) = &mut inventory.scroll else {
            cues.write(Cue::Refused);
            continue;
        };
        *wait = content[*scroll].rooms.0;
        effects.push(&content[*scroll].effects, Origin::of(id, kind, body, room.0).aimed_as(request).with_target(id));
    }
}

pub(super) fn charge_for_cleared_rooms(mut cleared: MessageReader<RoomCleared>, players: Query<&mut Inventory>) {
    let rooms = cleared.read().count() as u32;
    for mut inventory in players {
        inventory.charge_scroll(rooms);
    }
}

pub(in crate::sim) fn charge_scroll(
    In((origin, rooms)): EffectInput<u32>,
    sim_entities: Res<SimEntities>,
    mut players: Query<&mut Inventory>,
) {
    if let Some(mut inventory) = sim_entities.fetch_mut(origin.target, &mut players) {
        inventory.charge_scroll(rooms);
    }
}
