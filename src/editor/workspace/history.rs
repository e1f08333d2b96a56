//! One history for every file, with no limit. It outlasts saving.

use std::path::PathBuf;

/// What an own file held before and after. `None` is no file.
#[derive(Clone)]
pub(super) struct Change {
    pub path: String,
    pub file: PathBuf,
    pub before: Option<String>,
    pub after: Option<String>,
}

#[derive(Default)]
pub(super) struct History {
    done: Vec<Vec<Change>>,
    undone: Vec<Vec<Change>>,
    /// The step that is still being made, with one change for each file.
    open: Vec<Change>,
}

impl History {
    pub fn record(&mut self, change: Change) {
        match self.open.iter_mut().find(|earlier| earlier.path == change.path) {
            Some(earlier) => earlier.after = change.after,
            None => self.open.push(change),
        }
        self.open.retain(|change| change.before != change.after);
    }

    pub fn seal(&mut self) {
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

    /// The changes that take the last step back.
    pub fn undo(&mut self) -> Option<Vec<Change>> {
        self.seal();
        let step = self.done.pop()?;
        self.undone.push(step.clone());
        Some(step.into_iter().map(|change| Change { before: change.after, after: change.before, ..change }).collect())
    }

    pub fn redo(&mut self) -> Option<Vec<Change>> {
        self.seal();
        let step = self.undone.pop()?;
        self.done.push(step.clone());
        Some(step)
    }
}
