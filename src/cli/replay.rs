//! `microrogue replay`: shows a recording in a window or, with `--verify`, checks that it still plays back exactly.

use std::path::PathBuf;
use std::sync::Arc;

use clap::Args;
use serde::Serialize;

use super::report::print;
use super::{CliError, FolderOptions, OutputFormat};
use crate::records::Recording;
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
        let recording = open(&self.file, folders)?;
        if !self.verify {
            return watch(folders, recording);
        }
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

pub(super) fn open(file: &std::path::Path, folders: &FolderOptions) -> Result<Recording, CliError> {
    Recording::open(file, &folders.load()?).map_err(|source| CliError::ReadRecording { path: file.into(), source })
}

#[cfg(feature = "window")]
fn watch(folders: &FolderOptions, recording: Recording) -> Result<(), CliError> {
    use crate::app::StartScreen;

    FolderOptions::run_in_window(folders.layers(), |live| {
        crate::app::play(live, folders.data().as_deref(), StartScreen::Replay(recording))
    })
}

#[cfg(not(feature = "window"))]
fn watch(_: &FolderOptions, _: Recording) -> Result<(), CliError> {
    Err(CliError::NoWindow)
}
