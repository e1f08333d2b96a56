//! `microrogue play`: opens the game's window, on the title screen or directly in a run.

use clap::Args;

use super::{CliError, FolderOptions, RunOptions};

#[derive(Args, Default)]
pub(super) struct PlayArgs {
    /// A whole number or any text [default: a new one for each run]
    #[arg(long, value_name = "S", allow_hyphen_values = true)]
    seed: Option<String>,
    #[command(flatten)]
    setup: RunOptions,
    /// Watch the bot play
    #[arg(long)]
    bot: bool,
    /// Race the run that this file is a recording of, on its seed and with its setup
    #[arg(long, value_name = "FILE", conflicts_with_all = ["seed", "bot", "RunOptions"])]
    ghost: Option<std::path::PathBuf>,
    /// Whether to show the title instead of starting a run.
    #[arg(skip)]
    opens_on_title: bool,
}

impl PlayArgs {
    /// The arguments used when no command is given.
    pub fn title_screen() -> Self {
        Self { opens_on_title: true, ..Self::default() }
    }

    #[cfg(feature = "window")]
    pub fn run(self, folders: &FolderOptions) -> Result<(), CliError> {
        use crate::app::StartScreen;
        use crate::dungeon::Seed;
        use crate::records::Session;

        if let Some(file) = &self.ghost {
            return super::replay::open_in_window(file, folders, StartScreen::Race);
        }
        let seed = self.seed.as_deref().map(Seed::new);
        let keeps_seed = seed.is_some();
        let session = if self.bot { Session::BotPlaying } else { Session::Playing };
        FolderOptions::run_in_window(folders.layers(), |engine, live| {
            let config = self.setup.config(&live.content, seed.unwrap_or_else(Seed::random));
            // The requested level or character may be missing only because a file has errors.
            if !has_level_and_characters(&live.content, &config)
                && let Err(error) = crate::content::Diagnostics::check(live.errors.clone())
            {
                return crate::app::show_error_screen(engine, folders.layers(), error);
            }
            let start_screen =
                if self.opens_on_title { StartScreen::Title } else { StartScreen::Run { config, session, keeps_seed } };
            crate::app::play(engine, live, folders.data().as_deref(), start_screen)
        })
    }

    #[cfg(not(feature = "window"))]
    pub fn run(self, _: &FolderOptions) -> Result<(), CliError> {
        Err(CliError::NoWindow)
    }
}

/// Whether `content` has the level and the characters that `config` names.
#[cfg(feature = "window")]
fn has_level_and_characters(content: &crate::content::Content, config: &crate::sim::RunConfig) -> bool {
    use crate::content::defs::{CharacterDef, LevelDef};

    config.level.iter().all(|name| content.find::<LevelDef>(name).is_ok())
        && config.characters().all(|name| content.find::<CharacterDef>(name).is_ok())
}
