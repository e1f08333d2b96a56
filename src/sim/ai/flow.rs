//! Flow fields: the walking distance from each tile to the nearest opponent, avoiding props, pits and damaging
//! surfaces.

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
    /// The distances for flying mobs, which cross pits and surfaces.
    pub flying: Distances,
    /// The goal tiles, each with its room. The field is rebuilt when these change.
    goals: Vec<(Tile, RoomId)>,
}

pub(super) fn refresh(
    floor: Res<CurrentFloor>,
    terrain: Res<Terrain>,
    targets: Res<Targets>,
    mut fields: ResMut<FlowFields>,
) {
    let update = |field: &mut FlowField, targets: &[AiTarget]| {
        let goals = || targets.iter().map(|target| (Tile::at(target.at), target.room));
        if terrain.is_changed() || !goals().eq(field.goals.iter().copied()) {
            let bounds = goals().map(|(_, room)| floor.room(room).bounds()).reduce(Bounds::union).unwrap_or_default();
            let flood_avoiding = |mask| flood(bounds, goals().map(|(tile, _)| tile), |at| !terrain.is(at, mask));
            *field = FlowField {
                walking: flood_avoiding(Mask::AVOID),
                flying: flood_avoiding(Mask::SOLID | Mask::PROP),
                goals: goals().collect(),
            };
        }
    };
    update(&mut fields.to_players, &targets.players);
    update(&mut fields.to_enemies, &targets.enemies);
}
