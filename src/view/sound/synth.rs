//! Renders a sound's definition to samples.

use std::f32::consts::TAU;

use fundsp::prelude32::{
    AudioUnit, Wave, bandpass_q, highpass_q, lfo, lowpass_q, noise, pass, saw, sine, square, triangle,
};
use kira::Frame;
use kira::sound::static_sound::StaticSoundData;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::content::AudioFile;
use crate::content::defs::{SoundDef, SoundLayer, Waveform};

pub(super) const SAMPLE_RATE: f64 = 44_100.0;
/// The shortest attack, in seconds. Any shorter would click.
const MIN_ATTACK: f32 = 0.001;
/// Seconds of silence at the end, so that even an empty definition gives a sound that can be played.
const TAIL: f64 = 0.01;
/// The highest pitch in hertz, safely under half the sample rate.
const MAX_PITCH: f32 = 20_000.0;
const VIBRATO_RATE: f32 = 6.0;
/// The overtones of a `Bell` and of a `Pluck`: each one's multiple of the pitch, and its volume.
const BELL_OVERTONES: [(f32, f32); 5] = [(1.0, 0.45), (2.32, 0.25), (3.01, 0.12), (4.25, 0.11), (6.63, 0.07)];
const PLUCK_OVERTONES: [(f32, f32); 6] = [(1.0, 0.55), (2.0, 0.3), (3.0, 0.2), (4.0, 0.1), (5.0, 0.07), (7.0, 0.04)];

/// Renders in mono, with every pitch multiplied by `tuning`. Take 0 is as written, and in the others each layer's noise,
/// length and volume differ a little.
pub(super) fn render(sound: &SoundDef, tuning: f32, take: usize) -> Wave {
    match sound {
        SoundDef::Layers(layers) => render_layers(layers, tuning, take),
        SoundDef::File(file) => {
            let stereo = resample(file, tuning);
            let mono: Vec<f32> = (0..stereo.len()).map(|at| (stereo.at(0, at) + stereo.at(1, at)) / 2.0).collect();
            Wave::from_samples(SAMPLE_RATE, &mono)
        }
    }
}

/// `file` in stereo at the game's sample rate, played `tuning` times as fast.
pub(super) fn resample(file: &AudioFile, tuning: f32) -> Wave {
    let (rate, frames) = file.decode();
    let step = f64::from(rate) * f64::from(tuning) / SAMPLE_RATE;
    let frame = |index: usize| frames.get(index).map_or(Frame::ZERO, |&[left, right]| Frame::new(left, right));
    let mut wave = Wave::new(2, SAMPLE_RATE);
    for position in (0..((frames.len() as f64 / step) as usize).max(1)).map(|index| index as f64 * step) {
        let [previous, current, next, after] =
            [0, 1, 2, 3].map(|offset| frame((position as usize + offset).wrapping_sub(1)));
        let Frame { left, right } = kira::interpolate_frame(previous, current, next, after, position.fract() as f32);
        wave.push((left, right));
    }
    wave
}

fn render_layers(layers: &[SoundLayer], tuning: f32, take: usize) -> Wave {
    let mut rng = ChaCha8Rng::seed_from_u64(take as u64);
    let mut tones = Vec::new();
    for &written in layers.iter().filter(|layer| layer.time.0 >= 4.0 * MIN_ATTACK) {
        let mut layer = written;
        let mut vary = |amount: f32| if take == 0 { 1.0 } else { 1.0 + rng.random_range(-amount..amount) };
        layer.time.0 *= vary(0.12);
        layer.volume.0 *= vary(0.15);
        // Tones keep their pitch, or chords would go out of tune.
        let is_noise = matches!(layer.wave, Waveform::Noise | Waveform::Band | Waveform::Hiss);
        let layer_tuning = tuning * if is_noise { vary(0.15) } else { 1.0 };
        tones.push((layer.delay.0, render_layer(layer, layer_tuning, rng.random())));
        let Some((count, spread)) = layer.scatter else { continue };
        for _ in 0..count.0 {
            let (lateness, mut copy) = (rng.random::<f32>().powf(1.5), layer);
            copy.volume.0 *= rng.random_range(0.35..0.8) * (1.0 - 0.7 * lateness);
            tones.push((
                layer.delay.0 + lateness * spread.0,
                render_layer(copy, tuning * rng.random_range(0.7..1.45), rng.random()),
            ));
        }
    }
    let length =
        tones.iter().map(|(delay, tone)| f64::from(*delay) + tone.len() as f64 / SAMPLE_RATE).fold(0.0, f64::max);
    let mut mix = Wave::zero(1, SAMPLE_RATE, length + TAIL);
    for (delay, tone) in tones {
        mix.mix_channel(0, (f64::from(delay) * SAMPLE_RATE) as isize, &tone);
    }
    if mix.amplitude() > 1.0 {
        mix.normalize();
    }
    mix
}

