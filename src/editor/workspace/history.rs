//! One unlimited undo history for all files, which is kept after saving.

use std::path::PathBuf;

/// A user file's text before and after an edit. `None` means that the file does not exist.
#[derive(Clone)]
pub(super) struct FileChange {
    pub path: String,
    pub file: PathBuf,
    pub before: Option<String>,
    pub after: Option<String>,
}

#[derive(Default)]
pub(super) struct History {
    done: Vec<Vec<FileChange>>,
    undone: Vec<Vec<FileChange>>,
    /// The undo step that is still being recorded, with at most one change for each file.
    open: Vec<FileChange>,
}

impl History {
    pub fn record(&mut self, change: FileChange) {
        match self.open.iter_mut().find(|earlier| earlier.path == change.path) {
            Some(earlier) => earlier.after = change.after,
            None => self.open.push(change),
        }
        self.open.retain(|change| change.before != change.after);
    }

    pub fn end_undo_step(&mut self) {
        if !self.open.is_empty() {
            self.done.push(std::mem::take(&mut self.open));
            self.undone.clear();
        }
    }

    pub fn can_undo(&self) -> bool {
        !self.done.is_empty() || !self.open.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty() && self.open.is_empty()
    }

    /// Returns the changes that reverse the last step.
    pub fn undo(&mut self) -> Option<Vec<FileChange>> {
        self.end_undo_step();
        let step = self.done.pop()?;
        self.undone.push(step.clone());
        Some(
            step.into_iter()
                .map(|change| FileChange { before: change.after, after: change.before, ..change })
                .collect(),
        )
    }

    pub fn redo(&mut self) -> Option<Vec<FileChange>> {
        self.end_undo_step();
        let step = self.undone.pop()?;
        self.done.push(step.clone());
        Some(step)
    }
}
