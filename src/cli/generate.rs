//! `microrogue generate`.

use std::fs::File;
use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;

use super::batch::Seeds;
use super::{Failure, Folders, Format};
use crate::dungeon;

#[derive(Args)]
pub(super) struct Generate {
    /// The name of a file in levels/, such as prison
    #[arg(long, value_name = "L")]
    level: String,
    #[command(flatten)]
    seeds: Seeds,
    /// How to print each floor
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    /// Write to this file in place of standard output
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

impl Generate {
    pub fn run(self, folders: &Folders) -> Result<(), Failure> {
        let content = folders.load()?;
        let draw = |seed| {
            let floor = dungeon::generate(&content, &self.level, &seed)?;
            Ok(if self.format == Format::Json { floor.to_json(&content) } else { floor.to_text(&content) })
        };
        // The file is made only once there is something to put in it.
        let mut file = None;
        self.seeds.each(draw, |text: Result<String, Failure>| {
            let text = text?;
            let Some(path) = &self.out else { return Ok(writeln!(io::stdout(), "{text}")?) };
            let file = match &mut file {
                Some(file) => file,
                None => file.insert(File::create(path).map_err(Failure::writing(path))?),
            };
            writeln!(file, "{text}").map_err(Failure::writing(path))
        })
    }
}
