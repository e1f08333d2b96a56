//! Generates the floor that the run has come to.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::prelude::*;
use super::run::Run;
use crate::dungeon::{self, Floor};

/// Calls the generator at the start of [`BuildFloor`].
pub struct DungeonPlugin;

impl Plugin for DungeonPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<Notices>();
        app.add_systems(BuildFloor, generate.in_set(BuildSet::Generate));
    }
}

/// The floor being played. It does not change; what happens on it is kept elsewhere.
#[derive(Resource, Clone, Deref)]
pub(crate) struct CurrentFloor(pub Arc<Floor>);

/// A floor to play next in place of a generated one.
#[derive(Resource)]
pub(super) struct PreparedFloor(pub Floor);

/// For each floor of the run whose level could not be built, what the player is told.
#[derive(Resource, Clone, Debug, Default, Deref, Serialize, Deserialize)]
pub(crate) struct Notices(BTreeMap<usize, String>);

fn generate(world: &mut World) {
    let prepared = world.remove_resource::<PreparedFloor>().map(|prepared| (prepared.0, None));
    let run = world.resource::<Run>();
    let (floor, notice) =
        prepared.unwrap_or_else(|| dungeon::build_somehow(world.resource(), run.level(), &run.config.seed));
    let position = run.floor;
    let notices = &mut world.resource_mut::<Notices>().0;
    notices.retain(|&earlier, _| earlier < position);
    notices.extend(notice.map(|notice| (position, notice)));
    world.insert_resource(CurrentFloor(Arc::new(floor)));
}
