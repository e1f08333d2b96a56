//! The command line. Results go to standard output, and everything else to standard error.

mod advise;
mod batch;
mod career;
mod check;
mod clip;
mod completions;
mod edit;
mod error;
mod export;
mod folders;
mod generate;
#[cfg(feature = "online")]
mod headless_peer;
mod images;
mod import;
#[cfg(feature = "online")]
mod online;
mod pack;
mod play;
mod records;
mod replay;
mod report;
mod schema;
mod screenshot;
mod setup;
mod simulate;
mod sounds;
mod summary;
mod survey;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand, ValueEnum};

use crate::language::{self, LanguageCode};
use error::CliError;
use folders::FolderOptions;
use setup::RunOptions;

/// A real-time twin-stick roguelite. With no command, it opens on the title.
#[derive(Parser)]
#[command(name = "microrogue", version)]
struct Cli {
    #[command(subcommand)]
    command: Option<CliCommand>,
    #[command(flatten)]
    folders: FolderOptions,
    /// The language of the game's text, such as es or ru [default: the setting, or else the system's]
    #[arg(long, global = true, value_name = "CODE")]
    language: Option<LanguageCode>,
}

#[derive(Subcommand)]
enum CliCommand {
    /// Start a run
    Play(play::PlayArgs),
    /// Open an online game, and print the code with which others join it
    #[cfg(feature = "online")]
    Host(online::HostArgs),
    /// Join an online game
    #[cfg(feature = "online")]
    Join(online::JoinArgs),
    /// Open the editor, to make and change any content
    Edit(edit::EditArgs),
    /// Check all content, and list every error and warning
    Check(check::CheckArgs),
    /// Play a mod against the game's own content, and say what to change in its balance
    Advise(advise::AdviseArgs),
    /// Check a mod, and write it as one zip
    Pack(pack::PackArgs),
    /// Turn a Tiled or LDtk map into rooms of a mod
    Import(import::ImportArgs),
    /// Write the built-in content into a folder to start a mod, or write rooms as Tiled maps
    Export(export::ExportArgs),
    /// Print a JSON Schema of all content
    Schema,
    /// Generate floors and print them
    Generate(generate::GenerateArgs),
    /// Generate many floors of each level, check them, and sum up what they are like
    Survey(survey::SurveyArgs),
    /// Let the bot play whole runs with no window, and report on each
    Simulate(simulate::SimulateArgs),
    /// Watch a recording, save a clip of it, or check that it still plays as it did
    Replay(replay::ReplayArgs),
    /// Let the bot play for a while, then save a frame of the game
    Screenshot(screenshot::ScreenshotArgs),
    /// Write every sound and piece of music into a folder, as WAV files
    Sounds(sounds::SoundsArgs),
    /// Print the script with which a shell completes these commands
    Completions(completions::CompletionsArgs),
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum OutputFormat {
    /// For people
    Text,
    /// One JSON object a line
    Json,
}

/// Writes a line to standard error. Unlike `eprintln!`, this does not panic if standard error is closed.
fn print_to_stderr(message: impl std::fmt::Display) {
    _ = writeln!(io::stderr(), "{message}");
}

/// Runs the command that the program's arguments name.
pub fn run() -> ExitCode {
    let Cli { command, folders, language } = Cli::parse();
    if let Some(code) = language {
        _ = language::REQUESTED.set(code);
    }
    let command = command.unwrap_or_else(|| CliCommand::Play(play::PlayArgs::title_screen()));
    #[cfg(all(windows, feature = "window"))]
    let needs_dialog = matches!(command, CliCommand::Play(_) | CliCommand::Edit(_) | CliCommand::Replay(_))
        && crate::ui::console::close_if_unshared();
    let result = match command {
        CliCommand::Play(play) => play.run(&folders),
        #[cfg(feature = "online")]
        CliCommand::Host(host) => host.run(&folders),
        #[cfg(feature = "online")]
        CliCommand::Join(join) => join.run(&folders),
        CliCommand::Edit(edit) => edit.run(&folders),
        CliCommand::Check(check) => check.run(&folders),
        CliCommand::Advise(advise) => advise.run(&folders),
        CliCommand::Pack(pack) => pack.run(&folders),
        CliCommand::Import(import) => import.run(&folders),
        CliCommand::Export(export) => export.run(&folders),
        CliCommand::Schema => schema::run(),
        CliCommand::Generate(generate) => generate.run(&folders),
        CliCommand::Survey(survey) => survey.run(&folders),
        CliCommand::Simulate(simulate) => simulate.run(&folders),
        CliCommand::Replay(replay) => replay.run(&folders),
        CliCommand::Screenshot(screenshot) => screenshot.run(&folders),
        CliCommand::Sounds(sounds) => sounds.run(&folders),
        CliCommand::Completions(completions) => completions.run(),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        // The reader closed the pipe, as `head` does, so it wants no more output.
        Err(CliError::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(error) => {
            print_to_stderr(&error);
            #[cfg(all(windows, feature = "window"))]
            if needs_dialog {
                crate::ui::console::show_error(&error.to_string());
            }
            ExitCode::from(if let CliError::Usage(_) = error { 2 } else { 1 })
        }
    }
}
