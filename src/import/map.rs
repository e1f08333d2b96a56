//! A map of another program in a neutral form, and what the readers of the formats share.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::rc::Rc;

use glam::{IVec2, Vec2};
use serde_json::Value;

use crate::grid::{Bounds, Direction, Pose, Tile};

/// The largest file that is read, in bytes.
const MAX_FILE_SIZE: u64 = 32 << 20;
/// The limit on the cells of all layers and objects of a file, and on the bytes of the other files that it names.
const MAX_CELLS: u64 = 2_000_000;
const MAX_LINKED_SIZE: u64 = 128 << 20;

#[derive(Debug, thiserror::Error)]
pub(super) enum MapError {
    #[error("only .tmx, .tmj, .ldtk, .png, .aseprite, .svg, .ogg and .wav files can be imported")]
    UnknownFormat,
    #[error("cannot read this file: {0}")]
    Read(#[from] io::Error),
    #[error("this file is over 32 MB, or with the files that it names over 128 MB, the limit")]
    TooLarge,
    #[error("this file has over {MAX_CELLS} cells in its layers, the limit; a room is at most 29 by 29")]
    TooManyCells,
    #[error("this file is damaged: {0}")]
    Json(#[from] serde_json::Error),
    #[error("this file is damaged: {0}")]
    Xml(#[from] roxmltree::Error),
    #[error("{0}")]
    Invalid(String),
    #[error("in {0}: {1}")]
    Within(String, Box<MapError>),
}

impl MapError {
    pub fn within(self, place: impl Into<String>) -> Self {
        Self::Within(place.into(), Box::new(self))
    }
}

/// Custom properties as text, by their names in lower case.
pub(super) type Properties = BTreeMap<String, String>;

#[derive(Default)]
pub(super) struct ForeignMap {
    pub name: String,
    /// In tiles. `None` for an infinite map.
    pub size: Option<IVec2>,
    pub properties: Properties,
    /// From the bottom to the top.
    pub layers: Vec<ForeignLayer>,
    pub notes: Vec<String>,
}

#[derive(Default)]
pub(super) struct ForeignLayer {
    pub name: String,
    pub holds_objects: bool,
    pub properties: Properties,
    pub cells: Vec<ForeignCell>,
}

/// A tile of a layer, or one that an object covers.
pub(super) struct ForeignCell {
    pub at: Tile,
    /// What it is called, the most telling name first.
    pub names: Rc<[String]>,
    pub pose: Pose,
}

/// What one import has used of its limits.
#[derive(Default)]
pub(super) struct ReadBudget {
    cells: u64,
    bytes: u64,
}

impl ReadBudget {
    pub fn take_cells(&mut self, size: IVec2) -> Result<usize, MapError> {
        let cells = size.max(IVec2::ZERO).as_u64vec2().element_product();
        self.cells += cells;
        if self.cells > MAX_CELLS { Err(MapError::TooManyCells) } else { Ok(cells as usize) }
    }

    pub fn read_text(&mut self, file: &Path) -> Result<String, MapError> {
        if !file.metadata()?.is_file() {
            return Err(io::Error::other("it is not a file").into());
        }
        let mut bytes = Vec::new();
        let size = File::open(file)?.take(MAX_FILE_SIZE + 1).read_to_end(&mut bytes)? as u64;
        self.bytes += size;
        if size > MAX_FILE_SIZE || self.bytes > MAX_LINKED_SIZE {
            return Err(MapError::TooLarge);
        }
        Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
    }

    /// The tiles whose centres a rectangle covers or, if there are none, the one under its middle. It is in tiles.
    pub fn covered(&mut self, corner: Vec2, size: Vec2) -> Result<impl Iterator<Item = Tile> + use<>, MapError> {
        let [min, max] = [corner.min(corner + size), corner.max(corner + size)].map(limited);
        let count = (max.round() - min.round()).as_ivec2();
        let first = Vec2::select(count.cmpgt(IVec2::ZERO), min.round(), (min.midpoint(max) + 1e-3).floor());
        let bounds = Bounds::new(Tile::from(first.as_ivec2()), count.max(IVec2::ONE));
        self.take_cells(bounds.size)?;
        Ok(bounds.tiles())
    }
}

/// Keeps a position far from where whole numbers overflow.
pub(super) fn limited(position: Vec2) -> Vec2 {
    position.max(Vec2::splat(-1e6)).min(Vec2::splat(1e6))
}

/// The items of an array. Empty for any other value.
pub(super) fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// A number, which XML writes as text. Zero for any other value.
pub(super) fn number(value: &Value) -> f64 {
    value.as_f64().or_else(|| value.as_str()?.trim().parse().ok()).filter(|number| number.is_finite()).unwrap_or(0.0)
}

pub(super) fn pair(x: &Value, y: &Value) -> Vec2 {
    limited(Vec2::new(number(x) as f32, number(y) as f32))
}

/// A string without its quotes, or any other value as JSON. Empty for `null`.
pub(super) fn text_of(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}

/// Those of `names` that are not empty.
pub(super) fn names_of(names: impl IntoIterator<Item = String>) -> Rc<[String]> {
    names.into_iter().filter(|name| !name.trim().is_empty()).collect()
}

/// The properties in an array of objects, each of which has a name under `name_key` and a value under `value_key`.
pub(super) fn properties(list: &Value, name_key: &str, value_key: &str) -> Properties {
    let all = items(list).iter().map(|entry| (text_of(&entry[name_key]).to_lowercase(), text_of(&entry[value_key])));
    all.filter(|(_, value)| !value.is_empty()).collect()
}

/// The pose of a tile that is flipped: first along its diagonal, and then from side to side and from top to bottom.
pub(super) fn flipped(diagonally: bool, sideways: bool, vertically: bool) -> Pose {
    let flip = |way: IVec2| {
        let way = if diagonally { IVec2::new(way.y, way.x) } else { way };
        way * IVec2::new(if sideways { -1 } else { 1 }, if vertically { -1 } else { 1 })
    };
    let matches = |pose: &Pose| Direction::ALL.iter().all(|&way| pose.direction(way).offset() == flip(way.offset()));
    Pose::all().find(matches).expect("every flip is a pose")
}
