//! Generates the run's current floor.

use crate::dungeon::{self};
use crate::sim::state::prelude::*;

/// Calls the generator at the start of [`BuildFloor`].
pub struct DungeonPlugin;

impl Plugin for DungeonPlugin {
    fn build(&self, app: &mut App) {
        app.register_resource::<Notices>("notices").register_resource::<Missing>("missing");
        app.add_systems(BuildFloor, (|mut missing: ResMut<Missing>| missing.leave_floor()).in_set(BuildSet::Reset));
        app.add_systems(BuildFloor, generate.in_set(BuildSet::Generate));
    }
}

fn generate(world: &mut World) {
    let prepared = world.remove_resource::<PreparedFloor>().map(|prepared| (prepared.0, None));
    let run = world.resource::<Run>();
    let (mut floor, notice) =
        prepared.unwrap_or_else(|| dungeon::build_with_fallback(world.resource(), run.level(), &run.config.seed));
    for feature in run.features_left_out(world.resource()) {
        floor.leave_out(world.resource(), feature);
    }
    let position = run.floor;
    let notices = &mut world.resource_mut::<Notices>().0;
    notices.retain(|&earlier, _| earlier < position);
    if let Some(notice) = notice {
        notices.insert(position, notice);
    }
    world.insert_resource(CurrentFloor::new(floor, world.resource()));
}
