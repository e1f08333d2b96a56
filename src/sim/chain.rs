//! Adds what the room does in a fight to the chain, and ends the chain after a pause. The only writer of [`Chain`].

use crate::content::defs::{On, Stat};
use crate::sim::state::prelude::*;

/// A chain stops growing at this length, and then runs out.
const MAX_LENGTH: u32 = 99;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Linked>().register_resource::<Chain>("chain");
    app.add_systems(BuildFloor, (|mut chain: ResMut<Chain>| *chain = default()).in_set(BuildSet::Reset));
    app.add_systems(Tick, add_links.in_set(SimSet::Chain));
}

fn add_links(
    mut links: MessageReader<Linked>,
    content: Res<Content>,
    run: Res<Run>,
    rooms: Res<Rooms>,
    players: Query<(&SimId, &InRoom, &Modifiers), With<Player>>,
    mut chain: ResMut<Chain>,
    mut events: MessageWriter<GameEvent>,
    mut cues: MessageWriter<Cue>,
) {
    if chain.time_left.count_down() {
        chain.links.clear();
    }
    for &Linked { link, at } in links.read() {
        if !rooms.is_any_locked() || chain.links.contains(&link) || chain.length() >= MAX_LENGTH {
            continue;
        }
        if chain.links.is_empty() {
            chain.started = run.ticks;
        }
        chain.links.push(link);
        let factor = party_factor(players.iter().map(|(.., modifiers)| modifiers), Stat::ChainTime);
        chain.time_left = Ticks::from_secs(content.rules().chain.time.0 * factor);
        cues.write(Cue::Linked { length: chain.length(), link, at });
        for (&player, room, _) in &players {
            events.write(GameEvent::by(player, On::Link, Origin::at(at, room.0, Cause::Player)));
        }
    }
}
