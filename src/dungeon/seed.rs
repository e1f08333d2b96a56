//! Seeds as people type them, and the random streams that come from one.

use std::fmt;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Deserializer, Serialize};

/// A whole number or any text. Case and surrounding spaces do not matter.
///
/// After a number, `~` and some letters name unlocks that the run is without. The floors are those of the number.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Seed(#[serde(deserialize_with = "as_typed")] String);

/// One use of randomness. Each has its own stream, so an extra roll in one never shifts another.
/// A stream is numbered by its position, so a new one goes last.
#[derive(Clone, Copy)]
pub(crate) enum Stream {
    Layout,
    Distribution,
    Rooms,
    Spawns,
    Campaign,
    Play,
    Decoration,
}

impl Seed {
    /// The seed that `text` spells.
    pub fn new(text: &str) -> Self {
        let text = text.trim().to_lowercase();
        text.parse::<u64>().map_or(Self(text), Self::from)
    }

    /// The seed `steps` after this one. Those after a text are numbers, and those after a code keep its letters.
    pub fn plus(&self, steps: u64) -> Self {
        let letters = self.code().map_or("", |(_, letters)| letters);
        if steps == 0 { self.clone() } else { Self::locking(self.number().wrapping_add(steps), letters) }
    }

    /// The stream for one use within `scope`, which is usually the name of a level.
    pub(crate) fn stream(&self, scope: &str, stream: Stream) -> ChaCha8Rng {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&self.number().to_le_bytes());
        key[8..16].copy_from_slice(&fingerprint([scope]).to_le_bytes());
        let mut rng = ChaCha8Rng::from_seed(key);
        rng.set_stream(stream as u64);
        rng
    }

    /// The seed for `number`, of a run without the unlocks that have these `letters`.
    pub(crate) fn locking(number: u64, letters: &str) -> Self {
        if letters.is_empty() { number.into() } else { Self(format!("{number}~{letters}")) }
    }

    pub(crate) fn locks(&self, letter: char) -> bool {
        self.code().is_some_and(|(_, letters)| letters.contains(letter))
    }

    fn code(&self) -> Option<(u64, &str)> {
        let (number, letters) = self.0.split_once('~').unwrap_or((&self.0, ""));
        Some((number.parse().ok()?, letters)).filter(|_| letters.bytes().all(|letter| letter.is_ascii_lowercase()))
    }

    pub(super) fn number(&self) -> u64 {
        self.code().map_or_else(|| fingerprint([self.0.as_str()]), |(number, _)| number)
    }
}

impl From<u64> for Seed {
    fn from(number: u64) -> Self {
        Self(number.to_string())
    }
}

fn as_typed<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    Ok(Seed::new(&String::deserialize(deserializer)?).0)
}

impl fmt::Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.0)
    }
}

/// The 64-bit FNV-1a hash of some texts in a row. Unlike the hashers of `std`, it is fixed for all time.
pub(crate) fn fingerprint<'a>(texts: impl IntoIterator<Item = &'a str>) -> u64 {
    let bytes = texts.into_iter().flat_map(str::bytes);
    bytes.fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3))
}
