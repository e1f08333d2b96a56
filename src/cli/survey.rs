//! `microrogue survey`: generates and verifies many floors of each level, and prints statistics about them.

use std::collections::BTreeMap;
use std::io::{self, Write};

use clap::Args;

use super::batch::SeedRange;
use super::{CliError, FolderOptions, OutputFormat};
use crate::dungeon::GenerateError;
use crate::dungeon::survey::{FailureGroup, Sample, Survey, mean};

/// The maximum number of columns in a histogram, and the characters for their heights.
const MAX_COLUMNS: u32 = 24;
const BARS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
/// How many of the most used and least used templates are listed.
const TEMPLATES_LISTED: usize = 4;

#[derive(Args)]
#[command(
    mut_arg("count", |count| count.default_value("1000")),
    after_help = "The exit code is 1 if a seed gives no floor, or a floor breaks a rule.\n\
    To look into a failure, give its seed to `microrogue generate --trace`."
)]
pub(super) struct SurveyArgs {
    /// The name of a file in levels/ [default: every level]
    #[arg(long, value_name = "L")]
    level: Option<String>,
    #[command(flatten)]
    seeds: SeedRange,
    /// How to print each level
    #[arg(long, value_enum, default_value = "text")]
    format: OutputFormat,
}

impl SurveyArgs {
    pub fn run(self, folders: &FolderOptions) -> Result<(), CliError> {
        let content = folders.load()?;
        let mut failed_levels = Vec::new();
        for name in self.level.as_deref().map_or_else(|| content.levels(), |level| vec![level]) {
            let level = content.find(name).map_err(GenerateError::UnknownLevel)?;
            let mut survey = Survey::new(&content, level);
            self.seeds.for_each(
                |seed| Sample::take(&content, level, seed),
                |sample| {
                    survey.add(&content, sample);
                    Ok(())
                },
            )?;
            let text = match self.format {
                OutputFormat::Text => describe(&survey),
                OutputFormat::Json => serde_json::to_string(&survey).map_err(io::Error::from)?,
            };
            writeln!(io::stdout(), "{text}")?;
            if survey.failed + survey.invalid > 0 {
                failed_levels.push(name.to_owned());
            }
        }
        if failed_levels.is_empty() { Ok(()) } else { Err(CliError::InvalidFloors { levels: failed_levels }) }
    }
}

fn describe(survey: &Survey) -> String {
    let Survey { level, floors, failed, invalid, mean_attempts, .. } = survey;
    let mut lines = vec![format!(
        "{level}: {floors} seeds, {failed} failed, {invalid} invalid, {mean_attempts:.3} attempts on average"
    )];
    lines.extend(survey.first_failed.iter().map(|seed| format!("  first failed: seed {seed}")));
    lines.extend(
        survey.first_invalid.iter().map(|first| format!("  first invalid: seed {}, {}", first.seed, first.reason)),
    );
    for FailureGroup { step, reason, count, seed, file, line, .. } in &survey.failures {
        lines.push(format!("  {count} attempts failed at {step} ({file}:{line}), as on seed {seed}: {reason}"));
    }
    lines.extend(survey.distributions.iter().filter_map(|(name, counts)| histogram(name, counts)));
    let mut uses: Vec<_> = survey.templates.iter().collect();
    uses.sort_by_key(|&(_, uses)| uses);
    let list = |uses: Vec<&(&String, &u64)>| {
        uses.iter().map(|(name, uses)| format!("{name} {uses}")).collect::<Vec<_>>().join(", ")
    };
    lines.push(format!("  most used      {}", list(uses.iter().rev().take(TEMPLATES_LISTED).collect())));
    lines.push(format!("  least used     {}\n", list(uses.iter().take(TEMPLATES_LISTED).collect())));
    lines.join("\n")
}

/// One line with the mean, the range and a bar chart. `counts` maps a value to the number of floors that have it.
fn histogram(name: &str, counts: &BTreeMap<u32, u64>) -> Option<String> {
    let (&min, &max) = (counts.keys().next()?, counts.keys().last()?);
    let values_per_column = (max - min) / MAX_COLUMNS + 1;
    let column = |first: u32| counts.range(first..first + values_per_column).map(|(_, count)| count).sum::<u64>();
    let columns: Vec<_> = (min..=max).step_by(values_per_column as usize).map(column).collect();
    let tallest = columns.iter().max()?;
    let bars: String = columns.iter().map(|count| BARS[(count * 8).div_ceil(*tallest) as usize]).collect();
    let mean = mean(counts);
    Some(format!("  {name:<14} mean {mean:>6.1}   {min:>4} {bars} {max}"))
}
