//! How far each room's roof has lifted, and how far its front walls are cut down.

use std::collections::{BTreeMap, BTreeSet};

use crate::dungeon::floor::RoomId;
use crate::sim::state::{CurrentFloor, SecretDoors, VisitedRooms};
use crate::view::prelude::*;
use crate::view::remote::LocalPlayer;

/// Seconds for a roof to fade, and for a wall to sink or rise.
const REVEAL_TIME: f32 = 0.22;
const CUT_TIME: f32 = 0.25;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<RoomViews>();
    app.add_systems(Update, (|mut views: ResMut<RoomViews>| views.0.clear()).in_set(ViewSet::Reset));
    app.add_systems(Update, advance.in_set(ViewSet::Animate));
}

#[derive(Resource, Default)]
pub(in crate::view) struct RoomViews(pub(super) BTreeMap<RoomId, RoomView>);

impl RoomViews {
    /// Whether the roof of `room` has begun to lift, so that what is in it shows.
    pub fn is_revealed(&self, room: RoomId) -> bool {
        self.0.get(&room).is_some_and(|view| view.reveal > 0.0)
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct RoomView {
    /// From 0 under a roof to 1 once the room has been visited, or is a hall that a visited room opens on.
    pub reveal: f32,
    /// From 0 to 1 while a player is in the room.
    pub cut: f32,
}

fn advance(
    time: Res<Time>,
    floor: Res<CurrentFloor>,
    visited: Res<VisitedRooms>,
    secret_doors: Res<SecretDoors>,
    players: Query<&InRoom, LocalPlayer>,
    mut views: ResMut<RoomViews>,
) {
    let towards = |value: f32, target: f32, secs: f32| {
        value + (target - value).clamp(-time.delta_secs() / secs, time.delta_secs() / secs)
    };
    let doors = visited.0.iter().flat_map(|&room| secret_doors.known(&floor.room(room).doors));
    let beside: BTreeSet<_> = doors.map(|door| door.to).collect();
    for (id, room) in floor.rooms() {
        let is_in_sight = room.designation.is_hall() && beside.contains(&id);
        let [reveal, cut] =
            [visited.contains(id) || is_in_sight, players.iter().any(|room| room.0 == id)].map(f32::from);
        let view = views.0.entry(id).or_insert(RoomView { reveal, cut });
        *view = RoomView { reveal: towards(view.reveal, reveal, REVEAL_TIME), cut: towards(view.cut, cut, CUT_TIME) };
    }
}
