//! Tests of maps that are written here from the specifications of Tiled and LDtk, and of the round trip through Tiled.

use std::io::Write;

use base64::prelude::{BASE64_STANDARD, Engine};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::json;

use super::*;
use crate::content::defs::Template;
use crate::content::syntax::RonDocument;
use crate::content::testing::BUILT_IN;
use crate::content::{Def, DefName, FileLayout};

const TILESET: &str = r#"<tileset name="keep" tilewidth="16" tileheight="16"><tile id="0" type="Wall"/><tile id="1" class="pit"/></tileset>"#;

/// The tile numbers of a room with a gap in the middle of each wall, and a pit at 3, 2.
fn gids() -> Vec<u32> {
    let gid = |x: u32, y: u32| match (x, y) {
        (0 | 14, 6..=8) | (6..=8, 0 | 14) => 0,
        (0 | 14, _) | (_, 0 | 14) => 1,
        _ => 2 * u32::from((x, y) == (3, 2)),
    };
    (0..225).map(|index| gid(index % 15, index / 15)).collect()
}

fn csv(gids: &[u32]) -> String {
    gids.iter().map(u32::to_string).collect::<Vec<_>>().join(",")
}

/// A map whose layer has `data`, with a brazier at 4, 5.
fn tmx(attributes: &str, data: &str) -> String {
    format!(
        r#"<?xml version="1.0"?><map orientation="orthogonal" {attributes} tilewidth="16" tileheight="16">
        <tileset firstgid="1" source="keep.tsx"/><group name="all"><layer name="ground" width="15" height="15">{data}</layer>
        <objectgroup name="things"><object id="1" type="Brazier" x="64" y="80" width="16" height="16"/></objectgroup></group></map>"#
    )
}

