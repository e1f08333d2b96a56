//! Items that a new profile's runs are without, and the feats that unlock them.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Condition, ItemId};
use crate::content::scope::{self, At};

/// Items that are found only once a feat has been met.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Unlock {
    /// Stands for the unlock in the seed of a run that is without it.
    pub letter: At<Letter>,
    /// What earns it, over all of a profile's runs.
    pub feat: Feat,
    /// The items that it unlocks.
    pub items: Vec<ItemId>,
}

/// A condition that is made of `Floor`, `Runs`, `Wins`, `Kills`, `RoomKills`, `Not`, `All` and `Any`.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(from = "At<Condition>")]
#[schemars(with = "Condition")]
pub(crate) struct Feat(pub Condition);

impl From<At<Condition>> for Feat {
    fn from(At { value, place }: At<Condition>) -> Self {
        use Condition::{All, Any, Floor, Kills, Not, RoomKills, Runs, Wins};
        let is_for_feats = |part: &Condition| {
            matches!(part, Floor(_) | Runs(_) | Wins(_) | Kills(_) | RoomKills(_) | Not(_) | All(_) | Any(_))
        };
        if value.contains(&|part| !is_for_feats(part)) {
            scope::report(&place, "a feat is made of Floor, Runs, Wins, Kills, RoomKills, Not, All and Any");
        }
        Self(value)
    }
}

/// A letter from `a` to `z`.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(try_from = "char")]
pub(crate) struct Letter(pub char);

impl TryFrom<char> for Letter {
    type Error = &'static str;

    fn try_from(letter: char) -> Result<Self, Self::Error> {
        if letter.is_ascii_lowercase() { Ok(Self(letter)) } else { Err("expected a letter from 'a' to 'z'") }
    }
}
