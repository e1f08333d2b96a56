//! Feats, and the items, characters, challenges and residents that they unlock.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{ChallengeDef, CharacterDef, Condition, ContentText, ItemId, ResidentDef};
use crate::content::read_context::{self, Spanned};
use crate::content::{Content, Id};

/// A feat, and what stays locked until the profile has achieved it.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Unlock {
    /// The display name.
    #[serde(default)]
    pub name: ContentText,
    /// What the player has to do, in one line. By default it is worked out from `feat`.
    #[serde(default)]
    pub about: ContentText,
    /// What marks this unlock in the seed of a run that lacks its items. Without one, the seed spells out its name.
    #[serde(default)]
    pub letter: Option<Spanned<Letter>>,
    /// The condition that earns the unlock.
    pub feat: Feat,
    /// The items that are unlocked.
    #[serde(default)]
    pub items: Vec<ItemId>,
    /// The characters that are unlocked.
    #[serde(default)]
    pub characters: Vec<Id<CharacterDef>>,
    /// The challenges that are unlocked.
    #[serde(default)]
    pub challenges: Vec<Id<ChallengeDef>>,
    /// The residents who move into the gatehouse.
    #[serde(default)]
    pub residents: Vec<Id<ResidentDef>>,
}

impl Unlock {
    /// The display names of everything that is unlocked.
    pub fn rewards<'a>(&'a self, content: &'a Content) -> impl Iterator<Item = String> {
        let characters = self.characters.iter().map(|&id| content[id].name.to_string());
        let residents = self.residents.iter().map(|&id| content[id].name.to_string());
        let challenges = self.challenges.iter().map(|&id| ChallengeDef::display_name(content, id));
        characters
            .chain(residents)
            .chain(challenges)
            .chain(self.items.iter().map(|item| item.label(content).name.to_string()))
    }
}

/// A condition on the profile. It is made of `Floor`, `Kills`, `RoomKills`, `Not`, `All`, `Any`, and the conditions that
/// are only for a feat.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(from = "Spanned<Condition>")]
#[schemars(with = "Condition")]
pub(crate) struct Feat(pub Condition);

impl From<Spanned<Condition>> for Feat {
    fn from(Spanned { value, span }: Spanned<Condition>) -> Self {
        use Condition::{All, Any, Floor, Kills, Not, RoomKills};
        let is_for_feats = |part: &Condition| {
            part.is_only_for_feats() || matches!(part, Floor(_) | Kills(_) | RoomKills(_) | Not(_) | All(_) | Any(_))
        };
        if value.contains(&|part| !is_for_feats(part)) {
            let message = "a feat is made of Floor, Runs, Wins, Kills, RoomKills, ItemsMet, PairsFound, Unlocked, Said, \
                           AnyRun, LastRun, FirstTime, Not, All and Any";
            read_context::report(&span, message);
        }
        Self(value)
    }
}

/// A letter from `a` to `z`, or a digit.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(try_from = "char")]
pub(crate) struct Letter(pub char);

impl TryFrom<char> for Letter {
    type Error = &'static str;

    fn try_from(letter: char) -> Result<Self, Self::Error> {
        let is_allowed = letter.is_ascii_lowercase() || letter.is_ascii_digit();
        if is_allowed { Ok(Self(letter)) } else { Err("expected a letter from 'a' to 'z', or a digit") }
    }
}
