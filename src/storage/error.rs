//! Errors from reading and writing the user's files, and what is done with a file that cannot be read.

use std::fmt::Display;
use std::io;
use std::path::{Path, PathBuf};

use crate::language::tr;

/// Why a file cannot be used. The message is written to follow the file's name.
#[derive(Debug, thiserror::Error)]
pub(crate) enum ReadError {
    #[error("{}", tr!("file-is-damaged", cause = _0))]
    Damaged(String),
    #[error("{}", tr!("file-is-newer"))]
    Newer,
    #[error("{}", tr!("file-cannot-be-read", cause = _0))]
    Unreadable(#[from] io::Error),
}

/// What was done with a file that has a [`ReadError`].
pub(crate) struct FileRejection {
    /// A message for the player that gives the error and what was done.
    pub notice: String,
    /// Whether the file was renamed. Only then may a new file be written in its place.
    pub is_moved_aside: bool,
}

impl ReadError {
    pub fn damaged(cause: impl Display) -> Self {
        Self::Damaged(cause.to_string())
    }

    /// Renames `file` if it is damaged. After any other error the file may be intact, so it is left alone.
    pub fn reject(self, file: &Path) -> FileRejection {
        let suffix = file.extension().unwrap_or_default().to_string_lossy();
        let mut names = (1..).map(|number| file.with_extension(format!("damaged-{number}.{suffix}")));
        let backup = names.find(|name| !name.exists()).expect("some name is free");
        let is_moved_aside = matches!(self, Self::Damaged(_)) && super::rename(file, &backup).is_ok();
        let consequence =
            if is_moved_aside { tr!("file-set-aside", path = backup.display()) } else { tr!("file-left-alone") };
        FileRejection { notice: format!("{} {self}. {consequence}", file.display()), is_moved_aside }
    }
}

#[derive(Debug, thiserror::Error)]
#[error("{}", tr!("file-cannot-be-written", path = path.display(), cause = source))]
pub(crate) struct WriteError {
    path: PathBuf,
    source: io::Error,
}

impl WriteError {
    /// Returns a function for `map_err` that attaches `path` to an I/O error.
    pub fn at(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |source| Self { path: path.into(), source }
    }
}
