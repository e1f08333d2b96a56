//! The one save file: what it holds, whether it may be overwritten, and moving its run to the history.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::folder::DataFolder;
use super::profile_store::ProfileStore;
use super::run_summary::RunSummary;
use super::saved_run::SavedRun;
use super::writer::SaveWriter;
use crate::content::Content;
use crate::content::units::Ticks;
use crate::language::tr;
use crate::storage::{self, ReadError};

/// A saved run that is shorter than this is dropped instead of being moved to the history.
const MIN_ARCHIVED_LENGTH: Ticks = Ticks::from_secs(10.0);

/// The default slot has no file, and cannot be written.
#[derive(Default)]
pub(super) struct SaveSlot {
    /// `None` if there is no data folder, or the file holds a save that can be neither read nor moved.
    path: Option<PathBuf>,
    /// The run in the file, unless that is the run being played.
    pub stored: Option<StoredRun>,
}

pub(super) struct StoredRun {
    pub summary: RunSummary,
    /// Whether `simulate` saved it. Such a run never goes to the history.
    pub is_by_bot: bool,
}

impl SaveSlot {
    pub fn new(folder: &DataFolder) -> Self {
        Self { path: Some(folder.save()), stored: None }
    }

    /// The path of the save, if it may be overwritten.
    pub fn writable_path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// Opens the save, if there is one. If it cannot be used, that is explained in `notices`.
    pub fn read(&mut self, content: &Content, notices: &mut Vec<String>) -> Option<SavedRun> {
        let path = self.path.as_ref()?;
        self.stored = None;
        match SavedRun::open(path, content) {
            Ok(save) => {
                self.stored = Some(StoredRun { summary: save.summary.clone(), is_by_bot: save.bot_memory.is_some() });
                Some(save)
            }
            Err(ReadError::Unreadable(error)) if error.kind() == io::ErrorKind::NotFound => None,
            Err(error) => {
                let rejection = error.reject(path);
                notices.push(rejection.notice);
                if !rejection.is_moved_aside {
                    self.path = None;
                }
                None
            }
        }
    }

    /// Copies the stored run to the history, before another run overwrites it. If the copy fails, the slot becomes
    /// unwritable. Returns a notice for the player.
    pub fn archive(&mut self, store: &mut ProfileStore, writer: &SaveWriter) -> Option<String> {
        let path = self.path.clone()?;
        let StoredRun { summary, is_by_bot } = self.stored.take()?;
        let is_worth_keeping = summary.ticks >= MIN_ARCHIVED_LENGTH || store.profile.last_entry_is_crash_of(&summary);
        if is_by_bot || !is_worth_keeping {
            return None;
        }
        let old_history = store.profile.history.clone();
        let copy = store.add_run(summary, move |_, copy| storage::replace(copy, &fs::read(path)?));
        drop(writer.finish_jobs());
        if copy.is_some_and(|copy| copy.exists()) {
            return Some(tr!("file-save-archived"));
        }
        self.path = None;
        store.profile.history = old_history;
        store.write();
        Some(tr!("file-save-not-archived"))
    }
}
