//! The entries that make up a recording. Each is stored as one line of JSON.

use serde::{Deserialize, Serialize};

use super::daily::Date;
use crate::content::Content;
use crate::sim::state::PackedIntent;
use crate::sim::{Intent, Snapshot};

/// A snapshot, hash or mark describes the moment after the last `Tick` entry before it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum RecordEntry {
    /// The run is the daily run of this date, and is played with the built-in content.
    Daily(Date),
    /// The whole state of the run, from which playback can start.
    Snapshot {
        /// `None` if the floor is the same as in the previous snapshot.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        floor: Option<String>,
        state: String,
        /// The names of the mods that were loaded.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        mods: Vec<String>,
    },
    /// One tick of play, with each player's input (intent).
    Tick(Vec<PackedIntent>),
    /// A player with this character joined the run.
    Join(String),
    /// A hash of the state, by which playback detects that it has diverged.
    Hash(u64),
    Mark(TimelineMark),
    /// The bot's memory, at the end of a save that `simulate` made.
    Bot(String),
}

impl RecordEntry {
    /// This entry with the mods of `content`, if it is a snapshot.
    pub(super) fn naming_mods(mut self, content: &Content) -> Self {
        if let Self::Snapshot { mods, .. } = &mut self {
            *mods = content.mod_names();
        }
        self
    }

    /// The mods that a snapshot names.
    pub(super) fn mods(&self) -> Option<&[String]> {
        if let Self::Snapshot { mods, .. } = self { Some(mods) } else { None }
    }

    /// Appends this entry to `text` as one line.
    pub(super) fn write_line(&self, text: &mut Vec<u8>) {
        serde_json::to_writer(&mut *text, self).expect("an entry can be written as JSON");
        text.push(b'\n');
    }
}

impl From<Snapshot> for RecordEntry {
    fn from(Snapshot { floor, state }: Snapshot) -> Self {
        Self::Snapshot { floor: Some(floor), state, mods: Vec::new() }
    }
}

/// An event that the replay viewer marks on its timeline.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum TimelineMark {
    /// A new floor was entered.
    Floor,
    /// A boss fight began.
    Boss,
    /// A player was hurt.
    Hit,
}

pub(super) fn unpack_intents(packed: &[PackedIntent]) -> Vec<Intent> {
    packed.iter().map(|packed| packed.intent()).collect()
}
