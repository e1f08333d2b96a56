//! Loads [`Sources`]: strictly or, while files are being edited, with the last good version of each file that has
//! errors.

use super::defs::tables::Content;
use super::diagnostic::{Diagnostic, Diagnostics};
use super::source::Sources;
use super::source_file::{FileOrigin, SourceFile};
use super::{load, suggest};

/// Reverting one file can uncover errors in others. After this many loads, the previous content is kept unchanged.
const MAX_LOADS: usize = 4;

impl Sources {
    /// Reads, resolves and checks everything.
    ///
    /// # Errors
    /// The first syntax error of every file or, if there is none, the semantic errors. Some rules that span definitions
    /// are checked only once each definition is valid.
    pub fn load(&self) -> Result<Content, Diagnostics> {
        suggest::with_budget(|| load::load(self))
    }

    /// Loads the sources. Each file with errors is reverted to its version in `last_good`, or left out if it has none
    /// there. Returns the content and the errors of the first load.
    pub(crate) fn load_or_revert(&self, last_good: &Content) -> (Content, Vec<Diagnostic>) {
        let mut sources = self.clone();
        let mut first_errors = Vec::new();
        for _ in 0..MAX_LOADS {
            let errors = match sources.load() {
                Ok(content) => return (content, first_errors),
                Err(failure) => failure.errors,
            };
            let before = sources.clone();
            sources.unreadable.clear();
            for error in &errors {
                sources.revert_file(&error.file, last_good.files());
            }
            // Errors in later loads may be caused by the reverting, so they are not reported.
            if first_errors.is_empty() {
                first_errors = errors;
            }
            if sources == before {
                break;
            }
        }
        (last_good.clone(), first_errors)
    }

    /// Reverts the file that errors show as `display_path` to its version in `last_good`, or removes the file if it has
    /// none there.
    fn revert_file(&mut self, display_path: &str, last_good: &[SourceFile]) {
        let Some(index) = self.files.iter().rposition(|file| file.display_path == display_path) else {
            self.files.extend(last_good.iter().rfind(|file| file.display_path == display_path).cloned());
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
