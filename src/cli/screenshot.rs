//! `microrogue screenshot`: lets the bot play for some ticks, and renders one or more frames to PNG files.

use std::path::PathBuf;

use clap::Args;
use glam::UVec2;

use super::images::parse_size;
use super::{CliError, FolderOptions, RunOptions};

#[derive(Args)]
pub(super) struct ScreenshotArgs {
    /// A whole number or any text
    #[arg(long, value_name = "S", default_value = "1", allow_hyphen_values = true)]
    seed: String,
    #[command(flatten)]
    setup: RunOptions,
    /// How long the bot plays first, at 60 ticks a second
    #[arg(long, value_name = "N", default_value_t = 0)]
    ticks: u32,
    /// Width and height in pixels
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = parse_size)]
    size: UVec2,
    /// Also save the frames that follow, at 20 a second, until there are this many: FILE-0001.png and so on
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=9999))]
    frames: Option<u32>,
    /// The quality of the picture
    #[arg(long, default_value = "high", value_parser = ["low", "medium", "high"])]
    quality: String,
    /// The PNG file to write
    #[arg(long, value_name = "FILE.png")]
    out: PathBuf,
}

impl ScreenshotArgs {
    #[cfg(feature = "window")]
    pub fn run(self, folders: &FolderOptions) -> Result<(), CliError> {
        use super::images::{UNSUPPORTED_IMAGE_EXTENSIONS, extension};
        use crate::settings::Quality;

        if UNSUPPORTED_IMAGE_EXTENSIONS.into_iter().chain(["svg"]).any(|other| other == extension(&self.out)) {
            return Err(CliError::Usage("a screenshot is a PNG file, so the name of --out must end in .png"));
        }
        let content = folders.load()?;
        let config = self.setup.config(&content, crate::dungeon::Seed::new(&self.seed));
        let stem = self.out.file_stem().unwrap_or_default().to_string_lossy();
        let quality = match self.quality.as_str() {
            "low" => Quality::Low,
            "medium" => Quality::Medium,
            _ => Quality::High,
        };
        let mut number = 0_u32;
        crate::app::screenshots(&content, config, self.ticks, self.frames.unwrap_or(1), self.size, quality, |png| {
            number += 1;
            let file = if self.frames.is_some() {
                self.out.with_file_name(format!("{stem}-{number:04}.png"))
            } else {
                self.out.clone()
            };
            std::fs::write(&file, png).map_err(CliError::writing(&file))
        })
    }

    #[cfg(not(feature = "window"))]
    pub fn run(self, _: &FolderOptions) -> Result<(), CliError> {
        Err(CliError::NoWindow)
    }
}
