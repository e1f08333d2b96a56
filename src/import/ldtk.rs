//! Reads the levels of an LDtk project, which may be in files of their own.

use std::collections::BTreeMap;
use std::path::Path;
use std::rc::Rc;

use glam::Vec2;
use serde_json::Value;

use super::map::*;
use crate::grid::{Bounds, Pose, Tile};

struct LdtkReader {
    budget: ReadBudget,
    /// The names of each value of each IntGrid layer, and of each tile of each tileset, by the uid and the value or id.
    names: BTreeMap<(i64, i64), Vec<String>>,
    /// The name of each tileset, by its uid.
    tilesets: BTreeMap<i64, String>,
}

fn whole(value: &Value) -> i64 {
    number(value) as i64
}

pub(super) fn read(file: &Path) -> Result<Vec<ForeignMap>, MapError> {
    let mut budget = ReadBudget::default();
    let project: Value = serde_json::from_str(&budget.read_text(file)?)?;
    let worlds = [&project].into_iter().chain(items(&project["worlds"]));
    let levels: Vec<_> = worlds.flat_map(|world| items(&world["levels"])).collect();
    if levels.is_empty() {
        return Err(MapError::Invalid("this is not an LDtk project, or it has no level".into()));
    }
    let mut reader = LdtkReader::new(&project["defs"], budget);
    let read_level = |level: &Value| {
        let external = level["externalRelPath"].as_str().filter(|_| level["layerInstances"].is_null());
        let Some(path) = external else { return reader.level(level) };
        let text = reader.budget.read_text(&file.with_file_name(path));
        let level = text.and_then(|text| Ok(serde_json::from_str(&text)?));
        level.and_then(|level| reader.level(&level)).map_err(|error| error.within(format!("the level `{path}`")))
    };
    levels.into_iter().map(read_level).collect()
}

impl LdtkReader {
    fn new(definitions: &Value, budget: ReadBudget) -> Self {
        let mut reader = Self { budget, names: BTreeMap::new(), tilesets: BTreeMap::new() };
        let mut add = |owner: &Value, id: i64, name: &Value| {
            reader.names.entry((whole(&owner["uid"]), id)).or_default().push(text_of(name))
        };
        for layer in items(&definitions["layers"]) {
            for (position, value) in (1..).zip(items(&layer["intGridValues"])) {
                add(layer, value.get("value").map_or(position, whole), &value["identifier"]);
            }
        }
        for tileset in items(&definitions["tilesets"]) {
            for tag in items(&tileset["enumTags"]) {
                items(&tag["tileIds"]).iter().for_each(|id| add(tileset, whole(id), &tag["enumValueId"]));
            }
            items(&tileset["customData"]).iter().for_each(|data| add(tileset, whole(&data["tileId"]), &data["data"]));
            reader.tilesets.insert(whole(&tileset["uid"]), text_of(&tileset["identifier"]));
        }
        reader
    }

    /// The names of the value or tile `id` of the definition `uid`, which is called `owner`.
    fn names(&self, uid: &Value, id: i64, owner: &str) -> Rc<[String]> {
        names_of(self.names.get(&(whole(uid), id)).into_iter().flatten().cloned().chain([format!("{owner}:{id}")]))
    }

    fn level(&mut self, level: &Value) -> Result<ForeignMap, MapError> {
        let layers = items(&level["layerInstances"]);
        let main = layers.iter().rev().min_by_key(|layer| ["IntGrid", "Tiles"].map(|kind| layer["__type"] != kind));
        let tile_size = main.map_or(16.0, |layer| number(&layer["__gridSize"]).max(1.0) as f32);
        let mut map = ForeignMap {
            name: text_of(&level["identifier"]),
            size: Some((pair(&level["pxWid"], &level["pxHei"]) / tile_size).ceil().as_ivec2()),
            properties: properties(&level["fieldInstances"], "__identifier", "__value"),
            ..ForeignMap::default()
        };
        for layer in layers.iter().rev() {
            let name = text_of(&layer["__identifier"]);
            if layer["__type"] == "AutoLayer" {
                map.notes.push(format!("the layer `{name}` is drawn by rules, and is left out"));
                continue;
            }
            let cells = self.cells(layer, tile_size).map_err(|error| error.within(format!("the layer `{name}`")))?;
            let holds_objects = layer["__type"] == "Entities";
            map.layers.push(ForeignLayer { name, holds_objects, properties: Properties::new(), cells });
        }
        Ok(map)
    }

    fn cells(&mut self, layer: &Value, tile_size: f32) -> Result<Vec<ForeignCell>, MapError> {
        let grid = Vec2::splat(number(&layer["__gridSize"]) as f32);
        let position = |of: &Value| pair(&of["px"][0], &of["px"][1]);
        // The corner and size of each, in pixels.
        let mut areas: Vec<(Vec2, Vec2, Rc<[String]>, Pose)> = Vec::new();
        let size = pair(&layer["__cWid"], &layer["__cHei"]).as_ivec2();
        let values = items(&layer["intGridCsv"]);
        if layer["__type"] == "IntGrid" && values.len() != self.budget.take_cells(size)? {
            return Err(MapError::Invalid("its values do not fill it; save the project with LDtk 0.8 or later".into()));
        }
        for (at, value) in Bounds::new(Tile::default(), size).tiles().zip(values).filter(|(_, value)| whole(value) != 0)
        {
            let names = self.names(&layer["layerDefUid"], whole(value), &text_of(&layer["__identifier"]));
            areas.push((at.xy().as_vec2() * grid, grid, names, Pose::default()));
        }
        for tile in items(&layer["gridTiles"]) {
            let uid = &layer["__tilesetDefUid"];
            let names =
                self.names(uid, whole(&tile["t"]), self.tilesets.get(&whole(uid)).map_or("tile", String::as_str));
            let flips = whole(&tile["f"]);
            areas.push((position(tile), grid, names, flipped(false, flips & 1 != 0, flips & 2 != 0)));
        }
        for entity in items(&layer["entityInstances"]) {
            let fields = items(&entity["fieldInstances"]).iter().filter_map(|field| field["__value"].as_str());
            let names = names_of([text_of(&entity["__identifier"])].into_iter().chain(fields.map(String::from)));
            let size = pair(&entity["width"], &entity["height"]);
            let corner = position(entity) - pair(&entity["__pivot"][0], &entity["__pivot"][1]) * size;
            // An entity that is less than two tiles wide or high is one thing, which stands where its pivot's tile is.
            let spare =
                Vec2::select(size.cmplt(Vec2::splat(2.0 * tile_size)), (size - tile_size).max(Vec2::ZERO), Vec2::ZERO);
            let corner = corner + pair(&entity["__pivot"][0], &entity["__pivot"][1]) * spare;
            areas.push((corner, size - spare, names, Pose::default()));
        }
        let offset = pair(&layer["__pxTotalOffsetX"], &layer["__pxTotalOffsetY"]);
        let mut cells = Vec::new();
        for (corner, size, names, pose) in areas {
            let covered = self.budget.covered((corner + offset) / tile_size, size / tile_size)?;
            cells.extend(covered.map(|at| ForeignCell { at, names: names.clone(), pose }));
        }
        Ok(cells)
    }
}
