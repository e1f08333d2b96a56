//! Reads and writes `settings.ron` in the data folder. No file that could not be read is ever overwritten.

use std::fs;
use std::path::{Path, PathBuf};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Settings, dials};
use crate::storage;

const VERSION: u32 = 1;
/// A longer file is not settings, in bytes.
const MAX_SIZE: u64 = 1 << 20;

#[derive(Serialize, Deserialize)]
struct Record<T> {
    version: u32,
    settings: T,
}

#[derive(Resource, Default)]
pub(crate) struct SettingsFile {
    /// `None` if changes are not to be kept.
    path: Option<PathBuf>,
    /// What the player should be told of it.
    pub notice: Option<String>,
}

enum Fault {
    Damaged(String),
    /// There may be nothing wrong with the file itself.
    Unusable(String),
}

fn read(path: &Path) -> Result<Settings, Fault> {
    if path.metadata().is_ok_and(|file| file.len() > MAX_SIZE) {
        return Err(Fault::Damaged("it is over 1 MB".into()));
    }
    let Some(text) = storage::read(path).map_err(|error| Fault::Unusable(format!("cannot be read: {error}")))? else {
        return Ok(Settings::default());
    };
    let damaged =
        |error: ron::error::SpannedError| Fault::Damaged(format!("line {}: {}", error.span.start.line, error.code));
    let Record::<serde::de::IgnoredAny> { version, .. } = ron::from_str(&text).map_err(damaged)?;
    if version > VERSION {
        return Err(Fault::Unusable("is from a newer version of the game".into()));
    }
    let Record { mut settings, .. } = ron::from_str(&text).map_err(damaged)?;
    dials::check(&mut settings).map_err(Fault::Damaged)?;
    Ok(settings)
}

/// Renames it to a name that is free, and gives that.
fn set_aside(path: &Path) -> std::io::Result<PathBuf> {
    let mut names = (1..).map(|number| path.with_extension(format!("damaged-{number}.ron")));
    let aside = names.find(|name| !name.exists()).expect("some name is free");
    fs::rename(path, &aside).map(|()| aside)
}

impl SettingsFile {
    /// The settings kept in `data`, or else the defaults.
    pub fn open(data: Option<&Path>) -> (Self, Settings) {
        let Some(path) = data.map(|data| data.join("settings.ron")) else { return default() };
        let shown = path.display().to_string();
        let unusable = |cause| Self {
            path: None,
            notice: Some(format!(
                "{shown} {cause}. It is left as it is, and changes to the settings will not be kept."
            )),
        };
        let file = match read(&path) {
            Ok(settings) => return (Self { path: Some(path), notice: None }, settings),
            Err(Fault::Unusable(cause)) => unusable(cause),
            Err(Fault::Damaged(cause)) => match set_aside(&path) {
                Ok(aside) => {
                    let notice = format!(
                        "Your settings were damaged ({cause}), so these are the defaults. The file is now {}.",
                        aside.display()
                    );
                    Self { path: Some(path), notice: Some(notice) }
                }
                Err(error) => unusable(format!("is damaged ({cause}), and cannot be set aside: {error}")),
            },
        };
        (file, Settings::default())
    }

    pub fn keep(&mut self, settings: &Settings) {
        let Some(path) = &self.path else { return };
        let style = ron::ser::PrettyConfig::new().new_line("\n");
        let text = ron::ser::to_string_pretty(&Record { version: VERSION, settings }, style)
            .expect("settings can be written as RON");
        self.notice = storage::write(path, &text)
            .err()
            .map(|error| format!("Your settings cannot be saved in {}: {error}", path.display()));
    }
}
