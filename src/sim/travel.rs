//! Travel by the map, from outside a fight to a room that has been cleared.

use super::Intents;
use super::dungeon::CurrentFloor;
use super::health::Health;
use super::movement::Shove;
use super::players::Player;
use super::prelude::*;
use super::rooms::Rooms;
use super::tiles::Terrain;

pub(super) fn plugin(app: &mut App) {
    // After the doors have had their turn, so that nobody slips out on the tick on which they lock.
    app.add_systems(Tick, travel.after(SimSet::Rooms).before(SimSet::Answers));
}

/// A room that was entered either has its doors locked or is clear.
pub(crate) fn can_travel(rooms: &Rooms, to: RoomId) -> bool {
    rooms.is_entered(to) && rooms.locked().next().is_none()
}

fn travel(
    (intents, rooms): (Res<Intents>, Res<Rooms>),
    (floor, terrain): (Res<CurrentFloor>, Res<Terrain>),
    players: Query<(&SimId, &Player, &Health)>,
    mut shoves: MessageWriter<Shove>,
    mut cues: MessageWriter<Cue>,
) {
    let living = players.iter().sort::<&SimId>().filter(|(.., health)| health.is_alive());
    let mut wishes = living.filter_map(|(_, player, _)| intents.of(player).destination());
    let Some(bounds) = wishes.find(|&room| can_travel(&rooms, room)).map(|room| floor.room(room).bounds()) else {
        return;
    };
    let at = terrain.nearest_ground(bounds, bounds.centre());
    shoves.write_batch(players.iter().map(|(&who, ..)| Shove::Place { who, at }));
    cues.write(Cue::Travelled { at });
}
