//! Recipes that music is composed from.

use serde::Deserialize;

use super::SoundDef;
use crate::content::Id;
use crate::content::units::{Count, Fraction, Octaves, Pan, Tempo};

/// A loop of one bar for each chord.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct MusicDef {
    pub tempo: Tempo,
    /// Semitones from the pitch that instruments are written at, up to the scale's first note.
    pub key: Count<0, 11>,
    /// Semitones above the key.
    pub scale: Few<Count<0, 11>, 12>,
    /// Each is the note of the scale that the chord stands on, counted from 1.
    pub chords: Few<Count<1, 12>, 32>,
    /// These always play.
    pub calm: Few<Part, 12>,
    /// These join in a fight.
    pub fight: Few<Part, 12>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Part {
    pub instrument: Id<SoundDef>,
    pub notes: Notes,
    pub rhythm: Rhythm,
    #[serde(default)]
    pub octave: Octaves,
    pub volume: Fraction,
    #[serde(default)]
    pub pan: Pan,
    /// How loudly each note comes back from the other side.
    #[serde(default)]
    pub echo: Fraction,
}

#[derive(Clone, Copy, Debug, Deserialize)]
pub(crate) enum Notes {
    /// The instrument as it is written.
    Drum,
    /// The note that the chord stands on.
    Bass,
    /// Its three notes at once.
    Chord,
    /// Its notes one after another, up and down.
    Arpeggio,
    /// A tune that fits the chords. Each number gives another.
    Tune(u32),
}

/// How hard each sixteenth of a bar is struck: `x`, `o` for softly, or `.` for not at all. It goes round and round.
#[derive(Debug, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Rhythm(pub Vec<f32>);

impl TryFrom<String> for Rhythm {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let forces = text.split_whitespace().flat_map(str::chars).map(|step| match step {
            'x' => Ok(1.0),
            'o' => Ok(0.5),
            '.' => Ok(0.0),
            _ => Err(format!("a rhythm is made of `x`, `o` and `.`, not `{step}`")),
        });
        Ok(Self(Few::<_, 512>::try_from(forces.collect::<Result<Vec<_>, _>>()?)?.0))
    }
}

/// From one to `MOST` of them.
#[derive(Debug, Deserialize)]
#[serde(try_from = "Vec<T>")]
pub(crate) struct Few<T, const MOST: usize>(pub Vec<T>);

impl<T, const MOST: usize> TryFrom<Vec<T>> for Few<T, MOST> {
    type Error = String;

    fn try_from(list: Vec<T>) -> Result<Self, String> {
        match list.len() {
            count if (1..=MOST).contains(&count) => Ok(Self(list)),
            count => Err(format!("expected from 1 to {MOST} here, and found {count}")),
        }
    }
}
