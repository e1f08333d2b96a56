//! Renders a part of a recording as a GIF, or through `ffmpeg` as an MP4 with sound.

use std::io::{self, Write};
use std::ops::Range;
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::Arc;

use bevy::prelude::*;
use resvg::tiny_skia::Pixmap;

use super::{AppError, capture};
use crate::content::units::{TICK_RATE, Ticks};
use crate::records::playback::Playback;
use crate::records::{Recording, Session};
use crate::settings::Quality;
use crate::sim::Simulation;
use crate::view::sound::playback_wav;

/// From 1 to 30: how many pixels stand for each one that is sampled to choose a GIF frame's colours.
const GIF_SAMPLING: i32 = 20;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum ClipFormat {
    Gif,
    Mp4,
}

impl ClipFormat {
    pub fn of(file: &Path) -> Option<Self> {
        let extension = file.extension()?;
        [Self::Gif, Self::Mp4].into_iter().find(|format| extension.eq_ignore_ascii_case(format.extension()))
    }

    /// MP4 if `ffmpeg` can be started.
    pub(super) fn best() -> Self {
        if without_console("ffmpeg").arg("-version").output().is_ok() { Self::Mp4 } else { Self::Gif }
    }

    pub(super) fn extension(self) -> &'static str {
        match self {
            Self::Gif => "gif",
            Self::Mp4 => "mp4",
        }
    }

    fn frames_a_second(self) -> u32 {
        match self {
            Self::Gif => 20,
            Self::Mp4 => 30,
        }
    }

    fn default_size(self) -> UVec2 {
        match self {
            Self::Gif => UVec2::new(640, 360),
            Self::Mp4 => UVec2::new(1280, 720),
        }
    }
}

/// A command that opens no console window on Windows.
pub(super) fn without_console(program: impl AsRef<std::ffi::OsStr>) -> Command {
    let mut command = Command::new(program);
    #[cfg(windows)]
    std::os::windows::process::CommandExt::creation_flags(&mut command, 0x0800_0000);
    command.stdin(Stdio::null());
    command
}

struct ClipRenderer {
    recording: Arc<Recording>,
    span: Range<Ticks>,
    size: UVec2,
    frames_a_second: u32,
}

/// The file of a clip of the `span` of `recording`.
pub(crate) fn render(
    recording: Recording,
    span: Range<Ticks>,
    format: ClipFormat,
    size: Option<UVec2>,
) -> Result<Vec<u8>, AppError> {
    let size = size.unwrap_or(format.default_size());
    let clip = ClipRenderer { recording: recording.into(), span, size, frames_a_second: format.frames_a_second() };
    match format {
        ClipFormat::Gif => clip.gif(),
        ClipFormat::Mp4 if ClipFormat::best() == format => clip.mp4(),
        ClipFormat::Mp4 => Err(AppError::NoFfmpeg),
    }
}

impl ClipRenderer {
    fn frames(&self, save: impl FnMut(Pixmap) -> Result<(), AppError>) -> Result<(), AppError> {
        let mut app = super::simulation_app(&self.recording.content);
        let mut playback = Playback::at(self.recording.clone(), self.span.start, app.world_mut());
        app.insert_resource(Session::Watching { return_to: None });
        let target = capture::warm_up(&mut app, self.size, Quality::High)?;
        let ticks = TICK_RATE / self.frames_a_second;
        let advance = |world: &mut World, _| {
            (0..ticks).for_each(|_| playback.step(world));
            ticks
        };
        let count = (self.span.end.0 - self.span.start.0).div_ceil(ticks);
        capture::capture_frames(&mut app, &target, self.size, count, advance, save)
    }

    fn gif(&self) -> Result<Vec<u8>, AppError> {
        let failed = |error| AppError::Encode(io::Error::other(error));
        let [width, height] = self.size.as_u16vec2().to_array();
        let mut encoder = gif::Encoder::new(Vec::new(), width, height, &[]).map_err(failed)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(failed)?;
        self.frames(|mut pixels| {
            let frame = gif::Frame::from_rgba_speed(width, height, pixels.data_mut(), GIF_SAMPLING);
            encoder.write_frame(&gif::Frame { delay: 100 / self.frames_a_second as u16, ..frame }).map_err(failed)
        })?;
        encoder.into_inner().map_err(failed)
    }

    /// `ffmpeg` works in a folder of its own, so that no name of the user's reaches its arguments.
    fn mp4(&self) -> Result<Vec<u8>, AppError> {
        let folder = tempfile::tempdir().map_err(AppError::Encode)?;
        let file = |name: &str| folder.path().join(name);
        let mut simulation = Simulation::empty(&self.recording.content);
        let playback = simulation.frame(|world| Playback::at(self.recording.clone(), self.span.start, world));
        std::fs::write(file("sound.wav"), playback_wav(simulation, playback, self.span.end))
            .map_err(AppError::Encode)?;

        let (UVec2 { x, y }, rate) = (self.size, self.frames_a_second);
        let arguments = format!(
            "-loglevel error -f rawvideo -pixel_format rgba -video_size {x}x{y} -framerate {rate} -i - -i sound.wav \
             -vf pad=ceil(iw/2)*2:ceil(ih/2)*2 -pix_fmt yuv420p -movflags +faststart clip.mp4"
        );
        let mut command = without_console("ffmpeg");
        command.args(arguments.split(' ')).current_dir(&folder).stdin(Stdio::piped()).stderr(Stdio::piped());
        let mut ffmpeg = command.spawn().map_err(AppError::Encode)?;
        let mut input = ffmpeg.stdin.take().expect("its input is a pipe");
        let sent = self.frames(move |frame| input.write_all(frame.data()).map_err(AppError::Encode));
        let output = ffmpeg.wait_with_output().map_err(AppError::Encode)?;
        if !output.status.success() && matches!(sent, Ok(()) | Err(AppError::Encode(_))) {
            return Err(AppError::Ffmpeg(String::from_utf8_lossy(&output.stderr).trim().into()));
        }
        sent.and_then(|()| std::fs::read(file("clip.mp4")).map_err(AppError::Encode))
    }
}
