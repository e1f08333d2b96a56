//! `microrogue replay`: shows a recording in a window, saves a clip of it, or checks that it still plays back exactly.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::Args;
use serde::Serialize;

use super::clip::ClipOptions;
use super::records::open_recording;
use super::report::print;
use super::{CliError, FolderOptions, OutputFormat};
use crate::records::playback::{self, Divergence};
use crate::sim::Report;

#[derive(Args)]
#[command(after_help = "The exit code is 1 if the file is refused, or with --verify if the run diverges.")]
pub(super) struct ReplayArgs {
    /// A recording or a save
    file: PathBuf,
    /// Play it through with no window, and check each second against what was recorded
    #[arg(long)]
    verify: bool,
    /// How to print the run, with --verify
    #[arg(long, value_enum, default_value = "text")]
    format: OutputFormat,
    #[command(flatten)]
    clip: ClipOptions,
}

/// What `--verify --format json` prints.
#[derive(Serialize)]
struct VerifyResult<'a> {
    #[serde(flatten)]
    report: &'a Report,
    /// The second of the run, from 1, in which playback first differed from the recording.
    #[serde(skip_serializing_if = "Option::is_none")]
    diverges_in_second: Option<u32>,
}

impl ReplayArgs {
    pub fn run(self, folders: &FolderOptions) -> Result<(), CliError> {
        if let Some(saved) = self.clip.save(&self.file, folders) {
            return saved;
        }
        if !self.verify {
            return watch(&self.file, folders);
        }
        let recording = open_recording(&self.file, &folders.load()?)?;
        if let Some(notice) = recording.missing_content_notice() {
            super::print_to_stderr(notice);
        }
        let (report, divergence) = playback::verify(Arc::new(recording));
        print(
            &report,
            "",
            &VerifyResult { report: &report, diverges_in_second: divergence.map(Divergence::second) },
            self.format,
        )?;
        divergence.map_or(Ok(()), |divergence| Err(CliError::Diverged { path: self.file, divergence }))
    }
}

/// Opens the window on the `screen` for the recording in `file`.
#[cfg(feature = "window")]
pub(super) fn open_in_window(
    file: &Path,
    folders: &FolderOptions,
    screen: fn(crate::records::Recording) -> crate::app::StartScreen,
) -> Result<(), CliError> {
    FolderOptions::run_in_window(folders.layers(), |engine, live| {
        let recording = open_recording(file, &live.content)?;
        crate::app::play(engine, live, folders.data().as_deref(), screen(recording)).map_err(CliError::from)
    })
}

#[cfg(feature = "window")]
fn watch(file: &Path, folders: &FolderOptions) -> Result<(), CliError> {
    open_in_window(file, folders, crate::app::StartScreen::Replay)
}

#[cfg(not(feature = "window"))]
fn watch(_: &Path, _: &FolderOptions) -> Result<(), CliError> {
    Err(CliError::NoWindow)
}
