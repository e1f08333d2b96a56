//! The unsaved work, laid over the files as they are on disk.
//!
//! Only the user's own files are ever written. To edit one of the game's, or one in a zip, makes an own file at the
//! same path.

mod history;
mod naming;
mod recovery;

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::Arc;
use std::{fs, io};

use serde::{Deserialize, Serialize};

pub(super) use naming::{Kind, name_of};
pub(super) use recovery::Journal;

use crate::content::source::SourceFile;
use crate::content::{Diagnostic, Sources};
use crate::live::Edits;
use crate::storage;
use history::{Change, History};

pub(super) struct Workspace {
    pub disk: Arc<Sources>,
    /// The folder that new own files go to.
    pub home: PathBuf,
    drafts: Drafts,
    history: History,
}

/// By their paths as content.
type Drafts = BTreeMap<String, Draft>;

/// An own file that differs from what it was. For either text, `None` is no file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Draft {
    file: PathBuf,
    /// What the file held when the editing began.
    base: Option<String>,
    text: Option<String>,
}

#[derive(Debug, thiserror::Error)]
pub(super) enum SaveError {
    #[error("{} was changed by another program", file.display())]
    Conflict { path: String, file: PathBuf, theirs: Option<String> },
    #[error("Not saved: cannot write {}: {source}", file.display())]
    Failed { file: PathBuf, source: io::Error },
}

impl Workspace {
    pub fn new(disk: Arc<Sources>, home: PathBuf) -> Self {
        Self { disk, home, drafts: Drafts::new(), history: History::default() }
    }

    /// What the game would read at `path` if everything were saved.
    pub fn text(&self, path: &str) -> Option<&str> {
        self.own_text(path).or_else(|| self.beneath(path))
    }

    /// Every path that has a text.
    pub fn paths(&self) -> BTreeSet<&str> {
        let gone = |path: &&str| self.drafts.contains_key(*path) && self.text(path).is_none();
        let all = self.disk.files.iter().map(|file| &file.path).chain(self.drafts.keys());
        all.map(String::as_str).filter(|path| !gone(path)).collect()
    }

    pub fn is_own(&self, path: &str) -> bool {
        self.own_text(path).is_some()
    }

    /// Whether the game has `path` too, or another mod.
    pub fn lies_over_another(&self, path: &str) -> bool {
        self.beneath(path).is_some()
    }

    pub fn is_about(&self, error: &Diagnostic, path: &str) -> bool {
        error.file == path || self.disk.versions(path).any(|file| file.shown == error.file)
    }

    pub fn is_unsaved(&self, path: &str) -> bool {
        self.drafts.contains_key(path)
    }

    pub fn unsaved(&self) -> impl ExactSizeIterator<Item = &String> {
        self.drafts.keys()
    }

    pub fn edits(&self) -> Edits {
        self.drafts.iter().map(|(path, draft)| (path.clone(), draft.text.clone())).collect()
    }

    /// Where `path` is saved.
    pub fn file(&self, path: &str) -> PathBuf {
        let known = self.drafts.get(path).map(|draft| &draft.file).or_else(|| self.own_file(path)?.disk.as_ref());
        let file =
            known.cloned().unwrap_or_else(|| path.split('/').fold(self.home.clone(), |file, part| file.join(part)));
        std::path::absolute(&file).unwrap_or(file)
    }

    /// Edits run together into one step of the history until it is sealed.
    pub fn edit(&mut self, path: &str, text: String) {
        let needs_no_copy = self.own_file(path).is_none() && self.beneath(path) == Some(&text);
        self.change(path, Some(text).filter(|_| !needs_no_copy));
    }

    /// Deletes the own file.
    pub fn delete(&mut self, path: &str) {
        self.change(path, None);
    }

    /// Goes back to what is on disk.
    pub fn revert(&mut self, path: &str) {
        let theirs = self.own_file(path).map(|file| file.text.clone());
        self.resolve(path, theirs, false);
    }

    /// Settles a conflict with `theirs`, which is what the file now holds. The version that loses can be had by undoing.
    pub fn resolve(&mut self, path: &str, theirs: Option<String>, keep_mine: bool) {
        let Some(draft) = self.drafts.get_mut(path) else { return };
        draft.base.clone_from(&theirs);
        let (file, mine) = (draft.file.clone(), draft.text.clone());
        let step = |before, after| Change { path: path.into(), file: file.clone(), before, after };
        self.seal();
        self.record(step(mine.clone(), theirs.clone()));
        self.seal();
        if keep_mine {
            self.record(step(theirs, mine));
            self.seal();
        }
    }

    pub fn seal(&mut self) {
        self.history.seal();
    }

    /// Gives the path of a file that changed.
    pub fn undo(&mut self) -> Option<String> {
        let changes = self.history.undo()?;
        self.replay(&changes)
    }

    pub fn redo(&mut self) -> Option<String> {
        let changes = self.history.redo()?;
        self.replay(&changes)
    }

    pub fn can_undo(&self) -> bool {
        self.history.can_undo()
    }

    pub fn can_redo(&self) -> bool {
        self.history.can_redo()
    }

    /// Saves all that can be saved, and the rest stays unsaved. `disk` is then out of date.
    pub fn save(&mut self) -> Result<(), SaveError> {
        self.seal();
        let mut outcome = Ok(());
        // A renamed room is written under its new name before its old file goes.
        for deletes in [false, true] {
            self.drafts.retain(|path, draft| {
                if draft.text.is_none() != deletes || deletes && outcome.is_err() {
                    return true;
                }
                draft.save(path).map_err(|error| outcome = Err(error)).is_err()
            });
        }
        outcome
    }

    fn own_file(&self, path: &str) -> Option<&SourceFile> {
        self.disk.versions(path).next().filter(|file| file.is_editable())
    }

    fn own_text(&self, path: &str) -> Option<&str> {
        self.drafts.get(path).map_or_else(|| Some(&*self.own_file(path)?.text), |draft| draft.text.as_deref())
    }

    fn beneath(&self, path: &str) -> Option<&str> {
        Some(&self.disk.versions(path).nth(usize::from(self.own_file(path).is_some()))?.text)
    }

    fn change(&mut self, path: &str, after: Option<String>) {
        let before = self.own_text(path).map(str::to_owned);
        self.record(Change { path: path.into(), file: self.file(path), before, after });
    }

    fn record(&mut self, change: Change) {
        self.apply(&change);
        self.history.record(change);
    }

    fn replay(&mut self, changes: &[Change]) -> Option<String> {
        changes.iter().for_each(|change| self.apply(change));
        changes.iter().map(|change| &change.path).max_by_key(|path| self.is_own(path)).cloned()
    }

    /// With no draft, the file is taken to hold what the change starts from. If it does not, saving will tell.
    fn apply(&mut self, Change { path, file, before, after }: &Change) {
        let fresh = || Draft { file: file.clone(), base: before.clone(), text: None };
        let draft = self.drafts.entry(path.clone()).or_insert_with(fresh);
        draft.text.clone_from(after);
        if draft.text == draft.base {
            self.drafts.remove(path);
        }
    }
}

impl Draft {
    fn save(&self, path: &str) -> Result<(), SaveError> {
        let failed = |source| SaveError::Failed { file: self.file.clone(), source };
        let theirs = storage::read(&self.file).map_err(failed)?;
        match &self.text {
            _ if theirs == self.text => Ok(()),
            _ if theirs != self.base => Err(SaveError::Conflict { path: path.into(), file: self.file.clone(), theirs }),
            Some(text) => storage::write(&self.file, text).map_err(failed),
            None => fs::remove_file(&self.file).map_err(failed),
        }
    }
}
