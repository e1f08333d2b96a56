//! The undo history, which covers all files, has no limit, and is kept after saving.

use std::path::PathBuf;

/// A user file's text before and after an edit. `None` means that the file does not exist.
#[derive(Clone)]
pub(super) struct FileChange {
    /// The path within the content, such as `rooms/prison/bridge.ron`.
    pub path: String,
    /// The path on disk.
    pub file: PathBuf,
    pub before: Option<String>,
    pub after: Option<String>,
}

#[derive(Default)]
pub(super) struct History {
    undo_stack: Vec<Vec<FileChange>>,
    redo_stack: Vec<Vec<FileChange>>,
    /// The undo step that is still being recorded, with at most one change for each file.
    current_step: Vec<FileChange>,
}

impl History {
    pub fn record(&mut self, change: FileChange) {
        match self.current_step.iter_mut().find(|earlier| earlier.path == change.path) {
            Some(earlier) => earlier.after = change.after,
            None => self.current_step.push(change),
        }
        self.current_step.retain(|change| change.before != change.after);
    }

    pub fn end_undo_step(&mut self) {
        if !self.current_step.is_empty() {
            self.undo_stack.push(std::mem::take(&mut self.current_step));
            self.redo_stack.clear();
        }
    }

    pub fn can_undo(&self) -> bool {
        !self.undo_stack.is_empty() || !self.current_step.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redo_stack.is_empty() && self.current_step.is_empty()
    }

    /// Returns the changes that reverse the last step.
    pub fn undo(&mut self) -> Option<Vec<FileChange>> {
        self.end_undo_step();
        let step = self.undo_stack.pop()?;
        self.redo_stack.push(step.clone());
        Some(
            step.into_iter()
                .map(|change| FileChange { before: change.after, after: change.before, ..change })
                .collect(),
        )
    }

    pub fn redo(&mut self) -> Option<Vec<FileChange>> {
        self.end_undo_step();
        let step = self.redo_stack.pop()?;
        self.undo_stack.push(step.clone());
        Some(step)
    }
}
