//! Loads [`Sources`]: strictly or, in a window, without whatever has errors.

use super::defs::tables::Content;
use super::diagnostic::{Diagnostic, Diagnostics};
use super::layers::BrokenMods;
use super::mod_info::{ModState, owner_of};
use super::mods::names::is_media_file;
use super::source::Sources;
use super::source_file::{FileOrigin, SourceFile};
use super::{load, suggest};

/// Reverting one file can uncover errors in others. It is given up after this many loads.
const MAX_LOADS: usize = 4;

impl Sources {
    /// Reads, resolves and checks everything.
    ///
    /// # Errors
    /// The first syntax error of every file or, if there is none, the semantic errors. Some rules that span definitions
    /// are checked only once each definition is valid.
    pub fn load(&self) -> Result<Content, Diagnostics> {
        suggest::with_budget(|| load::load(self, None))
    }

    /// A faster [`Self::load`], for sources that are much like those of `previous`.
    pub(crate) fn reload(&self, previous: &Content) -> Result<Content, Diagnostics> {
        suggest::with_budget(|| load::load(self, Some(previous)))
    }

    /// Loads the sources. Each file with errors is reverted to its version in `last_good`, or left out if it has none
    /// there, and `broken_mods` says whether the rest of its mod goes too. Returns the content and the errors of the
    /// first load.
    pub(crate) fn load_or_revert(&self, last_good: &Content, broken_mods: BrokenMods) -> (Content, Vec<Diagnostic>) {
        let leaves_out_mods = broken_mods == BrokenMods::LeaveOut;
        let mut sources = self.clone();
        let mut first_errors = Vec::new();
        for _ in 0..MAX_LOADS {
            let errors = match sources.reload(last_good) {
                Ok(content) => return (content, first_errors),
                Err(failure) => failure.errors,
            };
            let before = sources.clone();
            sources.unreadable.clear();
            for error in &errors {
                match owner_of(&sources.mods, &error.file) {
                    Some(index) if leaves_out_mods && sources.is_broken_by(index, error, last_good) => {
                        let own = errors.iter().filter(|error| owner_of(&sources.mods, &error.file) == Some(index));
                        sources.leave_out(index, ModState::Broken(own.cloned().collect()));
                    }
                    _ => sources.revert_file(&error.file, last_good.files()),
                }
            }
            // Errors in later loads may be caused by the reverting, so they are not reported.
            if first_errors.is_empty() {
                first_errors = errors;
            }
            if sources == before {
                break;
            }
        }
        let content = if leaves_out_mods { sources.load_mod_by_mod(last_good) } else { None };
        (content.unwrap_or_else(|| last_good.clone()), first_errors)
    }

    /// Whether `error` leaves out the whole of the mod at `index`: the mod is installed and has not loaded before, and
    /// the error is in its text. Without a picture or audio file, the rest may still load.
    fn is_broken_by(&self, index: usize, error: &Diagnostic, last_good: &Content) -> bool {
        let info = &self.mods[index];
        let has_loaded = last_good.mods().iter().any(|old| old.root == info.root && old.is_on());
        info.key.is_some() && !has_loaded && !is_media_file(&error.file)
    }

    /// Adds the installed mods one at a time, and leaves out each with which the content fails. This finds a mod whose
    /// errors show in the files of others.
    fn load_mod_by_mod(&self, last_good: &Content) -> Option<Content> {
        let installed =
            (0..self.mods.len()).filter(|&index| self.mods[index].key.is_some() && self.mods[index].is_on());
        let mut left_out: Vec<(usize, Vec<Diagnostic>)> = installed.map(|index| (index, Vec::new())).collect();
        let load_without = |left_out: &[(usize, Vec<Diagnostic>)]| {
            let mut sources = self.clone();
            left_out.iter().for_each(|(index, errors)| sources.leave_out(*index, ModState::Broken(errors.clone())));
            sources.reload(last_good)
        };
        // A mod may use what a later one defines, so each gets a second try.
        for _ in 0..2 * left_out.len() {
            if left_out.is_empty() {
                break;
            }
            let (index, _) = left_out.remove(0);
            left_out.extend(load_without(&left_out).err().map(|failure| (index, failure.errors)));
        }
        load_without(&left_out).ok()
    }

    /// Reverts the file that errors show as `display_path` to its version in `last_good`, or removes the file if it has
    /// none there.
    fn revert_file(&mut self, display_path: &str, last_good: &[SourceFile]) {
        let Some(index) = self.files.iter().rposition(|file| file.display_path == display_path) else {
            let mod_index = owner_of(&self.mods, display_path);
            let old = last_good.iter().filter(|file| file.display_path == display_path);
            self.files.extend(old.map(|file| SourceFile { mod_index, ..file.clone() }));
            self.files.sort_by_key(|file| file.layer);
            return;
        };
        let faulty = &self.files[index];
        let is_same_source = |old: &&SourceFile| {
            if faulty.origin == FileOrigin::Zip || old.origin == FileOrigin::Zip && faulty.origin != FileOrigin::Unsaved
            {
                return old.display_path == faulty.display_path;
            }
            // Unsaved edits and the game's own files are matched by content path alone.
            let path_is_enough = faulty.disk_path.is_none() || faulty.layer == 0;
            old.path == faulty.path
                && (path_is_enough || old.disk_path == faulty.disk_path || old.disk_path.is_none() && old.layer > 0)
        };
        match last_good.iter().filter(|old| faulty.layer > 0 || old.layer == 0).rfind(is_same_source) {
            Some(old) => self.files[index].text.clone_from(&old.text),
            None => _ = self.files.remove(index),
        }
    }
}
