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
        crate::view::sound::recordings(&content).try_for_each(|(name, wav)| {
            let safe: String = name
                .chars()
                .map(|letter| if letter.is_alphanumeric() || letter == '-' { letter } else { '_' })
                .collect();
            let file = self.dir.join(safe + ".wav");
            std::fs::write(&file, wav).map_err(Failure::writing(&file))
        })
    }

    #[cfg(not(feature = "window"))]
    pub fn run(self, _: &Folders) -> Result<(), Failure> {
        Err(Failure::no_window())
    }
}
