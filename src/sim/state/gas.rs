//! The gas that hangs over each tile.

use std::collections::BTreeMap;

use super::prelude::*;
use crate::content::defs::GasDef;

/// Only tiles that have gas are listed, so clear air costs no time.
#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Gases(#[serde(with = "skip_missing::map")] pub BTreeMap<Tile, GasTile>);

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct GasTile {
    pub gas: Id<GasDef>,
    /// How many more tiles the gas spreads from here.
    pub spread: f32,
    pub time_left: Ticks,
}