fn render_layer(layer: SoundLayer, tuning: f32, seed: u64) -> Vec<f32> {
    let SoundLayer { wave, pitch: (from, to), time, attack, volume, snap, drive, filter, vibrato, .. } = layer;
    let slide =
        move |from: f32, to: f32, t: f32| (tuning * from * (to / from).powf((t / time.0).min(1.0))).min(MAX_PITCH);
    let pitch = move |t: f32| slide(from.0, to.0, t) * (vibrato.0 * (t * VIBRATO_RATE * TAU).sin() / 12.0).exp2();
    let run = |mut unit: Box<dyn AudioUnit>| {
        unit.ping(false, fundsp::math::AttoHash::new(seed));
        Wave::render(SAMPLE_RATE, time.0.into(), &mut *unit)
    };
    let overtones = |overtones: &[(f32, f32)]| {
        let mut sum = Wave::zero(1, SAMPLE_RATE, time.0.into());
        for &(multiple, volume) in
            overtones.iter().filter(|(multiple, _)| tuning * from.0.max(to.0) * multiple < MAX_PITCH)
        {
            let fade = lfo(move |t: f32| volume * (-(multiple - 1.0) * 2.0 * t / time.0).exp());
            sum.mix_channel(
                0,
                0,
                run(Box::new((lfo(move |t: f32| pitch(t) * multiple) >> sine().phase(0.0)) * fade)).channel(0),
            );
        }
        sum
    };
    let mut tone = match wave {
        Waveform::Sine => run(Box::new(lfo(pitch) >> sine().phase(0.0))),
        Waveform::Triangle => run(Box::new(lfo(pitch) >> triangle())),
        Waveform::Square => run(Box::new(lfo(pitch) >> square())),
        Waveform::Saw => run(Box::new(lfo(pitch) >> saw())),
        Waveform::Noise => run(Box::new((noise() | lfo(pitch)) >> lowpass_q(1.2))),
        Waveform::Band => run(Box::new((noise() | lfo(pitch)) >> bandpass_q(3.0))),
        Waveform::Hiss => run(Box::new(((noise() | lfo(pitch)) >> highpass_q(0.8)) * 0.7)),
        Waveform::Bell => overtones(&BELL_OVERTONES),
        Waveform::Pluck => overtones(&PLUCK_OVERTONES),
    };
    if drive.0 > 0.0 {
        let gain = 1.0 + 9.0 * drive.0;
        tone.channel_mut(0).iter_mut().for_each(|sample| *sample = (*sample * gain).tanh() / gain.tanh());
    }
    if let Some((from, to)) = filter {
        tone =
            tone.filter(time.0.into(), &mut ((pass() | lfo(move |t: f32| slide(from.0, to.0, t))) >> lowpass_q(0.8)));
    }
    let attack = attack.0.min(time.0 - MIN_ATTACK).max(MIN_ATTACK);
    let level = |t: f32| {
        let remaining = ((time.0 - t) / (time.0 - attack)).clamp(0.0, 1.0);
        let snapped = 1.0 - snap.0 * 0.88 * (1.0 - remaining.powi(10));
        volume.0 * (t / attack).min(remaining * remaining * snapped)
    };
    tone.channel(0)
        .iter()
        .enumerate()
        .map(|(index, sample)| sample * level(index as f32 / SAMPLE_RATE as f32))
        .collect()
}

/// `wave`, in mono or stereo, as kira plays it.
pub(super) fn playable(wave: &Wave) -> StaticSoundData {
    let frames =
        wave.channel(0).iter().zip(wave.channel(wave.channels() - 1)).map(|(&left, &right)| Frame::new(left, right));
    StaticSoundData {
        sample_rate: SAMPLE_RATE as u32,
        frames: frames.collect(),
        settings: Default::default(),
        slice: None,
    }
}

/// The left and right gains of a constant-power `pan` from -1 to 1.
pub(super) fn pan_gains(pan: f32) -> [f32; 2] {
    [1.0 - pan, 1.0 + pan].map(|side| (side / 2.0).sqrt())
}
