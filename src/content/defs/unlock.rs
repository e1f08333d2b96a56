//! Items that a new profile's runs are without.

use schemars::JsonSchema;
use serde::Deserialize;

use super::ItemId;
use crate::content::scope::At;
use crate::content::units::Points;

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Unlock {
    /// Stands for it in the seed of a run that is without it.
    pub letter: At<Letter>,
    pub feat: Feat,
    pub items: Vec<ItemId>,
}

/// What earns an unlock, over all of a profile's runs.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub(crate) enum Feat {
    Floor(Points),
    Runs(Points),
    Wins(Points),
    Kills(Points),
    RoomKills(Points),
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(try_from = "char")]
pub(crate) struct Letter(pub char);

impl TryFrom<char> for Letter {
    type Error = &'static str;

    fn try_from(letter: char) -> Result<Self, Self::Error> {
        if letter.is_ascii_lowercase() { Ok(Self(letter)) } else { Err("expected a letter from 'a' to 'z'") }
    }
}
