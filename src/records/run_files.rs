//! What the writing thread holds: the recording so far, its journal, and enough of the run to save it unaided.

use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use super::folder::DataFolder;
use super::format::{self, RecordingBuffer};
use super::profile::Profile;
use super::recording::RecordEntry;
use crate::content::Content;
use crate::sim::state::Packed;
use crate::sim::{Simulation, Snapshot};
use crate::storage::{self, ReadError, RecordFile};

#[derive(Default)]
pub(super) struct RunFiles {
    pub tape: RecordingBuffer,
    /// Until the run ends or is left. Practice has none.
    storage: Option<Storage>,
    /// False while the save in the folder is that of another run.
    may_save: bool,
    journal: Option<(PathBuf, BufWriter<File>)>,
    tail: Option<Tail>,
    /// One that could not be written.
    unwritten_profile: Option<(RecordFile, Profile)>,
    lock: Option<File>,
    news: Arc<Mutex<Vec<String>>>,
}

/// Where a run is stored.
pub(super) struct Storage {
    pub folder: DataFolder,
    /// Whether each entry is also written to disk as it comes.
    pub has_journal: bool,
}

/// The last snapshot, and the intents since.
struct Tail {
    content: Content,
    snapshot: Snapshot,
    ticks: Vec<Vec<Packed>>,
}

pub(super) fn failed(file: &Path) -> impl FnOnce(io::Error) -> String {
    move |error| format!("{} cannot be written: {error}.", file.display())
}

impl RunFiles {
    pub fn new(lock: Option<File>, news: Arc<Mutex<Vec<String>>>) -> Self {
        Self { lock, news, ..Self::default() }
    }

    /// Starts a new tape.
    pub fn begin(&mut self, storage: Option<Storage>) -> Result<(), String> {
        (self.tape, self.storage, self.may_save, self.tail) = (RecordingBuffer::default(), storage, false, None);
        self.start_journal(&[])
    }

    fn start_journal(&mut self, lines: &[u8]) -> Result<(), String> {
        self.journal = None;
        let Some(Storage { folder, has_journal: true }) = &self.storage else { return Ok(()) };
        let path = folder.journal();
        let mut file = BufWriter::new(File::create(&path).map_err(failed(&path))?);
        file.write_all(&[format::heading().as_bytes(), lines].concat()).map_err(failed(&path))?;
        self.journal = Some((path, file));
        Ok(())
    }

    /// `content` is what the run is being played with.
    pub fn note(&mut self, content: Content, entries: impl IntoIterator<Item = RecordEntry>) -> Result<(), String> {
        let mut result = Ok(());
        for entry in entries {
            self.follow(&content, &entry);
            // So it is on disk each second.
            let (flushes, parts) = (!matches!(entry, RecordEntry::Tick(_)), self.tape.parts.len());
            let line = self.tape.push(entry);
            if let Some((path, file)) = &mut self.journal
                && let Err(error) = file.write_all(line).and_then(|()| if flushes { file.flush() } else { Ok(()) })
            {
                result = Err(failed(path)(error));
                _ = self.end_journal();
            }
            if self.tape.parts.len() > parts {
                result = result.and(self.store_parts());
            }
        }
        result
    }

    fn follow(&mut self, content: &Content, entry: &RecordEntry) {
        match entry {
            RecordEntry::Snapshot { floor, state } => {
                let floor = floor.clone().or(self.tail.take().map(|tail| tail.snapshot.floor)).unwrap_or_default();
                let snapshot = Snapshot { floor, state: state.clone() };
                self.tail = Some(Tail { content: content.clone(), snapshot, ticks: Vec::new() });
            }
            RecordEntry::Tick(intents) => self.tail.iter_mut().for_each(|tail| tail.ticks.push(intents.clone())),
            _ => {}
        }
    }

    /// A part that cannot be written stays on the tape, and is tried again with the next.
    fn store_parts(&mut self) -> Result<(), String> {
        let Some(Storage { folder, .. }) = &self.storage else { return Ok(()) };
        while let Some(part) = self.tape.parts.first() {
            let path = folder.part();
            storage::replace(&path, part).map_err(failed(&path))?;
            self.tape.parts.remove(0);
            let notice =
                format!("This run's recording is too long for one file. Its earlier part is {}.", path.display());
            self.news.lock().expect("nothing panics with the lock").push(notice);
        }
        self.start_journal(&self.tape.opening())
    }

    /// The save in the folder is that of this run.
    pub fn allow_saving(&mut self) -> Result<(), String> {
        self.may_save = true;
        Ok(())
    }

    /// Writes the recording, closed by `snapshot` and the bot's `memory`, unless that could not be read back.
    pub fn save(&mut self, snapshot: Snapshot, memory: Option<RecordEntry>) -> Result<(), String> {
        let (Some(Storage { folder, .. }), Some(tail)) = (&self.storage, &self.tail) else { return Ok(()) };
        self.may_save = true;
        let path = folder.save();
        let readable = snapshot.read(&tail.content).map_err(|cause| format!("It could not be read back: {cause}."));
        let written = readable.and_then(|_| {
            let file = self.tape.sealed_within_limits([snapshot.into()].into_iter().chain(memory).collect());
            storage::replace(&path, &file.ok_or("Its floor is too large to be saved.")?).map_err(failed(&path))
        });
        written.map_err(|cause| format!("The run has not been saved, and the last save stands. {cause}"))
    }

    /// Plays the ticks since the last snapshot again, and saves where they lead.
    pub fn save_from_recording(&mut self) -> Result<(), String> {
        let profile = self.retry_profile();
        let (Some(_), Some(tail), true) = (&self.storage, &self.tail, self.may_save) else { return profile };
        let mut simulation = Simulation::restore(&tail.content, &tail.snapshot).map_err(|error| error.to_string())?;
        for intents in &tail.ticks {
            simulation.tick(&intents.iter().map(|packed| packed.intent()).collect::<Vec<_>>());
        }
        self.save(simulation.snapshot(), None)?;
        self.end().and(profile)
    }

    pub fn write_profile(&mut self, file: RecordFile, profile: Profile) -> Result<(), String> {
        let result = file.keep(&profile);
        self.unwritten_profile = result.is_err().then_some((file, profile));
        result
    }

    pub fn retry_profile(&mut self) -> Result<(), String> {
        self.unwritten_profile.take().map_or(Ok(()), |(file, profile)| self.write_profile(file, profile))
    }

    /// Stores nothing more of the run. Its tape stays.
    pub fn end(&mut self) -> Result<(), String> {
        self.storage = None;
        self.end_journal()
    }

    fn end_journal(&mut self) -> Result<(), String> {
        let path = self.journal.take().map(|(path, _)| path);
        path.map_or(Ok(()), |path| storage::remove(&path).map_err(failed(&path)))
    }

    /// Leaves the journal where it is, and lets go of the folder.
    pub fn let_go(&mut self) {
        (self.storage, self.journal, self.unwritten_profile, self.lock) = (None, None, None, None);
    }
}

/// The file of a recording of all that is whole in the journal at `path`.
pub(super) fn recover(path: &Path) -> Result<Vec<u8>, ReadError> {
    let (mut lines, mut tape) = (BufReader::new(storage::open(path)?).split(b'\n'), RecordingBuffer::default());
    let version = format::check_heading(&lines.next().transpose()?.unwrap_or_default())?;
    let entries = lines.map_while(|line| serde_json::from_slice(&line.ok()?).ok());
    entries.filter(|entry| format::is_kept(entry, version)).for_each(|entry| _ = tape.push(entry));
    Ok(tape.sealed([]))
}
