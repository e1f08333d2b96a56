//! Generates a trial floor of each level, to find those whose steps cannot all be placed. No static check can.

use super::{GenerateError, Seed, generate};
use crate::content::defs::LevelDef;
use crate::content::{Content, Diagnostics};

/// Each level must generate a floor for at least one of this many seeds.
const TRIAL_SEEDS: u64 = 2;

/// Returns `content` if each of its levels generates.
pub(crate) fn check_levels(content: Content) -> Result<Content, Diagnostics> {
    let failures = content.all::<LevelDef>().map(|(id, _)| content.name(id)).filter_map(|level| {
        let causes = (1..=TRIAL_SEEDS).map(|seed| match generate(&content, level, &Seed::from(seed)) {
            Err(GenerateError::NoLayout { cause }) => Some(*cause),
            _ => None,
        });
        causes.collect::<Option<Vec<_>>>()?.into_iter().next()
    });
    Diagnostics::check(failures.collect())?;
    Ok(content)
}
