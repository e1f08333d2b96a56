//! Turns the chords and parts of a piece into notes, and the notes into two loops: one for calm, and one to add in a
//! fight.

use std::collections::BTreeMap;

use fundsp::prelude32::Wave;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::synth::{self, SAMPLE_RATE};
use crate::content::Content;
use crate::content::defs::{MusicDef, MusicPart, PartNotes};

/// Sixteenths in a bar, in a phrase of a tune, and from a note to its echo.
const BAR: usize = 16;
const PHRASE: usize = 2 * BAR;
const ECHO: usize = 3;
/// Which shape each phrase of a tune has. One that comes back is bent to fit its new chords.
const FORM: [u64; 8] = [0, 1, 0, 2, 3, 3, 0, 2];
/// Steps of the scale from the note that a chord stands on, to each of its notes.
const TRIAD: [i32; 3] = [0, 2, 4];
/// The loudest that the two loops are together.
const PEAK: f32 = 0.8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Note {
    /// In sixteenths from the start.
    pub step: usize,
    /// Above the pitch that the instrument is written at.
    pub semitones: i32,
    pub force: f32,
}

/// The calm loop and the fight's, which are equally long.
pub(super) fn loops(content: &Content, piece: &MusicDef) -> [Wave; 2] {
    let mut loops = [&piece.calm, &piece.fight].map(|parts| perform(content, piece, &parts.0));
    let peak = together(&loops).amplitude();
    loops.iter_mut().for_each(|wave| wave.amplify(PEAK / peak.max(PEAK)));
    loops
}

pub(super) fn together([calm, fight]: &[Wave; 2]) -> Wave {
    let mut both = calm.clone();
    (0..2).for_each(|side| both.mix_channel(side, 0, fight.channel(side)));
    both
}

/// What rings on past the end comes round to the start, so the loop has no seam.
fn perform(content: &Content, piece: &MusicDef, parts: &[MusicPart]) -> Wave {
    let sixteenth = 15.0 / f64::from(piece.tempo.0);
    let mut mix = Wave::zero(2, SAMPLE_RATE, sixteenth * (piece.chords.0.len() * BAR) as f64);
    for part in parts {
        let mut sounds = BTreeMap::new();
        for Note { step, semitones, force } in notes(piece, part) {
            let tuning = (semitones as f32 / 12.0).exp2();
            let sound = sounds.entry(semitones).or_insert_with(|| synth::render(&content[part.instrument], tuning));
            let (pan, echo) = (part.pan.0, part.echo.0);
            let goes = [(0, pan, 1.0), (ECHO, -0.7 * pan.signum(), echo), (2 * ECHO, pan, echo * echo)];
            for (late, pan, loudness) in goes.into_iter().filter(|&(.., loudness)| loudness > 0.0) {
                let start = ((step + late) as f64 * sixteenth * SAMPLE_RATE) as usize;
                for (side, gain) in synth::balance(pan).into_iter().enumerate() {
                    add_round(mix.channel_mut(side), start, sound.channel(0), gain * loudness * force * part.volume.0);
                }
            }
        }
    }
    mix
}

fn add_round(ring: &mut [f32], start: usize, mut samples: &[f32], gain: f32) {
    let mut start = start % ring.len();
    while !samples.is_empty() {
        let (now, later) = samples.split_at(samples.len().min(ring.len() - start));
        ring[start..].iter_mut().zip(now).for_each(|(sum, sample)| *sum += sample * gain);
        (start, samples) = (0, later);
    }
}

pub(super) fn notes(piece: &MusicDef, part: &MusicPart) -> Vec<Note> {
    let (scale, mut tune) = (&piece.scale.0, Tune::default());
    let size = scale.len() as i32;
    let pitch = |degree: i32| {
        (piece.key.0 + scale[degree.rem_euclid(size) as usize].0) as i32
            + 12 * (degree.div_euclid(size) + part.octave.0)
    };
    let steps = (0..piece.chords.0.len() * BAR).zip(part.rhythm.0.iter().cycle());
    let struck = steps.filter(|&(_, &force)| force > 0.0).enumerate();
    struck
        .flat_map(|(count, (step, &force))| {
            let root = (piece.chords.0[step / BAR].0 as i32 - 1) % size;
            let pitches = match part.notes {
                PartNotes::Drum => vec![0],
                // The upper chords take their bass from below, so that it moves by small steps.
                PartNotes::Bass => vec![pitch(if root > size * 2 / 3 { root - size } else { root })],
                PartNotes::Chord => TRIAD.map(|third| pitch((root + third) % size)).into(),
                PartNotes::Arpeggio => vec![pitch(root + [0, 2, 4, size, 4, 2][count % 6])],
                PartNotes::Tune(number) => vec![pitch(tune.next(number, step, force == 1.0, root, size))],
            };
            pitches.into_iter().map(move |semitones| Note { step, semitones, force })
        })
        .collect()
}

/// A walk along the scale, which comes to rest on a note of the chord wherever the rhythm is strong.
#[derive(Default)]
struct Tune {
    degree: i32,
    phrase: Option<(usize, ChaCha8Rng)>,
}

impl Tune {
    fn next(&mut self, number: u32, step: usize, is_strong: bool, root: i32, size: i32) -> i32 {
        let phrase = step / PHRASE;
        self.phrase.take_if(|(was, _)| *was != phrase);
        let (_, dice) = self.phrase.get_or_insert_with(|| {
            let mut dice = ChaCha8Rng::seed_from_u64(u64::from(number) << 8 | FORM[phrase % FORM.len()]);
            self.degree = dice.random_range(0..size);
            (phrase, dice)
        });
        let stride = *[-2, -1, -1, 1, 1, 2].choose(dice).expect("there are strides");
        let range = -1..=size + 1;
        let wanted = self.degree + if range.contains(&(self.degree + stride)) { stride } else { -stride };
        let fitting =
            range.filter(|degree| !is_strong || TRIAD.iter().any(|third| (degree - root - third) % size == 0));
        self.degree = fitting.min_by_key(|&degree| ((degree - wanted).abs(), degree == self.degree)).unwrap_or(root);
        self.degree
    }
}
