//! Opens a save to continue it. Only the closing section is parsed, so a long run opens as quickly as a short one.

use std::path::{Path, PathBuf};

use super::daily::{self, Date};
use super::entry::RecordEntry;
use super::format::{self, CompressedBody};
use super::recording::Recording;
use super::run_summary::RunSummary;
use super::snapshot::{self, CheckedSnapshot};
use crate::bot::BotMemory;
use crate::content::Content;
use crate::language::tr;
use crate::sim::Snapshot;
use crate::storage::ReadError;

pub(crate) struct SavedRun {
    pub(super) path: PathBuf,
    pub(super) daily: Option<Date>,
    pub(super) snapshot: CheckedSnapshot,
    pub(super) summary: RunSummary,
    missing_mods: Vec<String>,
    pub(super) prefix: RecordingPrefix,
    /// The bot's memory, if `simulate` made the save.
    pub bot_memory: Option<BotMemory>,
}

/// What a recording already holds when the recorder starts adding to it.
pub(super) enum RecordingPrefix {
    /// The body of a save, which is carried over as bytes.
    Compressed {
        body: CompressedBody,
        daily: Option<Date>,
    },
    Entries(Vec<RecordEntry>),
}

impl SavedRun {
    /// A notice that lists the mods and definitions which the run uses and its content lacks, if there are any.
    pub(super) fn missing_content_notice(&self) -> Option<String> {
        snapshot::describe_missing(&self.missing_mods, &self.snapshot.missing_content())
    }

    pub(super) fn open(path: &Path, content: &Content) -> Result<Self, ReadError> {
        let file = format::read_file(path)?;
        match format::decode_closing(&file)? {
            Some((body, closing)) => Self::from_closing(path, body, closing, content),
            None => Ok(Self::from_recording(path, Recording::decode(&file, content)?)),
        }
    }

    fn from_closing(
        path: &Path,
        body: CompressedBody,
        closing: Vec<RecordEntry>,
        content: &Content,
    ) -> Result<Self, ReadError> {
        let bot_memory_text = bot_memory_text_in(&closing).map(str::to_owned);
        let mods = last_mods(&closing);
        let mut daily = None;
        let mut snapshot = None;
        for entry in closing {
            match entry {
                RecordEntry::Daily(date) => daily = Some(date),
                RecordEntry::Snapshot { floor: Some(floor), state, .. } => {
                    snapshot = Some(Snapshot { floor, state });
                }
                _ => {}
            }
        }
        let snapshot = snapshot.ok_or_else(|| ReadError::damaged(tr!("damage-no-last-snapshot")))?;
        let content = daily::content_for(daily.as_ref(), content)?;
        let snapshot = CheckedSnapshot::read(&snapshot, &content)?;
        Ok(Self {
            path: path.into(),
            missing_mods: content.missing_mods(&mods),
            summary: RunSummary { mods, ..snapshot.summary(&content, daily.as_ref()) },
            prefix: RecordingPrefix::Compressed { body, daily: daily.clone() },
            bot_memory: bot_memory_text.and_then(|text| snapshot::read_bot_memory(&text, &content)),
            daily,
            snapshot,
        })
    }

    /// The slow path, for a file with no closing section: a save of version 1, or a recording that is used as a save.
    fn from_recording(path: &Path, recording: Recording) -> Self {
        let snapshot = recording.load_last();
        let Recording { content, mut entries, daily, .. } = recording;
        let bot_memory = bot_memory_text_in(&entries).and_then(|text| snapshot::read_bot_memory(text, &content));
        let mods = last_mods(&entries);
        entries.retain(|entry| !matches!(entry, RecordEntry::Bot(_)));
        Self {
            path: path.into(),
            missing_mods: content.missing_mods(&mods),
            summary: RunSummary { mods, ..snapshot.summary(&content, daily.as_ref()) },
            prefix: RecordingPrefix::Entries(entries),
            bot_memory,
            daily,
            snapshot,
        }
    }
}

fn last_mods(entries: &[RecordEntry]) -> Vec<String> {
    entries.iter().rev().find_map(RecordEntry::mods).unwrap_or_default().into()
}

fn bot_memory_text_in(entries: &[RecordEntry]) -> Option<&str> {
    if let Some(RecordEntry::Bot(text)) = entries.last() { Some(text) } else { None }
}
