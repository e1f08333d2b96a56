//! What a recording is made of, and one that has been checked and can be played.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::daily::{self, Date};
use super::tape::{self, MAX_SNAPSHOTS};
use crate::bot::BotMemory;
use crate::content::units::Ticks;
use crate::content::{Content, scope};
use crate::sim::Snapshot;
use crate::sim::run::snapshot::LoadedSnapshot;
use crate::sim::state::Packed;
use crate::storage::Fault;

/// Each is about the moment after the last `Tick` before it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Entry {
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
    Mark(Mark),
    /// What the bot remembers, at the end of a save that it made.
    Bot(String),
}

impl From<Snapshot> for Entry {
    fn from(Snapshot { floor, state }: Snapshot) -> Self {
        Self::Snapshot { floor: Some(floor), state }
    }
}

/// A moment that a timeline shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Mark {
    Floor,
    Boss,
    Hit,
}

pub(crate) struct Recording {
    pub(super) content: Content,
    pub(super) entries: Vec<Entry>,
    /// There is at least one.
    pub(super) chapters: Vec<Chapter>,
    /// The file that it was read from.
    pub(super) path: Option<PathBuf>,
    pub daily: Option<Date>,
    pub marks: Vec<(Ticks, Mark)>,
    pub start: Ticks,
    pub end: Ticks,
    gone: BTreeSet<(&'static str, String)>,
}

/// A snapshot, by the positions of its entry and of the one that has its floor.
#[derive(Clone, Copy)]
pub(super) struct Chapter {
    pub entry: usize,
    floor: usize,
    /// From the start of the recording.
    pub after: u32,
}

impl Recording {
    /// Reads and checks the file at `path`, which is left as it is, whatever is wrong with it.
    pub fn open(path: &Path, content: &Content) -> Result<Self, Fault> {
        Ok(Self { path: Some(path.into()), ..Self::new(tape::read(path)?, content)? })
    }

    pub(super) fn new(entries: Vec<Entry>, content: &Content) -> Result<Self, Fault> {
        let daily = if let Some(Entry::Daily(date)) = entries.first() { Some(date.clone()) } else { None };
        let content = if daily.is_some() { daily::content().map_err(std::io::Error::other)? } else { content.clone() };
        let (chapters, marks, length) = index(&entries).map_err(|cause| Fault::Damaged(cause.into()))?;
        let (start, gone) = (Ticks::ZERO, BTreeSet::new());
        let mut recording =
            Self { content, entries, chapters, path: None, daily, marks, start, end: Ticks(length), gone };

        let readings = recording.chapters.par_iter().map(|&chapter| {
            let reading = recording.snapshot(chapter).read(&recording.content);
            reading.map(|reading| (reading.run().ticks.0.checked_sub(chapter.after), reading.gone))
        });
        let (starts, gone): (BTreeSet<_>, Vec<_>) =
            readings.collect::<Result<Vec<_>, _>>().map_err(Fault::Damaged)?.into_iter().unzip();
        let Some(&Some(start)) = starts.first().filter(|_| starts.len() == 1) else {
            return Err(Fault::Damaged("its snapshots do not agree with its ticks".into()));
        };
        recording.marks.iter_mut().for_each(|(at, _)| at.0 += start);
        Ok(Self {
            start: Ticks(start),
            end: Ticks(start + length),
            gone: gone.into_iter().flatten().collect(),
            ..recording
        })
    }

    pub(super) fn snapshot(&self, chapter: Chapter) -> Snapshot {
        let (Entry::Snapshot { floor: Some(floor), .. }, Entry::Snapshot { state, .. }) =
            (&self.entries[chapter.floor], &self.entries[chapter.entry])
        else {
            unreachable!("a chapter is made of snapshots")
        };
        Snapshot { floor: floor.clone(), state: state.clone() }
    }

    pub(super) fn reading(&self, chapter: Chapter) -> LoadedSnapshot {
        self.snapshot(chapter).read(&self.content).expect("every snapshot was read when the recording was opened")
    }

    /// For a save, this is where it was left.
    pub fn last_reading(&self) -> LoadedSnapshot {
        self.reading(self.chapters[self.chapters.len() - 1])
    }

    /// What the bot that saved it remembered.
    pub fn brains(&self) -> Option<BotMemory> {
        let Some(Entry::Bot(text)) = self.entries.last() else { return None };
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
fn index(entries: &[Entry]) -> Result<(Vec<Chapter>, Vec<(Ticks, Mark)>, u32), &'static str> {
    const HEADLESS: &str = "it does not begin with a snapshot";
    let (mut chapters, mut marks, mut ticks) = (Vec::<Chapter>::new(), Vec::new(), 0);
    for (position, entry) in entries.iter().enumerate() {
        match entry {
            Entry::Snapshot { floor, .. } => {
                let floor = floor.as_ref().map(|_| position).or(chapters.last().map(|last| last.floor));
                chapters.push(Chapter { entry: position, floor: floor.ok_or(HEADLESS)?, after: ticks });
            }
            Entry::Tick(_) if chapters.is_empty() => return Err(HEADLESS),
            Entry::Tick(_) => ticks += 1,
            Entry::Mark(mark) => marks.push((Ticks(ticks), *mark)),
            Entry::Daily(_) | Entry::Hash(_) | Entry::Bot(_) => {}
        }
    }
    match chapters.len() {
        0 => Err(HEADLESS),
        1..=MAX_SNAPSHOTS => Ok((chapters, marks, ticks)),
        _ => Err("it has too many snapshots"),
    }
}
