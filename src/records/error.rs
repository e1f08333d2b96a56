//! What can go wrong when runs are stored or read back.

use std::path::{Path, PathBuf};

use super::daily::BrokenBuiltInContent;
use crate::content::Diagnostics;
use crate::storage::{ReadError, WriteError};

#[derive(Debug, thiserror::Error)]
pub(crate) enum RecordsError {
    #[error("another copy of the game is using {}", .0.display())]
    FolderInUse(PathBuf),
    #[error(transparent)]
    FolderUnwritable(WriteError),
    #[error("{0}.")]
    Write(#[from] WriteError),
    #[error("{} {source}.", path.display())]
    Read { path: PathBuf, source: ReadError },
    #[error("The recording {0}.")]
    LastRecording(#[source] ReadError),
    /// The recording was deleted to make room for newer ones.
    #[error("That run's recording has been pruned.")]
    Pruned,
    #[error(transparent)]
    Daily(#[from] BrokenBuiltInContent),
    /// The cause is one of `Write`, `InvalidState` and `FloorTooLarge`.
    #[error("The run has not been saved, and the last save stands. {0}")]
    NotSaved(#[source] Box<RecordsError>),
    #[error("It could not be read back, as it {0}.")]
    InvalidState(#[source] ReadError),
    #[error("Its floor is too large to be saved.")]
    FloorTooLarge,
    #[error(transparent)]
    Restore(#[from] Diagnostics),
    #[error("A file has not been written, because of a bug in the game.")]
    WriterPanicked,
    #[error("{}", .0.iter().map(ToString::to_string).collect::<Vec<_>>().join(" "))]
    Several(Vec<RecordsError>),
}

impl RecordsError {
    /// Returns a function for `map_err` that attaches `path` to a read error.
    pub fn reading(path: &Path) -> impl FnOnce(ReadError) -> Self {
        move |source| Self::Read { path: path.into(), source }
    }
}
