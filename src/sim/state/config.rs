//! What is chosen before a run starts.

use serde::{Deserialize, Serialize};

use crate::content::Content;
use crate::content::defs::ChallengeDef;
use crate::dungeon::{GenerateError, Seed};
use crate::language::tr;

/// Everything that a run depends on, apart from the content and the intents.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RunConfig {
    /// Decides the floors and every random number.
    pub seed: Seed,
    /// The one level to play. If `None`, one level of each depth is played in order.
    pub level: Option<String>,
    /// The names of the levels to take the stairs to, in order of depth. No other level of their depths has stairs.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub route: Vec<String>,
    /// The room of the first level to start in: the name of a template, or a designation such as `boss`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub room: Option<String>,
    /// The name of the first player's character. If `None`, the default character of the content's rules.
    pub character: Option<String>,
    /// The name of the character of a second player, if there is one.
    pub partner: Option<String>,
    /// The names of the third and fourth players' characters.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub more_partners: Vec<String>,
    /// The names of the challenges whose rules apply, such as `bare_rooms`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rules: Vec<String>,
    /// The rung of Repairs, or 0 for none.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub repairs: u32,
    /// The names of weapons, relics and scrolls that each player starts with, besides the character's own.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub items: Vec<String>,
    /// Players lose no health. Nothing else changes.
    pub invulnerable: bool,
    /// Options that make the run easier.
    pub assists: Assists,
}

fn is_zero(number: &u32) -> bool {
    *number == 0
}

impl RunConfig {
    /// The whole campaign for `seed`.
    pub fn new(seed: Seed) -> Self {
        Self {
            seed,
            level: None,
            route: Vec::new(),
            room: None,
            character: None,
            partner: None,
            more_partners: Vec::new(),
            rules: Vec::new(),
            repairs: 0,
            items: Vec::new(),
            invulnerable: false,
            assists: Assists::default(),
        }
    }

    /// The seed with the rung of Repairs and the challenges written into it, so that it gives this run anywhere.
    pub(crate) fn full_seed(&self) -> Seed {
        let rung = (self.repairs > 0).then(|| self.repairs.to_string());
        self.seed.with_rules(rung.into_iter().chain(self.rules.iter().map(|name| Seed::word_for(name))))
    }

    /// Moves the rung of Repairs and the challenges that the seed names into their own fields, and checks them.
    pub(crate) fn read_rules(&mut self, content: &Content) -> Result<(), GenerateError> {
        for word in self.seed.rules() {
            let mut names = content.all::<ChallengeDef>().map(|(id, _)| content.name(id));
            match word.parse() {
                Ok(rung) => self.repairs = self.repairs.max(rung),
                Err(_) => self.rules.push(names.find(|name| Seed::word_for(name) == word).unwrap_or(word).into()),
            }
        }
        // A text seed that has rules becomes its number, as it is in the full seed.
        self.seed = self.full_seed().with_rules([]);
        self.rules.sort();
        self.rules.dedup();
        for name in &self.rules {
            content.find::<ChallengeDef>(name).map_err(GenerateError::UnknownRules)?;
        }
        let top = ChallengeDef::top_rung(content);
        if self.repairs > top {
            return Err(GenerateError::UnknownRules(format!("the Repairs have {top} rungs, not {}", self.repairs)));
        }
        Ok(())
    }

    /// This with a player for each of the `characters`, which are in order of seat.
    pub fn with_characters(self, characters: impl IntoIterator<Item = String>) -> Self {
        let mut names = characters.into_iter();
        Self { character: names.next(), partner: names.next(), more_partners: names.collect(), ..self }
    }

    /// The names of the chosen characters, in order of seat.
    pub(crate) fn characters(&self) -> impl Iterator<Item = &String> {
        self.character.iter().chain(&self.partner).chain(&self.more_partners)
    }
}

/// Options that make a run easier. By default all are off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Assists {
    /// Hearts added to each player's maximum health, up to 20. A heart is two points of health.
    pub extra_hearts: u32,
    /// The game speed in the window, as a percentage. No rule depends on it.
    pub speed: u32,
}

impl Default for Assists {
    fn default() -> Self {
        Self { extra_hearts: 0, speed: 100 }
    }
}

impl Assists {
    /// The points of health that the extra hearts add.
    pub(crate) fn extra_points(self) -> u32 {
        self.extra_hearts.saturating_mul(2).min(super::MAX_EXTRA_HEALTH)
    }

    /// A short description of the enabled assists, or `None` if all are off.
    pub(crate) fn describe(self) -> Option<String> {
        let speed = (self.speed != 100).then(|| tr!("assist-speed", percent = self.speed));
        let hearts = (self.extra_hearts > 0).then(|| tr!("assist-hearts", count = self.extra_hearts));
        speed.into_iter().chain(hearts).reduce(|speed, hearts| format!("{speed}, {hearts}"))
    }
}
