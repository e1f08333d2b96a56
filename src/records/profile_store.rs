//! Holds the player's profile, writes it to its file, and manages the recordings of past runs in `replays/`.

use std::convert::Infallible;
use std::io;
use std::path::{Path, PathBuf};

use bevy::prelude::*;

use super::daily::Date;
use super::error::RecordsError;
use super::folder::DataFolder;
use super::journal;
use super::profile::{self, Profile};
use super::recording::Recording;
use super::run_files::RunFiles;
use super::run_summary::{RunEnd, RunSummary};
use super::writer::SaveWriter;
use crate::content::Content;
use crate::language::tr;
use crate::storage::{self, ReadError, RecordFile, WriteError};

/// The default store holds an empty profile, and writes nothing.
#[derive(Resource, Default)]
pub(crate) struct ProfileStore {
    pub profile: Profile,
    /// The names of the unlocks that the last run earned.
    pub new_unlocks: Vec<String>,
    /// The name of the line that was said after the last run.
    pub remark: Option<String>,
    file: RecordFile,
    folder: Option<DataFolder>,
    /// Shared with the `RunRecorder`, so that the writes of both happen in order.
    writer: SaveWriter,
}

impl ProfileStore {
    /// Reads the profile in `folder`, and credits it with the feats of `content` that its history proves. Also returns
    /// a notice for the player if the profile cannot be read.
    pub(super) fn open(folder: DataFolder, writer: SaveWriter, content: &Content) -> (Self, Option<String>) {
        let (file, profile, notice) =
            RecordFile::open(Some(folder.profile()), profile::VERSION, |_, _| Ok::<_, Infallible>(()));
        let mut store = Self { profile, file, folder: Some(folder), writer, ..default() };
        let runs = store.profile.history.iter_mut().chain(store.profile.dailies.values_mut());
        runs.for_each(|run| run.replace_names_by_ids(content));
        store.profile.earn_feats(content);
        (store, notice)
    }

    pub fn write(&self) {
        let file = self.file.clone();
        let profile = self.profile.clone();
        self.writer.submit(move |files| files.write_profile(file, profile));
    }

    /// Adds a run to the history, and deletes the recordings that are now too old to keep. `write_recording` is queued
    /// to create the run's recording, whose path is returned.
    pub(super) fn add_run(
        &mut self,
        summary: RunSummary,
        write_recording: impl FnOnce(&mut RunFiles, &Path) -> io::Result<()> + Send + 'static,
    ) -> Option<PathBuf> {
        let Some(folder) = self.folder.clone() else {
            self.profile.add_to_history(summary);
            return None;
        };
        let is_listed = |name: &String| self.profile.history.iter().any(|run| run.recording.as_ref() == Some(name));
        let mut names = (1..).map(|number| format!("{}-{number}.replay", Date::today()));
        let name = names.find(|name| !is_listed(name) && !folder.replay(name).exists())?;
        let path = folder.replay(&name);
        self.writer.submit({
            let path = path.clone();
            move |files| Ok(write_recording(files, &path).map_err(WriteError::at(&path))?)
        });
        let pruned = self.profile.add_to_history(RunSummary { recording: Some(name), ..summary });
        self.write();
        for old in pruned.iter().map(|name| folder.replay(name)) {
            let new = path.clone();
            // If the new recording could not be written, the caller may put the history back as it was.
            self.writer.submit(move |_| {
                if new.exists() {
                    storage::remove(&old).map_err(WriteError::at(&old))?;
                }
                Ok(())
            });
        }
        Some(path)
    }

    /// Adds the run that has just ended in `world` to the history and, if it was a whole campaign, to the totals.
    pub fn add_finished_run(&mut self, world: &World) {
        let summary = RunSummary::of_world(world);
        let counts = summary.is_finished_campaign();
        if counts {
            self.profile.count_run(&summary, world.resource());
        }
        self.add_run(summary, |files, path| storage::replace(path, &files.recording.to_file()));
        if counts {
            let content = world.resource::<Content>();
            self.new_unlocks = self.profile.earn_feats(content);
            self.remark = self.profile.remark_on_run(content).map(|line| content.name(line).into());
            self.write();
        }
    }

    /// Clears `new_unlocks` and `remark`, before another run begins.
    pub fn clear_run_results(&mut self) {
        self.new_unlocks.clear();
        self.remark = None;
    }

    /// Turns the journal that a crash left at `journal_path` into a recording, and adds that run to the history.
    pub(super) fn recover_crashed_run(&mut self, journal_path: PathBuf, content: &Content) -> Result<(), ReadError> {
        let file = journal::recover(&journal_path)?;
        let recording = Recording::decode(&file, content)?;
        // The summary is of the last snapshot. The later ticks are not played, as one of them may cause the crash.
        let at_last_snapshot = recording.load_last().summary(&recording.content, recording.daily.as_ref());
        let mut summary = RunSummary { ticks: recording.end, ..at_last_snapshot };
        let newest = self.profile.history.first();
        if summary.end == RunEnd::Unfinished {
            summary.end = RunEnd::Crashed;
        } else if newest.is_some_and(|newest| newest.is_same_run(&summary) && newest.end == summary.end) {
            // The run ended, and was added to the history, just before the crash.
            self.writer.delete_file(journal_path);
            return Ok(());
        }
        let path = self.add_run(summary, move |_, path| {
            storage::replace(path, &file).and_then(|()| storage::remove(&journal_path))
        });
        self.profile.crashed_recording = path.map(|path| path.display().to_string());
        self.write();
        Ok(())
    }

    /// The message about the last crash. The message stays in the profile until the window has shown it.
    pub fn crash_notice(&self) -> Option<String> {
        let notice = self.profile.crashed_recording.as_ref().map(|path| tr!("notice-crashed", path = path));
        notice.or_else(|| self.profile.crash_notice.clone())
    }

    pub fn take_crash_notice(&mut self) -> Option<String> {
        let notice = self.crash_notice()?;
        (self.profile.crashed_recording, self.profile.crash_notice) = (None, None);
        self.write();
        Some(notice)
    }

    /// The path of the recording of the run at `index` in the history, unless it has been pruned.
    pub fn recording_path(&self, index: usize) -> Option<PathBuf> {
        Some(self.folder.as_ref()?.replay(self.profile.history.get(index)?.recording.as_ref()?))
    }

    /// Waits until the recording of the run at `index` in the history has been written, and returns its path.
    pub(super) fn wait_for_recording(&self, index: usize) -> Result<PathBuf, RecordsError> {
        self.writer.flush()?;
        self.recording_path(index).ok_or(RecordsError::Pruned)
    }

    pub fn open_recording(&self, index: usize, content: &Content) -> Result<Recording, RecordsError> {
        let path = self.wait_for_recording(index)?;
        Recording::open(&path, content).map_err(RecordsError::reading(&path))
    }

    /// Toggles whether the run at `index` in the history is protected from pruning.
    pub fn toggle_kept(&mut self, index: usize) {
        if let Some(run) = self.profile.history.get_mut(index) {
            run.is_kept = !run.is_kept;
        }
        self.write();
    }
}
