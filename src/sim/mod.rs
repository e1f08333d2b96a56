//! The rules of the game, as Bevy plugins. They do not depend on rendering.
//!
//! The simulation is a pure function of the content, a [`RunConfig`] and one [`Intent`] for each player and tick.
//! [`Simulation`] drives it without a window.
//!
//! The module has three layers. `state` is plain data. The rules are plugins that work on that data. `run` assembles
//! the plugins, and starts, copies and stores a run.
//!
//! Two conventions make a restored run play out exactly like the original. Systems whose result depends on order
//! iterate over entities sorted by `SimId`. Every message is read in the tick that wrote it, so messages are never
//! state.

pub(crate) mod state;

mod ai;
mod assists;
mod beams;
mod chain;
mod collision;
mod cues;
mod decorators;
mod dialogue;
pub(crate) mod distribution;
mod dungeon;
mod effects;
mod elements;
mod health;
mod items;
mod kicks;
mod minimap;
mod modifiers;
mod movement;
mod movers;
mod players;
mod progress;
mod projectiles;
mod rooms;
mod score;
mod secret_doors;
mod tile_changes;
mod tiles;
mod travel;
mod triggers;

pub(crate) mod run;
pub(crate) mod scenario;
#[cfg(test)]
pub(crate) mod tests;

pub use collision::CollisionPlugin;
pub use decorators::DecoratorsPlugin;
pub use distribution::DistributionPlugin;
pub(crate) use distribution::give_items;
pub use dungeon::DungeonPlugin;
pub use items::ItemsPlugin;
pub use minimap::MinimapPlugin;
pub use movement::MovementPlugin;
pub use projectiles::ProjectilesPlugin;
pub use rooms::RoomsPlugin;
pub use run::{
    BossReport, Checkpoint, Report, SimPlugin, Simulation, Snapshot, Standstill, StateHash, play_tick, start,
};
#[cfg(test)]
pub(crate) use scenario::Scenario;
pub use state::{Assists, BuildFloor, Button, Intent, Outcome, RunConfig, Tick};
pub use tiles::TilesPlugin;
