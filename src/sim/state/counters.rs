//! The named counters that content reads and writes, and the cooldowns of triggers.

use std::collections::BTreeMap;

use super::prelude::*;
use crate::content::defs::{Effects, ItemId};

/// A counter whose name starts with this belongs to the whole run.
const RUN_PREFIX: &str = "run.";

/// The owner of a set of counters: an entity, or one item of a player. If both fields are `None`, the run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct CounterOwner {
    pub entity: Option<SimId>,
    pub item: Option<ItemId>,
}

/// A counter that has never been set is zero.
#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Counters(#[serde(with = "skip_missing::map")] pub BTreeMap<CounterOwner, BTreeMap<String, u32>>);

impl Counters {
    pub fn get(&self, owner: CounterOwner, name: &str) -> u32 {
        self.0.get(&owner.or_run(name)).and_then(|counters| counters.get(name)).copied().unwrap_or(0)
    }

    pub fn set(&mut self, owner: CounterOwner, name: &str, value: u32) {
        self.0.entry(owner.or_run(name)).or_default().insert(name.into(), value.min(MAX_COUNT));
    }

    /// The number to show on the icon of a player's item: the value of its alphabetically first counter.
    pub fn shown(&self, player: SimId, item: ItemId) -> Option<u32> {
        self.0.get(&CounterOwner { entity: Some(player), item: Some(item) })?.values().next().copied()
    }
}

impl CounterOwner {
    fn or_run(self, name: &str) -> Self {
        if name.starts_with(RUN_PREFIX) { Self::default() } else { self }
    }
}

/// The tick on which each trigger may next fire for a bearer. A trigger is identified by its list of effects.
#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Cooldowns(#[serde(with = "skip_missing::map")] pub BTreeMap<(Option<SimId>, Id<Effects>), Ticks>);
