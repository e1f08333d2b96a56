//! Generates the floor that the run has come to.

use std::sync::Arc;

use super::prelude::*;
use super::run::Run;
use crate::dungeon::{self, Floor, GenerateError};

/// Calls the generator at the start of [`BuildFloor`].
pub struct DungeonPlugin;

impl Plugin for DungeonPlugin {
    fn build(&self, app: &mut App) {
        app.add_systems(BuildFloor, generate.in_set(BuildSet::Generate));
    }
}

/// The floor being played. It does not change; what happens on it is kept elsewhere.
#[derive(Resource, Clone, Deref)]
pub(crate) struct CurrentFloor(pub Arc<Floor>);

/// A floor to play next in place of a generated one.
#[derive(Resource)]
pub(super) struct PreparedFloor(pub Floor);

fn generate(world: &mut World) {
    let floor = world.remove_resource::<PreparedFloor>().map(|prepared| prepared.0).unwrap_or_else(|| {
        let run = world.resource::<Run>();
        dungeon::build(world.resource(), run.level(), &run.config.seed).expect("every level was tried as the run began")
    });
    world.insert_resource(CurrentFloor(Arc::new(floor)));
}

/// Finds out at the start of a run whether one of its floors cannot be built.
pub(super) fn try_levels(content: &Content, run: &Run) -> Result<(), GenerateError> {
    run.levels.iter().try_for_each(|&level| dungeon::build(content, level, &run.config.seed).map(drop))
}
