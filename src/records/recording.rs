//! A whole recording, with every snapshot validated, ready for playback.

use std::collections::BTreeSet;
use std::path::Path;

use rayon::prelude::*;

use super::daily::{self, Date};
use super::entry::{RecordEntry, TimelineMark};
use super::format::{self, CompressedBody, MAX_SNAPSHOTS};
use super::snapshot::{self, CheckedSnapshot, MissingContent};
use crate::content::Content;
use crate::content::units::Ticks;
use crate::language::tr;
use crate::sim::Snapshot;
use crate::storage::ReadError;

pub(crate) struct Recording {
    /// The content that the recording is played with.
    pub content: Content,
    pub(super) entries: Vec<RecordEntry>,
    /// The snapshots, in order. Never empty.
    pub(super) keyframes: Vec<Keyframe>,
    /// The date, if the run is a daily run.
    pub daily: Option<Date>,
    /// The events to show on the replay viewer's timeline, with their ticks.
    pub marks: Vec<(Ticks, TimelineMark)>,
    /// The run's clock at the first snapshot. This is above zero if the file begins partway through a run.
    pub start: Ticks,
    /// The run's clock after the last tick.
    pub end: Ticks,
    missing: MissingContent,
}

/// A snapshot that playback can start from.
#[derive(Clone, Copy)]
pub(super) struct Keyframe {
    /// The index of the snapshot's entry.
    pub entry_index: usize,
    /// The index of the entry that holds the snapshot's floor.
    floor_entry_index: usize,
    /// Ticks since the start of the recording.
    pub ticks_from_start: u32,
}

impl Recording {
    /// Reads and validates the file at `path`. The file is never changed, even if it is damaged.
    pub fn open(path: &Path, content: &Content) -> Result<Self, ReadError> {
        Self::decode(&format::read_file(path)?, content)
    }

    pub(super) fn decode(file: &[u8], content: &Content) -> Result<Self, ReadError> {
        Self::new(format::decode(file)?, content)
    }

    pub(super) fn new(entries: Vec<RecordEntry>, content: &Content) -> Result<Self, ReadError> {
        let daily = if let Some(RecordEntry::Daily(date)) = entries.first() { Some(date.clone()) } else { None };
        let content = daily::content_for(daily.as_ref(), content)?;
        let Timeline { keyframes, marks, length_ticks } = Timeline::of(&entries)?;
        let (start, missing) = check_snapshots(&entries, &keyframes, &content)?;
        let marks = marks.into_iter().map(|(ticks_from_start, mark)| (Ticks(start + ticks_from_start), mark)).collect();
        Ok(Self {
            content,
            entries,
            keyframes,
            daily,
            marks,
            start: Ticks(start),
            end: Ticks(start + length_ticks),
            missing,
        })
    }

    pub(super) fn snapshot(&self, keyframe: Keyframe) -> Snapshot {
        snapshot_at(&self.entries, keyframe)
    }

    pub(super) fn load(&self, keyframe: Keyframe) -> CheckedSnapshot {
        CheckedSnapshot::read(&self.snapshot(keyframe), &self.content)
            .expect("every snapshot was validated when the recording was opened")
    }

    pub(super) fn load_last(&self) -> CheckedSnapshot {
        self.load(self.keyframes[self.keyframes.len() - 1])
    }

    /// A notice that lists the mods and definitions which the recording refers to and the content lacks, if there are any.
    pub fn missing_content_notice(&self) -> Option<String> {
        let mods: BTreeSet<_> = self.entries.iter().filter_map(RecordEntry::mods).flatten().collect();
        snapshot::describe_missing(&self.content.missing_mods(mods), &self.missing)
    }

    /// The recording as the bytes of a file.
    pub fn to_file(&self) -> Vec<u8> {
        let (mut body, mut text) = (CompressedBody::default(), Vec::new());
        self.entries.iter().for_each(|entry| entry.write_line(&mut text));
        body.append(&text, self.keyframes.len());
        format::encode(&body, &[])
    }
}

fn snapshot_at(entries: &[RecordEntry], keyframe: Keyframe) -> Snapshot {
    let (RecordEntry::Snapshot { floor: Some(floor), .. }, RecordEntry::Snapshot { state, .. }) =
        (&entries[keyframe.floor_entry_index], &entries[keyframe.entry_index])
    else {
        unreachable!("a keyframe refers to snapshot entries")
    };
    Snapshot { floor: floor.clone(), state: state.clone() }
}

/// Validates every snapshot. Returns the tick at which the recording starts, and the content that is missing.
fn check_snapshots(
    entries: &[RecordEntry],
    keyframes: &[Keyframe],
    content: &Content,
) -> Result<(u32, MissingContent), ReadError> {
    let checked = keyframes.par_iter().map(|&keyframe| {
        let snapshot = CheckedSnapshot::read(&snapshot_at(entries, keyframe), content)?;
        Ok((snapshot.ticks().0.checked_sub(keyframe.ticks_from_start), snapshot.missing_content()))
    });
    let (starts, missing): (Vec<_>, Vec<_>) = checked.collect::<Result<Vec<_>, ReadError>>()?.into_iter().unzip();
    match starts[0] {
        Some(start) if starts.iter().all(|&other| other == Some(start)) => {
            Ok((start, missing.into_iter().flatten().collect()))
        }
        _ => Err(ReadError::damaged(tr!("damage-snapshots-disagree"))),
    }
}

/// Where the snapshots and marks of a recording are, in ticks since its start.
#[derive(Default)]
struct Timeline {
    keyframes: Vec<Keyframe>,
    marks: Vec<(u32, TimelineMark)>,
    length_ticks: u32,
}

impl Timeline {
    fn of(entries: &[RecordEntry]) -> Result<Self, ReadError> {
        let no_first_snapshot = || ReadError::damaged(tr!("damage-no-first-snapshot"));
        let mut timeline = Self::default();
        for (index, entry) in entries.iter().enumerate() {
            match entry {
                RecordEntry::Snapshot { floor, .. } => {
                    let floor_entry_index = match floor {
                        Some(_) => index,
                        None => timeline.keyframes.last().ok_or_else(no_first_snapshot)?.floor_entry_index,
                    };
                    timeline.keyframes.push(Keyframe {
                        entry_index: index,
                        floor_entry_index,
                        ticks_from_start: timeline.length_ticks,
                    });
                }
                RecordEntry::Tick(_) if timeline.keyframes.is_empty() => return Err(no_first_snapshot()),
                RecordEntry::Tick(_) => timeline.length_ticks += 1,
                RecordEntry::Mark(mark) => timeline.marks.push((timeline.length_ticks, *mark)),
                RecordEntry::Daily(_) | RecordEntry::Join(_) | RecordEntry::Hash(_) | RecordEntry::Bot(_) => {}
            }
        }
        match timeline.keyframes.len() {
            0 => Err(no_first_snapshot()),
            1..=MAX_SNAPSHOTS => Ok(timeline),
            _ => Err(ReadError::damaged(tr!("damage-too-many-snapshots"))),
        }
    }
}
