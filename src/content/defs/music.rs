//! Music definitions, from which music is generated.

use schemars::JsonSchema;
use serde::Deserialize;

use super::SoundDef;
use crate::content::Id;
use crate::content::media::AudioFile;
use crate::content::units::{Between, Count, Fraction, Octaves, Pan, Tempo};

/// A loop of music, with one bar for each chord. An Ogg or WAV file under `assets/music/` is a piece too.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct MusicDef {
    /// The tempo.
    pub tempo: Tempo,
    /// The first note of the scale, in semitones above A (220 hertz), the pitch that instruments are written at.
    pub key: Count<0, 11>,
    /// The notes of the scale, in semitones above the key.
    pub scale: BoundedList<Count<0, 11>, 12>,
    /// The root of each bar's chord, as a note of the scale counted from 1.
    pub chords: BoundedList<Count<1, 12>, 32>,
    /// The parts that always play.
    pub calm: BoundedList<MusicPart, 12>,
    /// The parts that are added while the room is locked for a fight.
    pub fight: BoundedList<MusicPart, 12>,
    /// The parts that are added to a fight while a player is down to one heart, or a boss to a third of its health.
    #[serde(default)]
    pub danger: Option<BoundedList<MusicPart, 12>>,
    /// The whole loop, in place of any parts.
    #[serde(skip)]
    pub file: Option<AudioFile>,
}

impl From<AudioFile> for MusicDef {
    fn from(file: AudioFile) -> Self {
        Self {
            // Pieces change on the bar, and this makes a bar one second long.
            tempo: Tempo(240.0),
            key: Count(0),
            scale: BoundedList(Vec::new()),
            chords: BoundedList(Vec::new()),
            calm: BoundedList(Vec::new()),
            fight: BoundedList(Vec::new()),
            danger: None,
            file: Some(file),
        }
    }
}

/// What one instrument plays.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename = "Part")]
#[schemars(rename = "MusicPart")]
pub(crate) struct MusicPart {
    /// The sound of each note, written at 220 hertz.
    pub instrument: Id<SoundDef>,
    /// Which notes are played.
    pub notes: PartNotes,
    /// When notes are played.
    pub rhythm: Rhythm,
    /// The first and last bar in which the part plays, counted from 1. Its rhythm and notes start at the first.
    #[serde(default)]
    pub bars: Option<Between<Count<1, 32>>>,
    /// How many octaves the part is shifted up.
    #[serde(default)]
    pub octave: Octaves,
    /// The part's volume.
    pub volume: Fraction,
    /// The stereo position, from the left at -1 to the right at 1.
    #[serde(default)]
    pub pan: Pan,
    /// The volume of each note's echo, which comes from the other side.
    #[serde(default)]
    pub echo: Fraction,
}

/// Which notes a part plays.
#[derive(Debug, Deserialize, JsonSchema)]
pub(crate) enum PartNotes {
    /// The instrument's sound, with no change of pitch.
    Drum,
    /// The root of the chord.
    Bass,
    /// The three notes of the chord at once.
    Chord,
    /// The notes of the chord one after another, up and down.
    Arpeggio,
    /// A generated melody that fits the chords. The number is its random seed.
    Tune(u32),
    /// A written melody, with one note for each beat of the rhythm, repeated.
    Written(Melody),
}

/// Up to 512 notes of the scale, counted from 1 and separated by spaces. After a number, `'` raises the note by an octave
/// and `,` lowers it; `#` raises it by a semitone and `b` lowers it. `|` is ignored.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
#[schemars(with = "String")]
pub(crate) struct Melody(pub Vec<MelodyNote>);

#[derive(Clone, Copy, Debug)]
pub(crate) struct MelodyNote {
    /// In steps of the scale, from 0.
    pub degree: i32,
    /// Added to the pitch of `degree`.
    pub semitones: i32,
}

impl TryFrom<String> for Melody {
    type Error = MusicError;

    fn try_from(text: String) -> Result<Self, MusicError> {
        let note = |word: &str| {
            let number = word.trim_end_matches(['\'', ',', '#', 'b']);
            let marks = &word[number.len()..];
            let count = |mark: char| marks.matches(mark).count() as i32;
            let degree = number.parse::<i32>().ok().filter(|degree| (1..=12).contains(degree) && marks.len() <= 3)?;
            Some(MelodyNote {
                degree: degree - 1,
                semitones: 12 * (count('\'') - count(',')) + count('#') - count('b'),
            })
        };
        let words = text.split(|character: char| character.is_whitespace() || character == '|');
        let notes = words
            .filter(|word| !word.is_empty())
            .map(|word| note(word).ok_or_else(|| MusicError::InvalidNote(word.into())));
        Ok(Self(BoundedList::<_, 512>::try_from(notes.collect::<Result<Vec<_>, _>>()?)?.0))
    }
}

/// One character for each sixteenth of a bar, repeated: `x` plays a note, `o` plays it softly and `.` rests. Spaces are
/// ignored, and there are at most 512 characters.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
#[schemars(with = "String")]
pub(crate) struct Rhythm(pub Vec<f32>);

impl TryFrom<String> for Rhythm {
    type Error = MusicError;

    fn try_from(text: String) -> Result<Self, MusicError> {
        let velocities = text.split_whitespace().flat_map(str::chars).map(|character| match character {
            'x' => Ok(1.0),
            'o' => Ok(0.5),
            '.' => Ok(0.0),
            _ => Err(MusicError::InvalidRhythm(character)),
        });
        Ok(Self(BoundedList::<_, 512>::try_from(velocities.collect::<Result<Vec<_>, _>>()?)?.0))
    }
}

/// A list of 1 to `MAX` items.
#[derive(Debug, Deserialize)]
#[serde(try_from = "Vec<T>")]
pub(crate) struct BoundedList<T, const MAX: usize>(pub Vec<T>);

impl<T, const MAX: usize> TryFrom<Vec<T>> for BoundedList<T, MAX> {
    type Error = MusicError;

    fn try_from(list: Vec<T>) -> Result<Self, MusicError> {
        match list.len() {
            count if (1..=MAX).contains(&count) => Ok(Self(list)),
            count => Err(MusicError::WrongLength { max: MAX, found: count }),
        }
    }
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum MusicError {
    #[error("a rhythm is made of `x`, `o` and `.`, not `{0}`")]
    InvalidRhythm(char),
    #[error("a note is a number from 1 to 12, then up to three of `'`, `,`, `#` and `b`, not `{0}`")]
    InvalidNote(String),
    #[error("expected from 1 to {max} here, and found {found}")]
    WrongLength { max: usize, found: usize },
}
