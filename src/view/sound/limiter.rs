//! The limiter at the end of the mix. kira has none, so this runs fundsp's.

use fundsp::prelude32::{AudioUnit, limiter_stereo};
use kira::Frame;
use kira::effect::Effect;
use kira::info::Info;

/// The highest sample, about -2.5 dB, which leaves room for the peaks between samples.
const CEILING: f32 = 0.75;
/// In seconds. The attack is also the delay that the limiter adds.
const ATTACK_TIME: f32 = 0.002;
const RELEASE_TIME: f32 = 0.12;

pub(super) struct Limiter(Box<dyn AudioUnit>);

impl Default for Limiter {
    fn default() -> Self {
        Self(Box::new(limiter_stereo(ATTACK_TIME, RELEASE_TIME)))
    }
}

impl Effect for Limiter {
    fn init(&mut self, sample_rate: u32, _: usize) {
        self.on_change_sample_rate(sample_rate);
    }

    fn on_change_sample_rate(&mut self, sample_rate: u32) {
        self.0.set_sample_rate(sample_rate.into());
    }

    fn process(&mut self, frames: &mut [Frame], _: f64, _: &Info) {
        for frame in frames {
            let (left, right) = self.0.filter_stereo(frame.left / CEILING, frame.right / CEILING);
            *frame = Frame::new(left.clamp(-1.0, 1.0), right.clamp(-1.0, 1.0)) * CEILING;
        }
    }
}
