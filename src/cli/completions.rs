//! `microrogue completions`.

use std::io::{self, Write};

use clap::{Args, CommandFactory};
use clap_complete::Shell;

use super::{Cli, Failure};

#[derive(Args)]
#[command(after_help = "Example, for ~/.bashrc:\n  source <(microrogue completions bash)")]
pub(super) struct Completions {
    /// The shell that the script is for
    shell: Shell,
}

impl Completions {
    pub fn run(self) -> Result<(), Failure> {
        // The library panics when it cannot write.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "microrogue", &mut script);
        Ok(io::stdout().write_all(&script)?)
    }
}
