//! `microrogue sounds`: synthesises every sound and piece of music, or the mix of a bot's fight, and writes WAV files.

use std::path::PathBuf;

use clap::Args;

use super::{CliError, FolderOptions, RunOptions};

#[derive(Args)]
pub(super) struct SoundsArgs {
    /// Where to write them. Files of the same names are replaced
    dir: PathBuf,
    /// Write only fight.wav: this many seconds of the real mix, from the bot's first fight on
    #[arg(long, value_name = "SECONDS", value_parser = clap::value_parser!(u32).range(1..=600))]
    fight: Option<u32>,
    /// The seed of that run
    #[arg(long, value_name = "S", default_value = "1", allow_hyphen_values = true, requires = "fight")]
    seed: String,
    #[command(flatten)]
    setup: RunOptions,
}

impl SoundsArgs {
    #[cfg(feature = "window")]
    pub fn run(self, folders: &FolderOptions) -> Result<(), CliError> {
        let content = folders.load()?;
        std::fs::create_dir_all(&self.dir).map_err(CliError::writing(&self.dir))?;
        if let Some(secs) = self.fight {
            let config = self.setup.config(&content, crate::dungeon::Seed::new(&self.seed));
            let simulation = crate::sim::Simulation::new(&content, config).map_err(crate::app::AppError::from)?;
            let file = self.dir.join("fight.wav");
            return std::fs::write(&file, crate::view::sound::fight_wav(simulation, secs))
                .map_err(CliError::writing(&file));
        }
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
