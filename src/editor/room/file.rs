//! A room's file, read into a sheet to paint on and written back row by row.

use std::collections::{BTreeMap, BTreeSet};

use super::casing::{Build, Casing};
use super::sheet::{Alphabet, CLEAR, Mark, Sheet, Square};
use crate::content::Content;
use crate::content::defs::{Designation, MAX_LAYERS, RawDoors, Spot};
use crate::editor::syntax::{Document, Splices, Value, spelt};
use crate::grid::{Bounds, Tile};

/// The order in which a room's fields are written.
pub(super) const FIELDS: [&str; 10] =
    ["designation", "doors", "kit", "rotate", "mirror", "joins", "legend", "tiles", "spots", "secondary"];

#[derive(Clone)]
pub(in crate::editor) struct RoomFile {
    pub document: Document,
    pub casing: Casing,
    pub sheet: Sheet,
}

/// The text of a room with nothing in it.
pub(in crate::editor) fn blank_room(content: &Content, designation: Designation, joins: Option<&str>) -> String {
    let casing =
        Casing { designation, build: Build::Whole(1, 1), doors: RawDoors::Cross, kit: String::new(), offset: 0 };
    let (casing, alphabet) = (casing.mended(), Alphabet(content));
    let mut sheet = Sheet::filled(casing.bounds(), Square::of(alphabet.floor()));
    casing.enclose(&mut sheet, alphabet);
    let joins = joins.map(|collection| ("joins", format!("{{{}: 1}}", spelt(collection))));
    let tiles = ("tiles", picture(&rows(sheet.bounds(), |at| sheet[at].tiles[0])));
    let fields = casing.spelling().0.into_iter().chain(joins).chain([tiles]);
    let lines: String = fields.map(|(name, value)| format!("\n{name}: {value},")).collect();
    format!("({}\n)\n", lines.replace('\n', "\n    "))
}

fn rows(bounds: Bounds, glyph: impl Fn(Tile) -> char) -> Vec<String> {
    (0..bounds.size.y).map(|y| (0..bounds.size.x).map(|x| glyph(Tile::new(x, y))).collect()).collect()
}

fn picture(rows: &[String]) -> String {
    format!("[{}\n]", rows.iter().map(|row| format!("\n    {},", spelt(row))).collect::<String>())
}

