//! The daily run, whose seed, character and twist depend only on the date.

use std::fmt;
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use crate::content::defs::{ChallengeDef, CharacterDef};
use crate::content::{Content, Sources};
use crate::dungeon::{Seed, fingerprint};
use crate::language::tr;
use crate::sim::RunConfig;
use crate::storage::ReadError;

/// A date in UTC, as year-month-day.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Date(String);

impl Date {
    #[expect(clippy::disallowed_methods, reason = "the date picks a run, and has no part in playing it")]
    pub fn today() -> Self {
        Self::at(SystemTime::now())
    }

    pub(super) fn at(time: SystemTime) -> Self {
        Self(format!("{:.10}", humantime::format_rfc3339_seconds(time.max(SystemTime::UNIX_EPOCH)).to_string()))
    }
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.0)
    }
}

#[derive(Debug, thiserror::Error)]
#[error("{}", tr!("file-broken-built-in"))]
pub(crate) struct BrokenBuiltInContent;

/// The content of a daily run: the built-in content, without mods.
pub(crate) fn content() -> Result<Content, BrokenBuiltInContent> {
    static BUILT_IN: std::sync::LazyLock<Option<Content>> =
        std::sync::LazyLock::new(|| Sources::built_in().load().ok());
    BUILT_IN.clone().ok_or(BrokenBuiltInContent)
}

/// The setup of the daily run for `date`, where `built_in` is [`content`]. Every unlock is available in it.
pub(crate) fn config(built_in: &Content, date: &Date) -> RunConfig {
    let characters: Vec<_> = built_in.all::<CharacterDef>().map(|(id, _)| built_in.name(id)).collect();
    let character = characters[(fingerprint([date.0.as_str()]) % characters.len() as u64) as usize];
    let twists: Vec<_> = built_in.all::<ChallengeDef>().filter(|(_, def)| def.daily).map(|(id, _)| id).collect();
    let twist = fingerprint(["twist", date.0.as_str()]).checked_rem(twists.len() as u64);
    let rules = Vec::from_iter(twist.map(|index| built_in.name(twists[index as usize]).into()));
    RunConfig { character: Some(character.into()), rules, ..RunConfig::new(Seed::new(&format!("daily {date}"))) }
}

/// The content to play a stored run with: the built-in content if it is a daily run, and otherwise `current`.
pub(super) fn content_for(daily: Option<&Date>, current: &Content) -> Result<Content, ReadError> {
    match daily {
        Some(_) => Ok(content().map_err(std::io::Error::other)?),
        None => Ok(current.clone()),
    }
}
