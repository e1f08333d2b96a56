//! Which rows of a list are unfolded. Rows are known by their positions, so this must follow them as they move.

use std::cell::Cell;

use bevy_egui::egui::collapsing_header::CollapsingState;
use bevy_egui::egui::{Context, Id, Ui};

pub(super) struct Folds {
    context: Context,
    list: Id,
    count: usize,
    /// Whether each row is open, once rows have moved.
    moved: Cell<Option<Vec<bool>>>,
}

impl Folds {
    pub fn of(ui: &Ui, count: usize) -> Self {
        Self { context: ui.ctx().clone(), list: ui.id().with("folds"), count, moved: Cell::new(None) }
    }

    pub fn state(&self, row: usize) -> CollapsingState {
        CollapsingState::load_with_default_open(&self.context, self.list.with(row), false)
    }

    /// `change` does to the list of whether each is open what has been done to the rows.
    pub fn follow(&self, change: impl FnOnce(&mut Vec<bool>)) {
        let mut open = (0..self.count).map(|row| self.state(row).is_open()).collect();
        change(&mut open);
        self.moved.set(Some(open));
    }

    /// It comes after the rows are drawn, as each stores its own state then.
    pub fn store(self) {
        for (row, is_open) in self.moved.take().into_iter().flatten().enumerate() {
            let mut state = self.state(row);
            state.set_open(is_open);
            state.store(&self.context);
        }
    }
}
