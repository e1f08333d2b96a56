//! What a run held when its content was removed, by name.

use super::prelude::*;

#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Missing {
    pub items: Vec<MissingItem>,
    /// The levels as they were planned, and the position of the floor on which one of them went missing.
    pub levels: Option<(Vec<String>, usize)>,
    /// The text of the floor being played, if it names something that has gone.
    pub floor: Option<String>,
    /// The text of each entity of that floor whose definition has gone.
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
    /// `stand_in` is the weapon that the player was given in its place.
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

    /// Forgets what belongs to the floor that is being left.
    pub fn leave_floor(&mut self) {
        (self.floor, self.entities) = default();
    }
}
