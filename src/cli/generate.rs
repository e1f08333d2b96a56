//! `microrogue generate`.

use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};

use super::batch::Seeds;
use super::{Failure, Folders, tell};
use crate::dungeon::{self, GenerateError, Trace};

#[derive(Args)]
#[command(
    after_help = "With --count, each map gets a file of its own: map.png becomes map-1.png, map-2.png and so on.\n\n\
    Example:\n  microrogue generate --level caves --seed 7 --out caves.png --trace"
)]
pub(super) struct Generate {
    /// The name of a file in levels/, such as prison
    #[arg(long, value_name = "L")]
    level: String,
    #[command(flatten)]
    seeds: Seeds,
    /// How to print each floor [default: by the extension of --out, or else text]
    #[arg(long, value_enum)]
    format: Option<Format>,
    /// Write to this file in place of standard output
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Tell what each step placed, and what it rejected and why, on standard error
    #[arg(long)]
    trace: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    /// A picture in characters
    Text,
    /// One JSON object a line
    Json,
    /// A map with a legend
    Svg,
    /// The same map in pixels
    Png,
}

impl Format {
    fn of_file(file: Option<&Path>) -> Result<Self, Failure> {
        match file.map(extension).as_deref() {
            Some("json" | "jsonl") => Ok(Self::Json),
            Some("svg") => Ok(Self::Svg),
            Some("png") => Ok(Self::Png),
            Some(other) if OTHER_PICTURES.contains(&other) => {
                Err(Failure::Usage("a map is drawn as PNG or SVG, so the name of --out must end in .png or .svg"))
            }
            _ => Ok(Self::Text),
        }
    }
}

/// The extensions of picture formats that the game does not write.
pub(super) const OTHER_PICTURES: [&str; 9] = ["jpg", "jpeg", "gif", "bmp", "webp", "tif", "tiff", "avif", "pdf"];

/// In lower case.
pub(super) fn extension(file: &Path) -> String {
    file.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

impl Generate {
    pub fn run(self, folders: &Folders) -> Result<(), Failure> {
        let format = self.format.map_or_else(|| Format::of_file(self.out.as_deref()), Ok)?;
        let content = folders.load()?;
        let level = content.find(&self.level).map_err(GenerateError::UnknownLevel)?;
        if format == Format::Png && self.out.is_none() && io::stdout().is_terminal() {
            return Err(Failure::Other("a PNG cannot be shown in a terminal; name a file with --out".into()));
        }
        let draw = |seed| {
            let mut trace = if self.trace { Trace::detailed() } else { Trace::default() };
            let bytes = dungeon::build(&content, level, &seed, &mut trace).map(|floor| match format {
                Format::Text => (floor.to_text(&content) + "\n").into(),
                Format::Json => (floor.to_json(&content) + "\n").into(),
                Format::Svg => (floor.to_svg(&content) + "\n").into(),
                Format::Png => floor.to_png(&content),
            });
            (self.trace.then(|| format!("{}, seed {seed}\n{}", self.level, trace.to_text(&content))), bytes)
        };
        // A file is made only once there is something to put in it.
        let (mut file, mut written) = (None, 0);
        let is_file_each = self.seeds.count > 1 && matches!(format, Format::Svg | Format::Png);
        self.seeds.each(draw, |(trace, bytes): (_, Result<Vec<u8>, _>)| {
            trace.into_iter().for_each(tell);
            let bytes = bytes?;
            let Some(path) = &self.out else { return Ok(io::stdout().write_all(&bytes)?) };
            written += 1;
            let path = if is_file_each { numbered(path, written) } else { path.clone() };
            let file = match file.as_mut().filter(|_| !is_file_each) {
                Some(file) => file,
                None => file.insert(File::create(&path).map_err(Failure::writing(&path))?),
            };
            file.write_all(&bytes).map_err(Failure::writing(&path))
        })
    }
}

fn numbered(path: &Path, number: u64) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{number}"));
    path.with_file_name(name).with_added_extension(path.extension().unwrap_or_default())
}
