//! The dungeon generator: plain functions from content, a level and a seed to a [`Floor`].
//!
//! ```text
//! layout (rooms on a grid) -> distribution (who gets what) -> rooms (templates, tiles, spawns) -> decoration
//! ```
//!
//! Each stage has its own random stream, so a change to a later one never moves a wall. Only the first two can fail,
//! and then both are tried again.

mod decoration;
mod distribution;
pub(crate) mod export;
mod fallback;
mod feasibility;
pub(crate) mod floor;
mod layout;
pub(crate) mod loot;
mod rooms;
pub(crate) mod scores;
mod seed;
pub(crate) mod showcase;
pub(crate) mod stored;
pub(crate) mod survey;
#[cfg(test)]
mod tests;
pub(crate) mod trace;
mod verify;

use glam::IVec2;

pub(crate) use fallback::build_somehow;
pub use floor::Floor;
pub use seed::Seed;
pub(crate) use seed::{Stream, fingerprint};
pub(crate) use trace::Trace;
pub use verify::{Violation, verify};

use crate::content::defs::LevelDef;
use crate::content::{Content, Diagnostic, Id};
use layout::Effort;

/// How often a layout is tried before its seed is given up.
const MAX_ATTEMPTS: usize = 50;

/// Why a seed gave no floor.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// The message lists the levels there are.
    #[error("{0}")]
    UnknownLevel(String),
    /// Only from starting a run. The message lists the characters there are.
    #[error("{0}")]
    UnknownCharacter(String),
    /// Every attempt at a layout failed.
    #[error("{}:{}:{}: {}", cause.file, cause.line, cause.column, cause.message)]
    #[non_exhaustive]
    NoLayout {
        /// The step and the restriction that failed most often, and where the level says them.
        cause: Box<Diagnostic>,
    },
}

/// Generates the floor that `seed` gives for the level called `level`.
///
/// # Errors
/// If there is no such level, or its steps and totals cannot be met.
pub fn generate(content: &Content, level: &str, seed: &Seed) -> Result<Floor, GenerateError> {
    build(content, content.find(level).map_err(GenerateError::UnknownLevel)?, seed, &mut Trace::default())
}

pub(crate) fn build(
    content: &Content,
    id: Id<LevelDef>,
    seed: &Seed,
    trace: &mut Trace,
) -> Result<Floor, GenerateError> {
    let (level, name) = (&content[id], content.name(id));
    let (mut layout_rng, mut share_rng) = (seed.stream(name, Stream::Layout), seed.stream(name, Stream::Distribution));
    let mut effort = Effort::for_level(level);
    while trace.failures.len() < MAX_ATTEMPTS && !effort.is_spent() {
        let planned = layout::lay_out(level, &mut layout_rng, &mut effort, trace).and_then(|layout| {
            effort.spend(
                level.contents.iter().map(|(_, supply)| layout.sites.len() + supply.amount.0 as usize * 4).sum(),
            );
            let space = feasibility::measure(content, level, &layout, &mut share_rng);
            Ok((distribution::distribute(level, &layout, &space, &mut share_rng)?, space, layout.sites))
        });
        match planned {
            Ok((allotment, space, mut sites)) => {
                let to_origin = -sites.iter().map(|site| site.block.origin.xy()).reduce(IVec2::min).unwrap_or_default();
                sites.iter_mut().for_each(|site| site.shift(to_origin));
                trace.shift(to_origin);
                let mut floor = rooms::build(content, id, seed, sites, &space, &allotment);
                floor.attempts = trace.failures.len() as u32 + 1;
                decoration::decorate(content, &mut floor, seed);
                return Ok(floor);
            }
            Err(failure) => trace.failures.push(failure),
        }
    }
    let (failure, times) = trace.chief_failure().expect("there was an attempt");
    let (attempts, what) = (trace.failures.len(), failure.describe());
    let message =
        format!("the level `{name}` gives no floor for seed {seed}; {times} of {attempts} attempts failed at {what}");
    Err(GenerateError::NoLayout { cause: Box::new(content.diagnose(&failure.place, message)) })
}
