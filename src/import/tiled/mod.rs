//! Reads a Tiled map, in XML or JSON, with its tilesets and templates in either format.
//!
//! The `tiled` crate reads no JSON and unpacks layers without a limit, so it is not used.

mod data;
pub(super) mod export;
mod xml;

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::path::Path;
use std::rc::Rc;

use glam::{IVec2, Vec2};
use serde_json::Value;

use super::map::*;
use crate::grid::{Bounds, Pose, Tile};

/// The bits of a tile's number that are not flags.
const ID_MASK: u32 = 0x0fff_ffff;

struct TiledReader<'a> {
    folder: &'a Path,
    budget: ReadBudget,
    /// In pixels.
    tile_size: Vec2,
    /// By the number of their first tile.
    tilesets: BTreeMap<u32, TiledTileset>,
    /// The object of each template that has been read, and the names of its tile.
    templates: BTreeMap<String, (Value, Rc<[String]>)>,
    map: ForeignMap,
}

struct TiledTileset {
    name: String,
    /// The point of a tile object that its position gives, from (0, 0) at the top left to (1, 1).
    anchor: Vec2,
    /// The class, name and picture of each tile that has any.
    tile_names: BTreeMap<u32, Vec<String>>,
}

pub(super) fn read(file: &Path) -> Result<ForeignMap, MapError> {
    let mut budget = ReadBudget::default();
    let root = read_document(file, &mut budget)?;
    let tile_size = pair(&root["tilewidth"], &root["tileheight"]);
    if root["orientation"].is_null() || tile_size.min_element() < 1.0 {
        return Err(MapError::Invalid("this is not a Tiled map".into()));
    }
    if root["orientation"] != "orthogonal" {
        let orientation = text_of(&root["orientation"]);
        return Err(MapError::Invalid(format!("this map is {orientation}, and a room must be orthogonal")));
    }
    let is_infinite = root["infinite"] == true || root["infinite"] == "1";
    let map = ForeignMap {
        name: file.file_stem().unwrap_or_default().to_string_lossy().into(),
        size: (!is_infinite).then(|| pair(&root["width"], &root["height"]).as_ivec2()),
        properties: properties(&root["properties"], "name", "value"),
        ..ForeignMap::default()
    };
    let folder = file.parent().unwrap_or(Path::new(""));
    let mut reader =
        TiledReader { folder, budget, tile_size, tilesets: BTreeMap::new(), templates: BTreeMap::new(), map };
    for tileset in items(&root["tilesets"]) {
        let read = reader.tileset(tileset, folder)?;
        reader.tilesets.insert(number(&tileset["firstgid"]) as u32, read);
    }
    reader.add_layers(&root, Vec2::ZERO, &Properties::new())?;
    Ok(reader.map)
}

/// A map, tileset or template, in the form that it has in JSON.
fn read_document(file: &Path, budget: &mut ReadBudget) -> Result<Value, MapError> {
    let text = budget.read_text(file)?;
    if text.trim_start().starts_with('<') { xml::to_json(&text) } else { Ok(serde_json::from_str(&text)?) }
}

/// Tiled has called it `type`, then `class`, and then `type` again.
fn class_of(value: &Value) -> String {
    text_of(value.get("class").unwrap_or(&value["type"]))
}

impl TiledTileset {
    fn names(&self, id: u32) -> Rc<[String]> {
        let own = self.tile_names.get(&id).into_iter().flatten().cloned();
        names_of(own.chain([format!("{}:{id}", self.name)]))
    }
}

