//! What a prop remembers.

use super::prelude::*;
use crate::content::defs::{On, PropDef, Trigger};

/// What a prop remembers, if it has triggers that happen once, or wait for someone to come or for time to pass.
#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct PropState {
    /// The positions of those that happen only once, and have.
    pub spent: Vec<usize>,
    /// Since it appeared, or its room was entered.
    pub age: Ticks,
    pub numb: Ticks,
}

impl PropState {
    pub fn is_kept_by(prop: &PropDef) -> bool {
        prop.triggers
            .iter()
            .any(|trigger| matches!(trigger.on, On::Approach(_) | On::Offer(..) | On::Touch | On::After(_)))
    }

    pub fn has_spent(&self, trigger: usize) -> bool {
        self.spent.contains(&trigger)
    }
}

/// The trigger that using a prop would spring, and its position.
pub(crate) fn usage<'a>(triggers: &'a [Trigger], prop_state: Option<&PropState>) -> Option<(usize, &'a Trigger)> {
    let mut all = triggers.iter().enumerate();
    let is_open = |index| prop_state.is_some_and(|prop_state| !prop_state.has_spent(index));
    let offer = all.clone().find(|&(index, trigger)| matches!(trigger.on, On::Offer(..)) && is_open(index));
    offer.or_else(|| all.find(|(_, trigger)| matches!(trigger.on, On::Use(_))))
}
