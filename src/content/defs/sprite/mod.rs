//! Sprites: small SVG drawings, sized in tiles.

mod cost;
mod expansion;
mod resources;
#[cfg(test)]
mod tests;

use glam::Vec2;
use resvg::usvg::{self, roxmltree};

use crate::content::scope::{self, Place, Problem};

/// SVG units in a tile.
const UNITS_PER_TILE: f32 = 64.0;
/// The longest side of a sprite, in SVG units.
const MAX_SIZE: f32 = 8.0 * UNITS_PER_TILE;
/// Starts the message for a file that is not valid SVG.
const BAD_SVG: &str = "bad SVG";

#[derive(Debug)]
pub(crate) struct Sprite {
    pub drawing: usvg::Tree,
    /// The SVG text, which identifies the sprite across a reload.
    pub source: String,
    /// A warning for each part of the file that is not drawn.
    pub(in crate::content) warnings: Vec<Problem>,
}

/// A message about the byte at `at` of an SVG file.
struct Flaw {
    at: usize,
    message: String,
}

impl From<String> for Flaw {
    fn from(message: String) -> Self {
        Self { at: 0, message }
    }
}

impl Sprite {
    pub(in crate::content) fn parse(text: &str, place: &Place) -> Result<Self, Problem> {
        let problem = |Flaw { at, message }: Flaw| Problem::new(&Place { file: place.file, bytes: at..at }, message);
        let (drawing, flaws) = read(text).map_err(problem)?;
        Ok(Self { drawing, source: text.into(), warnings: flaws.into_iter().map(problem).collect() })
    }

    /// The width and height in tiles.
    pub fn size(&self) -> Vec2 {
        Vec2::new(self.drawing.size().width(), self.drawing.size().height()) / UNITS_PER_TILE
    }
}

/// The drawing, and warnings about it.
fn read(text: &str) -> Result<(usvg::Tree, Vec<Flaw>), Flaw> {
    let document = parse_xml(text)?;
    let drawing = resources::convert(&document)?;
    check_size(&drawing, document.root_element())?;
    let missing = cost::check(&drawing)?;
    let mut warnings = resources::not_drawn(&document);
    if !missing.is_empty() {
        let at = document.descendants().find(|node| node.has_tag_name("text")).map_or(0, |node| node.range().start);
        let characters: String = missing.into_iter().take(20).collect();
        let message =
            format!("the game's font lacks `{characters}`, which is drawn as boxes; turn the text into paths");
        warnings.push(Flaw { at, message });
    }
    Ok((drawing, warnings))
}

/// The XML of an SVG file, if it is safe to convert.
fn parse_xml(text: &str) -> Result<roxmltree::Document<'_>, Flaw> {
    expansion::check_entities(text)?;
    let options =
        roxmltree::ParsingOptions { allow_dtd: true, nodes_limit: expansion::MAX_NODES, ..Default::default() };
    let document = roxmltree::Document::parse_with_options(text, options).map_err(|error| {
        let position = error.pos();
        let at = scope::offset(text, position.row as usize, position.col as usize);
        match error {
            roxmltree::Error::NodesLimitReached => Flaw::from(expansion::too_many_elements()),
            error => Flaw { at, message: format!("{BAD_SVG}: {error}") },
        }
    })?;
    expansion::check(&document)?;
    Ok(document)
}

fn check_size(drawing: &usvg::Tree, svg: roxmltree::Node) -> Result<(), Flaw> {
    let (width, height) = (drawing.size().width(), drawing.size().height());
    if width.max(height) <= MAX_SIZE {
        return Ok(());
    }
    let written = match (svg.attribute("width"), svg.attribute("height")) {
        (Some(width), Some(height)) if ["mm", "cm", "in", "pt", "pc"].iter().any(|unit| width.ends_with(unit)) => {
            format!("{width} by {height}, which is ")
        }
        _ => String::new(),
    };
    let message = format!(
        "this drawing's page is {written}{width:.0} by {height:.0} units (px), and a sprite is at most {MAX_SIZE} \
         units wide and high, at {UNITS_PER_TILE} to a tile; crop the page to the drawing (in Inkscape: Edit > Resize \
         Page to Selection), and give it a size in px, such as width=\"64\" height=\"64\" with a viewBox"
    );
    Err(Flaw { at: svg.range().start, message })
}
