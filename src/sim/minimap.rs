//! Tracks which rooms the map shows.

use crate::sim::state::prelude::*;

/// Records the rooms that players have visited.
pub struct MinimapPlugin;

impl Plugin for MinimapPlugin {
    fn build(&self, app: &mut App) {
        app.register_resource::<VisitedRooms>("visited_rooms");
        app.add_systems(BuildFloor, (reset, record_visits).chain().in_set(BuildSet::Minimap));
        app.add_systems(Tick, record_visits.in_set(SimSet::Minimap));
    }
}

fn reset(mut visited: ResMut<VisitedRooms>) {
    visited.0.clear();
}

fn record_visits(mut visited: ResMut<VisitedRooms>, players: Query<&InRoom, With<Player>>) {
    visited.0.extend(players.iter().map(|room| room.0));
}
