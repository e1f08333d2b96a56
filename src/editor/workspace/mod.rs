//! Unsaved edits, as an overlay on the files on disk.
//!
//! Only user files are ever written: those in a mod or content folder. Editing a built-in file, or a file in a zip,
//! creates a user file with the same content path. Editing one definition of such a file creates a patch.

mod definitions;
mod history;
mod naming;
mod recovery;

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use serde::{Deserialize, Serialize};

pub(super) use naming::{FileKind, name_of};
pub(super) use recovery::RecoveryJournal;

use crate::content::{DefName, Diagnostic, SourceFile, Sources, WrittenDef};
use crate::live::Edits;
use crate::storage;
use history::{FileChange, History};

pub(super) struct Workspace {
    /// The content files as they are on disk.
    disk: Arc<Sources>,
    /// For each content path, the indices of its versions in `disk`, from the highest layer down.
    versions: BTreeMap<String, Vec<usize>>,
    /// The folder in which new user files are created.
    pub save_folder: PathBuf,
    drafts: Drafts,
    history: History,
    /// The definitions that have been looked up since the last change.
    definition_cache: Mutex<BTreeMap<DefName, Option<Arc<WrittenDef>>>>,
}

/// Drafts by content path, such as `rooms/prison/bridge.ron`.
type Drafts = BTreeMap<String, Draft>;

/// A user file with unsaved changes. For either text, `None` means that the file does not exist.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Draft {
    /// Where the file is saved.
    file: PathBuf,
    /// What the file held when the editing began.
    base: Option<String>,
    /// What the file holds with the unsaved changes.
    text: Option<String>,
}

#[derive(Debug, thiserror::Error)]
pub(super) enum SaveError {
    #[error("{} was changed by another program", file.display())]
    Conflict { path: String, file: PathBuf, disk_text: Option<String> },
    #[error("Not saved: cannot write {}: {source}", file.display())]
    Failed { file: PathBuf, source: io::Error },
}

impl Workspace {
    pub fn new(disk: Arc<Sources>, save_folder: PathBuf) -> Self {
        let versions = index_versions(&disk);
        Self {
            disk,
            versions,
            save_folder,
            drafts: Drafts::new(),
            history: History::default(),
            definition_cache: Mutex::default(),
        }
    }

    pub fn disk(&self) -> &Arc<Sources> {
        &self.disk
    }

    pub fn set_disk(&mut self, disk: &Arc<Sources>) {
        if !Arc::ptr_eq(&self.disk, disk) {
            (self.disk, self.versions, self.definition_cache) = (disk.clone(), index_versions(disk), Mutex::default());
        }
    }

    fn versions(&self, path: &str) -> impl Iterator<Item = &SourceFile> {
        self.versions.get(path).into_iter().flatten().map(|&index| &self.disk.files[index])
    }

    /// What the game would read at `path` if everything were saved.
    pub fn text(&self, path: &str) -> Option<&str> {
        self.user_text(path).or_else(|| self.overridden_text(path))
    }

    /// The paths on disk and those of the drafts, deleted ones included.
    fn known_paths(&self) -> impl Iterator<Item = &str> {
        self.versions.keys().chain(self.drafts.keys()).map(String::as_str)
    }

    /// Every path in `folder` that has a text.
    pub fn paths(&self, folder: &str) -> BTreeSet<&str> {
        let is_deleted = |path: &&str| self.drafts.contains_key(*path) && self.text(path).is_none();
        self.known_paths().filter(|path| path.starts_with(folder) && !is_deleted(path)).collect()
    }

    pub fn is_user_file(&self, path: &str) -> bool {
        self.user_text(path).is_some()
    }

    /// Whether `error` is in the file at `path`.
    pub fn is_error_in(&self, error: &Diagnostic, path: &str) -> bool {
        error.file == path || self.versions(path).any(|file| file.display_path == error.file)
    }

    pub fn is_unsaved(&self, path: &str) -> bool {
        self.drafts.contains_key(path)
    }

    pub fn unsaved(&self) -> impl ExactSizeIterator<Item = &String> {
        self.drafts.keys()
    }

    /// The unsaved text of each changed file, for loading the content with.
    pub fn edits(&self) -> Edits {
        self.drafts.iter().map(|(path, draft)| (path.clone(), draft.text.clone())).collect()
    }

    /// Where `path` is saved.
    pub fn file(&self, path: &str) -> PathBuf {
        let known_file =
            self.drafts.get(path).map(|draft| &draft.file).or_else(|| self.user_file(path)?.disk_path.as_ref());
        let file = known_file
            .cloned()
            .unwrap_or_else(|| path.split('/').fold(self.save_folder.clone(), |file, part| file.join(part)));
        std::path::absolute(&file).unwrap_or(file)
    }

    /// Replaces the text at `path`. Edits form one undo step until `end_undo_step` is called.
    pub fn edit(&mut self, path: &str, text: String) {
        let needs_no_copy = self.user_file(path).is_none() && self.overridden_text(path) == Some(&text);
        self.change(path, if needs_no_copy { None } else { Some(text) });
    }

