//! The entries that a recording is a list of. Each is stored as one line of JSON.

use serde::{Deserialize, Serialize};

use super::daily::Date;
use crate::sim::state::PackedIntent;
use crate::sim::{Intent, Snapshot};

/// A snapshot, hash or mark describes the moment after the last `Tick` entry before it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum RecordEntry {
    /// The run is the daily run of this date, and is played with the built-in content.
    Daily(Date),
    Snapshot {
        /// `None` if the floor is the same as in the previous snapshot.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        floor: Option<String>,
        state: String,
    },
    /// An intent for each player.
    Tick(Vec<PackedIntent>),
    Hash(u64),
    Mark(TimelineMark),
    /// The bot's memory, at the end of a save that `simulate` made.
    Bot(String),
}

impl RecordEntry {
    /// Appends this entry to `text` as one line.
    pub(super) fn write_line(&self, text: &mut Vec<u8>) {
        serde_json::to_writer(&mut *text, self).expect("an entry can be written as JSON");
        text.push(b'\n');
    }
}

impl From<Snapshot> for RecordEntry {
    fn from(snapshot: Snapshot) -> Self {
        let (floor, state) = super::snapshot::into_parts(snapshot);
        Self::Snapshot { floor: Some(floor), state }
    }
}

/// An event that the replay viewer marks on its timeline.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum TimelineMark {
    Floor,
    Boss,
    Hit,
}

pub(super) fn unpack_intents(packed: &[PackedIntent]) -> Vec<Intent> {
    packed.iter().map(|packed| packed.intent()).collect()
}
