//! The dungeon generator: plain functions from content, a level and a seed to a [`Floor`].
//!
//! ```text
//! layout (rooms on a grid) -> distribution (amounts per room) -> rooms (tiles, spawns) -> decoration (props)
//! ```
//!
//! Each stage has its own random stream, so a change to a later stage never moves a wall. Only layout and
//! distribution can fail, and then both are tried again.

mod capacity;
mod challenges;
mod decoration;
mod distribution;
pub(crate) mod export;
mod fallback;
mod features;
pub(crate) mod floor;
mod generate;
mod layout;
pub(crate) mod loot;
pub(crate) mod preview;
mod rooms;
pub(crate) mod scores;
mod search;
mod seed;
mod stairs;
pub(crate) mod stored;
pub(crate) mod survey;
#[cfg(test)]
mod tests;
pub(crate) mod trace;
mod trial;
mod verify;

pub(crate) use fallback::{ReplacedLevel, build_with_fallback};
pub use floor::Floor;
pub(crate) use generate::build;
pub use generate::{GenerateError, generate};
pub(crate) use search::starting_in;
pub use seed::Seed;
pub(crate) use seed::{Stream, fingerprint};
pub(crate) use trace::Trace;
pub(crate) use trial::check_levels;
pub use verify::{Violation, verify};