    /// Deletes the user file at `path`.
    pub fn delete(&mut self, path: &str) {
        self.change(path, None);
    }

    /// Discards the unsaved changes to `path`.
    pub fn revert(&mut self, path: &str) {
        let disk_text = self.user_file(path).map(|file| file.text.clone());
        self.resolve(path, disk_text, false);
    }

    /// Resolves a conflict with `disk_text`, which another program has written. Undo restores the version that was not
    /// kept.
    pub fn resolve(&mut self, path: &str, disk_text: Option<String>, keep_mine: bool) {
        let Some(draft) = self.drafts.get_mut(path) else { return };
        draft.base.clone_from(&disk_text);
        let file = draft.file.clone();
        let draft_text = draft.text.clone();
        let step = |before, after| FileChange { path: path.into(), file: file.clone(), before, after };
        self.end_undo_step();
        self.record(step(draft_text.clone(), disk_text.clone()));
        self.end_undo_step();
        if keep_mine {
            self.record(step(disk_text, draft_text));
            self.end_undo_step();
        }
    }

    pub fn end_undo_step(&mut self) {
        self.history.end_undo_step();
    }

    /// Undoes one step, and returns the path of a file that changed.
    pub fn undo(&mut self) -> Option<String> {
        let changes = self.history.undo()?;
        self.apply_all(&changes)
    }

    pub fn redo(&mut self) -> Option<String> {
        let changes = self.history.redo()?;
        self.apply_all(&changes)
    }

    pub fn can_undo(&self) -> bool {
        self.history.can_undo()
    }

    pub fn can_redo(&self) -> bool {
        self.history.can_redo()
    }

    /// Saves every draft that can be saved, and keeps the others. The caller must then reload `disk`.
    pub fn save(&mut self) -> Result<(), SaveError> {
        self.end_undo_step();
        let mut outcome = Ok(());
        // Write before deleting, so that a renamed file exists under its new name before the old one is removed.
        for deletes in [false, true] {
            self.drafts.retain(|path, draft| {
                if draft.text.is_none() != deletes || deletes && outcome.is_err() {
                    return true;
                }
                let Err(error) = draft.save(path) else { return false };
                outcome = Err(error);
                true
            });
        }
        outcome
    }

    fn user_file(&self, path: &str) -> Option<&SourceFile> {
        self.versions(path).next().filter(|file| file.is_editable())
    }

    /// The text of the user file at `path`, with its unsaved changes.
    pub fn user_text(&self, path: &str) -> Option<&str> {
        self.drafts.get(path).map_or_else(|| Some(&*self.user_file(path)?.text), |draft| draft.text.as_deref())
    }

    /// The text at `path` in the highest layer of content below the user file.
    fn overridden_text(&self, path: &str) -> Option<&str> {
        Some(&self.versions(path).nth(usize::from(self.user_file(path).is_some()))?.text)
    }

    fn change(&mut self, path: &str, after: Option<String>) {
        let before = self.user_text(path).map(str::to_owned);
        self.record(FileChange { path: path.into(), file: self.file(path), before, after });
    }

    fn record(&mut self, change: FileChange) {
        self.apply(&change);
        self.history.record(change);
    }

    fn apply_all(&mut self, changes: &[FileChange]) -> Option<String> {
        changes.iter().for_each(|change| self.apply(change));
        changes.iter().map(|change| &change.path).max_by_key(|path| self.is_user_file(path)).cloned()
    }

    /// Puts a change into the drafts. Without a draft, the file is assumed to hold `before`, and saving reports a
    /// conflict if it does not.
    fn apply(&mut self, FileChange { path, file, before, after }: &FileChange) {
        self.definition_cache = Mutex::default();
        let new_draft = || Draft { file: file.clone(), base: before.clone(), text: None };
        let draft = self.drafts.entry(path.clone()).or_insert_with(new_draft);
        draft.text.clone_from(after);
        if draft.text == draft.base {
            self.drafts.remove(path);
        }
    }
}

fn index_versions(disk: &Sources) -> BTreeMap<String, Vec<usize>> {
    let mut versions = BTreeMap::<_, Vec<_>>::new();
    for (index, file) in disk.files.iter().enumerate().rev() {
        versions.entry(file.path.clone()).or_default().push(index);
    }
    versions
}

impl Draft {
    fn save(&self, path: &str) -> Result<(), SaveError> {
        let failed = |source| SaveError::Failed { file: self.file.clone(), source };
        let disk_text = storage::read(&self.file).map_err(failed)?;
        match &self.text {
            _ if disk_text == self.text => Ok(()),
            _ if disk_text != self.base => {
                Err(SaveError::Conflict { path: path.into(), file: self.file.clone(), disk_text })
            }
            Some(text) => storage::write(&self.file, text).map_err(failed),
            None => storage::remove(&self.file).map_err(failed),
        }
    }
}
