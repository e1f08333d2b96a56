//! Runs the generator's stages in order, and retries the layout until one works.

use glam::IVec2;

use super::capacity::room_capacities;
use super::floor::{Floor, Site};
use super::layout::budget::WorkBudget;
use super::seed::{Seed, Stream};
use super::trace::Trace;
use super::{decoration, distribution, layout, rooms};
use crate::content::defs::LevelDef;
use crate::content::{Content, Diagnostic, Id};

/// How many layouts are tried for one seed before generation fails.
const MAX_ATTEMPTS: usize = 50;

/// Why a seed gave no floor.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// No level has this name. The message lists the known levels.
    #[error("{0}")]
    UnknownLevel(String),
    /// No character has this name. Only starting a run gives this error. The message lists the known characters.
    #[error("{0}")]
    UnknownCharacter(String),
    /// No weapon, relic or scroll has this name. Only starting a run gives this error.
    #[error("{0}")]
    UnknownItem(String),
    /// No challenge has this name, or there is no such rung of Repairs. Only starting a run gives this error.
    #[error("{0}")]
    UnknownRules(String),
    /// The levels of a route are not in order of depth. Only starting a run gives this error.
    #[error("each level of a route must be deeper than the one before, but `{1}` follows `{0}`")]
    RouteOutOfOrder(String, String),
    /// No floor of the first level has a room of this name. Only starting a run gives this error.
    #[error("{0}")]
    UnknownRoom(String),
    /// More characters are named than the limit, which this variant holds. Only starting a run gives this error.
    #[error("a run has at most {0} players")]
    TooManyPlayers(usize),
    /// Every attempt at a layout failed.
    #[error("{}:{}:{}: {}", cause.file, cause.line, cause.column, cause.message)]
    #[non_exhaustive]
    NoLayout {
        /// The step and the restriction that failed most often, with their position in the level's file.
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

/// [`generate`] for a level that is given by id, with its steps and failed attempts recorded in `trace`.
pub(crate) fn build(
    content: &Content,
    id: Id<LevelDef>,
    seed: &Seed,
    trace: &mut Trace,
) -> Result<Floor, GenerateError> {
    let level = &content[id];
    let name = content.name(id);
    let mut layout_rng = seed.stream(name, Stream::Layout);
    let mut distribution_rng = seed.stream(name, Stream::Distribution);
    let mut budget = WorkBudget::for_level(level);
    while trace.failures.len() < MAX_ATTEMPTS && !budget.is_spent() {
        let planned = layout::lay_out(level, &mut layout_rng, &mut budget, trace).and_then(|layout| {
            budget.spend(distribution::cost(level, &layout));
            let capacities = room_capacities(content, level, &layout, &mut distribution_rng);
            let amounts = distribution::distribute(level, &layout, &capacities, &mut distribution_rng)?;
            Ok((layout.sites, capacities, amounts))
        });
        match planned {
            Ok((mut sites, capacities, amounts)) => {
                move_to_origin(&mut sites, trace);
                let mut floor = rooms::build(content, id, seed, sites, &capacities, &amounts);
                floor.attempts = trace.failures.len() as u32 + 1;
                decoration::decorate(content, &mut floor, seed);
                return Ok(floor);
            }
            Err(failure) => trace.failures.push(failure),
        }
    }
    Err(no_layout_error(content, name, seed, trace))
}

/// Shifts the rooms, and their trace, so that the smallest cell coordinate on each axis is 0.
fn move_to_origin(sites: &mut [Site], trace: &mut Trace) {
    let offset = -sites.iter().map(|site| site.block.origin.xy()).reduce(IVec2::min).unwrap_or_default();
    for site in sites {
        site.shift(offset);
    }
    trace.shift(offset);
}

fn no_layout_error(content: &Content, level: &str, seed: &Seed, trace: &Trace) -> GenerateError {
    let (failure, times) = trace.most_common_failure().expect("there was an attempt");
    let attempts = trace.failures.len();
    let cause = failure.describe();
    let message =
        format!("the level `{level}` gives no floor for seed {seed}; {times} of {attempts} attempts failed at {cause}");
    GenerateError::NoLayout { cause: Box::new(content.diagnose(&failure.span, message)) }
}
