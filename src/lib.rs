//! MicroRogue: a real-time twin-stick roguelite with generated dungeons.
//!
//! Data flows one way, and each module uses only those before it:
//!
//! ```text
//! RON files -> content -> dungeon (a Floor) -> sim (intents in, state out) -> picture and sound
//! ```
//!
//! What is documented here keeps working in every later release.
//!
//! # Generating a floor
//! ```
#![doc = include_str!("../examples/floor.rs")]
//! ```
//!
//! # Driving the simulation
//! ```
#![doc = include_str!("../examples/drive.rs")]
//! ```

// Without the window, what only picture and sound read is still loaded and checked, but never used.
#![cfg_attr(not(feature = "window"), expect(dead_code))]

mod advice;
#[cfg(feature = "window")]
mod app;
mod bot;
mod cli;
pub mod content;
pub mod dungeon;
#[cfg(feature = "window")]
mod editor;
pub mod grid;
mod import;
mod language;
#[cfg(feature = "window")]
mod live;
#[cfg(feature = "online")]
mod online;
mod records;
mod sandbox;
#[cfg(feature = "window")]
mod settings;
pub mod sim;
mod storage;
#[cfg(feature = "window")]
mod ui;
#[cfg(feature = "window")]
mod view;

pub use cli::run;

/// What the project's own benchmarks and tests reach in for. It is no part of the interface, and may change at any time.
#[doc(hidden)]
pub mod rig {
    #[cfg(feature = "window")]
    pub use crate::app::OffscreenRenderer;
    pub use crate::bot::Bot;
    #[cfg(feature = "window")]
    pub use crate::editor::OffscreenEditor;
    #[cfg(feature = "online")]
    pub use crate::online::{NetworkConditions, SimulatedGame};
    #[cfg(feature = "window")]
    pub use crate::settings::Quality;
    pub use crate::sim::scenario::{FlyingShot, Scenario, ShotHit, SquareHitbox};
}
