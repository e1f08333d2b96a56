//! Flow fields: the steps from each tile of a fight to the nearest opponent, round props, pits and harmful surfaces.

use super::targets::{AiTarget, Targets};
use crate::grid::{Bounds, Distances, flood};
use crate::sim::state::prelude::*;

#[derive(Resource, Default)]
pub(super) struct FlowFields {
    pub to_players: FlowField,
    pub to_enemies: FlowField,
}

#[derive(Default)]
pub(super) struct FlowField {
    pub walking: Distances,
    /// This one leads over pits and surfaces.
    pub flying: Distances,
    /// The tiles and rooms that it leads to.
    goals: Vec<(Tile, RoomId)>,
}

pub(super) fn refresh(
    floor: Res<CurrentFloor>,
    terrain: Res<Terrain>,
    targets: Res<Targets>,
    mut fields: ResMut<FlowFields>,
) {
    let lead_to = |field: &mut FlowField, targets: &[AiTarget]| {
        let goals = || targets.iter().map(|target| (Tile::at(target.at), target.room));
        if terrain.is_changed() || !goals().eq(field.goals.iter().copied()) {
            let bounds = goals().map(|(_, room)| floor.room(room).bounds()).reduce(Bounds::union).unwrap_or_default();
            let round = |mask| flood(bounds, goals().map(|(tile, _)| tile), |at| !terrain.is(at, mask));
            *field = FlowField {
                walking: round(Mask::AVOID),
                flying: round(Mask::SOLID | Mask::PROP),
                goals: goals().collect(),
            };
        }
    };
    lead_to(&mut fields.to_players, &targets.players);
    lead_to(&mut fields.to_enemies, &targets.enemies);
}
