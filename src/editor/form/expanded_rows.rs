//! Which rows of a list are expanded. The state is stored by index, so it must be updated when rows move.

use std::cell::Cell;

use bevy_egui::egui::collapsing_header::CollapsingState;
use bevy_egui::egui::{Context, Id, Ui};

pub(super) struct ExpandedRows {
    context: Context,
    list_id: Id,
    row_count: usize,
    is_open_at_first: bool,
    /// Whether each row is expanded, after rows were moved in this frame.
    pending_flags: Cell<Option<Vec<bool>>>,
}

impl ExpandedRows {
    pub fn of(ui: &Ui, row_count: usize, is_open_at_first: bool) -> Self {
        Self {
            context: ui.ctx().clone(),
            list_id: ui.id().with("expanded rows"),
            row_count,
            is_open_at_first,
            pending_flags: Cell::new(None),
        }
    }

    pub fn state(&self, row: usize) -> CollapsingState {
        CollapsingState::load_with_default_open(&self.context, self.list_id.with(row), self.is_open_at_first)
    }

    /// Records that rows were moved, added or removed. `change` makes the same change to the list of expanded flags.
    pub fn update(&self, change: impl FnOnce(&mut Vec<bool>)) {
        let mut flags = (0..self.row_count).map(|row| self.state(row).is_open()).collect();
        change(&mut flags);
        self.pending_flags.set(Some(flags));
    }

    /// Stores the new state. Call this after drawing the rows, since drawing a row stores its old state.
    pub fn store(self) {
        for (row, is_open) in self.pending_flags.take().into_iter().flatten().enumerate() {
            let mut state = self.state(row);
            state.set_open(is_open);
            state.store(&self.context);
        }
    }
}
