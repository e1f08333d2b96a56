//! RON files with a format version, such as the settings and the profile. A file that could not be read is never
//! overwritten.

use std::fmt::Display;
use std::io;
use std::path::{Path, PathBuf};

use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};

use super::error::{FileRejection, ReadError, WriteError};
use crate::language::tr;

/// The size limit of a file, in bytes.
const MAX_SIZE: u64 = 64 << 20;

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
    /// Reads the value at `path` and passes it to `check` with the file's version, to be migrated and validated.
    /// If either fails, returns the default value and a notice for the player.
    pub fn open<T: DeserializeOwned + Default, E: Display>(
        path: Option<PathBuf>,
        version: u32,
        check: impl FnOnce(&mut T, u32) -> Result<(), E>,
    ) -> (Self, T, Option<String>) {
        let Some(file) = &path else { return Default::default() };
        let checked = |Versioned { version, contents: mut value }| {
            check(&mut value, version).map(|()| value).map_err(ReadError::damaged)
        };
        match read(file, version).and_then(checked).map_err(|error| error.reject(file)) {
            Ok(value) => (Self { path, version }, value, None),
            Err(FileRejection { notice, is_moved_aside }) => {
                let path = if is_moved_aside { path } else { None };
                (Self { path, version }, T::default(), Some(notice))
            }
        }
    }

    pub fn write(&self, contents: &impl Serialize) -> Result<(), WriteError> {
        let Some(path) = &self.path else { return Ok(()) };
        let style = ron::ser::PrettyConfig::new().new_line("\n");
        let text = ron::ser::to_string_pretty(&Versioned { version: self.version, contents }, style);
        let text = text.expect("the game's own records can be written as RON");
        // A file that is encoded as UTF-16 takes twice as many bytes.
        if text.len() as u64 > MAX_SIZE / 2 {
            let error = io::Error::new(io::ErrorKind::FileTooLarge, "it would be too large to read back");
            return Err(WriteError::at(path)(error));
        }
        super::write(path, &text).map_err(WriteError::at(path))
    }
}

fn read<T: DeserializeOwned + Default>(path: &Path, latest_version: u32) -> Result<Versioned<T>, ReadError> {
    if path.metadata().is_ok_and(|file| file.len() > MAX_SIZE) {
        return Err(ReadError::Damaged(tr!("damage-too-large", megabytes = MAX_SIZE >> 20)));
    }
    let Some(text) = super::read(path)? else {
        return Ok(Versioned { version: latest_version, contents: T::default() });
    };
    let damaged = |error: ron::error::SpannedError| {
        ReadError::Damaged(tr!("damage-line", line = error.span.start.line, error = error.code))
    };
    let Versioned::<IgnoredAny> { version, .. } = ron::from_str(&text).map_err(damaged)?;
    if version > latest_version {
        return Err(ReadError::Newer);
    }
    ron::from_str(&text).map_err(damaged)
}
