//! The state of a prop's triggers.

use super::prelude::*;
use crate::content::defs::{On, PropDef, Trigger};

/// The state of a prop that has `Approach`, `Offer`, `Touch` or `After` triggers, or a facing.
#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct PropState {
    /// The indices of the single-use triggers that have fired.
    #[serde(rename = "spent")]
    pub used_triggers: Vec<usize>,
    /// Time since the prop was spawned or its room was entered, whichever was later.
    pub age: Ticks,
    /// Time until the prop can report another `Touch`.
    #[serde(rename = "numb")]
    pub touch_cooldown: Ticks,
    /// A unit vector. A prop that has a facing gets it when its room is entered.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub facing: Option<Vec2>,
}

impl PropState {
    pub fn is_needed_by(prop: &PropDef) -> bool {
        prop.has_facing()
            || prop
                .triggers
                .iter()
                .any(|trigger| matches!(trigger.on, On::Approach(_) | On::Offer(..) | On::Touch | On::After(_)))
    }

    pub fn has_used(&self, trigger: usize) -> bool {
        self.used_triggers.contains(&trigger)
    }
}

/// The trigger that using a prop would fire, and its index.
pub(crate) fn use_trigger<'a>(triggers: &'a [Trigger], prop_state: Option<&PropState>) -> Option<(usize, &'a Trigger)> {
    let mut all = triggers.iter().enumerate();
    let is_open = |index| prop_state.is_some_and(|prop_state| !prop_state.has_used(index));
    let offer = all.clone().find(|&(index, trigger)| matches!(trigger.on, On::Offer(..)) && is_open(index));
    offer.or_else(|| all.find(|(_, trigger)| matches!(trigger.on, On::Use(_))))
}
