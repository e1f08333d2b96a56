//! `microrogue replay`.

use std::path::PathBuf;
use std::sync::Arc;

use clap::Args;
use serde::Serialize;

use super::report::print;
use super::{Failure, Folders, Format};
use crate::records::Recording;
use crate::records::playback::{self, Divergence};
use crate::sim::Report;

#[derive(Args)]
#[command(after_help = "The exit code is 1 if the file is refused, or with --verify if the run diverges.")]
pub(super) struct Replay {
    /// A recording or a save
    file: PathBuf,
    /// Play it through with no window, and check each second against what was recorded
    #[arg(long)]
    verify: bool,
    /// How to print the run, with --verify
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
}

#[derive(Serialize)]
struct Verdict<'a> {
    #[serde(flatten)]
    report: &'a Report,
    #[serde(skip_serializing_if = "Option::is_none")]
    diverges_in_second: Option<u32>,
}

impl Replay {
    pub fn run(self, folders: &Folders) -> Result<(), Failure> {
        let shown = self.file.display();
        let recording = Recording::open(&self.file, &folders.load()?).map_err(|fault| format!("{shown} {fault}"))?;
        if !self.verify {
            return watch(folders, recording);
        }
        recording.losses().into_iter().for_each(super::tell);
        let (report, divergence) = playback::verify(Arc::new(recording));
        print(
            &report,
            &Verdict { report: &report, diverges_in_second: divergence.map(Divergence::second) },
            self.format,
        )?;
        divergence.map_or(Ok(()), |divergence| {
            Err(format!(
                "{shown} no longer plays exactly: {divergence}. It may have been made with other content or rules"
            )
            .into())
        })
    }
}

#[cfg(feature = "window")]
fn watch(folders: &Folders, recording: Recording) -> Result<(), Failure> {
    use crate::app::{Opening, Options};

    Folders::in_a_window(folders.layers(), |live| {
        crate::app::play(live, folders.data().as_deref(), Options::default(), Opening::Replay(recording))
    })
}

#[cfg(not(feature = "window"))]
fn watch(_: &Folders, _: Recording) -> Result<(), Failure> {
    Err(Failure::no_window())
}
