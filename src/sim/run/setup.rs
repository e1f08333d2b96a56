//! Puts the simulation's plugins together.

use std::sync::LazyLock;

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
use crate::sim::{
    ai, assists, beams, chain, cues, dialogue, effects, elements, health, kicks, modifiers, movers, players, progress,
    score, secret_doors, tile_changes, travel, triggers,
};

/// Every plugin of the simulation. The app must also hold a [`Content`].
///
/// [`start`](crate::sim::start) begins a run in the app's world, and [`play_tick`](crate::sim::play_tick) advances
/// the run by one tick.
pub struct SimPlugin;

impl Plugin for SimPlugin {
    fn build(&self, app: &mut App) {
        app.add_schedule(BuildSet::schedule(BuildFloor)).add_schedule(SimSet::schedule(Tick));
        app.add_plugins((index_entities, super::plugin, cues::plugin, score::plugin))
            .add_plugins((DungeonPlugin, TilesPlugin, RoomsPlugin, DecoratorsPlugin, DistributionPlugin))
            .add_plugins((players::plugin, ai::plugin, ItemsPlugin, MovementPlugin, CollisionPlugin))
            .add_plugins((ProjectilesPlugin, triggers::plugin, effects::plugin, health::plugin, dialogue::plugin))
            .add_plugins((elements::plugin, secret_doors::plugin, travel::plugin, modifiers::plugin))
            .add_plugins((MinimapPlugin, progress::plugin, kicks::plugin, chain::plugin))
            .add_plugins((tile_changes::plugin, movers::plugin, beams::plugin, assists::plugin));
    }
}

/// The components and resources that the plugins register as simulation state. They are the same in every app, so
/// they are collected once from a temporary app. This lets a snapshot be read without an `App`.
pub(in crate::sim) fn registry() -> &'static StateRegistry {
    static REGISTRY: LazyLock<StateRegistry> = LazyLock::new(|| {
        App::new().add_plugins(SimPlugin).world_mut().remove_resource().expect("the plugins register state")
    });
    &REGISTRY
}

fn index_entities(app: &mut App) {
    app.register_unsaved_resource::<SimEntities>();
    app.add_observer(|added: On<Add, SimId>, ids: Query<&SimId>, mut sim_entities: ResMut<SimEntities>| {
        if let Ok(&id) = ids.get(added.entity) {
            sim_entities.0.insert(id, added.entity);
        }
    });
    app.add_observer(|removed: On<Remove, SimId>, ids: Query<&SimId>, mut sim_entities: ResMut<SimEntities>| {
        if let Ok(id) = ids.get(removed.entity) {
            sim_entities.0.remove(id);
        }
    });
}
