//! Turns the chords and parts of a piece of music into notes, and the notes into a loop for each of its layers.

use std::collections::BTreeMap;

use fundsp::prelude32::Wave;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::synth::{self, SAMPLE_RATE};
use crate::content::Content;
use crate::content::defs::{Melody, MusicDef, MusicPart, PartNotes};

/// The length of a bar, in sixteenth notes.
const BAR: usize = 16;
/// The length of a phrase of a tune, in sixteenth notes.
const PHRASE: usize = 2 * BAR;
/// The delay between a note and its echo, in sixteenth notes.
const ECHO: usize = 3;
/// The seed of each phrase of a tune. Phrases with the same seed have the same contour, fitted to their own chords.
const PHRASE_SEEDS: [u64; 8] = [0, 1, 0, 2, 3, 3, 0, 2];
/// The scale steps from a chord's root to each of its notes.
const TRIAD: [i32; 3] = [0, 2, 4];
/// The peak amplitude of all the loops together.
const PEAK: f32 = 0.8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct MusicNote {
    /// In sixteenth notes from the start.
    pub step: usize,
    /// Above the instrument's own pitch.
    pub semitones: i32,
    /// The loudness, from 0 to 1.
    pub velocity: f32,
}

pub(super) fn bar_secs(piece: &MusicDef) -> f64 {
    240.0 / f64::from(piece.tempo.0)
}

/// The calm loop, the fight loop and any danger loop, which are equally long. An audio file is one loop.
pub(super) fn loops(content: &Content, piece: &MusicDef) -> Vec<Wave> {
    if let Some(file) = &piece.file {
        return vec![synth::resample(file, 1.0)];
    }
    let layers = [&piece.calm, &piece.fight].into_iter().chain(&piece.danger);
    let mut loops: Vec<_> = layers.map(|parts| render_loop(content, piece, &parts.0)).collect();
    let peak = mix_loops(&loops).amplitude();
    loops.iter_mut().for_each(|wave| wave.amplify(PEAK / peak.max(PEAK)));
    loops
}

pub(super) fn mix_loops(loops: &[Wave]) -> Wave {
    let mut mix = loops[0].clone();
    for wave in &loops[1..] {
        (0..2).for_each(|channel| mix.mix_channel(channel, 0, wave.channel(channel)));
    }
    mix
}

/// Notes that ring past the end wrap round to the start, so the loop is seamless.
fn render_loop(content: &Content, piece: &MusicDef, parts: &[MusicPart]) -> Wave {
    let sixteenth_secs = bar_secs(piece) / BAR as f64;
    let mut mix = Wave::zero(2, SAMPLE_RATE, sixteenth_secs * (piece.chords.0.len() * BAR) as f64);
    for part in parts {
        let mut sounds = BTreeMap::new();
        for MusicNote { step, semitones, velocity } in notes(piece, part) {
            let tuning = (semitones as f32 / 12.0).exp2();
            let sound = sounds.entry(semitones).or_insert_with(|| synth::render(&content[part.instrument], tuning, 0));
            let pan = part.pan.0;
            let echo = part.echo.0;
            let echoes = [(0, pan, 1.0), (ECHO, -0.7 * pan.signum(), echo), (2 * ECHO, pan, echo * echo)];
            for (delay, pan, loudness) in echoes.into_iter().filter(|&(.., loudness)| loudness > 0.0) {
                let start = ((step + delay) as f64 * sixteenth_secs * SAMPLE_RATE) as usize;
                for (channel, gain) in synth::pan_gains(pan).into_iter().enumerate() {
                    add_wrapping(
                        mix.channel_mut(channel),
                        start,
                        sound.channel(0),
                        gain * loudness * velocity * part.volume.0,
                    );
                }
            }
        }
    }
    mix
}

/// Adds `samples` into `buffer` from `start` on, wrapping round at its end.
fn add_wrapping(buffer: &mut [f32], start: usize, mut samples: &[f32], gain: f32) {
    let mut start = start % buffer.len();
    while !samples.is_empty() {
        let (now, later) = samples.split_at(samples.len().min(buffer.len() - start));
        buffer[start..].iter_mut().zip(now).for_each(|(sum, sample)| *sum += sample * gain);
        start = 0;
        samples = later;
    }
}

pub(super) fn notes(piece: &MusicDef, part: &MusicPart) -> Vec<MusicNote> {
    let scale = &piece.scale.0;
    let mut tune = Tune::default();
    let scale_length = scale.len() as i32;
    let pitch = |degree: i32| {
        (piece.key.0 + scale[degree.rem_euclid(scale_length) as usize].0) as i32
            + 12 * (degree.div_euclid(scale_length) + part.octave.0)
    };
    let bars = piece.chords.0.len();
    let (first, last) = part.bars.map_or((1, bars), |bars| (bars.least.0 as usize, bars.most.0 as usize));
    let steps = ((first - 1) * BAR..last.min(bars) * BAR).zip(part.rhythm.0.iter().cycle());
    let beats = steps.filter(|&(_, &velocity)| velocity > 0.0).enumerate();
    beats
        .flat_map(|(count, (step, &velocity))| {
            let root = (piece.chords.0[step / BAR].0 as i32 - 1) % scale_length;
            let pitches = match &part.notes {
                PartNotes::Drum => vec![0],
                // Chords high in the scale take their bass from the octave below, so that the bass moves by small
                // steps.
                PartNotes::Bass => vec![pitch(if root > scale_length * 2 / 3 { root - scale_length } else { root })],
                PartNotes::Chord => TRIAD.map(|third| pitch((root + third) % scale_length)).into(),
                PartNotes::Arpeggio => vec![pitch(root + [0, 2, 4, scale_length, 4, 2][count % 6])],
                PartNotes::Written(Melody(notes)) => {
                    let note = notes[count % notes.len()];
                    vec![pitch(note.degree) + note.semitones]
                }
                &PartNotes::Tune(tune_number) => {
                    vec![pitch(tune.next(tune_number, step, velocity == 1.0, root, scale_length))]
                }
            };
            pitches.into_iter().map(move |semitones| MusicNote { step, semitones, velocity })
        })
        .collect()
}

/// A random walk along the scale, which lands on a note of the chord on every strong beat.
#[derive(Default)]
struct Tune {
    /// The last note, in steps of the scale.
    degree: i32,
    /// The index of the current phrase, and its random generator.
    phrase: Option<(usize, ChaCha8Rng)>,
}

impl Tune {
    /// The note at `step`, in steps of the scale. `root` is the root of the chord there.
    fn next(&mut self, tune_number: u32, step: usize, is_strong: bool, root: i32, scale_length: i32) -> i32 {
        let phrase = step / PHRASE;
        self.phrase.take_if(|(current_phrase, _)| *current_phrase != phrase);
        let (_, rng) = self.phrase.get_or_insert_with(|| {
            let mut rng =
                ChaCha8Rng::seed_from_u64(u64::from(tune_number) << 8 | PHRASE_SEEDS[phrase % PHRASE_SEEDS.len()]);
            self.degree = rng.random_range(0..scale_length);
            (phrase, rng)
        });
        let interval = *[-2, -1, -1, 1, 1, 2].choose(rng).expect("the list is not empty");
        let range = -1..=scale_length + 1;
        let wanted = self.degree + if range.contains(&(self.degree + interval)) { interval } else { -interval };
        let fitting =
            range.filter(|degree| !is_strong || TRIAD.iter().any(|third| (degree - root - third) % scale_length == 0));
        self.degree = fitting.min_by_key(|&degree| ((degree - wanted).abs(), degree == self.degree)).unwrap_or(root);
        self.degree
    }
}
