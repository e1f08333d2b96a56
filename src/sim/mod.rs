//! The rules of the game, as Bevy plugins. They know nothing of the screen.
//!
//! The simulation is a pure function of the content, a [`RunConfig`] and one [`Intent`] for each player and tick.
//! `schedule.rs` shows the order of a tick. [`Simulation`] drives it without a window.
//!
//! Two habits keep a restored run on the same course as the original. Whatever depends on order goes through entities
//! sorted by their `SimId`. And a message is read in the tick that wrote it, so that no message is ever state.

pub(crate) mod collision;
mod config;
pub(crate) mod cue;
pub(crate) mod decorators;
pub(crate) mod dialogue;
pub(crate) mod distribution;
mod driver;
pub(crate) mod dungeon;
pub(crate) mod effects;
pub(crate) mod elements;
pub(crate) mod entities;
pub(crate) mod health;
mod intent;
pub(crate) mod items;
pub(crate) mod minds;
pub(crate) mod minimap;
pub(crate) mod movement;
pub(crate) mod players;
pub(crate) mod progress;
pub(crate) mod projectiles;
mod report;
pub(crate) mod rooms;
pub(crate) mod run;
pub(crate) mod scenario;
mod schedule;
pub(crate) mod score;
pub(crate) mod secrets;
pub(crate) mod snapshot;
pub(crate) mod swap;
#[cfg(test)]
pub(crate) mod tests;
pub(crate) mod tiles;
pub(crate) mod traits;
pub(crate) mod travel;

use bevy::prelude::*;

pub use collision::CollisionPlugin;
pub use config::{Assists, RunConfig};
pub use decorators::DecoratorsPlugin;
pub use distribution::DistributionPlugin;
pub use driver::Simulation;
pub use dungeon::DungeonPlugin;
use intent::Intents;
pub(crate) use intent::Packed;
pub use intent::{Button, Intent};
pub use items::ItemsPlugin;
pub use minimap::MinimapPlugin;
pub use movement::MovementPlugin;
pub use projectiles::ProjectilesPlugin;
pub use report::{Report, Standstill};
pub use rooms::RoomsPlugin;
pub use run::{Outcome, play_tick, start};
#[cfg(test)]
pub(crate) use scenario::Scenario;
pub use schedule::{BuildFloor, Tick};
pub use snapshot::{Snapshot, StateHash};
pub use tiles::TilesPlugin;

/// Every plugin of the simulation. The app must also hold a [`Content`](crate::content::Content).
///
/// [`start`] begins a run in its world, and [`play_tick`] moves that on.
pub struct SimPlugin;

impl Plugin for SimPlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins((schedule::plugin, cue::plugin, entities::plugin, run::plugin))
            .add_plugins((DungeonPlugin, TilesPlugin, RoomsPlugin, DecoratorsPlugin, DistributionPlugin))
            .add_plugins((players::plugin, minds::plugin, ItemsPlugin, MovementPlugin, CollisionPlugin))
            .add_plugins((ProjectilesPlugin, effects::plugin, health::plugin, dialogue::plugin, MinimapPlugin))
            .add_plugins((elements::plugin, secrets::plugin, travel::plugin, traits::plugin))
            .add_plugins((progress::plugin, snapshot::plugin));
    }
}

/// What nearly every file of the simulation uses.
mod prelude {
    pub(super) use bevy::prelude::*;
    pub(super) use serde::{Deserialize, Serialize};

    pub(super) use super::cue::Cue;
    pub(super) use super::entities::{Awake, Body, Cause, InRoom, Kind, Roster, Side, SimId};
    pub(super) use super::schedule::{BuildFloor, BuildSet, SimSet, Tick};
    pub(super) use crate::content::units::{TICK, Ticks};
    pub(super) use crate::content::{Content, Id, extant};
    pub(super) use crate::dungeon::floor::RoomId;
    pub(super) use crate::grid::Tile;
}
