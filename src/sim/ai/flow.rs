//! The flow field that all enemies share: steps from each tile of the fight to the nearest standing player, round
//! props, pits and whatever does harm.

use crate::grid::{Bounds, Distances, flood};
use crate::sim::state::prelude::*;

/// It follows from the terrain and the players' tiles alone, so it is not state.
#[derive(Resource, Default)]
pub(super) struct FlowField {
    pub on_foot: Distances,
    /// The same over pits and surfaces.
    pub on_the_wing: Distances,
    /// The tiles and rooms of the players that it leads to.
    goals: Vec<(Tile, RoomId)>,
}

pub(super) fn refresh(
    floor: Res<CurrentFloor>,
    terrain: Res<Terrain>,
    players: Query<(&SimId, &Body, &InRoom, &Health), With<Player>>,
    mut flow: ResMut<FlowField>,
) {
    let standing = || players.iter().sort::<&SimId>().filter(|(.., health)| health.is_alive());
    let goals = || standing().map(|(_, body, room, _)| (body.tile(), room.0));
    if terrain.is_changed() || !goals().eq(flow.goals.iter().copied()) {
        let bounds = goals().map(|(_, room)| floor.room(room).bounds()).reduce(Bounds::union).unwrap_or_default();
        let round = |mask| flood(bounds, goals().map(|(tile, _)| tile), |at| !terrain.is(at, mask));
        (flow.on_foot, flow.on_the_wing) = (round(Mask::AVOID), round(Mask::SOLID | Mask::PROP));
        flow.goals = goals().collect();
    }
}
