//! RON files with a format version, such as the settings and the profile. A file that could not be read is never
//! overwritten.

use std::path::{Path, PathBuf};

use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};

/// The size limit of a file, in bytes.
const MAX_SIZE: u64 = 64 << 20;

/// Why a file cannot be used.
#[derive(Debug, thiserror::Error)]
pub(crate) enum ReadError {
    #[error("is damaged: {0}")]
    Damaged(String),
    #[error("is from a newer version of the game")]
    Newer,
    #[error("cannot be read: {0}")]
    Unreadable(#[from] std::io::Error),
}

/// What was done with a file that has a [`ReadError`].
pub(crate) struct FileRejection {
    pub notice: String,
    /// Whether the file was renamed. Only then may a new file be written in its place.
    pub is_moved_aside: bool,
}

impl ReadError {
    /// Renames `file` if it is damaged. After any other error the file may be intact, so it is left alone.
    pub fn reject(self, file: &Path) -> FileRejection {
        let suffix = file.extension().unwrap_or_default().to_string_lossy();
        let mut names = (1..).map(|number| file.with_extension(format!("damaged-{number}.{suffix}")));
        let backup = names.find(|name| !name.exists()).expect("some name is free");
        let is_moved_aside = matches!(self, Self::Damaged(_)) && super::rename(file, &backup).is_ok();
        let consequence = match is_moved_aside {
            true => format!("It has been set aside as {}.", backup.display()),
            false => "It is left as it is, and nothing will be saved over it.".into(),
        };
        FileRejection { notice: format!("{} {self}. {consequence}", file.display()), is_moved_aside }
    }
}

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u32,
    contents: T,
}

/// A file that stores one value as RON.
#[derive(Clone, Default)]
pub(crate) struct RecordFile {
    /// `None` if nothing is to be written.
    path: Option<PathBuf>,
    version: u32,
}

impl RecordFile {
    /// Reads the value at `path` and validates it with `check`. If either fails, returns the default value and a notice
    /// for the player.
    pub fn open<T: DeserializeOwned + Default>(
        path: Option<PathBuf>,
        version: u32,
        check: impl FnOnce(&mut T) -> Result<(), String>,
    ) -> (Self, T, Option<String>) {
        let Some(file) = &path else { return Default::default() };
        let checked = |mut value: T| check(&mut value).map(|()| value).map_err(ReadError::Damaged);
        match read(file, version).and_then(checked).map_err(|error| error.reject(file)) {
            Ok(value) => (Self { path, version }, value, None),
            Err(FileRejection { notice, is_moved_aside }) => {
                let path = if is_moved_aside { path } else { None };
                (Self { path, version }, T::default(), Some(notice))
            }
        }
    }

    pub fn keep(&self, contents: &impl Serialize) -> Result<(), String> {
        let Some(path) = &self.path else { return Ok(()) };
        let style = ron::ser::PrettyConfig::new().new_line("\n");
        let text = ron::ser::to_string_pretty(&Versioned { version: self.version, contents }, style);
        let text = text.expect("the game's own records can be written as RON");
        // A file that is encoded as UTF-16 takes twice as many bytes.
        if text.len() as u64 > MAX_SIZE / 2 {
            return Err(format!("{} has not been written, as it would be too large to read back.", path.display()));
        }
        super::write(path, &text).map_err(|error| format!("{} cannot be written: {error}", path.display()))
    }
}

fn read<T: DeserializeOwned + Default>(path: &Path, latest: u32) -> Result<T, ReadError> {
    if path.metadata().is_ok_and(|file| file.len() > MAX_SIZE) {
        return Err(ReadError::Damaged(format!("it is over {} MB", MAX_SIZE >> 20)));
    }
    let Some(text) = super::read(path)? else { return Ok(T::default()) };
    let damaged =
        |error: ron::error::SpannedError| ReadError::Damaged(format!("line {}: {}", error.span.start.line, error.code));
    let Versioned::<IgnoredAny> { version, .. } = ron::from_str(&text).map_err(damaged)?;
    if version > latest {
        return Err(ReadError::Newer);
    }
    Ok(ron::from_str::<Versioned<T>>(&text).map_err(damaged)?.contents)
}
