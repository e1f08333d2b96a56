//! A room template's file, parsed into a grid to paint on and written back row by row.
//!
//! A *picture* is a list of rows with one character for each tile. `tiles` is the picture of the terrain, `spots` that
//! of where things may spawn, and `legend` says what the other characters in `spots` stand for.

use std::collections::{BTreeMap, BTreeSet};

use super::grid::{GridTile, SpotMarker, TRANSPARENT, TemplateGrid, TileGlyphs};
use super::spec::{TemplateSize, TemplateSpec};
use super::tile_legend;
use crate::content::Content;
use crate::content::defs::{Designation, MAX_LAYERS, RawDoors, Spot};
use crate::content::syntax::{RonDocument, RonValue, TextEdits, to_ron};
use crate::grid::{Bounds, Tile};

/// The order in which the editor writes a template's fields.
pub(super) const FIELDS: [&str; 12] = [
    "designation",
    "doors",
    "kit",
    "rotate",
    "mirror",
    "joins",
    "boss",
    "furnish",
    "legend",
    "tiles",
    "spots",
    "secondary",
];

#[derive(Clone)]
pub(in crate::editor) struct TemplateFile {
    pub document: RonDocument,
    pub spec: TemplateSpec,
    pub grid: TemplateGrid,
}

/// The text of an empty template.
pub(in crate::editor) fn blank_room(content: &Content, designation: Designation, joins: Option<&str>) -> String {
    let spec = TemplateSpec {
        designation,
        size: TemplateSize::Whole(1, 1),
        doors: RawDoors::Cross,
        kit: String::new(),
        offset: 0,
    };
    let spec = spec.corrected();
    let glyphs = TileGlyphs(content);
    let mut grid = TemplateGrid::filled(spec.bounds(), GridTile::of(glyphs.floor()));
    spec.repair_border(&mut grid, glyphs);
    let joins = joins.map(|collection| ("joins", format!("{{{}: 1}}", to_ron(collection))));
    let tiles = ("tiles", picture(&rows(grid.bounds(), |at| grid[at].tiles[0])));
    let fields = spec.ron_fields().0.into_iter().chain(joins).chain([tiles]);
    let lines: String = fields.map(|(name, value)| format!("\n{name}: {value},")).collect();
    format!("({}\n)\n", lines.replace('\n', "\n    "))
}

fn rows(bounds: Bounds, glyph: impl Fn(Tile) -> char) -> Vec<String> {
    (0..bounds.size.y).map(|y| (0..bounds.size.x).map(|x| glyph(Tile::new(x, y))).collect()).collect()
}

/// `rows` as a RON list.
fn picture(rows: &[String]) -> String {
    format!("[{}\n]", rows.iter().map(|row| format!("\n    {},", to_ron(row))).collect::<String>())
}

