//! Rows of characters in a room's file, read into a grid that can still point back at its source.

use glam::IVec2;
use serde::Deserialize;

use crate::content::scope::{At, Place, Problem};
use crate::grid::{Bounds, Grid, Tile};

#[derive(Debug, Deserialize)]
#[serde(transparent)]
pub(super) struct Picture(At<Vec<At<String>>>);

impl Picture {
    pub fn place(&self) -> &Place {
        &self.0.place
    }

    /// Where the character of `tile` is written.
    pub fn place_of(&self, tile: Tile) -> Place {
        let row = &self.0[tile.xy().y as usize];
        let (at, glyph) = row.char_indices().nth(tile.xy().x as usize).unwrap_or_default();
        let start = row.place.bytes.start + '"'.len_utf8() + at;
        Place { file: row.place.file, bytes: start..start + glyph.len_utf8() }
    }

    /// The size of the picture if all is well: its commonest row length, and its number of rows.
    pub fn size(&self) -> IVec2 {
        let mut widths: Vec<usize> = self.0.iter().map(|row| row.chars().count()).collect();
        widths.sort_unstable();
        let commonest = widths.chunk_by(usize::eq).max_by_key(|same| same.len());
        IVec2::new(commonest.map_or(0, |same| same[0] as i32), widths.len() as i32)
    }

    /// The characters, which must fill `size`.
    pub fn glyphs(&self, size: IVec2, problems: &mut Vec<Problem>) -> Option<Grid<char>> {
        if self.0.len() != size.y as usize {
            problems
                .push(Problem::new(self.place(), format!("expected {} rows, but there are {}", size.y, self.0.len())));
            return None;
        }
        let rows: Vec<Vec<char>> = self.0.iter().map(|row| row.chars().collect()).collect();
        let known = problems.len();
        for (row, glyphs) in self.0.iter().zip(&rows).filter(|(_, glyphs)| glyphs.len() != size.x as usize) {
            problems
                .push(Problem::new(&row.place, format!("this row has {} characters, not {}", glyphs.len(), size.x)));
        }
        let glyph = |tile: Tile| rows[tile.xy().y as usize][tile.xy().x as usize];
        (problems.len() == known).then(|| Grid::from_fn(Bounds::new(Tile::default(), size), glyph))
    }
}
