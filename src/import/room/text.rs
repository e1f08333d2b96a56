//! Writes the RON of an imported room, and checks it as the game would.

use std::collections::BTreeMap;

use glam::IVec2;

use super::{MarkerEntry, RoomDrawing, RoomMarker, TileLayer};
use crate::content::defs::{Designation, RawDoors, Spot, TileDef};
use crate::content::read_context::Problem;
use crate::content::syntax::{RonDocument, RonValue, to_ron};
use crate::content::{Content, Id};
use crate::grid::{DoorSet, Grid};
use crate::import::map::ForeignMap;

/// The fields of a room that are the properties of its map.
pub(in crate::import) const FIELDS: [&str; 8] =
    ["designation", "doors", "kit", "rotate", "mirror", "joins", "boss", "furnish"];
/// The most problems that are listed for one room.
const MAX_PROBLEMS: usize = 8;

/// A property's `text`, if it is exactly one RON value.
fn ron_value(name: &str, text: &str) -> Result<String, Vec<String>> {
    let document = ron::from_str::<serde::de::IgnoredAny>(text).ok().and_then(|_| RonDocument::parse(text));
    let value = document.map(|document| document.root().source().to_owned());
    value.ok_or_else(|| {
        vec![format!("the property `{name}` is `{text:.60}`, which is not a value that a room can have")]
    })
}

/// `origin` is where the room's top left is in the map.
pub(super) fn write(
    content: &Content,
    map: &ForeignMap,
    drawing: &RoomDrawing,
    doors: DoorSet,
    origin: IVec2,
) -> Result<String, Vec<String>> {
    let property = |name: &str| map.properties.get(name).map(|text| text.trim());
    let is_named = |designation: &Designation| {
        property("designation")
            .is_some_and(|name| name.replace(['_', ' '], "").eq_ignore_ascii_case(&designation.to_string()))
    };
    let designation = Designation::ALL.into_iter().find(is_named);
    let mut fields = Vec::new();
    for field in FIELDS {
        let value = match (field, property(field)) {
            ("designation", given) if designation.is_some() || given.is_none() => {
                to_ron(&designation.unwrap_or(Designation::Hub))
            }
            ("doors", _)
                if doors.count() > 0
                    && property(field).and_then(|given| ron::from_str::<RawDoors>(given).ok()?.sides())
                        != Some(doors) =>
            {
                to_ron(&RawDoors::on(doors))
            }
            ("doors", None) => if property("kit").is_some() { "Shut" } else { "Cut" }.into(),
            ("joins", Some("{}")) => continue,
            ("joins", given) if given.is_none_or(|given| !given.starts_with('{')) => {
                let Some(name) = given.or(content.first_collection(designation.unwrap_or(Designation::Hub))) else {
                    continue;
                };
                format!("{{{}: 1}}", to_ron(name))
            }
            ("boss" | "furnish", Some(name)) => to_ron(name),
            (_, Some(given)) => ron_value(field, given)?,
            (_, None) => continue,
        };
        fields.push((field, value));
    }
    fields.extend(pictures(content, drawing)?);
    let comment = property("description").into_iter().flat_map(str::lines).map(|line| format!("// {line}\n"));
    let lines: String = fields.iter().map(|(name, value)| format!("    {name}: {value},\n")).collect();
    let text = format!("{}(\n{lines})\n", comment.collect::<String>());

    let (_, problems) = content.read_template(&text);
    let document = RonDocument::parse(&text);
    let describe = |problem: &Problem| match document
        .as_ref()
        .and_then(|document| tile_at(document.root(), problem.span.bytes.start))
    {
        Some(at) => format!("at {}, {}: {}", origin.x + at.x, origin.y + at.y, problem.message),
        None => problem.message.clone(),
    };
    if problems.is_empty() { Ok(text) } else { Err(problems.iter().take(MAX_PROBLEMS).map(describe).collect()) }
}

