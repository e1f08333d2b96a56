//! `microrogue play`.

use clap::Args;

use super::{Failure, Folders, Setup};

#[derive(Args, Default)]
pub(super) struct Play {
    /// A whole number or any text [default: a new one for each run]
    #[arg(long, value_name = "S", allow_hyphen_values = true)]
    seed: Option<String>,
    #[command(flatten)]
    setup: Setup,
    /// Watch the bot play
    #[arg(long)]
    bot: bool,
    /// It opens on the title.
    #[arg(skip)]
    asks: bool,
}

impl Play {
    /// What happens with no command.
    pub fn asking() -> Self {
        Self { asks: true, ..Self::default() }
    }

    #[cfg(feature = "window")]
    pub fn run(self, folders: &Folders) -> Result<(), Failure> {
        let seed = self.seed.as_deref().map(crate::dungeon::Seed::new);
        let config = self.setup.config(seed.clone().unwrap_or_else(crate::app::fresh_seed));
        let options = crate::app::Options { keep_seed: seed.is_some(), bot: self.bot };
        let first = if self.asks { crate::app::Screen::Title } else { crate::app::Screen::Playing };
        Folders::in_a_window(folders.layers(), |live| {
            crate::app::play(live, folders.data().as_deref(), config, options, first)
        })
    }

    #[cfg(not(feature = "window"))]
    pub fn run(self, _: &Folders) -> Result<(), Failure> {
        Err(Failure::no_window())
    }
}
