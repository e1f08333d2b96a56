//! A room's pictures as one grid, and what its characters stand for.

use crate::content::defs::{Asked, MAX_LAYERS, Spot, TileDef, TileKind};
use crate::content::{Content, Id};
use crate::editor::syntax::Document;
use crate::grid::{Grid, Pose};

/// In a secondary layer, it changes nothing.
pub(super) const CLEAR: char = ' ';

pub(in crate::editor) type Sheet = Grid<Square>;

#[derive(Clone, Debug, PartialEq)]
pub(in crate::editor) struct Square {
    /// The main picture, then each secondary layer.
    pub tiles: [char; 1 + MAX_LAYERS],
    pub mark: Option<Mark>,
}

/// A character of `spots` that is not a tile.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::editor) struct Mark {
    pub glyph: char,
    /// Its entry in the legend, as written. It goes with the mark into any room that it is pasted into.
    pub meaning: Option<String>,
}

impl Mark {
    pub fn is_enemy(&self, content: &Content) -> bool {
        let Some(meaning) = &self.meaning else {
            return [Spot::Enemy, Spot::Boss].map(Spot::glyph).contains(&self.glyph);
        };
        let asked = Document::parse(meaning).and_then(|entry| content.read(entry.root().items().nth(1)?.source()));
        asked.as_ref().is_some_and(Asked::is_enemy)
    }

    pub fn is_area(&self) -> bool {
        self.meaning.as_ref().is_some_and(|meaning| meaning.starts_with("Area"))
    }
}

impl Square {
    pub fn of(tile: char) -> Self {
        Self { tiles: std::array::from_fn(|layer| if layer == 0 { tile } else { CLEAR }), mark: None }
    }
}

/// The tiles by their characters.
#[derive(Clone, Copy)]
pub(in crate::editor) struct Alphabet<'a>(pub &'a Content);

impl<'a> Alphabet<'a> {
    pub fn id(self, glyph: char) -> Option<Id<TileDef>> {
        self.0.all::<TileDef>().find(|(_, tile)| *tile.glyph == glyph).map(|(id, _)| id)
    }

    pub fn def(self, glyph: char) -> Option<&'a TileDef> {
        Some(&self.0[self.id(glyph)?])
    }

    pub fn does(self, glyph: char) -> Option<TileKind> {
        self.def(glyph).map(|tile| tile.does)
    }

    pub fn wall(self) -> char {
        *self.0[*self.0.rules().masonry.wall].glyph
    }

    pub fn door(self) -> char {
        *self.0[*self.0.rules().masonry.door].glyph
    }

    pub fn floor(self) -> char {
        let floors = self.0.all::<TileDef>().filter(|(_, tile)| tile.does == TileKind::Floor);
        floors.min_by_key(|(_, tile)| !tile.is_plain()).map_or(self.door(), |(_, tile)| *tile.glyph)
    }

    /// What `glyph` becomes in `pose`. Only directed tiles change.
    pub fn posed(self, glyph: char, pose: Pose) -> char {
        self.id(glyph).map_or(glyph, |id| *self.0[TileDef::posed(self.0, id, pose)].glyph)
    }
}
