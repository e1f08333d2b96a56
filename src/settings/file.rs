//! Stores the settings in `settings.ron` in the data folder, which several running copies of the game may share.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use bevy::prelude::*;
use serde_json::Value;

use super::{Settings, entries};
use crate::language::tr;
use crate::storage::RecordFile;

/// Version 1 lacks some fields, which take their defaults. Versions 1 and 2 have no kick and no ping.
const VERSION: u32 = 3;

#[derive(Resource, Default)]
pub(crate) struct SettingsFile {
    path: Option<PathBuf>,
    /// The settings as this process last wrote them, used to find what the player has changed since.
    last_written: Settings,
    /// A message about the file that has not yet been shown to the player.
    pub notice: Option<String>,
}

impl SettingsFile {
    /// Loads the settings from the folder `data_folder`, or else returns the defaults.
    pub fn open(data_folder: Option<&Path>) -> (Self, Settings) {
        let path = data_folder.map(|data_folder| data_folder.join("settings.ron"));
        let (_, settings, notice) = RecordFile::open(path.clone(), VERSION, migrate_and_check);
        let notice = notice.map(|notice| tr!("notice-default-settings", notice = notice));
        (Self { path, last_written: settings.clone(), notice }, settings)
    }

    /// Writes what has changed in `settings`, and leaves the rest as it is in the file.
    pub fn save(&mut self, settings: &Settings) {
        let Some(path) = &self.path else { return };
        // A folder that cannot be locked cannot be written either, and the write below reports that error.
        let _lock = lock(path);
        let (file, stored, notice) = RecordFile::open(Some(path.clone()), VERSION, migrate_and_check);
        let stored = if notice.is_none() && path.exists() { stored } else { self.last_written.clone() };
        match file.write(&with_changes(&stored, &self.last_written, settings)) {
            Ok(()) => {
                self.last_written = settings.clone();
                self.notice = self.notice.take().or(notice);
            }
            Err(cause) => self.notice = Some(cause.to_string()),
        }
    }
}

fn migrate_and_check(settings: &mut Settings, version: u32) -> Result<(), String> {
    if version < 3 {
        settings.bindings.add_ping();
        settings.bindings.add_kick();
    }
    entries::check(settings)
}

/// Waits until no other process is writing the file at `path`, and holds the lock until the returned file is dropped.
fn lock(path: &Path) -> io::Result<File> {
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    let file = File::options().create(true).append(true).read(true).open(path.with_extension("lock"))?;
    file.lock().map(|()| file)
}

/// Applies every difference between `before` and `after` to `stored`.
fn with_changes(stored: &Settings, before: &Settings, after: &Settings) -> Settings {
    let [mut merged, old, new] = [stored, before, after].map(|settings| serde_json::json!(settings));
    merge(&mut merged, &old, &new);
    serde_json::from_value(merged).unwrap_or_else(|_| after.clone())
}

/// [`with_changes`] for JSON values. Objects are merged key by key.
fn merge(stored: &mut Value, before: &Value, after: &Value) {
    match (stored, before, after) {
        _ if before == after => {}
        (Value::Object(stored), Value::Object(before), Value::Object(after)) => {
            stored.retain(|key, _| after.contains_key(key) || !before.contains_key(key));
            for (key, value) in after {
                let old = before.get(key).unwrap_or(&Value::Null);
                if old != value {
                    merge(stored.entry(key).or_insert(Value::Null), old, value);
                }
            }
        }
        (stored, ..) => stored.clone_from(after),
    }
}
