//! Wraps a PNG picture in an SVG drawing, which gives it a size in tiles.

use std::io::Cursor;

use base64::prelude::{BASE64_STANDARD, Engine};
use glam::UVec2;

use super::MediaError;

/// The longest side of a picture, in pixels.
pub(super) const MAX_SIDE: u32 = 2048;
/// The longest side of a sprite, in tiles.
const MAX_TILES: u32 = 8;
/// A picture with at most this many pixels to a tile is pixel art, and is scaled without smoothing.
const MAX_PIXEL_ART_DENSITY: u32 = 64;

/// The name of a picture's file, without its extension: that of its sprite, and perhaps `@` and the pixels to a tile.
#[derive(Clone, Copy)]
pub(in crate::content) struct PictureName<'a> {
    pub sprite: &'a str,
    density: Option<u32>,
}

impl<'a> PictureName<'a> {
    pub fn new(stem: &'a str) -> Self {
        let split = stem.rsplit_once('@').and_then(|(sprite, number)| Some((sprite, number.parse().ok()?)));
        let (sprite, density) = split.filter(|&(_, density)| density > 0).unzip();
        Self { sprite: sprite.unwrap_or(stem), density }
    }

    /// The pixels to a tile for a picture of `size`. By default that is 16, doubled until the picture is under two tiles.
    pub(super) fn density(self, size: UVec2) -> Result<u32, MediaError> {
        let side = size.max_element();
        if side > MAX_SIDE {
            return Err(MediaError::TooManyPixels(size.x, size.y));
        }
        let density = self.density.unwrap_or((side / 2 + 1).next_power_of_two().max(16));
        if side.div_ceil(density) > MAX_TILES { Err(MediaError::TooManyTiles(density)) } else { Ok(density) }
    }
}

/// The SVG text for the PNG file `bytes`.
pub(in crate::content) fn convert_png(name: PictureName, bytes: &[u8]) -> Result<String, MediaError> {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    let size = UVec2::from(decoder.read_header_info()?.size());
    let density = name.density(size)?;
    let mut reader = decoder.read_info()?;
    while reader.next_row()?.is_some() {}
    Ok(drawing(bytes, size, density))
}

pub(super) fn drawing(png: &[u8], size: UVec2, density: u32) -> String {
    let [width, height] = (size.as_vec2() * 64.0 / density as f32).to_array();
    let rendering = if density <= MAX_PIXEL_ART_DENSITY { "optimizeSpeed" } else { "optimizeQuality" };
    let size = format!(r#"width="{width}" height="{height}""#);
    let link = format!("data:image/png;base64,{}", BASE64_STANDARD.encode(png));
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" {size}><image {size} image-rendering="{rendering}" href="{link}"/></svg>"#
    )
}