impl TiledReader<'_> {
    /// `folder` is that of the file which names the tileset.
    fn tileset(&mut self, named: &Value, folder: &Path) -> Result<TiledTileset, MapError> {
        let external = named["source"].as_str().map(|source| {
            read_document(&folder.join(source), &mut self.budget)
                .map_err(|error| error.within(format!("the tileset `{source}`")))
        });
        let external = external.transpose()?;
        let tileset = external.as_ref().unwrap_or(named);
        let names = |tile: &Value| {
            let picture = Path::new(tile["image"].as_str().unwrap_or_default()).file_stem().unwrap_or_default();
            let name = properties(&tile["properties"], "name", "value").remove("name").unwrap_or_default();
            (number(&tile["id"]) as u32, vec![class_of(tile), name, picture.to_string_lossy().into()])
        };
        let alignment =
            tileset["objectalignment"].as_str().filter(|&word| word != "unspecified").unwrap_or("bottomleft");
        let along = |start, end| {
            if alignment.contains(start) {
                0.0
            } else if alignment.contains(end) {
                1.0
            } else {
                0.5
            }
        };
        Ok(TiledTileset {
            name: text_of(&tileset["name"]),
            anchor: Vec2::new(along("left", "right"), along("top", "bottom")),
            tile_names: items(&tileset["tiles"]).iter().map(names).collect(),
        })
    }

    /// The tileset of the tile numbered `gid`, and the tile's id there.
    fn find_tile(&self, gid: u32) -> Result<(&TiledTileset, u32), MapError> {
        let gid = gid & ID_MASK;
        let found = self.tilesets.range(..=gid).next_back().map(|(first, tileset)| (tileset, gid - first));
        found.ok_or_else(|| MapError::Invalid(format!("the tile {gid} is in no tileset")))
    }

    /// Adds the layers of a map or a group. They inherit its `offset` in pixels, and its properties.
    fn add_layers(&mut self, parent: &Value, offset: Vec2, inherited: &Properties) -> Result<(), MapError> {
        for layer in items(&parent["layers"]) {
            let name = text_of(&layer["name"]);
            let offset = limited(offset + pair(&layer["offsetx"], &layer["offsety"]));
            let mut own = inherited.clone();
            own.extend(properties(&layer["properties"], "name", "value"));
            let holds_objects = layer["type"] == "objectgroup";
            let cells = match layer["type"].as_str() {
                Some("group") => {
                    self.add_layers(layer, offset, &own)?;
                    continue;
                }
                Some("tilelayer") => self.tiles(layer, (offset / self.tile_size).round().as_ivec2()),
                Some("objectgroup") => self.objects(layer, offset),
                _ => {
                    self.map.notes.push(format!("the layer `{name}` is only a picture, and is left out"));
                    continue;
                }
            };
            let cells = cells.map_err(|error| error.within(format!("the layer `{name}`")))?;
            self.map.layers.push(ForeignLayer { name, holds_objects, properties: own, cells });
        }
        Ok(())
    }

    fn tiles(&mut self, layer: &Value, offset: IVec2) -> Result<Vec<ForeignCell>, MapError> {
        let chunks = if layer["chunks"].is_null() { std::slice::from_ref(layer) } else { items(&layer["chunks"]) };
        let mut cells = Vec::new();
        let mut known = BTreeMap::<u32, (Rc<[String]>, Pose)>::new();
        for chunk in chunks {
            let [corner, size] = [("x", "y"), ("width", "height")].map(|(x, y)| pair(&chunk[x], &chunk[y]).as_ivec2());
            let gids = data::decode(&chunk["data"], layer, self.budget.take_cells(size)?)?;
            for (at, gid) in
                Bounds::new(Tile::from(corner + offset), size).tiles().zip(gids).filter(|(_, gid)| gid & ID_MASK != 0)
            {
                let (names, pose) = match known.entry(gid) {
                    Entry::Occupied(entry) => entry.get().clone(),
                    Entry::Vacant(entry) => {
                        let (tileset, id) = self.find_tile(gid)?;
                        let has_flag = |bit: u32| gid >> bit & 1 == 1;
                        entry.insert((tileset.names(id), flipped(has_flag(29), has_flag(31), has_flag(30)))).clone()
                    }
                };
                cells.push(ForeignCell { at, names, pose });
            }
        }
        Ok(cells)
    }

    fn objects(&mut self, layer: &Value, offset: Vec2) -> Result<Vec<ForeignCell>, MapError> {
        let mut cells = Vec::new();
        for object in items(&layer["objects"]) {
            let (template, mut tile_names) = object["template"].as_str().map_or(Ok(Default::default()), |file| {
                self.template(file).map_err(|error| error.within(format!("the template `{file}`")))
            })?;
            let field = |key: &str| object.get(key).unwrap_or(&template[key]);
            if !field("text").is_null() {
                self.map.notes.push(format!("the text object {} is left out", text_of(&object["id"])));
                continue;
            }
            let mut anchor = if template["gid"].is_null() { Vec2::ZERO } else { Vec2::Y };
            if let gid @ 1.. = number(&object["gid"]) as u32 {
                let (tileset, id) = self.find_tile(gid)?;
                (anchor, tile_names) = (tileset.anchor, tileset.names(id));
            }
            let size = pair(field("width"), field("height"));
            let turn = Vec2::from_angle(number(field("rotation")) as f32 * (std::f32::consts::PI / 180.0));
            let corner = pair(&object["x"], &object["y"]) + offset - turn.rotate(anchor * size);
            let own = [class_of(object), class_of(&template), text_of(field("name"))];
            let names = names_of(own.into_iter().chain(tile_names.iter().cloned()));
            let covered = self.budget.covered(corner / self.tile_size, turn.rotate(size) / self.tile_size)?;
            cells.extend(covered.map(|at| ForeignCell { at, names: names.clone(), pose: Pose::default() }));
        }
        Ok(cells)
    }

    fn template(&mut self, file: &str) -> Result<(Value, Rc<[String]>), MapError> {
        if !self.templates.contains_key(file) {
            let path = self.folder.join(file);
            let root = read_document(&path, &mut self.budget)?;
            // XML has a list of each, and JSON has one.
            let [object, tileset] = [("object", "objects"), ("tileset", "tilesets")]
                .map(|(one, list)| root.get(one).unwrap_or(&root[list][0]));
            let id = (number(&object["gid"]) as u32 & ID_MASK).checked_sub(number(&tileset["firstgid"]) as u32);
            let names = match id {
                Some(id) if !tileset.is_null() => {
                    self.tileset(tileset, path.parent().unwrap_or(self.folder))?.names(id)
                }
                _ => Rc::default(),
            };
            self.templates.insert(file.into(), (object.clone(), names));
        }
        Ok(self.templates[file].clone())
    }
}