/// The fields `legend`, `tiles`, `spots` and `secondary`, of those that the room needs.
fn pictures(content: &Content, drawing: &RoomDrawing) -> Result<Vec<(&'static str, String)>, Vec<String>> {
    let is_free = |glyph: &char| {
        content.all::<TileDef>().all(|(_, tile)| tile.glyph() != Some(*glyph))
            && Spot::ALL.iter().all(|spot| spot.glyph() != *glyph)
    };
    let mut letters = ('A'..).filter(|letter| letter.is_alphabetic()).filter(is_free);
    let mut legend = Vec::new();
    let mut add_entry = |entry: String| {
        let letter = letters.next().expect("Unicode has more letters than a room has tiles");
        legend.push(format!("{}: {entry}", to_ron(&letter)));
        letter
    };
    let mut marker_glyphs = Vec::new();
    for (index, entry) in drawing.legend.iter().enumerate() {
        marker_glyphs.push(add_entry(match entry {
            MarkerEntry::Prop(prop) => prop.clone(),
            MarkerEntry::Area { amount, of, .. } => {
                let count =
                    drawing.markers.iter().filter(|(_, marker)| **marker == Some(RoomMarker::Entry(index))).count();
                let amount = amount.as_ref().map_or(Ok(count.to_string()), |amount| ron_value("amount", amount))?;
                format!("Area({amount}, {})", ron_value("of", of)?)
            }
        }));
    }
    let mut own_glyphs = BTreeMap::<Id<TileDef>, char>::new();
    // In a secondary layer a space changes nothing, so a tile that is drawn as one needs another character there.
    let mut glyphs_of = |layer: &TileLayer, is_secondary: bool| {
        Grid::from_fn(layer.bounds(), |at| {
            let Some(tile) = layer[at] else { return ' ' };
            let glyph = content[tile].glyph().filter(|&glyph| !is_secondary || glyph != ' ');
            glyph.unwrap_or_else(|| {
                *own_glyphs.entry(tile).or_insert_with(|| add_entry(format!("Tile({})", to_ron(content.name(tile)))))
            })
        })
    };
    let tiles = glyphs_of(&drawing.tiles, false);
    let mut layers = String::new();
    for (chance, layer) in &drawing.secondary {
        let (chance, rows) = (ron_value("chance", chance)?, picture(&glyphs_of(layer, true), "        "));
        layers += &format!("\n        (chance: {chance}, tiles: {rows}),");
    }
    let spots = Grid::from_fn(tiles.bounds(), |at| match drawing.markers[at] {
        Some(RoomMarker::Spot(spot)) => spot.glyph(),
        Some(RoomMarker::Entry(index)) => marker_glyphs[index],
        None => tiles[at],
    });
    let fields = [
        (!legend.is_empty()).then(|| ("legend", format!("{{{}}}", legend.join(", ")))),
        Some(("tiles", picture(&tiles, "    "))),
        (spots != tiles).then(|| ("spots", picture(&spots, "    "))),
        (!layers.is_empty()).then(|| ("secondary", format!("[{layers}\n    ]"))),
    ];
    Ok(fields.into_iter().flatten().collect())
}

fn picture(glyphs: &Grid<char>, indent: &str) -> String {
    let rows = glyphs.rows().map(|row| format!("\n{indent}    {},", to_ron(&String::from_iter(row))));
    format!("[{}\n{indent}]", rows.collect::<String>())
}

/// The tile whose character is at the byte `offset` of `room`.
fn tile_at(room: RonValue, offset: usize) -> Option<IVec2> {
    let layers = room.get("secondary").into_iter().flat_map(RonValue::items);
    let pictures = [room].into_iter().chain(layers).filter_map(|layer| layer.get("tiles")).chain(room.get("spots"));
    pictures.into_iter().find_map(|picture| picture.character_at(offset)).map(|(x, y)| IVec2::new(x as i32, y as i32))
}
