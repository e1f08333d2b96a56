//! The game's own files, which carry a format version. None that could not be read is ever overwritten.

use std::path::{Path, PathBuf};

use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};

/// A longer RON file is not one of the game's, in bytes.
const MAX_SIZE: u64 = 64 << 20;

/// Why a file cannot be used.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Fault {
    #[error("is damaged: {0}")]
    Damaged(String),
    #[error("is from a newer version of the game")]
    Newer,
    #[error("cannot be read: {0}")]
    Unreadable(#[from] std::io::Error),
}

/// What has been done about a [`Fault`].
pub(crate) struct Refusal {
    pub notice: String,
    /// Only then may a new file be written in its place.
    pub is_set_aside: bool,
}

impl Fault {
    /// Sets `file` aside if it is damaged. With any other fault there may be nothing wrong with it.
    pub fn refuse(self, file: &Path) -> Refusal {
        let suffix = file.extension().unwrap_or_default().to_string_lossy();
        let mut names = (1..).map(|number| file.with_extension(format!("damaged-{number}.{suffix}")));
        let aside = names.find(|name| !name.exists()).expect("some name is free");
        let is_set_aside = matches!(self, Self::Damaged(_)) && super::rename(file, &aside).is_ok();
        let sequel = match is_set_aside {
            true => format!("It has been set aside as {}.", aside.display()),
            false => "It is left as it is, and nothing will be saved over it.".into(),
        };
        Refusal { notice: format!("{} {self}. {sequel}", file.display()), is_set_aside }
    }
}

#[derive(Serialize, Deserialize)]
struct Record<T> {
    version: u32,
    contents: T,
}

/// Where one value is kept as RON.
#[derive(Clone, Default)]
pub(crate) struct RecordFile {
    /// `None` if it is not to be kept.
    path: Option<PathBuf>,
    version: u32,
}

impl RecordFile {
    /// What is kept at `path` if it passes `check`, or else the default, and what the player should be told of that.
    pub fn open<T: DeserializeOwned + Default>(
        path: Option<PathBuf>,
        version: u32,
        check: impl FnOnce(&mut T) -> Result<(), String>,
    ) -> (Self, T, Option<String>) {
        let Some(file) = &path else { return Default::default() };
        let checked = |mut value: T| check(&mut value).map(|()| value).map_err(Fault::Damaged);
        match read(file, version).and_then(checked).map_err(|fault| fault.refuse(file)) {
            Ok(value) => (Self { path, version }, value, None),
            Err(Refusal { notice, is_set_aside }) => {
                (Self { path: path.filter(|_| is_set_aside), version }, T::default(), Some(notice))
            }
        }
    }

    pub fn keep(&self, contents: &impl Serialize) -> Result<(), String> {
        let Some(path) = &self.path else { return Ok(()) };
        let style = ron::ser::PrettyConfig::new().new_line("\n");
        let text = ron::ser::to_string_pretty(&Record { version: self.version, contents }, style);
        let text = text.expect("the game's own records can be written as RON");
        // In UTF-16 it would take twice as much.
        if text.len() as u64 > MAX_SIZE / 2 {
            return Err(format!("{} has not been written, as it would be too large to read back.", path.display()));
        }
        super::write(path, &text).map_err(|error| format!("{} cannot be written: {error}", path.display()))
    }
}

fn read<T: DeserializeOwned + Default>(path: &Path, latest: u32) -> Result<T, Fault> {
    if path.metadata().is_ok_and(|file| file.len() > MAX_SIZE) {
        return Err(Fault::Damaged(format!("it is over {} MB", MAX_SIZE >> 20)));
    }
    let Some(text) = super::read(path)? else { return Ok(T::default()) };
    let damaged =
        |error: ron::error::SpannedError| Fault::Damaged(format!("line {}: {}", error.span.start.line, error.code));
    let Record::<IgnoredAny> { version, .. } = ron::from_str(&text).map_err(damaged)?;
    if version > latest {
        return Err(Fault::Newer);
    }
    Ok(ron::from_str::<Record<T>>(&text).map_err(damaged)?.contents)
}
