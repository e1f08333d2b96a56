//! Puts the simulation's plugins together.

use crate::sim::collision::CollisionPlugin;
use crate::sim::decorators::DecoratorsPlugin;
use crate::sim::distribution::DistributionPlugin;
use crate::sim::dungeon::DungeonPlugin;
use crate::sim::items::ItemsPlugin;
use crate::sim::minimap::MinimapPlugin;
use crate::sim::movement::MovementPlugin;
use crate::sim::projectiles::ProjectilesPlugin;
use crate::sim::rooms::RoomsPlugin;
use crate::sim::state::prelude::*;
use crate::sim::tiles::TilesPlugin;
use crate::sim::{ai, dialogue, effects, elements, health, modifiers, players, progress, secret_doors, travel};

fn add_cues(app: &mut App) {
    app.add_message::<Cue>();
}

fn add_entity_index(app: &mut App) {
    app.init_resource::<SimEntities>();
    app.add_observer(|added: On<Add, SimId>, ids: Query<&SimId>, mut sim_entities: ResMut<SimEntities>| {
        sim_entities.0.extend(ids.get(added.entity).map(|&id| (id, added.entity)));
    });
    app.add_observer(|removed: On<Remove, SimId>, ids: Query<&SimId>, mut sim_entities: ResMut<SimEntities>| {
        if let Ok(id) = ids.get(removed.entity) {
            sim_entities.0.remove(id);
        }
    });
}

fn add_schedules(app: &mut App) {
    app.add_schedule(BuildSet::schedule(BuildFloor));
    app.add_schedule(SimSet::schedule(Tick));
}

/// Every plugin of the simulation. The app must also hold a [`Content`](crate::content::Content).
///
/// [`start`] begins a run in its world, and [`play_tick`] moves that on.
pub struct SimPlugin;

impl Plugin for SimPlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins((add_schedules, add_cues, add_entity_index, super::plugin))
            .add_plugins((DungeonPlugin, TilesPlugin, RoomsPlugin, DecoratorsPlugin, DistributionPlugin))
            .add_plugins((players::plugin, ai::plugin, ItemsPlugin, MovementPlugin, CollisionPlugin))
            .add_plugins((ProjectilesPlugin, effects::plugin, health::plugin, dialogue::plugin, MinimapPlugin))
            .add_plugins((elements::plugin, secret_doors::plugin, travel::plugin, modifiers::plugin))
            .add_plugins((progress::plugin, super::snapshot::plugin));
    }
}
