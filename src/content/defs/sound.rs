//! Sound definitions, from which sounds are synthesised.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::content::media::AudioFile;
use crate::content::units::{Count, Fraction, Hertz, SoundSecs};

/// A sound: layers that are played together. An Ogg or WAV file under `assets/sounds/` is a sound too.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(from = "Vec<SoundLayer>")]
#[schemars(with = "Vec<SoundLayer>")]
pub(crate) enum SoundDef {
    Layers(Vec<SoundLayer>),
    File(AudioFile),
}

impl From<Vec<SoundLayer>> for SoundDef {
    fn from(layers: Vec<SoundLayer>) -> Self {
        Self::Layers(layers)
    }
}

impl From<AudioFile> for SoundDef {
    fn from(file: AudioFile) -> Self {
        Self::File(file)
    }
}

/// One tone of a sound, which fades in and out.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename = "Layer")]
#[schemars(rename = "SoundLayer")]
pub(crate) struct SoundLayer {
    /// The waveform.
    pub wave: Waveform,
    /// The pitch at the start and at the end. For noise it is the frequency of the filter.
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
    /// How much faster the tone fades at first, leaving a long, quiet tail.
    #[serde(default)]
    pub snap: Fraction,
    /// How much the tone is distorted.
    #[serde(default)]
    pub drive: Fraction,
    /// A low-pass filter, with its cut-off at the start and at the end.
    #[serde(default)]
    pub filter: Option<(Hertz, Hertz)>,
    /// A wavering of the pitch, six times a second. At 1 it is a semitone each way.
    #[serde(default)]
    pub vibrato: Fraction,
    /// Scatters this many quieter copies of the tone over this time, each at another pitch, like debris or drops.
    #[serde(default)]
    pub scatter: Option<(Count<1, 40>, SoundSecs)>,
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
    /// White noise below the pitch, like a rumble or a blast.
    Noise,
    /// White noise close to the pitch, like wind, a scrape or a knock.
    Band,
    /// White noise above the pitch, like a click or steam.
    Hiss,
    /// Clashing overtones of which the highest fade first, like struck metal or glass.
    Bell,
    /// Even overtones of which the highest fade first, like a plucked string.
    Pluck,
}
