//! Limits the work that generating one seed may take.

use crate::content::defs::LevelDef;

/// The units of work that are left for one seed. Unlike a timeout, the limit is the same on every machine.
pub(in crate::dungeon) struct WorkBudget(u64);

impl WorkBudget {
    /// The cost of one change to the layout. Looking at a cell or a room costs 1.
    pub(super) const CHANGE_COST: usize = 6;

    pub fn for_level(level: &LevelDef) -> Self {
        Self(1_500_000 + 600 * level.max_cells())
    }

    pub fn spend(&mut self, work: usize) {
        self.0 = self.0.saturating_sub(work as u64);
    }

    pub fn is_spent(&self) -> bool {
        self.0 == 0
    }
}
