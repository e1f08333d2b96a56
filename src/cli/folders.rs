//! The options that say where content and the user's own files are, which every command takes.

use std::path::PathBuf;
use std::sync::Once;

use annotate_snippets::Level;
use clap::Args;

use super::{Failure, tell};
use crate::content::{Content, Layers, Sources};

#[derive(Args)]
#[command(next_help_heading = "Folders")]
pub(super) struct Folders {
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

impl Folders {
    pub fn data(&self) -> Option<PathBuf> {
        let own = || Some(directories::ProjectDirs::from("", "", "MicroRogue")?.data_dir().to_owned());
        self.data_dir.clone().or_else(own)
    }

    pub fn layers(&self) -> Layers {
        let mods = self.data().map(|data| data.join("mods"));
        Layers { base: self.base.clone(), mods, folders: self.content.clone(), loose_room: None }
    }

    pub fn load(&self) -> Result<Content, Failure> {
        let sources = self.layers().read();
        tell_skipped(&sources);
        Ok(sources.load()?)
    }

    /// Opens a window with content that follows its files. Faults in those are shown there, and do not stop it.
    #[cfg(feature = "window")]
    pub fn in_a_window(
        layers: Layers,
        open: impl FnOnce(crate::live::Live) -> Result<(), String>,
    ) -> Result<(), Failure> {
        use crate::content::Diagnostics;

        if layers.base.iter().any(|base| !base.is_dir()) || layers.folders.iter().any(|folder| !folder.exists()) {
            layers.read().load()?;
        }
        let opened = match crate::live::Live::start(layers.clone()) {
            Ok(live) => {
                tell_skipped(&live.files.sources);
                Diagnostics::check(live.errors.clone()).unwrap_or_else(tell);
                open(live)
            }
            Err(failure) => {
                tell_skipped(&layers.read());
                tell(&failure);
                crate::app::await_content(layers, failure)
            }
        };
        opened.map_err(Failure::Other)
    }
}

/// Warns of what is not loaded, once however often a command reads the files.
fn tell_skipped(sources: &Sources) {
    static TOLD: Once = Once::new();
    TOLD.call_once(|| sources.skipped().iter().for_each(|warning| tell(warning.render(Level::WARNING))));
}
