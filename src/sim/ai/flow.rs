//! Flow fields: the walking distance from each tile to the nearest opponent, avoiding props, pits and damaging
//! surfaces.

use std::sync::OnceLock;

use super::targets::{AiTarget, Targets};
use crate::grid::{Bounds, Distances, flood};
use crate::sim::state::prelude::*;

#[derive(Resource, Default)]
pub(super) struct FlowFields {
    pub to_players: FlowField,
    pub to_enemies: FlowField,
}

/// Most mobs can walk straight at their targets, so the distances are found only when one asks.
#[derive(Default)]
pub(super) struct FlowField {
    /// The goal tiles, each with its room. The distances are dropped when these or the terrain change.
    goals: Vec<(Tile, RoomId)>,
    bounds: Bounds,
    walking: OnceLock<Distances>,
    flying: OnceLock<Distances>,
}

/// The tiles that a mob's path avoids. One that `flies` crosses pits and surfaces.
pub(super) fn obstacles(flies: bool) -> Mask {
    if flies { Mask::SOLID | Mask::PROP } else { Mask::AVOID }
}

impl FlowField {
    pub fn distances(&self, terrain: &Terrain, flies: bool) -> &Distances {
        let goals = self.goals.iter().map(|&(tile, _)| tile);
        let distances = if flies { &self.flying } else { &self.walking };
        distances.get_or_init(|| flood(self.bounds, goals, |at| !terrain.is(at, obstacles(flies))))
    }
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
            *field = FlowField { goals: goals().collect(), bounds, ..default() };
        }
    };
    update(&mut fields.to_players, &targets.players);
    update(&mut fields.to_enemies, &targets.enemies);
}
