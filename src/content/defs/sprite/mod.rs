//! Sprites: small SVG drawings, sized in tiles.

mod cost;
mod error;
mod expansion;
mod parts;
mod resources;
#[cfg(test)]
mod tests;

use glam::Vec2;
use resvg::usvg::{self, roxmltree};
use schemars::JsonSchema;

use crate::content::read_context::{self, FileSpan, Problem};
use error::SpriteError;
pub(crate) use parts::SpritePart;

/// SVG units in a tile.
pub(crate) const UNITS_PER_TILE: f32 = 64.0;
/// The longest side of a sprite, in SVG units.
const MAX_SIZE: f32 = 8.0 * UNITS_PER_TILE;

/// An SVG drawing, at 64 units to a tile, and at most 512 units wide and high.
#[derive(Debug, JsonSchema)]
#[schemars(with = "String", extend("contentMediaType" = "image/svg+xml"))]
pub(crate) struct Sprite {
    pub drawing: usvg::Tree,
    /// The parts that a rig can move, from back to front. Empty if the sprite is one picture.
    pub parts: Vec<SpritePart>,
    /// The SVG text, which identifies the sprite across a reload.
    pub source: String,
    /// A warning for each part of the file that is not drawn.
    pub(in crate::content) warnings: Vec<Problem>,
}

/// A warning about an SVG file, at the byte `offset`.
struct SpriteWarning {
    offset: usize,
    message: String,
}

impl Sprite {
    pub(in crate::content) fn parse(text: &str, span: &FileSpan) -> Result<Self, Problem> {
        let problem = |offset: usize, message: String| {
            Problem::new(&FileSpan { file: span.file, bytes: offset..offset }, message)
        };
        let (drawing, parts, warnings) = read(text).map_err(|error| problem(error.offset(), error.to_string()))?;
        let warnings = warnings.into_iter().map(|warning| problem(warning.offset, warning.message)).collect();
        Ok(Self { drawing, parts, source: text.into(), warnings })
    }

    /// The width and height in tiles.
    pub fn size(&self) -> Vec2 {
        Vec2::new(self.drawing.size().width(), self.drawing.size().height()) / UNITS_PER_TILE
    }
}

/// The drawing, its parts, and warnings about it.
fn read(text: &str) -> Result<(usvg::Tree, Vec<SpritePart>, Vec<SpriteWarning>), SpriteError> {
    let document = parse_xml(text)?;
    let drawing = resources::convert(&document)?;
    check_size(&drawing, document.root_element())?;
    let missing_characters = cost::check(&drawing)?;
    let mut warnings = resources::undrawn_element_warnings(&document);
    if !missing_characters.is_empty() {
        let offset = document.descendants().find(|node| node.has_tag_name("text")).map_or(0, |node| node.range().start);
        let characters: String = missing_characters.into_iter().take(20).collect();
        let message =
            format!("the game's font lacks `{characters}`, which is drawn as boxes; turn the text into paths");
        warnings.push(SpriteWarning { offset, message });
    }
    let parts = parts::find(&document, &drawing, &mut warnings);
    Ok((drawing, parts, warnings))
}

/// The XML of an SVG file, if it is safe to convert.
fn parse_xml(text: &str) -> Result<roxmltree::Document<'_>, SpriteError> {
    expansion::check_entities(text)?;
    let options =
        roxmltree::ParsingOptions { allow_dtd: true, nodes_limit: expansion::MAX_NODES, ..Default::default() };
    let document = roxmltree::Document::parse_with_options(text, options).map_err(|error| {
        let position = error.pos();
        let offset = read_context::byte_offset(text, position.row as usize, position.col as usize);
        match error {
            roxmltree::Error::NodesLimitReached => SpriteError::TooManyElements,
            source => SpriteError::InvalidXml { offset, source },
        }
    })?;
    expansion::check(&document)?;
    Ok(document)
}

fn check_size(drawing: &usvg::Tree, svg: roxmltree::Node) -> Result<(), SpriteError> {
    let (width, height) = (drawing.size().width(), drawing.size().height());
    if width.max(height) <= MAX_SIZE {
        return Ok(());
    }
    let size_as_written = match (svg.attribute("width"), svg.attribute("height")) {
        (Some(width), Some(height)) if ["mm", "cm", "in", "pt", "pc"].iter().any(|unit| width.ends_with(unit)) => {
            format!("{width} by {height}, which is ")
        }
        _ => String::new(),
    };
    Err(SpriteError::PageTooLarge { offset: svg.range().start, size_as_written, width, height })
}
