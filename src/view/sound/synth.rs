//! Turns a sound's recipe into samples.

use fundsp::prelude32::{AudioUnit, Wave, envelope, lfo, lowpass_q, noise, saw, sine, square, triangle};

use crate::content::defs::{self, Layer, SoundDef};

const SAMPLE_RATE: f64 = 44_100.0;
/// Seconds for a layer to reach its volume. Any less would click.
const ATTACK: f32 = 0.004;
/// Seconds of silence at the end, so that even an empty recipe gives a sound that can be played.
const TAIL: f64 = 0.01;

pub(super) fn render(SoundDef(layers): &SoundDef) -> Wave {
    let length = layers.iter().map(|layer| layer.delay.0 + layer.time.0).fold(0.0, f32::max);
    let mut mix = Wave::zero(1, SAMPLE_RATE, f64::from(length) + TAIL);
    for layer in layers.iter().filter(|layer| layer.time.0 > ATTACK) {
        let wave = Wave::render(SAMPLE_RATE, f64::from(layer.time.0), &mut *voice(*layer));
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

fn voice(Layer { wave, pitch: (from, to), time, volume, .. }: Layer) -> Box<dyn AudioUnit> {
    let pitch = lfo(move |t: f32| from.0 * (to.0 / from.0).powf((t / time.0).min(1.0)));
    let level = envelope(move |t: f32| volume.0 * (t / ATTACK).min(1.0) * (1.0 - t / time.0).max(0.0).powi(2));
    match wave {
        defs::Wave::Sine => Box::new((pitch >> sine()) * level),
        defs::Wave::Triangle => Box::new((pitch >> triangle()) * level),
        defs::Wave::Square => Box::new((pitch >> square()) * level),
        defs::Wave::Saw => Box::new((pitch >> saw()) * level),
        defs::Wave::Noise => Box::new(((noise() | pitch) >> lowpass_q(1.2)) * level),
    }
}
