//! The options of `microrogue replay` that save a part of the recording as a GIF or an MP4.

use std::ops::Range;
use std::path::{Path, PathBuf};

use clap::Args;
use glam::UVec2;

use super::images::parse_size;
use super::{CliError, FolderOptions};
use crate::content::units::Ticks;

const MAX_CLIP_SECS: f32 = 120.0;

#[derive(Args)]
pub(super) struct ClipOptions {
    /// Save these seconds of the run as a clip, with no window: 12..27.5, or 1:05..1:20
    #[arg(long, value_name = "FROM..TO", value_parser = parse_span, requires = "out", conflicts_with = "verify")]
    clip: Option<Range<Ticks>>,
    /// The clip to write: a .gif, or with ffmpeg on the path an .mp4, which has sound
    #[arg(long, value_name = "FILE", requires = "clip")]
    out: Option<PathBuf>,
    /// The clip's width and height in pixels [default: 640x360 for a GIF, 1280x720 for an MP4]
    #[arg(long, value_name = "WxH", value_parser = parse_size, requires = "clip")]
    size: Option<UVec2>,
}

#[derive(Debug, thiserror::Error)]
enum SpanError {
    #[error("expected two times in seconds, the earlier first, such as 12..27.5 or 1:05..1:20")]
    Malformed,
    #[error("a clip can last at most {MAX_CLIP_SECS} seconds")]
    TooLong,
}

fn parse_span(text: &str) -> Result<Range<Ticks>, SpanError> {
    let secs = |time: &str| {
        let (minutes, secs) = time.trim().split_once(':').unwrap_or(("0", time.trim()));
        let secs = secs.parse::<f32>().ok().filter(|secs| *secs >= 0.0)?;
        Some(f32::from(minutes.parse::<u16>().ok()?) * 60.0 + secs)
    };
    match text.split_once("..").and_then(|(from, to)| secs(from).zip(secs(to))) {
        Some((from, to)) if to - from > MAX_CLIP_SECS => Err(SpanError::TooLong),
        Some((from, to)) if from < to => Ok(Ticks::from_secs(from)..Ticks::from_secs(to)),
        _ => Err(SpanError::Malformed),
    }
}

impl ClipOptions {
    /// Saves a clip of the recording in `file`. `None` if none is asked for.
    pub fn save(self, file: &Path, folders: &FolderOptions) -> Option<Result<(), CliError>> {
        Some(save(file, self.clip?, &self.out?, self.size, folders))
    }
}

#[cfg(feature = "window")]
fn save(
    file: &Path,
    span: Range<Ticks>,
    out: &Path,
    size: Option<UVec2>,
    folders: &FolderOptions,
) -> Result<(), CliError> {
    use crate::app::clip::{self, ClipFormat};

    let format = ClipFormat::of(out).ok_or(CliError::Usage("the name of --out must end in .gif or .mp4"))?;
    FolderOptions::require_folders(&folders.layers())?;
    let recording = super::records::open_recording(file, &FolderOptions::load_live(&folders.layers())?.content)?;
    if let Some(notice) = recording.missing_content_notice() {
        super::print_to_stderr(notice);
    }
    let span = span.start.max(recording.start)..span.end.min(recording.end);
    if span.is_empty() {
        return Err(CliError::EmptyClip {
            path: file.into(),
            start: recording.start.secs(),
            end: recording.end.secs(),
        });
    }
    let bytes = clip::render(recording, span, format, size)?;
    crate::storage::replace(out, &bytes).map_err(CliError::writing(out))
}

#[cfg(not(feature = "window"))]
fn save(_: &Path, _: Range<Ticks>, _: &Path, _: Option<UVec2>, _: &FolderOptions) -> Result<(), CliError> {
    Err(CliError::NoWindow)
}
