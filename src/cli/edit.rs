//! `microrogue edit`: opens the editor.

use std::path::PathBuf;

use clap::Args;

use super::{CliError, FolderOptions};

#[derive(Args)]
#[command(
    after_help = "Your own files are saved where they are. New ones, and copies of the game's own, go to the last \
    --content folder, or else to mods/my-mod in the data folder."
)]
pub(super) struct EditArgs {
    /// A room to open. The mod that it is part of is loaded with it
    room_file: Option<PathBuf>,
}

impl EditArgs {
    #[cfg(feature = "window")]
    pub fn run(self, folders: &FolderOptions) -> Result<(), CliError> {
        use crate::content::defs::Template;
        use crate::content::{BrokenMods, Def, FileLayout, Layers};

        let mut layers = Layers { broken_mods: BrokenMods::KeepGoodFiles, ..folders.layers() };
        let include_room_file = |file: PathBuf| match layers.include_room(&file) {
            Ok(path) if file.is_file() && FileLayout::kind_in(&path) == Some(Template::KIND) => Ok(path),
            Ok(_) => Err(CliError::NotARoom(file)),
            Err(source) => Err(CliError::OpenRoom { path: file, source }),
        };
        let room_path = self.room_file.map(include_room_file).transpose()?;
        let data_folder = folders.data().ok_or(CliError::NoDataFolder)?;
        FolderOptions::run_in_window(layers, |engine, live| crate::app::edit(engine, live, &data_folder, room_path))
    }

    #[cfg(not(feature = "window"))]
    pub fn run(self, _: &FolderOptions) -> Result<(), CliError> {
        Err(CliError::NoWindow)
    }
}
