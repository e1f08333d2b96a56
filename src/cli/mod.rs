//! The command line. Results go to standard output, and everything else to standard error.

mod batch;
mod check;
mod edit;
mod export;
mod generate;
mod play;
mod screenshot;
mod simulate;
mod sounds;
mod summary;
mod survey;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, Parser, Subcommand, ValueEnum};

use crate::content::{Content, Diagnostics, Layers};
use crate::dungeon::{GenerateError, Seed};
use crate::sim::RunConfig;

/// A real-time twin-stick roguelite. With no command, it opens on the title.
#[derive(Parser)]
#[command(name = "microrogue", version)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    folders: Folders,
}

#[derive(Subcommand)]
enum Command {
    /// Start a run
    Play(play::Play),
    /// Open the room editor and the level lab
    Edit(edit::Edit),
    /// Check all content, and list every error and warning
    Check(check::Check),
    /// Write the built-in content into a folder, to start a mod
    Export(export::Export),
    /// Generate floors and print them
    Generate(generate::Generate),
    /// Generate many floors of each level, check them, and sum up what they are like
    Survey(survey::SurveyLevels),
    /// Let the bot play whole runs with no window, and report on each
    Simulate(simulate::Simulate),
    /// Let the bot play for a while, then save a frame of the game
    Screenshot(screenshot::Screenshot),
    /// Write every sound and piece of music into a folder, as WAV files
    Sounds(sounds::Sounds),
}

#[derive(Args)]
#[command(next_help_heading = "Folders")]
struct Folders {
    /// Lay a folder of assets/, rooms/ and levels/ over the built-in content; may be repeated, and the last wins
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
    fn data(&self) -> Option<PathBuf> {
        let own = || Some(directories::ProjectDirs::from("", "", "MicroRogue")?.data_dir().to_owned());
        self.data_dir.clone().or_else(own)
    }

    fn layers(&self) -> Layers {
        let mods = self.data().map(|data| data.join("mods"));
        Layers { base: self.base.clone(), mods, folders: self.content.clone(), loose_room: None }
    }

    fn load(&self) -> Result<Content, Failure> {
        Ok(self.layers().read().load()?)
    }

    /// Opens a window with content that follows its files. Faults in those are shown there, and do not stop it.
    #[cfg(feature = "window")]
    fn in_a_window(layers: Layers, open: impl FnOnce(crate::live::Live) -> Result<(), String>) -> Result<(), Failure> {
        if layers.base.iter().chain(&layers.folders).any(|folder| !folder.is_dir()) {
            layers.read().load()?;
        }
        let opened = match crate::live::Live::start(layers.clone()) {
            Ok(live) => {
                Diagnostics::check(live.errors.clone()).unwrap_or_else(tell);
                open(live)
            }
            Err(failure) => {
                tell(&failure);
                crate::app::await_content(layers, failure)
            }
        };
        opened.map_err(Failure::Other)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    /// For people
    Text,
    /// One JSON object a line
    Json,
}

/// Which floors a run is on, and who plays them.
#[derive(Args, Default)]
struct Setup {
    /// Play this level alone [default: one level of each depth, in order]
    #[arg(long, value_name = "L")]
    level: Option<String>,
    /// Play this character: gunner, pyromancer, knight, or one of a mod [default: gunner]
    #[arg(long, value_name = "C")]
    character: Option<String>,
}

impl Setup {
    fn config(&self, seed: Seed) -> RunConfig {
        RunConfig { level: self.level.clone(), character: self.character.clone(), ..RunConfig::new(seed) }
    }
}

/// Why a command ends with exit code 1.
#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error(transparent)]
    Content(#[from] Diagnostics),
    #[error("error: {0}")]
    Generate(#[from] GenerateError),
    #[error("error: cannot write {}: {source}", path.display())]
    File { path: PathBuf, source: io::Error },
    #[error("error: cannot write the results: {0}")]
    Output(#[from] io::Error),
    #[error("error: {0}")]
    Other(String),
}

impl From<String> for Failure {
    fn from(cause: String) -> Self {
        Self::Other(cause)
    }
}

impl Failure {
    fn writing(path: &std::path::Path) -> impl FnOnce(io::Error) -> Self {
        move |source| Self::File { path: path.into(), source }
    }

    #[cfg(not(feature = "window"))]
    fn no_window() -> Self {
        Self::Other("this build has no window; build it with the default features to play".into())
    }
}

/// Writes a line to standard error. Unlike `eprintln!`, it does not panic if that is closed.
fn tell(message: impl std::fmt::Display) {
    _ = writeln!(io::stderr(), "{message}");
}

/// Runs the command that the program's arguments name.
pub fn run() -> ExitCode {
    let Cli { command, folders } = Cli::parse();
    let result = match command.unwrap_or_else(|| Command::Play(play::Play::asking())) {
        Command::Play(play) => play.run(&folders),
        Command::Edit(edit) => edit.run(&folders),
        Command::Check(check) => check.run(&folders),
        Command::Export(export) => export.run(),
        Command::Generate(generate) => generate.run(&folders),
        Command::Survey(survey) => survey.run(&folders),
        Command::Simulate(simulate) => simulate.run(&folders),
        Command::Screenshot(screenshot) => screenshot.run(&folders),
        Command::Sounds(sounds) => sounds.run(&folders),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        // Whoever closed the pipe has read all that they wanted.
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(failure) => {
            tell(failure);
            ExitCode::FAILURE
        }
    }
}
