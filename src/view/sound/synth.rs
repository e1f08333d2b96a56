//! Renders a sound's definition to samples.

use fundsp::prelude32::{AudioUnit, Wave, envelope, lfo, lowpass_q, noise, saw, sine, square, triangle};

use crate::content::defs::{self, SoundDef, SoundLayer};

pub(super) const SAMPLE_RATE: f64 = 44_100.0;
/// The shortest attack, in seconds. Any shorter would click.
const MIN_ATTACK: f32 = 0.004;
/// Seconds of silence at the end, so that even an empty definition gives a sound that can be played.
const TAIL: f64 = 0.01;
/// The highest pitch in hertz, safely under half the sample rate.
const MAX_PITCH: f32 = 20_000.0;

/// Renders in mono, with every pitch multiplied by `tuning`.
pub(super) fn render(SoundDef(layers): &SoundDef, tuning: f32) -> Wave {
    let length = layers.iter().map(|layer| layer.delay.0 + layer.time.0).fold(0.0, f32::max);
    let mut mix = Wave::zero(1, SAMPLE_RATE, f64::from(length) + TAIL);
    for layer in layers.iter().filter(|layer| layer.time.0 >= 2.0 * MIN_ATTACK) {
        let wave = Wave::render(SAMPLE_RATE, f64::from(layer.time.0), &mut *voice(*layer, tuning));
        mix.mix_channel(0, (f64::from(layer.delay.0) * SAMPLE_RATE) as isize, wave.channel(0));
    }
    if mix.amplitude() > 1.0 {
        mix.normalize();
    }
    mix
}

pub(super) fn wav(wave: &Wave) -> Vec<u8> {
    let mut bytes = Vec::new();
    wave.write_wav16(&mut bytes).expect("writing to memory does not fail");
    bytes
}

/// The left and right gains of a constant-power `pan` from -1 to 1.
pub(super) fn pan_gains(pan: f32) -> [f32; 2] {
    [1.0 - pan, 1.0 + pan].map(|side| (side / 2.0).sqrt())
}

pub(super) fn panned(mono: &Wave, pan: f32) -> Wave {
    let mut stereo = Wave::new(0, SAMPLE_RATE);
    for gain in pan_gains(pan) {
        stereo.push_channel(&mono.channel(0).iter().map(|sample| sample * gain).collect::<Vec<_>>());
    }
    stereo
}

/// The oscillator for one layer of a sound, with its pitch slide and its volume envelope.
fn voice(
    SoundLayer { wave, pitch: (from, to), time, attack, volume, .. }: SoundLayer,
    tuning: f32,
) -> Box<dyn AudioUnit> {
    let pitch = lfo(move |t: f32| (tuning * from.0 * (to.0 / from.0).powf((t / time.0).min(1.0))).min(MAX_PITCH));
    let attack = attack.0.min(time.0 - MIN_ATTACK).max(MIN_ATTACK);
    let level =
        envelope(move |t: f32| volume.0 * (t / attack).min(((time.0 - t).max(0.0) / (time.0 - attack)).powi(2)));
    match wave {
        defs::Waveform::Sine => Box::new((pitch >> sine()) * level),
        defs::Waveform::Triangle => Box::new((pitch >> triangle()) * level),
        defs::Waveform::Square => Box::new((pitch >> square()) * level),
        defs::Waveform::Saw => Box::new((pitch >> saw()) * level),
        defs::Waveform::Noise => Box::new(((noise() | pitch) >> lowpass_q(1.2)) * level),
    }
}
