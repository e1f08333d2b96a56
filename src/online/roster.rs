//! Who is in a game.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::PeerId;

/// What a player is called. It is short, and has only characters that show as they are.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "String")]
pub(crate) struct PlayerName(String);

impl PlayerName {
    pub const MAX_CHARS: usize = 16;

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl From<String> for PlayerName {
    fn from(text: String) -> Self {
        Self(plain_text(&text, Self::MAX_CHARS))
    }
}

impl fmt::Display for PlayerName {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// The start of a stranger's `text`, without anything that could move the cursor or reverse a line.
pub(super) fn plain_text(text: &str, max_chars: usize) -> String {
    let is_plain = |letter: &char| letter.is_alphanumeric() || letter.is_ascii_punctuation() || *letter == ' ';
    text.trim().chars().filter(is_plain).take(max_chars).collect()
}

/// How far a machine has come into the game.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Admission {
    /// The host has to let it in.
    Asking,
    /// It has been offered the host's mods.
    OfferedMods,
    /// It has been sent them.
    LoadingMods,
    /// It is in, and has no seat yet.
    Waiting,
    Playing,
}

impl Admission {
    pub fn is_in(self) -> bool {
        matches!(self, Self::Waiting | Self::Playing)
    }
}

/// One machine in a game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct RosterEntry {
    pub peer: PeerId,
    pub name: PlayerName,
    /// The character that each of its players asked for.
    pub characters: Vec<String>,
    pub admission: Admission,
}
