//! The state that the [`SaveWriter`](super::writer::SaveWriter)'s background jobs work on: the recording so far, its
//! crash journal, and enough of the run to save it without the `World`.

use std::fs::File;

use super::buffer::RecordingBuffer;
use super::entry::{RecordEntry, unpack_intents};
use super::error::RecordsError;
use super::folder::DataFolder;
use super::journal::CrashJournal;
use super::profile::Profile;
use super::saved_run::RecordingPrefix;
use super::snapshot::CheckedSnapshot;
use crate::content::Content;
use crate::language::tr;
use crate::sim::state::PackedIntent;
use crate::sim::{Simulation, Snapshot};
use crate::storage::{self, RecordFile, WriteError};

#[derive(Default)]
pub(super) struct RunFiles {
    pub recording: RecordingBuffer,
    /// Messages for the player. The writer collects them after each job.
    pub notices: Vec<String>,
    /// `None` if the run is not saved, and once it has ended or the player has left it.
    destination: Option<RunDestination>,
    /// False while the save file still holds another run.
    owns_save: bool,
    journal: Option<CrashJournal>,
    tail: Option<RecordingTail>,
    /// A profile whose write failed, and is to be retried.
    unwritten_profile: Option<(RecordFile, Profile)>,
    /// The open lock file, which keeps other copies of the game out of the data folder.
    folder_lock: Option<File>,
}

/// Where a run is stored.
pub(super) struct RunDestination {
    pub folder: DataFolder,
    /// Whether entries are also appended to a crash journal as they happen.
    pub has_journal: bool,
}

/// The last snapshot and the intents since, from which the current state can be simulated again.
struct RecordingTail {
    content: Content,
    snapshot: Snapshot,
    /// The players' intents for each tick since the snapshot.
    intents_by_tick: Vec<Vec<PackedIntent>>,
}

impl RunFiles {
    pub fn new(folder_lock: File) -> Self {
        Self { folder_lock: Some(folder_lock), ..Self::default() }
    }

    /// Starts the recording of another run.
    pub fn begin(&mut self, destination: Option<RunDestination>, prefix: RecordingPrefix) -> Result<(), RecordsError> {
        self.destination = destination;
        self.owns_save = false;
        self.tail = None;
        self.journal = None;
        self.recording = match prefix {
            RecordingPrefix::Compressed { body, daily } => RecordingBuffer::continuing(body, daily),
            RecordingPrefix::Entries(entries) => {
                let mut recording = RecordingBuffer::default();
                for entry in entries {
                    recording.push(entry);
                }
                recording
            }
        };
        self.write_finished_parts()
    }

    fn restart_journal(&mut self) -> Result<(), RecordsError> {
        self.journal = None;
        if let Some(RunDestination { folder, has_journal: true }) = &self.destination {
            self.journal = Some(CrashJournal::create(folder.journal(), &self.recording)?);
        }
        Ok(())
    }

    /// Adds `entries` to the recording and the journal. `content` is what the run is being played with.
    pub fn append(&mut self, content: &Content, entries: Vec<RecordEntry>) -> Result<(), RecordsError> {
        let mut result = Ok(());
        for entry in entries {
            self.update_tail(content, &entry);
            // A hash or snapshot comes each second, so flushing after those loses at most a second in a crash.
            let should_flush = !matches!(entry, RecordEntry::Tick(_));
            let parts_before = self.recording.finished_parts.len();
            let line = self.recording.push(entry.naming_mods(content));
            if let Some(journal) = &mut self.journal
                && let Err(error) = journal.append(line, should_flush)
            {
                result = Err(error.into());
                _ = self.delete_journal();
            }
            if self.recording.finished_parts.len() > parts_before {
                result = result.and(self.write_finished_parts());
            }
        }
        result
    }

