//! Items that start locked, and the feats that unlock them.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Condition, ItemId};
use crate::content::scope::{self, At};

/// Items that appear in runs only after the profile has achieved a feat.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Unlock {
    /// The letter that marks this unlock in the seed of a run in which it is still locked.
    pub letter: At<Letter>,
    /// The condition that earns the unlock. It is tested against all of the profile's runs.
    pub feat: Feat,
    /// The items that are unlocked.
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
