//! What can go wrong when runs are stored or read back.

use std::path::{Path, PathBuf};

use super::daily::BrokenBuiltInContent;
use crate::content::Diagnostics;
use crate::language::tr;
use crate::storage::{ReadError, WriteError};

#[derive(Debug, thiserror::Error)]
pub(crate) enum RecordsError {
    #[error("{}", tr!("file-folder-in-use", folder = _0.display()))]
    FolderInUse(PathBuf),
    #[error(transparent)]
    FolderUnwritable(WriteError),
    #[error("{0}.")]
    Write(#[from] WriteError),
    #[error("{} {source}.", path.display())]
    Read { path: PathBuf, source: ReadError },
    #[error("{}", tr!("file-the-recording", cause = _0))]
    LastRecording(#[source] ReadError),
    /// The recording was deleted to make room for newer ones.
    #[error("{}", tr!("file-pruned"))]
    Pruned,
    #[error(transparent)]
    Daily(#[from] BrokenBuiltInContent),
    /// The cause is one of `Write`, `InvalidState` and `FloorTooLarge`.
    #[error("{}", tr!("file-not-saved", cause = _0))]
    NotSaved(#[source] Box<RecordsError>),
    #[error("{}", tr!("file-invalid-state", cause = _0))]
    InvalidState(#[source] ReadError),
    #[error("{}", tr!("file-floor-too-large"))]
    FloorTooLarge,
    #[error(transparent)]
    Restore(#[from] Diagnostics),
    #[error("{}", tr!("file-writer-panicked"))]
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
