//! The options that every command takes, which say where the content and the user's own files are.

use std::path::PathBuf;
use std::sync::Once;

use annotate_snippets::Level;
use clap::Args;

use super::{CliError, print_to_stderr};
use crate::content::{Content, Layers, Sources};

#[derive(Args)]
#[command(next_help_heading = "Folders")]
pub(super) struct FolderOptions {
    /// Lay a folder or zip of assets/, rooms/ and levels/ over the built-in content; may be repeated, and the last wins
    #[arg(long, global = true, value_name = "DIR")]
    content: Vec<PathBuf>,
    /// Where your own files are kept, mods/ among them [default: the platform's own folder]
    #[arg(long, global = true, value_name = "DIR")]
    data_dir: Option<PathBuf>,
    /// Read the game's own assets/, rooms/ and levels/ from this folder, in place of the embedded ones
    #[arg(long, global = true, value_name = "DIR")]
    base: Option<PathBuf>,
}

impl FolderOptions {
    /// The data folder. `None` if none was named and the user has no home folder.
    pub fn data(&self) -> Option<PathBuf> {
        let platform_default = || Some(directories::ProjectDirs::from("", "", "MicroRogue")?.data_dir().to_owned());
        self.data_dir.clone().or_else(platform_default)
    }

    /// The folders that content is read from: the base, the installed mods, and those named with `--content`.
    pub fn layers(&self) -> Layers {
        let mods = self.data().map(|data| data.join("mods"));
        Layers { base: self.base.clone(), mods, folders: self.content.clone(), ..Layers::default() }
    }

    /// Reads and loads the content, and prints a warning for each file that is skipped.
    pub fn load(&self) -> Result<Content, CliError> {
        let sources = self.layers().read();
        warn_of_skipped_files(&sources);
        Ok(sources.load()?)
    }

    /// Whether any mod is named with `--content`.
    pub fn names_content(&self) -> bool {
        !self.content.is_empty()
    }

    /// Loads the content as the game's window does, without whatever has errors. The errors are printed.
    #[cfg(feature = "window")]
    pub fn load_live(layers: &Layers) -> Result<crate::live::LiveContent, crate::content::Diagnostics> {
        let live = crate::live::LiveContent::start(layers.clone())?;
        warn_of_skipped_files(&live.files.sources);
        crate::content::Diagnostics::check(live.errors.clone()).unwrap_or_else(print_to_stderr);
        Ok(live)
    }

    /// Fails if a folder that the arguments name does not exist.
    #[cfg(feature = "window")]
    pub fn require_folders(layers: &Layers) -> Result<(), CliError> {
        if layers.base.iter().any(|base| !base.is_dir()) || layers.folders.iter().any(|folder| !folder.exists()) {
            layers.read().load()?;
        }
        Ok(())
    }

    /// Calls `open` with live-reloading content. Content errors are shown in the window and do not stop it from
    /// opening.
    #[cfg(feature = "window")]
    pub fn run_in_window<E: Into<CliError>>(
        layers: Layers,
        open: impl FnOnce(crate::app::Engine, crate::live::LiveContent) -> Result<(), E>,
    ) -> Result<(), CliError> {
        Self::require_folders(&layers)?;
        let (engine, live) = crate::app::Engine::start_during(|| Self::load_live(&layers));
        match live {
            Ok(live) => open(engine, live).map_err(Into::into),
            Err(error) => {
                warn_of_skipped_files(&layers.read());
                print_to_stderr(&error);
                Ok(crate::app::show_error_screen(engine, layers, error)?)
            }
        }
    }
}

/// Warns of files that were not loaded. The warnings are printed only once, however often a command reads the files.
fn warn_of_skipped_files(sources: &Sources) {
    static WARNED: Once = Once::new();
    WARNED.call_once(|| sources.skipped().iter().for_each(|warning| print_to_stderr(warning.render(Level::WARNING))));
}
