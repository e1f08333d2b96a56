//! `microrogue sounds`: synthesises every sound and piece of music, and writes each to a WAV file.

use std::path::PathBuf;

use clap::Args;

use super::{CliError, FolderOptions};

#[derive(Args)]
pub(super) struct SoundsArgs {
    /// Where to write them. Files of the same names are replaced
    dir: PathBuf,
}

impl SoundsArgs {
    #[cfg(feature = "window")]
    pub fn run(self, folders: &FolderOptions) -> Result<(), CliError> {
        let content = folders.load()?;
        std::fs::create_dir_all(&self.dir).map_err(CliError::writing(&self.dir))?;
        crate::view::sound::wav_files(&content).try_for_each(|(name, wav)| {
            let file = self.dir.join(name.chars().map(escape_for_file_name).collect::<String>() + ".wav");
            std::fs::write(&file, wav).map_err(CliError::writing(&file))
        })
    }

    #[cfg(not(feature = "window"))]
    pub fn run(self, _: &FolderOptions) -> Result<(), CliError> {
        Err(CliError::NoWindow)
    }
}

/// Escapes a character for use in a file name. Different characters give different text, so no two sounds share a file.
#[cfg(feature = "window")]
fn escape_for_file_name(character: char) -> String {
    if character.is_alphanumeric() || "-_".contains(character) {
        character.into()
    } else {
        format!("({:x})", u32::from(character))
    }
}
