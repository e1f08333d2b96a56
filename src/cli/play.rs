//! `microrogue play`.

use clap::Args;

use super::{Failure, Floors, Folders};

#[derive(Args, Default)]
pub(super) struct Play {
    /// A whole number or any text [default: a new one for each run]
    #[arg(long, value_name = "S", allow_hyphen_values = true)]
    seed: Option<String>,
    #[command(flatten)]
    floors: Floors,
    /// Watch the bot play
    #[arg(long)]
    bot: bool,
}

impl Play {
    #[cfg(feature = "window")]
    pub fn run(self, folders: &Folders) -> Result<(), Failure> {
        let seed = self.seed.as_deref().map(crate::dungeon::Seed::new);
        let config = self.floors.config(seed.clone().unwrap_or_else(crate::app::fresh_seed));
        let options = crate::app::Options { keep_seed: seed.is_some(), bot: self.bot };
        Folders::in_a_window(folders.layers(), |live| crate::app::play(live, config, options))
    }

    #[cfg(not(feature = "window"))]
    pub fn run(self, _: &Folders) -> Result<(), Failure> {
        Err(Failure::no_window())
    }
}
