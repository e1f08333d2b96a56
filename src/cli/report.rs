//! The line that `simulate` and `replay` print for a run.

use std::io::{self, Write};

use super::{CliError, OutputFormat};
use crate::content::units::Ticks;
use crate::sim::{Outcome, Report};

/// Prints one line: a description of `report` and then `note` as text, or `json_fields` as JSON.
pub(super) fn print(
    report: &Report,
    note: &str,
    json_fields: &impl serde::Serialize,
    format: OutputFormat,
) -> Result<(), CliError> {
    let line = match format {
        OutputFormat::Text => describe(report) + note,
        OutputFormat::Json => serde_json::to_string(json_fields).map_err(io::Error::from)?,
    };
    Ok(writeln!(io::stdout(), "{line}")?)
}

fn describe(report: &Report) -> String {
    let Report { seed, floor, kills, room_kills, damage_taken, hash, .. } = report;
    let outcome = match report.outcome {
        Outcome::Won => "won",
        Outcome::Died => "died",
        Outcome::Stuck => "stuck",
        Outcome::Stopped => "stopped",
    };
    let killer = report.killed_by.as_ref().map_or(String::new(), |killer| format!(" ({killer})"));
    let time = Ticks(report.ticks);
    let fighting = Ticks(report.fight_ticks);
    format!(
        "seed {seed}: {outcome}{killer} on floor {floor} after {time}, {fighting} of it fighting; \
         {kills} kills, {room_kills} by the room; {damage_taken} damage taken; hash {hash}"
    )
}
