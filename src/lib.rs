//! MicroRogue: a real-time twin-stick roguelite with generated dungeons.
//!
//! Data flows one way, and each module uses only those before it:
//!
//! ```text
//! RON files -> content -> dungeon (a Floor) -> sim (intents in, state out) -> picture and sound
//! ```
//!
//! ```
//! use microrogue::{bot::Bot, content::Sources, dungeon::Seed, sim::{RunConfig, Simulation}};
//!
//! let content = Sources::built_in().load()?;
//! let mut simulation = Simulation::new(&content, RunConfig::new(Seed::new("first run")))?;
//! let mut bot = Bot::new(&mut simulation);
//! for _ in 0..600 {
//!     simulation.tick(&[bot.intent(&simulation)]);
//! }
//! assert_eq!(simulation.report().ticks, 600);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// Without the window, what only picture and sound read is still loaded and checked, but never used.
#![cfg_attr(not(feature = "window"), expect(dead_code))]

#[cfg(feature = "window")]
mod app;
pub mod bot;
mod cli;
pub mod content;
pub mod dungeon;
#[cfg(feature = "window")]
mod editor;
pub mod grid;
#[cfg(feature = "window")]
mod live;
#[cfg(feature = "window")]
mod settings;
pub mod sim;
mod storage;
#[cfg(feature = "window")]
mod ui;
#[cfg(feature = "window")]
mod view;

pub use cli::run;
