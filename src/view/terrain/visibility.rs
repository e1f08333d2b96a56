//! How far each room's roof has lifted, and how far its front walls are cut down.

use std::collections::BTreeMap;

use crate::dungeon::floor::RoomId;
use crate::sim::state::{CurrentFloor, Player, VisitedRooms};
use crate::view::prelude::*;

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

#[derive(Clone, Copy, Default)]
pub(super) struct RoomView {
    /// From 0 under a roof to 1 once the room has been visited.
    pub reveal: f32,
    /// From 0 to 1 while a player is in the room.
    pub cut: f32,
}

fn advance(
    time: Res<Time>,
    floor: Res<CurrentFloor>,
    visited: Res<VisitedRooms>,
    players: Query<&InRoom, With<Player>>,
    mut views: ResMut<RoomViews>,
) {
    let towards = |value: f32, target: f32, secs: f32| {
        value + (target - value).clamp(-time.delta_secs() / secs, time.delta_secs() / secs)
    };
    for (id, _) in floor.rooms() {
        let [reveal, cut] = [visited.contains(id), players.iter().any(|room| room.0 == id)].map(f32::from);
        let view = views.0.entry(id).or_insert(RoomView { reveal, cut });
        *view = RoomView { reveal: towards(view.reveal, reveal, REVEAL_TIME), cut: towards(view.cut, cut, CUT_TIME) };
    }
}
