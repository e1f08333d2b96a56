//! Items that start locked, and the feats (achievements, such as winning a run) that unlock them.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Condition, ItemId};
use crate::content::read_context::{self, Spanned};

/// Items that appear in runs only after the profile has achieved a feat.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Unlock {
    /// The letter that marks this unlock in the seed of a run in which it is still locked.
    pub letter: Spanned<Letter>,
    /// The condition that earns the unlock. The condition is tested against the totals of all the player's runs.
    pub feat: Feat,
    /// The items that are unlocked.
    pub items: Vec<ItemId>,
}

/// A condition that is made of `Floor`, `Runs`, `Wins`, `Kills`, `RoomKills`, `Not`, `All` and `Any`.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(from = "Spanned<Condition>")]
#[schemars(with = "Condition")]
pub(crate) struct Feat(pub Condition);

impl From<Spanned<Condition>> for Feat {
    fn from(Spanned { value, span }: Spanned<Condition>) -> Self {
        use Condition::{All, Any, Floor, Kills, Not, RoomKills, Runs, Wins};
        let is_for_feats = |part: &Condition| {
            matches!(part, Floor(_) | Runs(_) | Wins(_) | Kills(_) | RoomKills(_) | Not(_) | All(_) | Any(_))
        };
        if value.contains(&|part| !is_for_feats(part)) {
            read_context::report(&span, "a feat is made of Floor, Runs, Wins, Kills, RoomKills, Not, All and Any");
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
