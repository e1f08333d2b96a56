//! Travel by the map, from outside a fight to a room that has been cleared, and by the portal to the goal room.
//! Two players travel together, and are never more than a door apart.

use super::Intents;
use super::dungeon::CurrentFloor;
use super::effects::Cast;
use super::health::Health;
use super::movement::Shove;
use super::players::Player;
use super::prelude::*;
use super::rooms::Rooms;
use super::tiles::Terrain;
use crate::content::defs::{Designation, Effect};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Tick, (keep_together, travel).chain().in_set(SimSet::Travel));
}

/// A room that was entered either has its doors locked or is clear.
pub(crate) fn can_travel(rooms: &Rooms, to: RoomId) -> bool {
    rooms.is_entered(to) && !rooms.is_any_locked()
}

/// The one who has just come through a door brings the other along.
fn keep_together(
    (floor, terrain, rooms): (Res<CurrentFloor>, Res<Terrain>, Res<Rooms>),
    players: Query<(&SimId, &Body, &InRoom), With<Player>>,
    mut shoves: MessageWriter<Shove>,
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
        shoves.write(Shove::Place { who: *behind.0, at });
        cues.write(Cue::Arrived { at });
    }
}

fn travel(
    mut casts: MessageReader<Cast>,
    (intents, rooms): (Res<Intents>, Res<Rooms>),
    (floor, terrain): (Res<CurrentFloor>, Res<Terrain>),
    players: Query<(&SimId, &Player, &Health)>,
    mut shoves: MessageWriter<Shove>,
    mut cues: MessageWriter<Cue>,
) {
    let living = players.iter().sort::<&SimId>().filter(|(.., health)| health.is_alive());
    let mut wishes = living.filter_map(|(_, player, _)| intents.of(player).destination());
    let by_portal = casts.read().filter(|cast| cast.effect == Effect::Portal).count() > 0;
    let goal = floor.with(Designation::Goal).next().filter(|_| by_portal && !rooms.is_any_locked());
    let Some(room) = goal.or_else(|| wishes.find(|&room| can_travel(&rooms, room))) else { return };
    let bounds = floor.room(room).bounds();
    let at = terrain.nearest_ground(bounds, bounds.centre());
    shoves.write_batch(players.iter().map(|(&who, ..)| Shove::Place { who, at }));
    cues.write(Cue::Travelled { at });
}
