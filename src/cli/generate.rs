//! `microrogue generate`: generates the floors of one level for a range of seeds, as text, JSON, SVG or PNG.

use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};

use super::batch::SeedRange;
use super::images::{UNSUPPORTED_IMAGE_EXTENSIONS, extension};
use super::{CliError, FolderOptions, print_to_stderr};
use crate::dungeon::{self, GenerateError, Trace};

#[derive(Args)]
#[command(
    after_help = "With --count, each map gets a file of its own: map.png becomes map-1.png, map-2.png and so on.\n\n\
    Example:\n  microrogue generate --level caves --seed 7 --out caves.png --trace"
)]
pub(super) struct GenerateArgs {
    /// The name of a file in levels/, such as prison
    #[arg(long, value_name = "L")]
    level: String,
    #[command(flatten)]
    seeds: SeedRange,
    /// How to print each floor [default: by the extension of --out, or else text]
    #[arg(long, value_enum)]
    format: Option<FloorFormat>,
    /// Write to this file in place of standard output
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Tell what each step placed, and what it rejected and why, on standard error
    #[arg(long)]
    trace: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum FloorFormat {
    /// A picture in characters
    Text,
    /// One JSON object a line
    Json,
    /// A map with a legend
    Svg,
    /// The same map in pixels
    Png,
}

impl FloorFormat {
    fn from_extension(file: Option<&Path>) -> Result<Self, CliError> {
        match file.map(extension).as_deref() {
            Some("json" | "jsonl") => Ok(Self::Json),
            Some("svg") => Ok(Self::Svg),
            Some("png") => Ok(Self::Png),
            Some(other) if UNSUPPORTED_IMAGE_EXTENSIONS.contains(&other) => {
                Err(CliError::Usage("a map is drawn as PNG or SVG, so the name of --out must end in .png or .svg"))
            }
            _ => Ok(Self::Text),
        }
    }
}

impl GenerateArgs {
    pub fn run(self, folders: &FolderOptions) -> Result<(), CliError> {
        let format = self.format.map_or_else(|| FloorFormat::from_extension(self.out.as_deref()), Ok)?;
        let content = folders.load()?;
        let level = content.find(&self.level).map_err(GenerateError::UnknownLevel)?;
        if format == FloorFormat::Png && self.out.is_none() && io::stdout().is_terminal() {
            return Err(CliError::PngToTerminal);
        }
        let render = |seed| {
            let mut trace = if self.trace { Trace::detailed() } else { Trace::default() };
            let bytes = dungeon::build(&content, level, &seed, &mut trace).map(|floor| match format {
                FloorFormat::Text => (floor.to_text(&content) + "\n").into(),
                FloorFormat::Json => (floor.to_json(&content) + "\n").into(),
                FloorFormat::Svg => (floor.to_svg(&content) + "\n").into(),
                FloorFormat::Png => floor.to_png(&content),
            });
            (self.trace.then(|| format!("{}, seed {seed}\n{}", self.level, trace.to_text(&content))), bytes)
        };
        // The file is created only once there is something to write.
        let mut file = None;
        let mut floors_written = 0;
        let has_file_per_seed = self.seeds.count > 1 && matches!(format, FloorFormat::Svg | FloorFormat::Png);
        self.seeds.for_each(render, |(trace, bytes): (_, Result<Vec<u8>, _>)| {
            if let Some(trace) = trace {
                print_to_stderr(trace);
            }
            let bytes = bytes?;
            let Some(path) = &self.out else { return Ok(io::stdout().write_all(&bytes)?) };
            floors_written += 1;
            let path = if has_file_per_seed { numbered_path(path, floors_written) } else { path.clone() };
            let file = match &mut file {
                Some(file) if !has_file_per_seed => file,
                _ => file.insert(File::create(&path).map_err(CliError::writing(&path))?),
            };
            file.write_all(&bytes).map_err(CliError::writing(&path))
        })
    }
}

/// `path` with `number` added to its name: `map.png` becomes `map-3.png`.
fn numbered_path(path: &Path, number: u64) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{number}"));
    path.with_file_name(name).with_added_extension(path.extension().unwrap_or_default())
}