/// The main picture, then that of each secondary layer.
pub(super) fn layers(room: Value<'_>) -> impl Iterator<Item = Value<'_>> {
    let secondary = room.get("secondary").into_iter().flat_map(Value::items);
    [room].into_iter().chain(secondary).filter_map(|layer| layer.get("tiles")).take(1 + MAX_LAYERS)
}

fn glyph_at(picture: Value, at: Tile) -> Option<char> {
    picture.items().nth(at.xy().y as usize)?.word().chars().nth(at.xy().x as usize)
}

fn legend(room: Value) -> Vec<Mark> {
    let entries = room.get("legend").into_iter().flat_map(Value::entries);
    let mark = |(key, value): (Value, Value)| Some(Mark { glyph: key.read()?, meaning: Some(value.source().into()) });
    entries.filter_map(mark).collect()
}

impl RoomFile {
    /// `None` if `text` has no designation, doors or tiles that can be made out. Ragged rows are no hindrance.
    pub fn open(text: &str, alphabet: Alphabet) -> Option<Self> {
        let document = Document::parse(text)?;
        let (room, casing) = (document.root(), Casing::read(document.root())?);
        let (pictures, legend, spots) = (layers(room).collect::<Vec<_>>(), legend(room), room.get("spots"));
        let mark = |glyph: char| {
            let is_mark = Spot::ALL.iter().any(|spot| spot.glyph() == glyph) || alphabet.def(glyph).is_none();
            legend.iter().find(|mark| mark.glyph == glyph).cloned().or(is_mark.then_some(Mark { glyph, meaning: None }))
        };
        let sheet = Sheet::from_fn(casing.bounds(), |at| Square {
            tiles: std::array::from_fn(|layer| pictures.get(layer).and_then(|&own| glyph_at(own, at)).unwrap_or(CLEAR)),
            mark: spots.and_then(|spots| glyph_at(spots, at)).and_then(mark),
        });
        Some(Self { document, casing, sheet })
    }

    pub fn legend(&self) -> Vec<Mark> {
        legend(self.document.root())
    }

    /// The tile whose character is written at the byte `offset`.
    pub fn tile_at(&self, offset: usize) -> Option<Tile> {
        let mut rows = layers(self.document.root())
            .chain(self.document.root().get("spots"))
            .flat_map(|picture| (0..).zip(picture.items()));
        let (y, row) = rows.find(|(_, row)| row.span().contains(&offset))?;
        let x = row.word().get(..offset.checked_sub(row.span().start + '"'.len_utf8())?)?.chars().count();
        Some(Tile::new(x as i32, y))
    }

    /// The text with `sheet` for its pictures.
    pub fn with_sheet(&self, sheet: Sheet, alphabet: Alphabet) -> String {
        self.written(&self.casing, sheet, alphabet).text().into()
    }

    /// The text with `casing`, mended, and the pictures changed to suit.
    pub fn with_casing(&self, casing: Casing, alphabet: Alphabet) -> String {
        let casing = casing.mended();
        let mut document = self.written(&casing, casing.refit(&self.sheet, &self.casing, alphabet), alphabet);
        let ((old_fields, old_kit), (fields, kit)) = (self.casing.spelling(), casing.spelling());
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
        let layer = format!("(chance: 0.5, tiles: {})", picture(&rows(self.sheet.bounds(), |_| CLEAR)));
        let (room, first) = (self.document.root(), format!("[\n    {},\n]", layer.replace('\n', "\n    ")));
        let secondary = room.get("secondary").filter(|layers| layers.items().len() > 0);
        self.document
            .with(secondary.map_or_else(|| room.set("secondary", Some(&first), &FIELDS), |all| all.push(&layer)))
    }

    /// The text with `meaning` in the legend, and the mark that stands for it.
    pub fn with_entry(&self, meaning: &str, alphabet: Alphabet) -> (String, Mark) {
        let mut document = self.document.clone();
        let glyph = enter(&mut document, 'A', meaning, alphabet);
        (document.text().into(), Mark { glyph, meaning: Some(meaning.into()) })
    }

    /// The text with `glyph` gone from the legend and from the picture.
    pub fn without_entry(&self, glyph: char, alphabet: Alphabet) -> String {
        let mut sheet = self.sheet.clone();
        sheet.bounds().tiles().for_each(|at| _ = sheet[at].mark.take_if(|mark| mark.glyph == glyph));
        let mut document = self.written(&self.casing, sheet, alphabet);
        document.edit(|room| strike(room, glyph));
        document.text().into()
    }

    fn written(&self, casing: &Casing, mut sheet: Sheet, alphabet: Alphabet) -> Document {
        casing.enclose(&mut sheet, alphabet);
        let mut document = self.document.clone();
        for layer in 0..=MAX_LAYERS {
            let rows = rows(sheet.bounds(), |at| sheet[at].tiles[layer]);
            write_rows(&mut document, |room| layers(room).nth(layer), &rows);
        }

        let marks = |sheet: &Sheet| sheet.iter().filter_map(|(_, square)| square.mark.clone()).collect::<BTreeSet<_>>();
        // An area may have no tiles for a while, but a prop leaves the legend with its last one.
        for gone in marks(&self.sheet).difference(&marks(&sheet)).filter(|mark| !mark.is_area()) {
            document.edit(|room| strike(room, gone.glyph));
        }
        let mut letters = BTreeMap::new();
        for mark in marks(&sheet) {
            let known = legend(document.root()).into_iter().filter(|entry| entry.meaning == mark.meaning);
            let glyph = match (known.max_by_key(|entry| entry.glyph == mark.glyph), &mark.meaning) {
                (Some(entry), _) => entry.glyph,
                (None, Some(meaning)) => enter(&mut document, mark.glyph, meaning, alphabet),
                (None, None) => mark.glyph,
            };
            letters.insert(mark, glyph);
        }

        let old_spots = self.document.root().get("spots");
        let spots = rows(sheet.bounds(), |at| {
            let is_untouched = |old: &&Square| old.mark.is_none() && old.tiles[0] == sheet[at].tiles[0];
            let filler = self.sheet.get(at).filter(is_untouched).and_then(|_| glyph_at(old_spots?, at));
            sheet[at].mark.as_ref().map(|mark| letters[mark]).or(filler).unwrap_or(sheet[at].tiles[0])
        });
        if old_spots.is_some() {
            write_rows(&mut document, |room| room.get("spots"), &spots);
        } else if !letters.is_empty() {
            document.edit(|room| Some(room.set("spots", Some(&picture(&spots)), &FIELDS)));
        }
        document
    }
}

/// Rows that are as they were keep their bytes.
fn write_rows(document: &mut Document, find: impl Fn(Value) -> Option<Value>, rows: &[String]) {
    let Some(count) = find(document.root()).map(|picture| picture.items().len()) else { return };
    for extra in (rows.len()..count).rev() {
        document.edit(|room| Some(find(room)?.remove(extra)));
    }
    for row in rows.iter().skip(count) {
        document.edit(|room| Some(find(room)?.push(&spelt(row))));
    }
    document.edit(|room| {
        let changed = find(room)?.items().zip(rows).filter(|(old, new)| old.word() != *new);
        Some(changed.flat_map(|(old, new)| old.replace(&spelt(new))).collect())
    });
}

/// Adds `meaning` to the legend, as `wanted` if that stands for nothing yet. Gives the character that it has.
fn enter(document: &mut Document, wanted: char, meaning: &str, alphabet: Alphabet) -> char {
    let taken: Vec<_> =
        legend(document.root()).iter().map(|mark| mark.glyph).chain(Spot::ALL.map(Spot::glyph)).collect();
    let mut letters = [wanted].into_iter().chain(('A'..).filter(|letter| letter.is_alphabetic()));
    let glyph = letters.find(|&letter| !taken.contains(&letter) && alphabet.def(letter).is_none()).unwrap_or(wanted);
    let entry = format!("{}: {meaning}", spelt(&glyph));
    document.edit(|room| {
        let first = || room.set("legend", Some(&format!("{{{entry}}}")), &FIELDS);
        Some(room.get("legend").map_or_else(first, |legend| legend.push(&entry)))
    });
    glyph
}

/// Takes `glyph` out of the legend, and the legend out of the room if nothing else is written in it.
fn strike(room: Value, glyph: char) -> Option<Splices> {
    let legend = room.get("legend")?;
    let index = legend.position(&glyph.to_string())?;
    let is_last = legend.items().len() == 1 && !legend.source().contains("//") && !legend.source().contains("/*");
    Some(if is_last { room.set("legend", None, &[]) } else { legend.remove(index) })
}