fn plain_tmx() -> String {
    tmx(r#"width="15" height="15""#, &format!(r#"<data encoding="csv">{}</data>"#, csv(&gids())))
}

fn ldtk_level() -> serde_json::Value {
    let entity = json!({"__identifier": "Brazier", "px": [72, 96], "__pivot": [0.5, 1], "width": 16, "height": 16});
    json!({"identifier": "Keep", "pxWid": 240, "pxHei": 240, "layerInstances": [
        {"__identifier": "Things", "__type": "Entities", "__gridSize": 16, "entityInstances": [entity]},
        {"__identifier": "Ground", "__type": "IntGrid", "__gridSize": 16, "__cWid": 15, "__cHei": 15, "layerDefUid": 7, "intGridCsv": gids()},
    ]})
}

fn ldtk(level: serde_json::Value) -> String {
    let values = json!([{"value": 1, "identifier": "walls"}, {"value": 2, "identifier": "pit"}]);
    json!({"defs": {"layers": [{"uid": 7, "intGridValues": values}]}, "levels": [level]}).to_string()
}

/// Imports the first of `files`.
fn import(files: &[(&str, &[u8])], mapping: &Mapping) -> Result<Imported, String> {
    let folder = tempfile::tempdir().unwrap();
    let all = files.iter().copied().chain([("keep.tsx", TILESET.as_bytes())]);
    all.for_each(|(name, bytes)| fs::write(folder.path().join(name), bytes).unwrap());
    read(&folder.path().join(files[0].0), &BUILT_IN, mapping).map_err(|error| error.to_string())
}

#[track_caller]
fn room(files: &[(&str, &[u8])]) -> String {
    let Imported { mut files, errors, .. } = import(files, &Mapping::default()).unwrap();
    assert!(errors.is_empty() && files.len() == 1, "{errors:?}");
    String::from_utf8(files.remove(0).1).unwrap()
}

#[test]
fn every_way_to_write_a_map_gives_the_same_room() {
    let expected = room(&[("keep.tmx", plain_tmx().as_bytes())]);
    for part in ["doors: Cross", "\"#..o..........#\"", "\"#...A.........#\"", "Prop(\"brazier\")"] {
        assert!(expected.contains(part), "{part} in {expected}");
    }
    let flipped: Vec<u8> =
        gids().iter().flat_map(|&gid| (if gid > 0 { gid | 0xa000_0000 } else { 0 }).to_le_bytes()).collect();
    let mut zlib = flate2::write::ZlibEncoder::new(Vec::new(), Default::default());
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    zlib.write_all(&flipped).and(gzip.write_all(&flipped)).unwrap();
    let zstd = ruzstd::encoding::compress_to_vec(&flipped[..], ruzstd::encoding::CompressionLevel::Fastest);
    for (compression, bytes) in
        [("", flipped), ("zlib", zlib.finish().unwrap()), ("gzip", gzip.finish().unwrap()), ("zstd", zstd)]
    {
        let text = BASE64_STANDARD.encode(bytes);
        let map = tmx(
            r#"width="15" height="15""#,
            &format!("<data encoding=\"base64\" compression=\"{compression}\">\n {text}\n</data>"),
        );
        let layer = json!({"type": "tilelayer", "width": 15, "height": 15, "encoding": "base64", "compression": compression, "data": text});
        let objects = json!({"type": "objectgroup", "objects": [{"name": "brazier", "x": 70, "y": 88, "point": true}]});
        let json = json!({"orientation": "orthogonal", "width": 15, "height": 15, "tilewidth": 16, "tileheight": 16,
            "tilesets": [{"firstgid": 1, "source": "keep.tsx"}], "layers": [layer, objects]});
        assert_eq!(room(&[("keep.tmx", map.as_bytes())]), expected, "{compression}");
        assert_eq!(room(&[("keep.tmj", format!("\u{feff}{json}").as_bytes())]), expected, "{compression}");
    }
    let chunk =
        format!(r#"<data encoding="csv"><chunk x="-16" y="0" width="15" height="15">{}</chunk></data>"#, csv(&gids()));
    let infinite = tmx(r#"width="30" height="20" infinite="1""#, &chunk).replace(r#"x="64""#, r#"x="-192""#);
    assert_eq!(room(&[("keep.tmx", infinite.as_bytes())]), expected);
    assert_eq!(room(&[("world.ldtk", ldtk(ldtk_level()).as_bytes())]), expected);
    let external = ldtk(json!({"identifier": "Keep", "externalRelPath": "Keep.ldtkl", "layerInstances": null}));
    assert_eq!(
        room(&[("world.ldtk", external.as_bytes()), ("Keep.ldtkl", ldtk_level().to_string().as_bytes())]),
        expected
    );
}

#[test]
fn what_cannot_be_mapped_is_listed_and_a_table_says_what_it_is() {
    let map = plain_tmx().replace("Brazier", "Fire &quot;bowl&quot;");
    let files = [("keep.tmx", map.as_bytes())];
    let imported = import(&files, &Mapping::default()).unwrap();
    assert!(imported.files.is_empty() && imported.errors[0].contains("could not be mapped"));
    let table = ron::from_str(&imported.mapping_to_fill().replace("ignore", "brazier")).unwrap();
    let mapped = import(&files, &Mapping::new(table, &BUILT_IN).unwrap()).unwrap();
    assert_eq!(mapped.files[0].1, room(&[("keep.tmx", plain_tmx().as_bytes())]).as_bytes());
}

#[test]
fn a_bad_map_gets_a_message_with_its_cause() {
    let narrow = plain_tmx().replace(r#"width="15" height="15""#, r#"width="9" height="25""#);
    for (map, cause) in [
        (narrow, "9 by 25 tiles; with its outer wall, a room is 15 by 15, 29 by 15"),
        (plain_tmx().replace("\"15\"", "\"900000\""), "over 2000000 cells"),
        (plain_tmx().replace("keep.tsx", "gone.tsx"), "the tileset `gone.tsx`"),
        (plain_tmx().replace("orthogonal", "isometric"), "must be orthogonal"),
        (plain_tmx().replace(",2,", ","), "its size needs 225"),
        (plain_tmx().replace("</group>", &format!("{}</group>", "<objectgroup/>".repeat(300))), "over 256 layers"),
        (plain_tmx()[..300].into(), "damaged"),
        (plain_tmx().replace("<group", &"<group>".repeat(50_000)), ""),
    ] {
        let message = import(&[("keep.tmx", map.as_bytes())], &Mapping::default())
            .map_or_else(|error| error, |imported| imported.errors.concat());
        assert!(message.contains("keep.tmx") && message.contains(cause), "{cause}: {message}");
    }
}

#[test]
fn no_change_to_a_number_in_a_map_causes_a_panic_or_a_room_that_does_not_load() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for (name, map) in [("keep.tmx", plain_tmx()), ("keep.ldtk", ldtk(ldtk_level()))] {
        let is_in_data = |at: usize| map[at + 1..].starts_with(',') && map[..at].ends_with(',');
        let digits: Vec<_> = map
            .match_indices(char::is_numeric)
            .map(|(at, _)| at)
            .filter(|&at| !is_in_data(at) || at % 16 == 0)
            .collect();
        for _ in 0..300 {
            let (mut map, at) = (map.clone(), digits[rng.random_range(0..digits.len())]);
            map.replace_range(at..=at, ["0", "-9", "4294967295", "1e30", "0.01", "", "3"][rng.random_range(0..7)]);
            for (_, text) in
                import(&[(name, map.as_bytes())], &Mapping::default()).into_iter().flat_map(|imported| imported.files)
            {
                assert!(BUILT_IN.read_template(str::from_utf8(&text).unwrap()).1.is_empty());
            }
        }
    }
}

#[test]
fn importing_overwrites_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("rooms/keep.ron");
    storage::replace(&file, b"// Mine.").unwrap();
    let mut imported = import(&[("keep.tmx", plain_tmx().as_bytes())], &Mapping::default()).unwrap();
    assert!(imported.write(folder.path()).is_empty() && imported.errors[0].contains("already there"));
    assert_eq!(fs::read(file).unwrap(), b"// Mine.");
}

/// What `text` says, whatever its legend's letters and its layout.
fn meaning(text: &str) -> Vec<String> {
    let (document, template) = (RonDocument::parse(text).unwrap(), BUILT_IN.read_template(text).0.unwrap());
    let root = document.root();
    let entry = |glyph: char| {
        root.get("legend").and_then(|legend| legend.get(&glyph.to_string())).filter(|entry| entry.name() != "Tile")
    };
    let marker = |glyph: char| match entry(glyph) {
        Some(entry) => entry.normalized(),
        None => glyph
            .to_string()
            .replace(|glyph| crate::content::defs::Spot::ALL.iter().all(|spot| spot.glyph() != glyph), ""),
    };
    let rows = root.get("spots").into_iter().flat_map(|spots| spots.items()).enumerate();
    let markers =
        rows.flat_map(|(y, row)| row.as_str().chars().enumerate().map(move |(x, glyph)| (x, y, marker(glyph))));
    let markers: Vec<_> = markers.filter(|(.., marker)| !marker.is_empty()).collect();
    let chances = root
        .get("secondary")
        .into_iter()
        .flat_map(|layers| layers.items())
        .map(|layer| layer.get("chance").unwrap().normalized());
    let fields = room::FIELDS.map(|field| format!("{field}: {:?}", root.get(field).map(|value| value.normalized())));
    fields.into_iter().chain(chances).chain([format!("{markers:?}"), format!("{:?}", template.tile_variants)]).collect()
}

#[test]
fn every_shipped_room_survives_the_round_trip_through_tiled() {
    for name in &BUILT_IN.names()[Template::KIND] {
        let def = DefName::new(Template::KIND, name);
        let file_name = format!("{}.tmx", name.rsplit('/').next().unwrap());
        let imported =
            import(&[(&file_name, map_of_room(&BUILT_IN, &def).unwrap().as_bytes())], &Mapping::default()).unwrap();
        let [(path, text)] = &imported.files[..] else { panic!("{name}: {:?}", imported.errors) };
        assert_eq!(*path, FileLayout::of_kind(def.kind).path(name));
        assert_eq!(meaning(str::from_utf8(text).unwrap()), meaning(BUILT_IN.text_of(&def).unwrap()), "{name}");
    }
}
