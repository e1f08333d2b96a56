//! `microrogue sounds`.

use std::path::PathBuf;

use clap::Args;

use super::{Failure, Folders};

#[derive(Args)]
pub(super) struct Sounds {
    /// Where to write them. Files of the same names are replaced
    dir: PathBuf,
}

impl Sounds {
    #[cfg(feature = "window")]
    pub fn run(self, folders: &Folders) -> Result<(), Failure> {
        let content = folders.load()?;
        std::fs::create_dir_all(&self.dir).map_err(Failure::writing(&self.dir))?;
        crate::view::sound::wav_files(&content).try_for_each(|(name, wav)| {
            let file = self.dir.join(name.chars().map(spelt).collect::<String>() + ".wav");
            std::fs::write(&file, wav).map_err(Failure::writing(&file))
        })
    }

    #[cfg(not(feature = "window"))]
    pub fn run(self, _: &Folders) -> Result<(), Failure> {
        Err(Failure::no_window())
    }
}

/// As part of a file's name. No two letters are spelt alike, so no two sounds share a file.
#[cfg(feature = "window")]
fn spelt(letter: char) -> String {
    if letter.is_alphanumeric() || "-_".contains(letter) { letter.into() } else { format!("({:x})", u32::from(letter)) }
}
