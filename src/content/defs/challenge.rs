//! Challenges: named sets of rules that a run can be played under, chosen with `--rules`.

use schemars::JsonSchema;
use serde::Deserialize;

/// Changes to the rules of a run.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct ChallengeDef {
    /// The features that floors lack, and that enemies cannot add. The players' own items still make them.
    #[serde(default)]
    pub leaves_out: Vec<RoomFeature>,
}

/// A kind of thing that a room can be used by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
pub(crate) enum RoomFeature {
    /// Props that can be kicked or flung.
    LooseProps,
    /// Traps, and props that strike, shoot, spill, release gas, burn, run into things or redirect beams.
    HarmfulProps,
    /// Surfaces that have an element, or that react with one.
    Surfaces,
    /// Pits, and tiles that can hurt, open or close. They become floor.
    Pits,
}
