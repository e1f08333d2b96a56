//! A room template's pictures of tiles and of spawn spots merged into one grid, and the meaning of their characters.

use crate::content::defs::{AreaContent, MAX_LAYERS, Spot, TileDef, TileKind};
use crate::content::syntax::RonDocument;
use crate::content::{Content, Id};
use crate::grid::{Grid, Pose};

/// The character that leaves a tile unchanged in a secondary layer, which holds optional tiles that appear by chance.
pub(super) const TRANSPARENT: char = ' ';

const FIRST_PRIVATE_CHARACTER: u32 = 0xf_0000;

pub(in crate::editor) type TemplateGrid = Grid<GridTile>;

#[derive(Clone, Debug, PartialEq)]
pub(in crate::editor) struct GridTile {
    /// The character in the main picture, then in each secondary layer.
    pub tiles: [char; 1 + MAX_LAYERS],
    pub marker: Option<SpotMarker>,
}

/// A character of the `spots` picture that is not a tile: a spawn spot, a fixed prop, or an area that spawns its own
/// mobs or items.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::editor) struct SpotMarker {
    pub glyph: char,
    /// The RON text of the marker's legend entry, which is carried along when it is pasted into another template.
    pub legend_entry: Option<String>,
}

impl SpotMarker {
    /// The kind of spawn spot that this is. `None` for a prop or an area.
    pub fn spot(&self) -> Option<Spot> {
        if self.legend_entry.is_some() {
            return None;
        }
        Spot::ALL.into_iter().find(|spot| spot.glyph() == self.glyph)
    }

    /// The name of the fixed prop that this stands for.
    pub fn prop_name(&self) -> Option<String> {
        if self.is_area() {
            return None;
        }
        let legend_entry = RonDocument::parse(self.legend_entry.as_ref()?)?;
        Some(legend_entry.root().items().next()?.as_str().into())
    }

    pub fn is_enemy(&self, content: &Content) -> bool {
        let Some(legend_entry) = &self.legend_entry else {
            return matches!(self.spot(), Some(Spot::Enemy | Spot::Boss));
        };
        let area_content =
            RonDocument::parse(legend_entry).and_then(|entry| content.read(entry.root().items().nth(1)?.source()));
        area_content.as_ref().is_some_and(AreaContent::is_enemy)
    }

    pub fn is_tile(&self) -> bool {
        self.legend_entry.as_deref().is_some_and(super::tile_legend::is_entry)
    }

    pub fn is_area(&self) -> bool {
        self.legend_entry.as_ref().is_some_and(|legend_entry| legend_entry.starts_with("Area"))
    }
}

impl GridTile {
    pub fn of(tile: char) -> Self {
        Self { tiles: std::array::from_fn(|layer| if layer == 0 { tile } else { TRANSPARENT }), marker: None }
    }
}

/// Looks up tile definitions by their characters.
#[derive(Clone, Copy)]
pub(in crate::editor) struct TileGlyphs<'a>(pub &'a Content);

impl<'a> TileGlyphs<'a> {
    pub fn id(self, glyph: char) -> Option<Id<TileDef>> {
        self.0.all::<TileDef>().map(|(id, _)| id).find(|&id| self.glyph(id) == glyph)
    }

    /// The character of a tile on the editor's grid: its glyph, or else one of Unicode's private characters.
    pub fn glyph(self, id: Id<TileDef>) -> char {
        let private = || char::from_u32(FIRST_PRIVATE_CHARACTER + id.index() as u32);
        self.0[id].glyph().or_else(private).unwrap_or(char::REPLACEMENT_CHARACTER)
    }

    pub fn def(self, glyph: char) -> Option<&'a TileDef> {
        Some(&self.0[self.id(glyph)?])
    }

    pub fn kind(self, glyph: char) -> Option<TileKind> {
        self.def(glyph).map(|tile| tile.kind)
    }

    pub fn wall(self) -> char {
        self.glyph(*self.0.rules().masonry.wall)
    }

    pub fn door(self) -> char {
        self.glyph(*self.0.rules().masonry.door)
    }

    pub fn floor(self) -> char {
        self.glyph(TileDef::plain_floor(self.0))
    }

    /// What `glyph` becomes when the template is mirrored and rotated by `pose`. Only tiles with a direction, such as
    /// wind, change.
    pub fn posed(self, glyph: char, pose: Pose) -> char {
        self.id(glyph).map_or(glyph, |id| self.glyph(TileDef::posed(self.0, id, pose)))
    }
}
