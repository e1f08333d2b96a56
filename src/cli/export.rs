//! `microrogue export`: copies built-in content files into a folder, as the start of a mod.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;

use super::CliError;
use crate::content::SourceFile;
use crate::content::{Sources, did_you_mean};

#[derive(Args)]
#[command(after_help = "Nothing is overwritten: if any of the files is already there, none is written.\n\n\
    Example:\n  microrogue export my-mod levels/prison.ron\n  microrogue play --content my-mod")]
pub(super) struct ExportArgs {
    /// The folder to write into; it is made if need be
    dir: PathBuf,
    /// Only these files or folders, such as assets/mobs/prison.ron or rooms/prison [default: everything]
    #[arg(value_name = "FILE")]
    files: Vec<String>,
}

impl ExportArgs {
    pub fn run(self) -> Result<(), CliError> {
        let built_in = Sources::built_in().files;
        let requested: Vec<String> =
            self.files.iter().map(|name| name.replace('\\', "/").trim_start_matches("./").into()).collect();
        let name_selects = |name: &String, file: &SourceFile| std::path::Path::new(&file.path).starts_with(name);
        if let Some(unknown) = requested.iter().find(|name| !built_in.iter().any(|file| name_selects(name, file))) {
            let hint = did_you_mean(unknown, built_in.iter().map(|file| file.path.as_str()));
            return Err(CliError::UnknownContentFile { name: unknown.clone(), hint });
        }
        let chosen = built_in
            .iter()
            .filter(|file| requested.is_empty() || requested.iter().any(|name| name_selects(name, file)));
        let chosen: Vec<_> = chosen.map(|file| (self.dir.join(&file.path), &file.text)).collect();
        if let Some((existing, _)) = chosen.iter().find(|(path, _)| path.symlink_metadata().is_ok()) {
            return Err(CliError::WouldOverwrite(existing.clone()));
        }
        for (path, text) in &chosen {
            let write = || {
                fs::create_dir_all(path.parent().unwrap_or(&self.dir))?;
                File::create_new(path)?.write_all(text.as_bytes())
            };
            write().map_err(CliError::writing(path))?;
        }
        Ok(writeln!(io::stdout(), "Files written to {}: {}", self.dir.display(), chosen.len())?)
    }
}
