//! The rows of characters in a template's file, with the source position of each character.

use glam::IVec2;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::content::read_context::{FileSpan, Problem, Spanned};
use crate::grid::{Bounds, Grid, Tile};

/// Rows of characters, one character for each tile. A side is 15 tiles for one cell, or 29 for two.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(transparent)]
pub(super) struct Picture(Spanned<Vec<Spanned<String>>>);

impl Picture {
    pub fn span(&self) -> &FileSpan {
        &self.0.span
    }

    /// Where the character of `tile` is written.
    pub fn span_of(&self, tile: Tile) -> FileSpan {
        let row = &self.0[tile.xy().y as usize];
        let (byte_offset, glyph) = row.char_indices().nth(tile.xy().x as usize).unwrap_or_default();
        let start = row.span.bytes.start + '"'.len_utf8() + byte_offset;
        FileSpan { file: row.span.file, bytes: start..start + glyph.len_utf8() }
    }

    /// The intended size: the most common row length, and the number of rows.
    pub fn size(&self) -> IVec2 {
        let mut widths: Vec<usize> = self.0.iter().map(|row| row.chars().count()).collect();
        widths.sort_unstable();
        let most_common = widths.chunk_by(usize::eq).max_by_key(|same| same.len());
        IVec2::new(most_common.map_or(0, |same| same[0] as i32), widths.len() as i32)
    }

    /// The characters as a grid. Reports a problem and returns `None` unless they fill `size` exactly.
    pub fn glyphs(&self, size: IVec2, problems: &mut Vec<Problem>) -> Option<Grid<char>> {
        if self.0.len() != size.y as usize {
            problems
                .push(Problem::new(self.span(), format!("expected {} rows, but there are {}", size.y, self.0.len())));
            return None;
        }
        let rows: Vec<Vec<char>> = self.0.iter().map(|row| row.chars().collect()).collect();
        let problems_before = problems.len();
        for (row, glyphs) in self.0.iter().zip(&rows).filter(|(_, glyphs)| glyphs.len() != size.x as usize) {
            problems.push(Problem::new(&row.span, format!("this row has {} characters, not {}", glyphs.len(), size.x)));
        }
        let glyph = |tile: Tile| rows[tile.xy().y as usize][tile.xy().x as usize];
        (problems.len() == problems_before).then(|| Grid::from_fn(Bounds::new(Tile::default(), size), glyph))
    }
}
