//! The `Tile` entries of a template's legend, which give it characters for tiles that have no glyph.
//!
//! On the editor's grid every tile has one character that is the same in all templates (see [`TileGlyphs::glyph`]), so
//! that tiles can be copied between them. These functions translate between those and the characters of a file.

use std::collections::{BTreeMap, BTreeSet};

use super::file::{add_legend_entry, remove_legend_entry};
use super::grid::{TemplateGrid, TileGlyphs};
use crate::content::Id;
use crate::content::defs::TileDef;
use crate::content::syntax::{RonDocument, RonValue, to_ron};

/// The characters that a new entry gets first.
const PREFERRED: &str = "~:-*%&!?;_|123456789";

/// The grid's character for each character that the legend gives to a tile.
pub(super) fn read(room: RonValue, glyphs: TileGlyphs) -> BTreeMap<char, char> {
    let entries = room.get("legend").into_iter().flat_map(RonValue::entries);
    let tile = |value: RonValue| -> Option<Id<TileDef>> {
        if is_entry(value.source()) { glyphs.0.find(value.items().next()?.as_str()).ok() } else { None }
    };
    entries.filter_map(|(key, value)| Some((key.read()?, glyphs.glyph(tile(value)?)))).collect()
}

pub(super) fn is_entry(text: &str) -> bool {
    text.starts_with("Tile")
}

/// Brings the legend up to date with a grid that has changed from `old` to `new`. Returns the file's character for
/// each of the grid's characters that differs from it.
pub(super) fn update(
    document: &mut RonDocument,
    [old, new]: [&TemplateGrid; 2],
    glyphs: TileGlyphs,
) -> BTreeMap<char, char> {
    let [old, new] = [old, new].map(|grid| grid.iter().flat_map(|(_, tile)| tile.tiles).collect::<BTreeSet<_>>());
    for (own, _) in
        read(document.root(), glyphs).into_iter().filter(|(_, tile)| old.contains(tile) && !new.contains(tile))
    {
        document.edit(|room| remove_legend_entry(room, own));
    }
    let mut written = BTreeMap::new();
    for (glyph, id) in new.into_iter().filter_map(|glyph| Some((glyph, glyphs.id(glyph)?))) {
        let legend = read(document.root(), glyphs);
        if let Some((&own, _)) = legend.iter().find(|&(_, &tile)| tile == glyph) {
            written.insert(glyph, own);
        } else if glyphs.0[id].glyph.is_none() || legend.contains_key(&glyph) {
            let entry = format!("Tile({})", to_ron(glyphs.0.name(id)));
            written.insert(glyph, add_legend_entry(document, PREFERRED.chars(), &entry, glyphs));
        }
    }
    written
}
