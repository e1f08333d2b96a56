//! Sound definitions, from which sounds are synthesised.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::content::units::{Fraction, Hertz, SoundSecs};

/// A sound: layers that are played together.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(transparent)]
pub(crate) struct SoundDef(pub Vec<SoundLayer>);

/// One tone of a sound, which fades in and out.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename = "Layer")]
#[schemars(rename = "SoundLayer")]
pub(crate) struct SoundLayer {
    /// The waveform.
    pub wave: Waveform,
    /// The pitch at the start and at the end. For `Noise` it is the cut-off of a low-pass filter.
    pub pitch: (Hertz, Hertz),
    /// How long the tone lasts.
    pub time: SoundSecs,
    /// The wait before the tone starts.
    #[serde(default)]
    pub delay: SoundSecs,
    /// How long the tone takes to fade in.
    #[serde(default)]
    pub attack: SoundSecs,
    /// The peak volume.
    pub volume: Fraction,
}

/// The waveform of a tone.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub(crate) enum Waveform {
    /// A pure tone.
    Sine,
    /// A soft tone with weak overtones.
    Triangle,
    /// A hollow tone with strong overtones.
    Square,
    /// A bright, buzzing tone.
    Saw,
    /// Filtered white noise.
    Noise,
}
