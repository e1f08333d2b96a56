//! `microrogue completions`: prints a tab-completion script for a shell.

use std::io::{self, Write};

use clap::{Args, CommandFactory};
use clap_complete::Shell;

use super::{Cli, CliError};

#[derive(Args)]
#[command(after_help = "Example, for ~/.bashrc:\n  source <(microrogue completions bash)")]
pub(super) struct CompletionsArgs {
    /// The shell that the script is for
    shell: Shell,
}

impl CompletionsArgs {
    pub fn run(self) -> Result<(), CliError> {
        // clap_complete panics on a write error, so generate into memory first.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "microrogue", &mut script);
        Ok(io::stdout().write_all(&script)?)
    }
}
