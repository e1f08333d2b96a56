//! Writes a room as a Tiled map, from which importing gives the same room.

use std::fmt::Write;

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg;

use crate::content::defs::{Spot, TileDef, TileLook};
use crate::content::syntax::{RonDocument, RonValue};
use crate::content::{Content, DefName};
use crate::dungeon::export::palette::{DOTS, tile_colour};
use crate::import::room::FIELDS;

/// The picture of the tileset, which lies beside the maps.
pub(crate) const TILESET_IMAGE: &str = "microrogue-tiles.png";
/// In pixels.
const TILE_SIZE: usize = 32;
const COLUMNS: usize = 12;
/// For each kind of spot, the index of its colour in [`DOTS`].
const SPOT_DOTS: [usize; Spot::ALL.len()] = [1, 4, 0, 3, 5];

/// The class of each tile of the tileset: the spots, and then the game's tiles.
fn classes(content: &Content) -> Vec<String> {
    let tiles = content.all::<TileDef>().map(|(id, _)| content.name(id).to_owned());
    Spot::ALL.map(|spot| format!("spot:{}", spot.name())).into_iter().chain(tiles).collect()
}

fn image_size(content: &Content) -> [usize; 2] {
    [COLUMNS, classes(content).len().div_ceil(COLUMNS)].map(|tiles| tiles * TILE_SIZE)
}

fn escaped(text: &str) -> String {
    let escape = |character: char| match character {
        '&' | '<' | '>' | '"' | '\n' | '\t' => format!("&#{};", u32::from(character)),
        _ if character.is_control() => String::new(),
        _ => character.into(),
    };
    text.chars().map(escape).collect()
}

fn properties<'a>(pairs: impl IntoIterator<Item = (&'a str, &'a str)>) -> String {
    let property = |(name, value)| format!("<property name=\"{name}\" value=\"{}\"/>", escaped(value));
    format!("<properties>{}</properties>", pairs.into_iter().map(property).collect::<String>())
}

fn rows(picture: RonValue) -> Vec<Vec<char>> {
    picture.items().map(|row| row.as_str().chars().collect()).collect()
}

/// The `.tmx` text of `room`. `None` if there is no such room.
pub(crate) fn map_of_room(content: &Content, room: &DefName) -> Option<String> {
    let document = RonDocument::parse(content.text_of(room)?)?;
    let root = document.root();
    let legend: Vec<(char, RonValue)> = root
        .get("legend")
        .into_iter()
        .flat_map(RonValue::entries)
        .filter_map(|(key, entry)| Some((key.read()?, entry)))
        .collect();
    let entry = |glyph: char| legend.iter().find(|(other, _)| *other == glyph).map(|&(_, entry)| entry);
    let tile_gid = |glyph: char| {
        let own = entry(glyph)
            .filter(|entry| entry.name() == "Tile")
            .and_then(|entry| content.id_of(entry.items().next()?.as_str()));
        let id = own.or_else(|| Some(content.all::<TileDef>().find(|(_, tile)| tile.glyph() == Some(glyph))?.0));
        id.map_or(0, |id| 1 + Spot::ALL.len() + id.index())
    };
    let spot_gid = |glyph: char| {
        Spot::ALL.iter().position(|spot| spot.glyph() == glyph && entry(glyph).is_none()).map_or(0, |index| index + 1)
    };
    let tiles = rows(root.get("tiles")?);
    let spots = root.get("spots").map_or_else(|| tiles.iter().map(|row| vec![' '; row.len()]).collect(), rows);
    let size = format!(r#"width="{}" height="{}""#, tiles.first()?.len(), tiles.len());
    let tile_layer = |name: &str, properties: &str, rows: &[Vec<char>], gid: &dyn Fn(char) -> usize| {
        let rows = rows.iter().map(|row| row.iter().map(|&glyph| gid(glyph).to_string()).collect::<Vec<_>>().join(","));
        let data = rows.collect::<Vec<_>>().join(",\n");
        format!(" <layer name=\"{name}\" {size}>{properties}\n  <data encoding=\"csv\">\n{data}\n</data>\n </layer>\n")
    };

    let mut layers = tile_layer("tiles", "", &tiles, &tile_gid);
    for (number, layer) in (1..).zip(root.get("secondary").into_iter().flat_map(RonValue::items)) {
        let chance = properties([("chance", layer.get("chance")?.source())]);
        let gid = |glyph| if glyph == ' ' { 0 } else { tile_gid(glyph) };
        layers += &tile_layer(&format!("secondary {number}"), &chance, &rows(layer.get("tiles")?), &gid);
    }
    layers += &tile_layer("spots", "", &spots, &spot_gid);
    for &(glyph, entry) in legend.iter().filter(|(_, entry)| entry.name() != "Tile") {
        layers += &object_layer(glyph, entry, &spots);
    }

    let comments =
        document.text()[..root.span().start].lines().filter_map(|line| Some(line.strip_prefix("//")?.trim()));
    let description = comments.collect::<Vec<_>>().join("\n");
    let folder = room.name.rsplit_once('/').map_or("", |(folder, _)| folder);
    let fields = FIELDS.into_iter().filter_map(|field| {
        let value =
            root.get(field).map(|value| if value.source().ends_with('"') { value.as_str() } else { value.source() });
        Some((field, value.or((field == "joins").then_some("{}"))?))
    });
    let own = properties(fields.chain([("folder", folder), ("description", &description)]));
    Some(format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<map version=\"1.10\" orientation=\"orthogonal\" \
         renderorder=\"right-down\" {size} tilewidth=\"{TILE_SIZE}\" tileheight=\"{TILE_SIZE}\" infinite=\"0\">\n {own}\n{}{layers}</map>\n",
        tileset(content)
    ))
}

