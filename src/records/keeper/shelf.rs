//! The recordings of the history: putting runs there, pruning them, and taking one up again.

use std::io;
use std::path::{Path, PathBuf};

use bevy::prelude::*;

use super::{RunRecorder, Standing};
use crate::content::Content;
use crate::content::units::Ticks;
use crate::records::daily::Date;
use crate::records::folder::DataFolder;
use crate::records::format;
use crate::records::profile::{RunEnd, RunSummary};
use crate::records::recording::Recording;
use crate::records::run_files::{self, RunFiles, failed};
use crate::storage;

/// An unfinished run that is shorter than this is not worth a place in the history.
const FALSE_START: Ticks = Ticks::from_secs(10.0);

/// How the run of `save` stands.
pub(super) fn past_of(save: &Recording) -> RunSummary {
    let reading = save.last_reading();
    RunSummary::of(&save.content, reading.run(), reading.score(), save.daily.as_ref())
}

impl RunRecorder {
    pub(super) fn keep_profile(&self) {
        if self.standing != Standing::Bots {
            self.write_profile();
        }
    }

    fn write_profile(&self) {
        let (file, profile) = (self.profile_file.clone(), self.profile.clone());
        self.writer.tell(move |desk| desk.write_profile(file, profile));
    }

    /// Writes the profile again if the last try failed.
    pub(super) fn retry_profile(&self) {
        self.writer.tell(RunFiles::retry_profile);
    }

    /// Keeps the save as it is, before a run that lacks some of its content is saved over it.
    pub(super) fn copy_the_save(&mut self, save: PathBuf) {
        let Some(folder) = &self.folder else { return };
        let copy = folder.save_copy();
        self.notices.push(format!(
            "Put that content back, and the run gets it back. The save as it was is kept as {}.",
            copy.display()
        ));
        self.writer
            .tell(move |_| std::fs::read(save).and_then(|file| storage::replace(&copy, &file)).map_err(failed(&copy)));
    }

    /// Enters `past` in the history, and has `write` make the file of its recording. Gives where that is.
    pub(in crate::records) fn enter(
        &mut self,
        past: RunSummary,
        write: impl FnOnce(&mut RunFiles, &Path) -> io::Result<()> + Send + 'static,
    ) -> Option<PathBuf> {
        let folder = self.folder.clone()?;
        let is_listed = |name: &String| self.profile.history.iter().any(|past| past.recording.as_ref() == Some(name));
        let mut names = (1..).map(|number| format!("{}-{number}.replay", Date::today()));
        let name = names.find(|name| !is_listed(name) && !folder.replay(name).exists())?;
        let path = folder.replay(&name);
        self.writer.tell({
            let path = path.clone();
            move |desk| write(desk, &path).map_err(failed(&path))
        });
        let pruned = self.profile.add_to_history(RunSummary { recording: Some(name), ..past });
        self.write_profile();
        for path in pruned.iter().map(|name| folder.replay(name)) {
            self.writer.tell(move |_| storage::remove(&path).map_err(failed(&path)));
        }
        Some(path)
    }

    /// Copies the saved run to the history, if the one being played is about to be saved over it.
    pub(super) fn shelve_the_save(&mut self) {
        let Some(save) = self.folder.as_ref().filter(|_| self.is_saving()).map(DataFolder::save) else { return };
        let is_worth_keeping =
            |past: &RunSummary| past.ticks >= FALSE_START || self.profile.last_entry_is_crash_of(past);
        if let Some((past, false)) = self.saved.take().filter(|(past, _)| is_worth_keeping(past)) {
            let history = self.profile.history.clone();
            let copy = self.enter(past, move |_, path| storage::replace(path, &std::fs::read(save)?));
            self.may_save = self.writer.ask(move |_| copy.is_some_and(|copy| copy.exists()));
            if self.may_save {
                self.notices.push("The run that was saved is now under Records, History.".into());
            } else {
                self.profile.history = history;
                self.write_profile();
                self.notices.push("The saved run cannot be moved, so it stays, and this one is not saved.".into());
            }
        }
    }

    /// Makes a recording of the journal that a crash has left, if there is one.
    pub(super) fn recover(&mut self, content: &Content) {
        let Some(journal) = self.folder.as_ref().map(DataFolder::journal).filter(|journal| journal.exists()) else {
            return;
        };
        let recovered =
            run_files::recover(&journal).and_then(|file| Ok((Recording::new(format::decode(&file)?, content)?, file)));
        match recovered {
            Ok((recording, file)) => {
                // It is not played to its end, since its last tick may be what crashes.
                let mut past = RunSummary { ticks: recording.end, ..past_of(&recording) };
                if past.end == RunEnd::Unfinished {
                    past.end = RunEnd::Crashed;
                } else if self
                    .profile
                    .history
                    .first()
                    .is_some_and(|last| last.is_same_run(&past) && last.end == past.end)
                {
                    // It ended, and was entered, just before the crash.
                    return self.writer.tell(move |_| storage::remove(&journal).map_err(failed(&journal)));
                }
                let path = self
                    .enter(past, move |_, path| storage::replace(path, &file).and_then(|()| storage::remove(&journal)));
                self.profile.crash_notice = path.map(|path| {
                    format!(
                        "The game stopped unexpectedly. Continue goes on from its last save, \
                         and the recording up to the end is {}.",
                        path.display()
                    )
                });
                self.write_profile();
            }
            Err(fault) => self.notices.push(fault.reject(&journal).notice),
        }
    }

    /// What there is to tell of a crash. It is told until it is `heard`.
    pub fn news(&mut self, heard: bool) -> Option<String> {
        let news = self.profile.crash_notice.clone()?;
        if heard {
            self.profile.crash_notice = None;
            self.write_profile();
        }
        Some(news)
    }

    /// Where the recording of the run at `place` in the history is.
    pub fn file_of(&self, place: usize) -> Option<PathBuf> {
        Some(self.folder.as_ref()?.replay(self.profile.history.get(place)?.recording.as_ref()?))
    }

    pub fn recording_of(&self, place: usize, content: &Content) -> Result<Recording, String> {
        let path = self.flush().map(|()| self.file_of(place))?.ok_or("That run's recording has been pruned.")?;
        Recording::open(&path, content).map_err(|fault| format!("{} {fault}.", path.display()))
    }

    pub fn toggle_kept(&mut self, place: usize) {
        self.profile.history.get_mut(place).into_iter().for_each(|past| past.is_kept = !past.is_kept);
        self.write_profile();
    }

    /// Makes the unfinished run at `place` in the history the one that is played and saved.
    pub fn take_up(&mut self, world: &mut World, place: usize, content: &Content) -> Result<(), String> {
        let (recording, path) = (self.recording_of(place, content)?, self.file_of(place));
        let past = self.profile.history.remove(place);
        self.standing = Standing::Own;
        self.shelve_the_save();
        self.resume(world, recording, Standing::Own);
        self.save(world, None);
        // Its file goes only once the save has it.
        let trouble = self.flush().err();
        if trouble.is_none() && self.may_save {
            path.into_iter().for_each(|path| _ = storage::remove(&path));
        } else {
            self.profile.history.insert(place.min(self.profile.history.len()), past);
            self.write_profile();
        }
        self.notices.extend(trouble);
        Ok(())
    }
}
