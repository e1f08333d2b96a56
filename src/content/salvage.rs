//! Content for a game that must go on while files are being edited.

use super::source::{Origin, SourceFile};
use super::{Content, Diagnostic, Sources};

/// Going back on one file can uncover errors in others. After so many loads, everything stays as it was.
const ROUNDS: usize = 4;

impl Sources {
    /// Loads with each faulty file as it was in `good`, or left out if it was not there, and gives the faults too.
    pub(crate) fn load_or_keep(&self, good: &Content) -> (Content, Vec<Diagnostic>) {
        let (mut sources, mut faults) = (self.clone(), Vec::new());
        for _ in 0..ROUNDS {
            let errors = match sources.load() {
                Ok(content) => return (content, faults),
                Err(failure) => failure.errors,
            };
            let (before, is_first) = (sources.clone(), faults.is_empty());
            sources.unreadable.clear();
            errors.iter().for_each(|error| sources.go_back(&error.file, good.files()));
            // Later errors may be no more than the effect of going back.
            faults.extend(errors.into_iter().filter(|_| is_first));
            if sources == before {
                break;
            }
        }
        (good.clone(), faults)
    }

    fn go_back(&mut self, shown: &str, good: &[SourceFile]) {
        let Some(at) = self.files.iter().rposition(|file| file.shown == shown) else {
            self.files.extend(good.iter().rfind(|file| file.shown == shown).cloned());
            self.files.sort_by_key(|file| file.layer);
            return;
        };
        let faulty = &self.files[at];
        let is_same = |old: &&SourceFile| {
            if faulty.origin == Origin::Zip || old.origin == Origin::Zip && faulty.origin != Origin::Unsaved {
                return old.shown == faulty.shown;
            }
            // An edit that is not saved yet, and the game's own content, are known by their paths alone.
            let is_anywhere = faulty.disk.is_none() || faulty.layer == 0;
            old.path == faulty.path && (is_anywhere || old.disk == faulty.disk || old.disk.is_none() && old.layer > 0)
        };
        match good.iter().filter(|old| faulty.layer > 0 || old.layer == 0).rfind(is_same) {
            Some(old) => self.files[at].text.clone_from(&old.text),
            None => _ = self.files.remove(at),
        }
    }
}