/// The props or the area that the legend has under `glyph`.
fn object_layer(glyph: char, entry: RonValue, spots: &[Vec<char>]) -> String {
    let (name, own, class) = match entry.items().collect::<Vec<_>>()[..] {
        [amount, of] => (of.source(), properties([("amount", amount.source()), ("of", of.source())]), String::new()),
        [prop, ..] => (prop.as_str(), String::new(), format!("prop:{}", prop.as_str())),
        [] => return String::new(),
    };
    let mut layer = format!(" <objectgroup name=\"{}\">{own}\n", escaped(name));
    for (y, row) in spots.iter().enumerate() {
        for x in (0..row.len()).filter(|&x| row[x] == glyph) {
            let place =
                format!(r#"x="{}" y="{}" width="{TILE_SIZE}" height="{TILE_SIZE}""#, x * TILE_SIZE, y * TILE_SIZE);
            _ = writeln!(layer, "  <object type=\"{}\" {place}/>", escaped(&class));
        }
    }
    layer + " </objectgroup>\n"
}

fn tileset(content: &Content) -> String {
    let [width, height] = image_size(content);
    let tile = |(id, class): (usize, String)| format!("  <tile id=\"{id}\" type=\"{}\"/>\n", escaped(&class));
    format!(
        " <tileset firstgid=\"1\" name=\"microrogue\" tilewidth=\"{TILE_SIZE}\" tileheight=\"{TILE_SIZE}\" tilecount=\"{}\" \
         columns=\"{COLUMNS}\">\n  <image source=\"{TILESET_IMAGE}\" width=\"{width}\" height=\"{height}\"/>\n{} </tileset>\n",
        width * height / TILE_SIZE / TILE_SIZE,
        classes(content).into_iter().enumerate().map(tile).collect::<String>(),
    )
}

/// The PNG file of the tileset.
pub(crate) fn tileset_image(content: &Content) -> Vec<u8> {
    let [width, height] = image_size(content);
    let mut image = Pixmap::new(width as u32, height as u32).expect("there are tiles");
    let mut draw = |index: usize, drawing: &usvg::Tree| {
        let [x, y] = [index % COLUMNS, index / COLUMNS].map(|tiles| (tiles * TILE_SIZE) as f32);
        let scale = TILE_SIZE as f32 / drawing.size().width().max(drawing.size().height());
        resvg::render(drawing, Transform::from_translate(x, y).pre_scale(scale, scale), &mut image.as_mut());
    };
    let shape = |shape: String| {
        let svg = format!(r#"<svg xmlns="http://www.w3.org/2000/svg" width="32" height="32">{shape}</svg>"#);
        usvg::Tree::from_str(&svg, &Default::default(), &Default::default()).expect("the shape is valid")
    };
    for (index, dot) in SPOT_DOTS.into_iter().enumerate() {
        draw(index, &shape(format!(r#"<circle cx="16" cy="16" r="9" fill="{}" stroke="black"/>"#, DOTS[dot].1)));
    }
    for (index, (_, tile)) in (Spot::ALL.len()..).zip(content.all::<TileDef>()) {
        draw(
            index,
            &shape(format!(r#"<rect width="32" height="32" fill="{}"/>"#, tile_colour(tile).unwrap_or("#0b0d17"))),
        );
        use TileLook::*;
        if let Fence(sprite) | Marked(sprite) | Paved(sprite) | Standing(sprite) | Rails(sprite, _) = tile.look
            && tile.points.is_none()
        {
            draw(index, &content[sprite].drawing);
        }
        if let Some(points) = &tile.points {
            let degrees = 90 * points.way as usize;
            draw(
                index,
                &shape(format!(r#"<path d="M9 21L16 9L23 21Z" fill="white" transform="rotate({degrees} 16 16)"/>"#)),
            );
        }
    }
    image.encode_png().expect("a picture can be encoded")
}
