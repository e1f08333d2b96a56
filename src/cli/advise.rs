//! `microrogue advise`: prints what is wrong with the balance of a mod, and what to change.

use std::io::{self, Write};

use clap::Args;
use serde::Serialize;

use super::{CliError, FolderOptions, OutputFormat, print_to_stderr};
use crate::advice::{Adviser, Fault, Finding, NO_SUGGESTION};
use crate::content::DefName;

#[derive(Args)]
#[command(after_help = "It looks at the mods that --content names, or without that at the installed ones. Findings \
    go to standard output, and the measurements that show no fault to standard error.")]
pub(super) struct AdviseArgs {
    /// How to print the findings
    #[arg(long, value_enum, default_value = "text")]
    format: OutputFormat,
}

/// What `--format json` prints.
#[derive(Serialize)]
struct FindingLine<'a> {
    kind: &'a str,
    id: &'a str,
    fault: Fault,
    file: &'a str,
    line: usize,
    message: &'a str,
    suggestion: Option<&'a str>,
}

impl AdviseArgs {
    pub fn run(self, folders: &FolderOptions) -> Result<(), CliError> {
        let content = folders.load()?;
        let is_asked_about = |def: &DefName| {
            let mut mods = content.files_of(def).filter_map(|file| file.mod_index);
            mods.any(|index| content.mods()[index].key.is_none() == folders.names_content())
        };
        if content.mod_names().is_empty() {
            return Err(CliError::Usage("there is no mod to advise on; name one with --content DIR"));
        }
        let adviser = Adviser::new(folders.layers().read(), content.clone())?;
        let defs = adviser.affected_by(content.def_names().filter(is_asked_about));
        let mut count = 0;
        for def in &defs {
            let advice = adviser.advise(def);
            advice.notes.iter().for_each(print_to_stderr);
            advice.findings.iter().try_for_each(|finding| self.print(finding))?;
            count += advice.findings.len();
        }
        print_to_stderr(format_args!("Definitions that differ from the game's: {}. Findings: {count}", defs.len()));
        Ok(())
    }

    fn print(&self, Finding { def, fault, file, line, message, suggestion }: &Finding) -> io::Result<()> {
        let suggestion = suggestion.as_ref().map(|change| change.description.as_str());
        if self.format == OutputFormat::Text {
            let place = format!("{file}:{line}   {}", suggestion.unwrap_or(NO_SUGGESTION));
            return writeln!(io::stdout(), "{message}\n  {}", place.trim_end());
        }
        let fields =
            FindingLine { kind: def.kind, id: &def.name, fault: *fault, file, line: *line, message, suggestion };
        writeln!(io::stdout(), "{}", serde_json::to_string(&fields)?)
    }
}
