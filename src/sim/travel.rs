//! Travel by the map, from outside a fight to a room that has been cleared, and by the portal to the goal room.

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
    app.add_systems(Tick, travel.in_set(SimSet::Travel));
}

/// A room that was entered either has its doors locked or is clear.
pub(crate) fn can_travel(rooms: &Rooms, to: RoomId) -> bool {
    rooms.is_entered(to) && rooms.locked().next().is_none()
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
    let goal = floor.with(Designation::Goal).next().filter(|_| by_portal && rooms.locked().next().is_none());
    let Some(room) = goal.or_else(|| wishes.find(|&room| can_travel(&rooms, room))) else { return };
    let bounds = floor.room(room).bounds();
    let at = terrain.nearest_ground(bounds, bounds.centre());
    shoves.write_batch(players.iter().map(|(&who, ..)| Shove::Place { who, at }));
    cues.write(Cue::Travelled { at });
}
