//! The command line. Results go to standard output, and everything else to standard error.

mod batch;
mod check;
mod completions;
mod edit;
mod export;
mod failure;
mod folders;
mod generate;
mod play;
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

use failure::Failure;
use folders::Folders;
use setup::Setup;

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
    /// Print a JSON Schema of all content
    Schema,
    /// Generate floors and print them
    Generate(generate::Generate),
    /// Generate many floors of each level, check them, and sum up what they are like
    Survey(survey::SurveyLevels),
    /// Let the bot play whole runs with no window, and report on each
    Simulate(simulate::Simulate),
    /// Watch a recording, or check that it still plays as it did
    Replay(replay::Replay),
    /// Let the bot play for a while, then save a frame of the game
    Screenshot(screenshot::Screenshot),
    /// Write every sound and piece of music into a folder, as WAV files
    Sounds(sounds::Sounds),
    /// Print the script with which a shell completes these commands
    Completions(completions::Completions),
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    /// For people
    Text,
    /// One JSON object a line
    Json,
}

/// Writes a line to standard error. Unlike `eprintln!`, it does not panic if that is closed.
fn tell(message: impl std::fmt::Display) {
    _ = writeln!(io::stderr(), "{message}");
}

/// Runs the command that the program's arguments name.
pub fn run() -> ExitCode {
    let Cli { command, folders } = Cli::parse();
    let command = command.unwrap_or_else(|| Command::Play(play::Play::asking()));
    #[cfg(all(windows, feature = "window"))]
    let needs_dialog = matches!(command, Command::Play(_) | Command::Edit(_) | Command::Replay(_))
        && crate::ui::console::close_if_unshared();
    let result = match command {
        Command::Play(play) => play.run(&folders),
        Command::Edit(edit) => edit.run(&folders),
        Command::Check(check) => check.run(&folders),
        Command::Export(export) => export.run(),
        Command::Schema => schema::run(),
        Command::Generate(generate) => generate.run(&folders),
        Command::Survey(survey) => survey.run(&folders),
        Command::Simulate(simulate) => simulate.run(&folders),
        Command::Replay(replay) => replay.run(&folders),
        Command::Screenshot(screenshot) => screenshot.run(&folders),
        Command::Sounds(sounds) => sounds.run(&folders),
        Command::Completions(completions) => completions.run(),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        // Whoever closed the pipe has read all that they wanted.
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(failure) => {
            tell(&failure);
            #[cfg(all(windows, feature = "window"))]
            if needs_dialog {
                crate::ui::console::show_error(&failure.to_string());
            }
            ExitCode::from(if let Failure::Usage(_) = failure { 2 } else { 1 })
        }
    }
}
