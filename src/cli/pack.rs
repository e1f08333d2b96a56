//! `microrogue pack`: checks a mod, and writes it as one zip.

use std::io::{self, Write};
use std::path::PathBuf;

use annotate_snippets::Level;
use clap::Args;

use super::{CliError, FolderOptions, print_to_stderr};
use crate::content::pack;
use crate::dungeon;

#[derive(Args)]
#[command(after_help = "The mod is checked with only those that its mod.ron needs. With errors, nothing is written.")]
pub(super) struct PackArgs {
    /// The mod's folder
    dir: PathBuf,
    /// The zip to write
    #[arg(long, value_name = "FILE.zip")]
    out: PathBuf,
}

impl PackArgs {
    pub fn run(self, folders: &FolderOptions) -> Result<(), CliError> {
        let content = dungeon::check_levels(pack::load_alone(&folders.layers(), &self.dir)?)?;
        content.warnings().iter().for_each(|warning| print_to_stderr(warning.render(Level::WARNING) + "\n"));
        let count = pack::write_zip(&self.dir, &self.out)?;
        Ok(writeln!(io::stdout(), "Files packed into {}: {count}", self.out.display())?)
    }
}
