//! Recipes that sounds are synthesised from.

use serde::Deserialize;

use crate::content::units::{Beat, Fraction, Hertz};

/// Layers that are played over each other.
#[derive(Debug, Deserialize)]
#[serde(transparent)]
pub(crate) struct SoundDef(pub Vec<Layer>);

/// A tone that swells and dies away.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Layer {
    pub wave: Wave,
    /// It slides from the first to the second. For noise this is the cut-off.
    pub pitch: (Hertz, Hertz),
    pub time: Beat,
    #[serde(default)]
    pub delay: Beat,
    /// How long it takes to swell. It starts sharply unless this is given.
    #[serde(default)]
    pub attack: Beat,
    pub volume: Fraction,
}

#[derive(Clone, Copy, Debug, Deserialize)]
pub(crate) enum Wave {
    Sine,
    Triangle,
    Square,
    Saw,
    Noise,
}
