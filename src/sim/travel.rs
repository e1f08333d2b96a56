//! Travel by the map, from outside a fight to a room that has been cleared, and by the portal to the goal room.
//! Two players travel together, and are never more than a door apart.

use crate::content::defs::{Designation, Effect};
use crate::sim::state::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Tick, (keep_together, travel).chain().in_set(SimSet::Travel));
}

/// The one who has just come through a door brings the other along.
fn keep_together(
    floor: Res<CurrentFloor>,
    terrain: Res<Terrain>,
    rooms: Res<Rooms>,
    players: Query<(&SimId, &Body, &InRoom), With<Player>>,
    mut forced_moves: MessageWriter<ForcedMove>,
    mut cues: MessageWriter<Cue>,
) {
    let Some([mut ahead, mut behind]) = players.iter_combinations().next() else { return };
    let precedence = |&(&id, body, _): &(&SimId, &Body, _)| (terrain.room_at(Tile::at(body.was)).is_some(), id);
    if precedence(&behind) < precedence(&ahead) {
        (ahead, behind) = (behind, ahead);
    }
    let (room, other) = (floor.room(ahead.2.0), behind.2.0);
    if ahead.2 != behind.2 && room.doors.iter().all(|door| door.to != other) && !rooms.is_any_locked() {
        let at = terrain.nearest_ground(room.bounds(), ahead.1.at);
        forced_moves.write(ForcedMove::Place { who: *behind.0, at });
        cues.write(Cue::Arrived { at });
    }
}

fn travel(
    mut active_effects: MessageReader<ActiveEffect>,
    intents: Res<Intents>,
    rooms: Res<Rooms>,
    floor: Res<CurrentFloor>,
    terrain: Res<Terrain>,
    players: Query<(&SimId, &Player, &Health)>,
    mut forced_moves: MessageWriter<ForcedMove>,
    mut cues: MessageWriter<Cue>,
) {
    let living = players.iter().sort::<&SimId>().filter(|(.., health)| health.is_alive());
    let mut wishes = living.filter_map(|(_, player, _)| intents.of(player).destination());
    let by_portal = active_effects.read().filter(|cast| cast.effect == Effect::Portal).count() > 0;
    let goal = floor.with(Designation::Goal).next().filter(|_| by_portal && !rooms.is_any_locked());
    let Some(room) = goal.or_else(|| wishes.find(|&room| can_travel(&rooms, room))) else { return };
    let bounds = floor.room(room).bounds();
    let at = terrain.nearest_ground(bounds, bounds.centre());
    forced_moves.write_batch(players.iter().map(|(&who, ..)| ForcedMove::Place { who, at }));
    cues.write(Cue::Travelled { at });
}
