//! Seeds as players type them, and the random streams that are derived from a seed.

use std::fmt;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Deserializer, Serialize};

/// A whole number or any text. Case and surrounding spaces do not matter.
///
/// A number may be followed by `~` and letters, as in `5~ab`. Each letter names an unlock, a group of items that
/// players must earn, which the run does not offer. The letters do not affect the floors.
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
    /// Parses `text` as a seed.
    pub fn new(text: &str) -> Self {
        let text = text.trim().to_lowercase();
        text.parse::<u64>().map_or(Self(text), Self::from)
    }

    /// The seed `steps` after this one. A text seed counts on from its hash, and any unlock letters are kept.
    pub fn plus(&self, steps: u64) -> Self {
        let letters = self.number_and_letters().map_or("", |(_, letters)| letters);
        if steps == 0 { self.clone() } else { Self::with_locked_unlocks(self.number().wrapping_add(steps), letters) }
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

    /// The seed for `number`, in whose run the unlocks with these `letters` are locked.
    pub(crate) fn with_locked_unlocks(number: u64, letters: &str) -> Self {
        if letters.is_empty() { number.into() } else { Self(format!("{number}~{letters}")) }
    }

    /// Whether the unlock with this `letter` is locked.
    pub(crate) fn locks(&self, letter: char) -> bool {
        self.number_and_letters().is_some_and(|(_, letters)| letters.contains(letter))
    }

    /// `None` for a text seed.
    fn number_and_letters(&self) -> Option<(u64, &str)> {
        let (number, letters) = self.0.split_once('~').unwrap_or((&self.0, ""));
        if !letters.bytes().all(|letter| letter.is_ascii_lowercase()) {
            return None;
        }
        Some((number.parse().ok()?, letters))
    }

    /// The seed's number, or the hash of a text seed.
    pub(super) fn number(&self) -> u64 {
        self.number_and_letters().map_or_else(|| fingerprint([self.0.as_str()]), |(number, _)| number)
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
