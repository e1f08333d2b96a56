//! Patterns that are being fired.

use super::prelude::*;
use crate::content::defs::Pattern;

/// New patterns are dropped while this many are being fired.
pub(crate) const MAX_EMITTERS: usize = 2_000;

/// A pattern to start on this tick.
#[derive(Message, Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Volley {
    pub pattern: Pattern,
    /// If the origin has a source, later bursts follow the source, and stop when it dies.
    pub origin: Origin,
    /// The distance from the origin to where shots appear, in tiles.
    pub muzzle: f32,
    /// Below 1 the shots are weaker, slower and shorter.
    pub power: f32,
    /// Whether a player's weapon fires the pattern.
    pub is_wielded: bool,
}

#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Emitters(#[serde(deserialize_with = "skip_missing::list")] pub Vec<Emitter>);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Emitter {
    pub volley: Volley,
    pub bursts_done: u32,
    pub wait: Ticks,
}

impl Emitters {
    pub fn start(&mut self, volley: Volley) {
        if self.0.len() < MAX_EMITTERS {
            self.0.push(Emitter { volley, bursts_done: 0, wait: Ticks::ZERO });
        }
    }
}
