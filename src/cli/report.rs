//! The line that `simulate` and `replay` print for a run.

use std::io::{self, Write};

use super::{Failure, Format};
use crate::content::units::Ticks;
use crate::sim::Report;

/// A line for `report`, which as JSON is `fields`.
pub(super) fn print(report: &Report, fields: &impl serde::Serialize, format: Format) -> Result<(), Failure> {
    let line = match format {
        Format::Text => describe(report),
        Format::Json => serde_json::to_string(fields).map_err(io::Error::from)?,
    };
    Ok(writeln!(io::stdout(), "{line}")?)
}

fn describe(report: &Report) -> String {
    let Report { seed, floor, kills, room_kills, damage_taken, hash, .. } = report;
    let outcome = format!("{:?}", report.outcome).to_lowercase();
    let killer = report.killed_by.as_ref().map_or(String::new(), |killer| format!(" ({killer})"));
    let (time, fighting) = (Ticks(report.ticks), Ticks(report.fight_ticks));
    format!(
        "seed {seed}: {outcome}{killer} on floor {floor} after {time}, {fighting} of it fighting; \
         {kills} kills, {room_kills} by the room; {damage_taken} damage taken; hash {hash}"
    )
}
