//! The ways in which a command fails, each with the message that the user sees.

use std::io;
use std::path::{Path, PathBuf};

use crate::content::Diagnostics;
use crate::dungeon::GenerateError;

/// Why a command fails.
#[derive(Debug, thiserror::Error)]
pub(super) enum CliError {
    #[error(transparent)]
    Content(#[from] Diagnostics),
    #[error("error: {0}")]
    Generate(#[from] GenerateError),
    #[error("error: cannot write {}: {source}", path.display())]
    File { path: PathBuf, source: io::Error },
    #[error("error: cannot write the results: {0}")]
    Output(#[from] io::Error),
    #[error("error: {0}")]
    Other(String),
    #[error("error: {0}")]
    Usage(&'static str),
}

impl From<String> for CliError {
    fn from(cause: String) -> Self {
        Self::Other(cause)
    }
}

impl CliError {
    pub fn writing(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |source| Self::File { path: path.into(), source }
    }

    #[cfg(not(feature = "window"))]
    pub fn no_window() -> Self {
        Self::Other("this build has no window; build it with the default features to play".into())
    }
}
