//! The parts of a run whose content has been removed, kept by name so that they can be restored.

use super::prelude::*;

#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Missing {
    pub items: Vec<MissingItem>,
    /// The original list of levels, and the index of the floor being played when one of them went missing.
    pub levels: Option<(Vec<String>, usize)>,
    /// The stored text of the current floor, if it names a missing definition.
    pub floor: Option<String>,
    /// The stored text of each entity of the current floor whose definition is missing.
    pub entities: Vec<String>,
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
    Relic,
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
        (self.floor, self.entities) = default();
    }
}
