//! Keeps the settings in `settings.ron` in the data folder.

use std::path::Path;

use bevy::prelude::*;

use super::{Settings, dials};
use crate::storage::RecordFile;

const VERSION: u32 = 1;

#[derive(Resource, Default)]
pub(crate) struct SettingsFile {
    file: RecordFile,
    /// What the player has yet to be told of it.
    pub notice: Option<String>,
}

impl SettingsFile {
    /// The settings kept in `data`, or else the defaults.
    pub fn open(data: Option<&Path>) -> (Self, Settings) {
        let (file, settings, notice) =
            RecordFile::open(data.map(|data| data.join("settings.ron")), VERSION, dials::check);
        (Self { file, notice: notice.map(|notice| notice + " The settings are the defaults.") }, settings)
    }

    pub fn keep(&mut self, settings: &Settings) {
        if let Err(cause) = self.file.keep(settings) {
            self.notice = Some(cause);
        }
    }
}