    fn update_tail(&mut self, content: &Content, entry: &RecordEntry) {
        match entry {
            RecordEntry::Snapshot { floor, state, .. } => {
                let floor = floor.clone().or(self.tail.take().map(|tail| tail.snapshot.floor)).unwrap_or_default();
                let snapshot = Snapshot { floor, state: state.clone() };
                self.tail = Some(RecordingTail { content: content.clone(), snapshot, intents_by_tick: Vec::new() });
            }
            RecordEntry::Tick(intents) => {
                if let Some(tail) = &mut self.tail {
                    tail.intents_by_tick.push(intents.clone());
                }
            }
            _ => {}
        }
    }

    /// Writes the finished parts, and starts a journal for the current part. A part that cannot be written stays in
    /// memory, and is tried again when the next part is finished.
    fn write_finished_parts(&mut self) -> Result<(), RecordsError> {
        let Some(RunDestination { folder, .. }) = &self.destination else { return Ok(()) };
        while let Some(part) = self.recording.finished_parts.first() {
            let path = folder.new_part();
            storage::replace(&path, part).map_err(WriteError::at(&path))?;
            self.recording.finished_parts.remove(0);
            self.notices.push(tr!("file-recording-split", path = path.display()));
        }
        self.restart_journal()
    }

    /// Declares that the save file holds this run, so that [`save_from_recording`](Self::save_from_recording) may
    /// overwrite it.
    pub fn claim_save(&mut self) -> Result<(), RecordsError> {
        self.owns_save = true;
        Ok(())
    }

    /// Writes the save: the recording, and then `snapshot` and `bot_memory`. The old save stays if the new one could
    /// not be read back.
    pub fn save(&mut self, snapshot: Snapshot, bot_memory: Option<String>) -> Result<(), RecordsError> {
        let (Some(RunDestination { folder, .. }), Some(tail)) = (&self.destination, &self.tail) else { return Ok(()) };
        self.owns_save = true;
        let write = || -> Result<(), RecordsError> {
            CheckedSnapshot::read(&snapshot, &tail.content).map_err(RecordsError::InvalidState)?;
            let mut closing = vec![RecordEntry::from(snapshot).naming_mods(&tail.content)];
            closing.extend(bot_memory.map(RecordEntry::Bot));
            let file = self.recording.to_save(&closing).ok_or(RecordsError::FloorTooLarge)?;
            let path = folder.save();
            storage::replace(&path, &file).map_err(WriteError::at(&path))?;
            Ok(())
        };
        write().map_err(|cause| RecordsError::NotSaved(cause.into()))
    }

    /// Simulates the ticks since the last snapshot again, and saves the state that results.
    pub fn save_from_recording(&mut self) -> Result<(), RecordsError> {
        let profile_result = self.retry_profile();
        if self.destination.is_none() || !self.owns_save {
            return profile_result;
        }
        let Some(tail) = &self.tail else { return profile_result };
        let mut simulation = Simulation::restore(&tail.content, &tail.snapshot)?;
        for intents in &tail.intents_by_tick {
            simulation.tick(&unpack_intents(intents));
        }
        self.save(simulation.snapshot(), None)?;
        self.end().and(profile_result)
    }

    pub fn write_profile(&mut self, file: RecordFile, profile: Profile) -> Result<(), RecordsError> {
        let result = file.write(&profile);
        self.unwritten_profile = if result.is_err() { Some((file, profile)) } else { None };
        Ok(result?)
    }

    /// Writes the profile again if the last write failed.
    pub fn retry_profile(&mut self) -> Result<(), RecordsError> {
        self.unwritten_profile.take().map_or(Ok(()), |(file, profile)| self.write_profile(file, profile))
    }

    /// Stops storing the run, and deletes its journal. The recording stays in memory.
    pub fn end(&mut self) -> Result<(), RecordsError> {
        self.destination = None;
        self.delete_journal()
    }

    fn delete_journal(&mut self) -> Result<(), RecordsError> {
        Ok(self.journal.take().map_or(Ok(()), CrashJournal::delete)?)
    }

    /// Stops storing anything and unlocks the data folder. The journal is closed, but not deleted.
    pub fn release(&mut self) {
        self.destination = None;
        self.journal = None;
        self.unwritten_profile = None;
        self.folder_lock = None;
    }
}
