//! The flow field that all enemies share: steps from each tile of the fight to the nearest standing player, round
//! props, pits and whatever does harm.

use crate::grid::{Bounds, Distances, flood};
use crate::sim::dungeon::CurrentFloor;
use crate::sim::health::Health;
use crate::sim::players::Player;
use crate::sim::prelude::*;
use crate::sim::tiles::{Mask, Terrain};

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

/// The direction from `at` along `distances` to their source, or `None` if there is no way or it is there.
pub(crate) fn way_to(distances: &Distances, at: Vec2) -> Option<Vec2> {
    let here = Tile::at(at);
    // From a tile that the way goes round, the lowest neighbour may be behind the very prop that stands on it.
    let nearest = || {
        let reached = here.neighbours().into_iter().filter(|&tile| distances.reaches(tile));
        reached.min_by(|a, b| a.centre().distance_squared(at).total_cmp(&b.centre().distance_squared(at)))
    };
    let next = if distances.reaches(here) { distances.downhill(here) } else { nearest() };
    (next?.centre() - at).try_normalize()
}
