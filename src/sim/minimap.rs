//! What the players know of the floor.

use std::collections::BTreeSet;

use super::players::Player;
use super::prelude::*;

/// Records the rooms that players have set foot in.
pub struct MinimapPlugin;

impl Plugin for MinimapPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<Discovery>();
        app.add_systems(BuildFloor, (forget, discover).chain().in_set(BuildSet::Minimap));
        app.add_systems(Tick, discover.in_set(SimSet::Minimap));
    }
}

#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Discovery(BTreeSet<RoomId>);

impl Discovery {
    pub fn knows(&self, room: RoomId) -> bool {
        self.0.contains(&room)
    }
}

fn forget(mut discovery: ResMut<Discovery>) {
    discovery.0.clear();
}

fn discover(mut discovery: ResMut<Discovery>, players: Query<&InRoom, With<Player>>) {
    discovery.0.extend(players.iter().map(|room| room.0));
}
