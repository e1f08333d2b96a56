//! What a recording is made of, and one that has been checked and can be played.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::daily::{self, Date};
use super::format::{self, MAX_SNAPSHOTS};
use crate::bot::Brains;
use crate::content::units::Ticks;
use crate::content::{Content, scope};
use crate::sim::Snapshot;
use crate::sim::run::snapshot::LoadedSnapshot;
use crate::sim::state::Packed;
use crate::storage::ReadError;

/// Each is about the moment after the last `Tick` before it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum RecordEntry {
    /// It is that day's run, which is played with the built-in content.
    Daily(Date),
    /// Without a floor, it is on that of the one before.
    Snapshot {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        floor: Option<String>,
        state: String,
    },
    /// An intent for each player.
    Tick(Vec<Packed>),
    Hash(u64),
    Mark(TimelineMark),
    /// What the bot remembers, at the end of a save that it made.
    Bot(String),
}

impl From<Snapshot> for RecordEntry {
    fn from(Snapshot { floor, state }: Snapshot) -> Self {
        Self::Snapshot { floor: Some(floor), state }
    }
}

/// A moment that a timeline shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum TimelineMark {
    Floor,
    Boss,
    Hit,
}

pub(crate) struct Recording {
    pub(super) content: Content,
    pub(super) entries: Vec<RecordEntry>,
    /// There is at least one.
    pub(super) keyframes: Vec<Keyframe>,
    /// The file that it was read from.
    pub(super) path: Option<PathBuf>,
    pub daily: Option<Date>,
    pub marks: Vec<(Ticks, TimelineMark)>,
    pub start: Ticks,
    pub end: Ticks,
    gone: BTreeSet<(&'static str, String)>,
}

/// A snapshot, by the positions of its entry and of the one that has its floor.
#[derive(Clone, Copy)]
pub(super) struct Keyframe {
    pub entry: usize,
    floor: usize,
    /// From the start of the recording.
    pub after: u32,
}

impl Recording {
    /// Reads and checks the file at `path`, which is left as it is, whatever is wrong with it.
    pub fn open(path: &Path, content: &Content) -> Result<Self, ReadError> {
        Ok(Self { path: Some(path.into()), ..Self::new(format::read(path)?, content)? })
    }

    pub(super) fn new(entries: Vec<RecordEntry>, content: &Content) -> Result<Self, ReadError> {
        let daily = if let Some(RecordEntry::Daily(date)) = entries.first() { Some(date.clone()) } else { None };
        let content = if daily.is_some() { daily::content().map_err(std::io::Error::other)? } else { content.clone() };
        let (keyframes, marks, length) = index(&entries).map_err(|cause| ReadError::Damaged(cause.into()))?;
        let (start, gone) = (Ticks::ZERO, BTreeSet::new());
        let mut recording =
            Self { content, entries, keyframes, path: None, daily, marks, start, end: Ticks(length), gone };

        let readings = recording.keyframes.par_iter().map(|&keyframe| {
            let reading = recording.snapshot(keyframe).read(&recording.content);
            reading.map(|reading| (reading.run().ticks.0.checked_sub(keyframe.after), reading.gone))
        });
        let (starts, gone): (BTreeSet<_>, Vec<_>) =
            readings.collect::<Result<Vec<_>, _>>().map_err(ReadError::Damaged)?.into_iter().unzip();
        let Some(&Some(start)) = starts.first().filter(|_| starts.len() == 1) else {
            return Err(ReadError::Damaged("its snapshots do not agree with its ticks".into()));
        };
        recording.marks.iter_mut().for_each(|(at, _)| at.0 += start);
        Ok(Self {
            start: Ticks(start),
            end: Ticks(start + length),
            gone: gone.into_iter().flatten().collect(),
            ..recording
        })
    }

    pub(super) fn snapshot(&self, keyframe: Keyframe) -> Snapshot {
        let (RecordEntry::Snapshot { floor: Some(floor), .. }, RecordEntry::Snapshot { state, .. }) =
            (&self.entries[keyframe.floor], &self.entries[keyframe.entry])
        else {
            unreachable!("a chapter is made of snapshots")
        };
        Snapshot { floor: floor.clone(), state: state.clone() }
    }

    pub(super) fn reading(&self, keyframe: Keyframe) -> LoadedSnapshot {
        self.snapshot(keyframe).read(&self.content).expect("every snapshot was read when the recording was opened")
    }

    /// For a save, this is where it was left.
    pub fn last_reading(&self) -> LoadedSnapshot {
        self.reading(self.keyframes[self.keyframes.len() - 1])
    }

    /// What the bot that saved it remembered.
    pub fn brains(&self) -> Option<Brains> {
        let Some(RecordEntry::Bot(text)) = self.entries.last() else { return None };
        scope::read_stored(self.content.names(), &Default::default(), text).0
    }

    /// What it names that the content no longer has.
    pub fn losses(&self) -> Option<String> {
        describe_losses(&self.gone)
    }
}

pub(super) fn describe_losses(gone: &BTreeSet<(&'static str, String)>) -> Option<String> {
    const LISTED: usize = 30;
    let names =
        gone.iter().take(LISTED).map(|(kind, name)| format!("{kind} `{:.60}`", name.escape_debug().to_string()));
    let more = (gone.len() > LISTED).then(|| format!("{} more", gone.len() - LISTED));
    (!gone.is_empty())
        .then(|| format!("Gone from the content since: {}.", names.chain(more).collect::<Vec<_>>().join(", ")))
}

/// The chapters, the marks and the number of ticks.
fn index(entries: &[RecordEntry]) -> Result<(Vec<Keyframe>, Vec<(Ticks, TimelineMark)>, u32), &'static str> {
    const HEADLESS: &str = "it does not begin with a snapshot";
    let (mut keyframes, mut marks, mut ticks) = (Vec::<Keyframe>::new(), Vec::new(), 0);
    for (position, entry) in entries.iter().enumerate() {
        match entry {
            RecordEntry::Snapshot { floor, .. } => {
                let floor = floor.as_ref().map(|_| position).or(keyframes.last().map(|last| last.floor));
                keyframes.push(Keyframe { entry: position, floor: floor.ok_or(HEADLESS)?, after: ticks });
            }
            RecordEntry::Tick(_) if keyframes.is_empty() => return Err(HEADLESS),
            RecordEntry::Tick(_) => ticks += 1,
            RecordEntry::Mark(mark) => marks.push((Ticks(ticks), *mark)),
            RecordEntry::Daily(_) | RecordEntry::Hash(_) | RecordEntry::Bot(_) => {}
        }
    }
    match keyframes.len() {
        0 => Err(HEADLESS),
        1..=MAX_SNAPSHOTS => Ok((keyframes, marks, ticks)),
        _ => Err("it has too many snapshots"),
    }
}
