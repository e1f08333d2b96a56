//! The ways in which a command fails, each with the message that the user sees.

use std::io;
use std::path::{Path, PathBuf};

use crate::content::Diagnostics;
use crate::content::pack::PackError;
use crate::dungeon::GenerateError;
use crate::import::ImportError;
use crate::records::RecordsError;
use crate::records::playback::Divergence;
use crate::storage::ReadError;

#[derive(Debug, thiserror::Error)]
pub(super) enum CliError {
    /// Wrong usage that clap cannot detect. The exit code is 2 for this error, and 1 for every other.
    #[error("error: {0}")]
    Usage(&'static str),
    #[error(transparent)]
    Content(#[from] Diagnostics),
    /// The content's errors have already been printed, as JSON.
    #[error("error: the content has errors")]
    ContentAlreadyReported,
    #[error("error: {0}")]
    Generate(#[from] GenerateError),
    #[error("error: {0}")]
    Records(#[from] RecordsError),
    #[error("error: {0}")]
    Pack(PackError),
    #[error("error: {0}")]
    Import(#[from] ImportError),
    /// The reasons have already been printed.
    #[error("error: not everything was imported")]
    PartlyImported,
    #[error("error: {} runs from second {start:.1} to second {end:.1}, so that clip would be empty", path.display())]
    EmptyClip { path: PathBuf, start: f32, end: f32 },
    #[cfg(feature = "window")]
    #[error("error: {0}")]
    App(#[from] crate::app::AppError),
    #[cfg(not(feature = "window"))]
    #[error("error: this build has no window; build it with the default features to play")]
    NoWindow,
    #[cfg(feature = "online")]
    #[error("error: {0}")]
    Online(#[from] crate::online::OnlineError),
    #[cfg(feature = "online")]
    #[error("error: {0}")]
    Disconnected(crate::online::Disconnect),
    #[cfg(feature = "online")]
    #[error("error: {0} Add --accept-mods to play as the host does. Nothing is installed.")]
    ModsNotAccepted(crate::online::ModOffer),
    #[error("error: cannot write {}: {source}", path.display())]
    Write { path: PathBuf, source: io::Error },
    #[error("error: cannot write the results: {0}")]
    Output(#[from] io::Error),
    #[error("error: {0}")]
    UnknownTag(String),
    #[error("error: there is no home folder; name a data folder with --data-dir")]
    NoDataFolder,
    #[error("error: cannot open {}: {source}", path.display())]
    OpenRoom { path: PathBuf, source: io::Error },
    #[error("error: {} is not a room's .ron file", .0.display())]
    NotARoom(PathBuf),
    #[error("error: the content has no `{name}`{hint}")]
    UnknownContentFile { name: String, hint: String },
    #[error("error: {} is already there, so nothing was written", .0.display())]
    WouldOverwrite(PathBuf),
    #[error("error: a PNG cannot be shown in a terminal; name a file with --out")]
    PngToTerminal,
    #[error("error: some seeds give no valid floor: {}", levels.join(", "))]
    InvalidFloors { levels: Vec<String> },
    #[error("error: the bot got stuck in {stuck} of {runs} runs")]
    BotStuck { stuck: u64, runs: u64 },
    #[error("error: the save cannot be used")]
    UnusableSave,
    #[error("error: there is no saved run to continue")]
    NoSave,
    #[error("error: {} {source}", path.display())]
    ReadRecording { path: PathBuf, source: ReadError },
    #[error("error: {} no longer plays exactly: {divergence}. It may have been made with other content or rules", path.display())]
    Diverged { path: PathBuf, divergence: Divergence },
}

impl From<PackError> for CliError {
    fn from(error: PackError) -> Self {
        if let PackError::Content(errors) = error { Self::Content(errors) } else { Self::Pack(error) }
    }
}

impl CliError {
    /// Returns a function for `map_err` that attaches `path` to an I/O error.
    pub fn writing(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |source| Self::Write { path: path.into(), source }
    }
}
