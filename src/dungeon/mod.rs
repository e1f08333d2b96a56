//! The dungeon generator: plain functions from content, a level and a seed to a [`Floor`].
//!
//! ```text
//! layout (rooms on a grid) -> distribution (who gets what) -> rooms (templates, tiles, spawns) -> decoration
//! ```
//!
//! Each stage has its own random stream, so a change to a later one never moves a wall. Only the layout can fail.

mod decoration;
mod distribution;
mod export;
mod feasibility;
pub(crate) mod floor;
mod layout;
pub(crate) mod loot;
mod rooms;
mod seed;
mod verify;

pub use floor::Floor;
pub use seed::Seed;
pub(crate) use seed::{Stream, fingerprint};
pub use verify::{Violation, verify};

use crate::content::defs::LevelDef;
use crate::content::{Content, Id};

/// How often a layout is tried before its seed is given up.
const MAX_ATTEMPTS: u32 = 50;

/// Why a seed gave no floor.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// The message lists the levels there are.
    #[error("{0}")]
    UnknownLevel(String),
    /// Every attempt at a layout failed.
    #[error("the level `{level}` gives no floor for seed {seed}: {reason}")]
    #[non_exhaustive]
    NoLayout {
        /// The level's name.
        level: String,
        /// The seed that failed.
        seed: Seed,
        /// The step and the cause that failed most often.
        reason: String,
    },
}

/// Generates the floor that `seed` gives for the level called `level`.
///
/// # Errors
/// If there is no such level, or its steps and totals cannot be met.
pub fn generate(content: &Content, level: &str, seed: &Seed) -> Result<Floor, GenerateError> {
    build(content, content.find(level).map_err(GenerateError::UnknownLevel)?, seed)
}

pub(crate) fn build(content: &Content, id: Id<LevelDef>, seed: &Seed) -> Result<Floor, GenerateError> {
    let (level, name) = (&content[id], content.name(id));
    let mut rng = seed.stream(name, Stream::Layout);
    let mut reason = String::new();
    for attempts in 1..=MAX_ATTEMPTS {
        let planned = layout::lay_out(level, &mut rng).and_then(|layout| {
            let capacities = feasibility::capacities(content, level, &layout)?;
            let allotment =
                distribution::distribute(level, &layout, capacities, &mut seed.stream(name, Stream::Distribution))?;
            Ok((layout, allotment))
        });
        match planned {
            Ok((layout, allotment)) => {
                let mut floor = rooms::build(content, id, seed, &layout, &allotment);
                floor.attempts = attempts;
                decoration::decorate(content, &mut floor);
                return Ok(floor);
            }
            Err(failure) => reason = failure,
        }
    }
    Err(GenerateError::NoLayout { level: name.into(), seed: seed.clone(), reason })
}
