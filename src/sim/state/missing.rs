//! The parts of a run whose content has been removed, kept by name so that they can be restored.

use super::prelude::*;
use crate::content::stored::SkippedEntry;

#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Missing {
    pub items: Vec<MissingItem>,
    /// The original list of levels, and the index of the floor being played when one of them went missing.
    pub levels: Option<(Vec<String>, usize)>,
    /// The stored text of the current floor, if it names a missing definition.
    pub floor: Option<String>,
    /// The stored text of each entity of the current floor whose definition is missing.
    pub entities: Vec<String>,
    /// The name of the missing surface on each tile of the current floor that has one.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub surfaces: Vec<(Tile, String)>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub entries: Vec<MissingEntry>,
}

/// An entry of a list in the state, such as a status, a queued effect or a counter, that names a missing definition.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct MissingEntry {
    /// The entity whose component holds the list, or `None` if a resource holds it.
    pub entity: Option<SimId>,
    /// The key under which that component or resource is stored.
    pub key: String,
    pub expiry: Expiry,
    pub entry: SkippedEntry,
}

/// When a [`MissingEntry`] stops being worth restoring.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Expiry {
    /// As soon as the run goes on from this tick.
    AfterTick(Ticks),
    EndOfFloor,
    Never,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct MissingItem {
    pub seat: u8,
    pub name: String,
    pub slot: MissingSlot,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum MissingSlot {
    /// `stand_in` is the weapon that replaces the missing one.
    Hand {
        rounds: u32,
        stand_in: String,
    },
    Spare {
        rounds: u32,
    },
    Scroll {
        wait: u32,
    },
}

impl Missing {
    pub fn has_entities(&self) -> bool {
        self.floor.is_some() || !self.entities.is_empty()
    }

    /// Drops the data of the floor that is being left.
    pub fn leave_floor(&mut self) {
        (self.floor, self.entities, self.surfaces) = default();
        self.entries.retain(|entry| entry.expiry == Expiry::Never);
    }
}
