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
        use crate::app::{Opening, Options, fresh_seed};

        let seed = self.seed.as_deref().map(crate::dungeon::Seed::new);
        let options = Options { keep_seed: seed.is_some(), bot: self.bot };
        Folders::in_a_window(folders.layers(), |live| {
            let config = self.setup.config(&live.content, seed.unwrap_or_else(fresh_seed));
            // What is asked for may be in a broken file, or need one.
            if !has_all_named(&live.content, &config)
                && let Err(failure) = crate::content::Diagnostics::check(live.errors.clone())
            {
                return crate::app::await_content(folders.layers(), failure);
            }
            let opening = if self.asks { Opening::Title } else { Opening::Run(config) };
            crate::app::play(live, folders.data().as_deref(), options, opening)
        })
    }

    #[cfg(not(feature = "window"))]
    pub fn run(self, _: &Folders) -> Result<(), Failure> {
        Err(Failure::no_window())
    }
}

/// Whether `content` has the level and the characters that `config` names.
#[cfg(feature = "window")]
fn has_all_named(content: &crate::content::Content, config: &crate::sim::RunConfig) -> bool {
    use crate::content::defs::{CharacterDef, LevelDef};

    config.level.iter().all(|name| content.find::<LevelDef>(name).is_ok())
        && config.character.iter().chain(&config.partner).all(|name| content.find::<CharacterDef>(name).is_ok())
}
