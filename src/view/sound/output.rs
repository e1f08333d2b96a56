//! Where the mix goes: to the sound device, which is opened again after it is lost, or to a buffer.

use std::time::Duration;

use bevy::window::WindowFocused;
use kira::backend::cpal::cpal::traits::{DeviceTrait, HostTrait};
use kira::backend::cpal::cpal::{self, BufferSize, ErrorKind, StreamConfig};
use kira::backend::cpal::{CpalBackend, CpalBackendSettings, Error};
use kira::backend::{Backend, Renderer};

use super::library::SoundLibrary;
use super::mixer::{Mixer, OpenMixer};
use super::synth::SAMPLE_RATE;
use crate::view::prelude::*;

/// The frames in the device's buffer. At 48,000 a second they last about 11 ms.
const BUFFER_FRAMES: u32 = 512;
/// How long to wait before looking for a device again.
const RETRY_TIME: Duration = Duration::from_secs(3);

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, keep_device_open);
}

pub(super) enum SoundOutput {
    Device(CpalBackend),
    /// The mix is rendered on request.
    Offline(Option<Box<Renderer>>),
}

impl Backend for SoundOutput {
    /// `None` renders offline.
    type Settings = Option<CpalBackendSettings>;
    type Error = Error;

    fn setup(settings: Self::Settings, internal_buffer_size: usize) -> Result<(Self, u32), Error> {
        let Some(settings) = settings else { return Ok((Self::Offline(None), SAMPLE_RATE as u32)) };
        CpalBackend::setup(settings, internal_buffer_size).map(|(backend, rate)| (Self::Device(backend), rate))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Error> {
        match self {
            Self::Device(backend) => backend.start(renderer)?,
            Self::Offline(kept) => *kept = Some(renderer.into()),
        }
        Ok(())
    }
}

impl SoundOutput {
    /// The next `frames` of an offline mix, as left and right samples in turn.
    pub fn render(&mut self, frames: usize) -> Vec<f32> {
        let mut samples = vec![0.0; frames * 2];
        if let Self::Offline(Some(renderer)) = self {
            renderer.on_start_processing();
            renderer.process(&mut samples, 2);
        }
        samples
    }

    /// kira follows a change of device by itself, but stays silent for good if the last one is unplugged.
    fn is_lost(&mut self) -> bool {
        let Self::Device(backend) = self else { return false };
        std::iter::from_fn(|| backend.pop_error())
            .any(|error| matches!(error.kind(), ErrorKind::DeviceNotAvailable | ErrorKind::StreamInvalidated))
    }
}

/// Looks for a device at the start, whenever the window gets the focus, and again and again after one was lost. A
/// machine that never had one is not polled, because ALSA prints errors at each attempt.
fn keep_device_open(
    time: Res<Time<Real>>,
    library: Res<SoundLibrary>,
    mut focus_changes: MessageReader<WindowFocused>,
    mut retry_time: Local<Option<Duration>>,
    mut open: ResMut<OpenMixer>,
) {
    let is_prompted = focus_changes.read().filter(|change| change.focused).count() > 0 || open.is_added();
    let open = open.get();
    if open.take_if(|mixer| mixer.output().is_lost()).is_some() {
        *retry_time = Some(time.elapsed());
    }
    let is_due = open.is_none() && (is_prompted || retry_time.is_some_and(|due| time.elapsed() >= due));
    if is_due {
        *retry_time = retry_time.map(|_| time.elapsed() + RETRY_TIME);
        *open = open_device();
    }
    if open.is_some() && (is_due || library.is_changed()) {
        library.prepare();
    }
}

/// A mixer on the default device, with a short buffer if the device allows one.
fn open_device() -> Option<Mixer> {
    let config = cpal::default_host().default_output_device()?.default_output_config().ok()?.config();
    let short = StreamConfig { buffer_size: BufferSize::Fixed(BUFFER_FRAMES), ..config };
    [short, config]
        .into_iter()
        .find_map(|config| Mixer::new(Some(CpalBackendSettings { device: None, config: Some(config) })))
}
