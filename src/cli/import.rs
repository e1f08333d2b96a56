//! `microrogue import`: turns a Tiled or LDtk map into rooms of a mod, or copies a picture or a sound into one.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;

use super::{CliError, FolderOptions, print_to_stderr};
use crate::content::BrokenMods;
use crate::import::{self, Mapping};

#[derive(Args)]
#[command(after_help = "Nothing is overwritten. A room is written only if everything in it could be mapped.\n\n\
    Example:\n  microrogue import keep.tmx --out my-mod --mapping names.ron")]
pub(super) struct ImportArgs {
    /// A .tmx, .tmj or .ldtk map; or a .png, .aseprite, .ogg or .wav file
    file: PathBuf,
    /// The mod's folder; it is made if need be
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// A table from the map's names to the game's, such as {"Solid": "wall", "Moss": "ignore"}
    #[arg(long, value_name = "FILE")]
    mapping: Option<PathBuf>,
}

impl ImportArgs {
    pub fn run(self, folders: &FolderOptions) -> Result<(), CliError> {
        // A map may use the tiles and props of the mod that it is for, even while other files there have errors.
        let mut content = folders.load()?;
        if self.out.is_dir() {
            let with_mod = folders.layers().read().with_folder(&self.out);
            content = with_mod.load_or_revert(&content, BrokenMods::KeepGoodFiles).0;
        }
        let mapping = self.mapping.map(|file| Mapping::read(&file, &content)).transpose()?.unwrap_or_default();
        let mut imported = import::read(&self.file, &content, &mapping)?;
        let written = imported.write(&self.out);
        imported.notes.iter().for_each(|note| print_to_stderr(format_args!("note: {note}")));
        imported.errors.iter().for_each(|error| print_to_stderr(format_args!("error: {error}")));
        if !imported.unmapped.is_empty() {
            print_to_stderr(format_args!(
                "These names could not be mapped. Save this table, put a tile, spot, prop or mob in place of any \
                 \"ignore\", and pass it with --mapping:\n{}",
                imported.mapping_to_fill()
            ));
        }
        written.iter().try_for_each(|file| writeln!(io::stdout(), "{}", file.display()))?;
        if imported.errors.is_empty() { Ok(()) } else { Err(CliError::PartlyImported) }
    }
}