/// The `tiles` pictures (lists of rows, one character a tile): the template's own, then each secondary layer's.
pub(super) fn layers(room: RonValue<'_>) -> impl Iterator<Item = RonValue<'_>> {
    let secondary = room.get("secondary").into_iter().flat_map(RonValue::items);
    [room].into_iter().chain(secondary).filter_map(|layer| layer.get("tiles")).take(1 + MAX_LAYERS)
}

fn glyph_at(picture: RonValue, at: Tile) -> Option<char> {
    picture.items().nth(at.xy().y as usize)?.as_str().chars().nth(at.xy().x as usize)
}

/// A marker for each entry of the legend.
fn legend(room: RonValue) -> Vec<SpotMarker> {
    let entries = room.get("legend").into_iter().flat_map(RonValue::entries);
    let marker = |(key, value): (RonValue, RonValue)| {
        Some(SpotMarker { glyph: key.read()?, legend_entry: Some(value.source().into()) })
    };
    entries.filter_map(marker).collect()
}

impl TemplateFile {
    /// `None` if `text` has no readable designation, doors or tiles. Rows of the wrong length are accepted.
    pub fn open(text: &str, glyphs: TileGlyphs) -> Option<Self> {
        let document = RonDocument::parse(text)?;
        let room = document.root();
        let spec = TemplateSpec::read(room)?;
        let pictures: Vec<_> = layers(room).collect();
        let legend = legend(room);
        let own_tiles = tile_legend::read(room, glyphs);
        let on_the_grid = |glyph: char| own_tiles.get(&glyph).copied().unwrap_or(glyph);
        let spots = room.get("spots");
        let marker = |glyph: char| {
            let is_marker = Spot::ALL.iter().any(|spot| spot.glyph() == glyph) || glyphs.def(glyph).is_none();
            match legend.iter().find(|marker| marker.glyph == glyph) {
                Some(marker) => Some(marker.clone()).filter(|marker| !marker.is_tile()),
                None if is_marker => Some(SpotMarker { glyph, legend_entry: None }),
                None => None,
            }
        };
        let grid = TemplateGrid::from_fn(spec.bounds(), |at| GridTile {
            tiles: std::array::from_fn(|layer| {
                pictures.get(layer).and_then(|&picture| glyph_at(picture, at)).map_or(TRANSPARENT, on_the_grid)
            }),
            marker: spots.and_then(|spots| glyph_at(spots, at)).and_then(marker),
        });
        Some(Self { document, spec, grid })
    }

    /// The legend's props and areas.
    pub fn legend(&self) -> Vec<SpotMarker> {
        legend(self.document.root()).into_iter().filter(|marker| !marker.is_tile()).collect()
    }

    /// The tile whose character is written at the byte `offset`.
    pub fn tile_at(&self, offset: usize) -> Option<Tile> {
        let mut pictures = layers(self.document.root()).chain(self.document.root().get("spots"));
        pictures.find_map(|picture| picture.character_at(offset)).map(|(x, y)| Tile::new(x as i32, y as i32))
    }

    /// The file's text with its pictures replaced by `grid`.
    pub fn with_grid(&self, grid: TemplateGrid, glyphs: TileGlyphs) -> String {
        self.write_grid(&self.spec, grid, glyphs).text().into()
    }

    /// The file's text with the designation, size, doors and kit of `spec`, corrected first if they are invalid.
    /// The pictures are resized to match.
    pub fn with_spec(&self, spec: TemplateSpec, glyphs: TileGlyphs) -> String {
        let spec = spec.corrected();
        let mut document = self.write_grid(&spec, spec.resize_grid(&self.grid, &self.spec, glyphs), glyphs);
        let (old_fields, old_kit) = self.spec.ron_fields();
        let (fields, kit) = spec.ron_fields();
        for (name, value) in fields.iter().filter(|field| !old_fields.contains(field)) {
            document.edit(|room| Some(room.set(name, Some(value), &FIELDS)));
        }
        if kit.is_some() != old_kit.is_some() {
            document.edit(|room| Some(room.set("kit", kit.as_ref().map(|_| "()"), &FIELDS)));
        }
        for (name, value) in kit.iter().flatten().filter(|field| !old_kit.iter().flatten().any(|old| old == *field)) {
            document.edit(|room| Some(room.get("kit")?.set(name, Some(value), &["name", "areas", "offset"])));
        }
        document.text().into()
    }

    /// The text with one more secondary layer, which is empty.
    pub fn with_new_layer(&self) -> String {
        let layer = format!("(chance: 0.5, tiles: {})", picture(&rows(self.grid.bounds(), |_| TRANSPARENT)));
        let room = self.document.root();
        let first = format!("[\n    {},\n]", layer.replace('\n', "\n    "));
        let secondary = room.get("secondary").filter(|layers| layers.items().len() > 0);
        self.document.text_with(
            secondary
                .map_or_else(|| room.set("secondary", Some(&first), &FIELDS), |layers_list| layers_list.push(&layer)),
        )
    }

    /// The file's text with `legend_entry` added to the legend, and the marker for that entry.
    pub fn with_entry(&self, legend_entry: &str, glyphs: TileGlyphs) -> (String, SpotMarker) {
        let mut document = self.document.clone();
        let glyph = add_legend_entry(&mut document, [], legend_entry, glyphs);
        (document.text().into(), SpotMarker { glyph, legend_entry: Some(legend_entry.into()) })
    }

    /// The file's text with `glyph` removed from the legend and from the `spots` picture.
    pub fn without_entry(&self, glyph: char, glyphs: TileGlyphs) -> String {
        let mut grid = self.grid.clone();
        grid.bounds().tiles().for_each(|at| _ = grid[at].marker.take_if(|marker| marker.glyph == glyph));
        let mut document = self.write_grid(&self.spec, grid, glyphs);
        document.edit(|room| remove_legend_entry(room, glyph));
        document.text().into()
    }

    fn write_grid(&self, spec: &TemplateSpec, mut grid: TemplateGrid, glyphs: TileGlyphs) -> RonDocument {
        spec.repair_border(&mut grid, glyphs);
        let mut document = self.document.clone();
        let own_tiles = tile_legend::update(&mut document, [&self.grid, &grid], glyphs);
        let in_the_file = |glyph: char| own_tiles.get(&glyph).copied().unwrap_or(glyph);
        for layer in 0..=MAX_LAYERS {
            let rows = rows(grid.bounds(), |at| in_the_file(grid[at].tiles[layer]));
            write_rows(&mut document, |room| layers(room).nth(layer), &rows);
        }

        self.write_spots(&mut document, &grid, glyphs, in_the_file);
        document
    }

    /// Brings the legend up to date with the markers on `grid`. Returns the character that each marker is written as.
    fn update_legend(
        &self,
        document: &mut RonDocument,
        grid: &TemplateGrid,
        glyphs: TileGlyphs,
    ) -> BTreeMap<SpotMarker, char> {
        let markers = |grid: &TemplateGrid| {
            grid.iter().filter_map(|(_, grid_tile)| grid_tile.marker.clone()).collect::<BTreeSet<_>>()
        };
        // An area keeps its legend entry without any tiles, but a prop's entry is removed with its last tile.
        for removed in markers(&self.grid).difference(&markers(grid)).filter(|marker| !marker.is_area()) {
            document.edit(|room| remove_legend_entry(room, removed.glyph));
        }
        let mut letters = BTreeMap::new();
        for marker in markers(grid) {
            let known = legend(document.root()).into_iter().filter(|entry| entry.legend_entry == marker.legend_entry);
            let glyph = match (known.max_by_key(|entry| entry.glyph == marker.glyph), &marker.legend_entry) {
                (Some(entry), _) => entry.glyph,
                (None, Some(legend_entry)) => add_legend_entry(document, [marker.glyph], legend_entry, glyphs),
                (None, None) => marker.glyph,
            };
            letters.insert(marker, glyph);
        }
        letters
    }

    /// Writes the `spots` picture and its legend. A tile with no marker repeats its character from `tiles`,
    /// unless the tile is unchanged and `spots` already has a character for it.
    fn write_spots(
        &self,
        document: &mut RonDocument,
        grid: &TemplateGrid,
        glyphs: TileGlyphs,
        in_the_file: impl Fn(char) -> char,
    ) {
        let letters = self.update_legend(document, grid, glyphs);
        let old_spots = self.document.root().get("spots");
        let spots = rows(grid.bounds(), |at| {
            let is_untouched = |old: &&GridTile| old.marker.is_none() && old.tiles[0] == grid[at].tiles[0];
            let filler = self.grid.get(at).filter(is_untouched).and_then(|_| glyph_at(old_spots?, at));
            grid[at].marker.as_ref().map(|marker| letters[marker]).or(filler).unwrap_or(in_the_file(grid[at].tiles[0]))
        });
        if old_spots.is_some() {
            write_rows(document, |room| room.get("spots"), &spots);
        } else if !letters.is_empty() {
            document.edit(|room| Some(room.set("spots", Some(&picture(&spots)), &FIELDS)));
        }
    }
}

/// Replaces the rows of the picture that `find` returns. Unchanged rows are not rewritten.
fn write_rows(document: &mut RonDocument, find: impl Fn(RonValue) -> Option<RonValue>, rows: &[String]) {
    let Some(count) = find(document.root()).map(|picture| picture.items().len()) else { return };
    for extra in (rows.len()..count).rev() {
        document.edit(|room| Some(find(room)?.remove(extra)));
    }
    for row in rows.iter().skip(count) {
        document.edit(|room| Some(find(room)?.push(&to_ron(row))));
    }
    document.edit(|room| {
        let changed = find(room)?.items().zip(rows).filter(|(old, new)| old.as_str() != *new);
        Some(changed.flat_map(|(old, new)| old.replace(&to_ron(new))).collect())
    });
}

/// Adds `legend_entry` to the legend, under the first `preferred` character that is free, or else a letter. Returns the character used.
pub(super) fn add_legend_entry(
    document: &mut RonDocument,
    preferred: impl IntoIterator<Item = char>,
    legend_entry: &str,
    glyphs: TileGlyphs,
) -> char {
    let taken: Vec<_> =
        legend(document.root()).iter().map(|marker| marker.glyph).chain(Spot::ALL.map(Spot::glyph)).collect();
    let mut letters = preferred.into_iter().chain(('A'..).filter(|letter| letter.is_alphabetic()));
    let glyph = letters.find(|&letter| !taken.contains(&letter) && glyphs.def(letter).is_none()).unwrap_or('A');
    let entry = format!("{}: {legend_entry}", to_ron(&glyph));
    document.edit(|room| {
        let first = || room.set("legend", Some(&format!("{{{entry}}}")), &FIELDS);
        Some(room.get("legend").map_or_else(first, |legend| legend.push(&entry)))
    });
    glyph
}

/// Removes `glyph` from the legend, and the legend itself if that leaves it empty and without comments.
pub(super) fn remove_legend_entry(room: RonValue, glyph: char) -> Option<TextEdits> {
    let legend = room.get("legend")?;
    let index = legend.position(&glyph.to_string())?;
    let is_last = legend.items().len() == 1 && !legend.source().contains("//") && !legend.source().contains("/*");
    Some(if is_last { room.set("legend", None, &[]) } else { legend.remove(index) })
}
