//! Seeds as players type them, and the random streams that are derived from a seed.

use std::collections::BTreeSet;
use std::fmt;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Deserializer, Serialize};

/// A whole number or any text. Case and surrounding spaces do not matter.
///
/// A number may be followed by `~` and the terms of its run, as in `5~ab.hoarder+3+no_guns`. Each letter, and each word
/// after a dot, names an unlock whose items the run does not offer. After a plus comes a rung of Repairs or a challenge.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Seed(#[serde(deserialize_with = "deserialize_normalized")] String);

/// What random numbers are used for. Each use has its own stream, so an extra roll in one never shifts another. The
/// discriminant is the stream's number, so add new variants at the end.
#[derive(Clone, Copy)]
pub(crate) enum Stream {
    Layout,
    /// Sharing out a level's enemies and loot among its rooms.
    Distribution,
    Rooms,
    Spawns,
    /// Choosing one level of each depth.
    Campaign,
    /// Everything random that happens during ticks.
    Play,
    Decoration,
    Seepage,
}

impl Seed {
    /// Six digits, so that the seed is easy to share.
    #[expect(clippy::disallowed_methods, reason = "the seed of a new run is meant to be unpredictable")]
    pub(crate) fn random_number() -> u64 {
        rand::random_range(100_000..1_000_000)
    }

    pub(crate) fn random() -> Self {
        Self::random_number().into()
    }

    /// Parses `text` as a seed.
    pub fn new(text: &str) -> Self {
        let text = text.trim().to_lowercase();
        text.parse::<u64>().map_or(Self(text), Self::from)
    }

    pub(crate) fn as_str(&self) -> &str {
        &self.0
    }

    /// The seed `steps` after this one. A text seed counts on from its hash, and what follows a `~` is kept.
    pub fn plus(&self, steps: u64) -> Self {
        if steps == 0 { self.clone() } else { Self::with_terms(self.number().wrapping_add(steps), self.terms()) }
    }

    /// The seed to try after `attempt` others have failed. That is this seed at first.
    pub(super) fn for_attempt(&self, attempt: u64) -> Self {
        if attempt == 0 { self.clone() } else { Self::new(&format!("{}/{attempt}", self.number())) }
    }

    /// The random number generator for `stream` within `scope`, which is usually the name of a level.
    pub(crate) fn stream(&self, scope: &str, stream: Stream) -> ChaCha8Rng {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&self.number().to_le_bytes());
        key[8..16].copy_from_slice(&fingerprint([scope]).to_le_bytes());
        let mut rng = ChaCha8Rng::from_seed(key);
        rng.set_stream(stream as u64);
        rng
    }

    fn with_terms(number: u64, terms: &str) -> Self {
        if terms.is_empty() { number.into() } else { Self(format!("{number}~{terms}")) }
    }

    /// The seed for `number`, whose run lacks the items of the unlocks that have these names and letters.
    pub(crate) fn with_locks<'a>(number: u64, locks: impl IntoIterator<Item = (&'a str, Option<char>)>) -> Self {
        let (mut letters, mut words) = (BTreeSet::new(), String::new());
        for (name, letter) in locks {
            match letter {
                Some(letter) => _ = letters.insert(letter),
                None => words += &format!(".{}", Self::word_for(name)),
            }
        }
        Self::with_terms(number, &(String::from_iter(letters) + &words))
    }

    /// Whether the unlock with this `name` and `letter` is locked.
    pub(crate) fn locks(&self, name: &str, letter: Option<char>) -> bool {
        let mut parts = self.locks_text().split('.');
        parts.next().zip(letter).is_some_and(|(letters, letter)| letters.contains(letter))
            || parts.any(|word| word == Self::word_for(name))
    }

    /// The words for a rung of Repairs and for challenges.
    pub(crate) fn rules(&self) -> impl Iterator<Item = &str> {
        self.terms().split('+').skip(1)
    }

    /// This seed with `words` in place of its own [`rules`](Self::rules).
    pub(crate) fn with_rules(&self, words: impl IntoIterator<Item = String>) -> Self {
        let terms = words.into_iter().fold(self.locks_text().to_owned(), |terms, word| format!("{terms}+{word}"));
        if terms == self.terms() { self.clone() } else { Self::with_terms(self.number(), &terms) }
    }

    /// How the name of a definition is written in a seed. It never reads as a number.
    pub(crate) fn word_for(name: &str) -> String {
        let word = name.to_lowercase().replace(|letter: char| !letter.is_alphanumeric(), "_");
        if word.parse::<u32>().is_ok() { format!("_{word}") } else { word }
    }

    fn locks_text(&self) -> &str {
        self.terms().split('+').next().unwrap_or_default()
    }

    fn terms(&self) -> &str {
        self.number_and_terms().map_or("", |(_, terms)| terms)
    }

    /// `None` for a text seed.
    fn number_and_terms(&self) -> Option<(u64, &str)> {
        let (number, terms) = self.0.split_once('~').unwrap_or((&self.0, ""));
        let is_well_formed = terms.chars().all(|letter| letter.is_alphanumeric() || "_.+".contains(letter));
        Some((number.parse().ok().filter(|_| is_well_formed)?, terms))
    }

    /// The seed's number, or the hash of a text seed.
    pub(crate) fn number(&self) -> u64 {
        self.number_and_terms().map_or_else(|| fingerprint([self.0.as_str()]), |(number, _)| number)
    }
}

impl From<u64> for Seed {
    fn from(number: u64) -> Self {
        Self(number.to_string())
    }
}

fn deserialize_normalized<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    Ok(Seed::new(&String::deserialize(deserializer)?).0)
}

impl fmt::Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.0)
    }
}

/// The 64-bit FNV-1a hash of the concatenated `texts`. Unlike `std`'s hashers, it is the same in every release.
pub(crate) fn fingerprint<'a>(texts: impl IntoIterator<Item = &'a str>) -> u64 {
    let bytes = texts.into_iter().flat_map(str::bytes);
    bytes.fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3))
}
