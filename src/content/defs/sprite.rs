//! Sprites: small SVG drawings, sized in tiles.

use glam::Vec2;
use resvg::usvg::{self, roxmltree};

use crate::content::scope::{self, Place, Problem};

/// SVG units in a tile.
const UNITS_PER_TILE: f32 = 64.0;
/// The longest side of a sprite, in tiles.
const MAX_SIZE: f32 = 8.0;

#[derive(Debug)]
pub(crate) struct Sprite {
    pub drawing: usvg::Tree,
    /// Its SVG, by which it is known again after a reload.
    pub source: String,
}

impl Sprite {
    pub(in crate::content) fn parse(text: &str, place: &Place) -> Result<Self, Problem> {
        let problem = |roxmltree::TextPos { row, col }, message: String| {
            let at = scope::offset(text, row as usize, col as usize);
            Problem::new(&Place { file: place.file, bytes: at..at }, message)
        };
        let start = roxmltree::TextPos::new(1, 1);
        let mut resolvers = usvg::Resolvers::default();
        // A sprite stands alone: it may not pull in other files.
        resolvers.image_href.resolve_string = Box::new(|_, _, _| None);
        let sprite = match usvg::Tree::from_str(text, &usvg::Options::default(), &resolvers) {
            Ok(drawing) => Self { drawing, source: text.into() },
            Err(usvg::Error::ParsingFailed(error)) => return Err(problem(error.pos(), format!("bad SVG: {error}"))),
            Err(error) => return Err(problem(start, format!("bad SVG: {error}"))),
        };
        if sprite.size().max_element() > MAX_SIZE {
            return Err(problem(
                start,
                format!("a sprite is at most {} units wide and high", MAX_SIZE * UNITS_PER_TILE),
            ));
        }
        Ok(sprite)
    }

    /// In tiles.
    pub fn size(&self) -> Vec2 {
        Vec2::new(self.drawing.size().width(), self.drawing.size().height()) / UNITS_PER_TILE
    }
}
