//! The beams that are on.

use super::prelude::*;
use crate::content::defs::BeamDef;

#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Beams(#[serde(deserialize_with = "skip_missing::list")] pub Vec<ActiveBeam>);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct ActiveBeam {
    pub beam: Id<BeamDef>,
    pub origin: Origin,
    pub age: Ticks,
    /// The straight pieces of all its rays on this tick.
    pub segments: Vec<BeamSegment>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct BeamSegment {
    pub from: Vec2,
    pub to: Vec2,
    pub cause: Cause,
    /// Whether the segment starts at a prop that has redirected the beam, and not at its source.
    pub is_redirected: bool,
}

impl ActiveBeam {
    /// The time until the beam's warning ends.
    pub fn warning_left(&self, content: &Content) -> Ticks {
        Ticks(content[self.beam].warning.ticks().0.saturating_sub(self.age.0))
    }
}
