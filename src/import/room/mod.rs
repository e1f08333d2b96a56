//! Turns a map into the RON text of a room.

mod text;

use std::collections::BTreeMap;
use std::rc::Rc;

use glam::IVec2;

pub(super) use text::FIELDS;

use super::map::{ForeignLayer, ForeignMap};
use super::mapping::{CellMeaning, Mapping};
use crate::content::defs::{Spot, TileDef, TileKind};
use crate::content::{Content, Id};
use crate::grid::{Block, Bounds, Direction, DoorSet, Grid, ROOM_SIZE, Tile, flood};
use crate::storage::safe_file_name;

const MAX_LAYERS: usize = 256;
const SIDES: [i32; 2] = [ROOM_SIZE, 2 * ROOM_SIZE - 1];

type TileLayer = Grid<Option<Id<TileDef>>>;

/// What stands on a tile.
#[derive(Clone, Copy, PartialEq)]
enum RoomMarker {
    Spot(Spot),
    /// An index into the legend.
    Entry(usize),
}

/// An entry of the legend other than a tile. Each part is RON text.
#[derive(PartialEq)]
enum MarkerEntry {
    Prop(String),
    /// Without an `amount`, something spawns on every tile.
    Area {
        amount: Option<String>,
        of: String,
        layer: Option<usize>,
    },
}

/// The pictures of a room.
struct RoomDrawing {
    tiles: TileLayer,
    /// Each with its chance.
    secondary: Vec<(String, TileLayer)>,
    markers: Grid<Option<RoomMarker>>,
    legend: Vec<MarkerEntry>,
}

/// The content path of the room that `map` becomes.
pub(super) fn path_of(map: &ForeignMap) -> String {
    let folders =
        map.properties.get("folder").into_iter().flat_map(|folder| folder.split('/')).filter(|part| !part.is_empty());
    let mut parts: Vec<_> = folders.take(8).chain([map.name.as_str()]).map(safe_file_name).collect();
    if parts[0].eq_ignore_ascii_case("collections") {
        parts[0].push('_');
    }
    format!("rooms/{}.ron", parts.join("/"))
}

/// The text of the room, or what is wrong with it. Names that mean nothing are added to `unmapped`.
pub(super) fn convert(
    map: &ForeignMap,
    content: &Content,
    mapping: &Mapping,
    unmapped: &mut BTreeMap<String, (usize, String)>,
) -> Result<String, Vec<String>> {
    if map.layers.len() > MAX_LAYERS {
        return Err(vec![format!("it has over {MAX_LAYERS} layers, the limit")]);
    }
    let area = room_area(map).map_err(|error| vec![error])?;
    let bounds = Bounds::new(Tile::default(), area.size);
    let empty = || Grid::filled(bounds, None);
    let mut drawing =
        RoomDrawing { tiles: empty(), secondary: Vec::new(), markers: Grid::filled(bounds, None), legend: Vec::new() };
    let (mut errors, mut unmapped_count) = (Vec::new(), 0);
    for (index, layer) in map.layers.iter().enumerate() {
        let is_secondary =
            layer.properties.contains_key("chance") || layer.name.to_lowercase().starts_with("secondary");
        let mut tiles = if is_secondary { empty() } else { drawing.tiles.clone() };
        let area_marker = area_of(layer, index).map(|entry| drawing.marker_for(entry));
        let mut known = BTreeMap::<Rc<[String]>, _>::new();
        for cell in &layer.cells {
            let at = cell.at.offset(-area.origin.xy());
            let place = || format!("at {}, {} in the layer `{}`", cell.at.xy().x, cell.at.xy().y, layer.name);
            let meaning = known.entry(cell.names.clone());
            let meaning =
                meaning.or_insert_with(|| mapping.meaning(content, &cell.names, &layer.name, layer.holds_objects));
            let marker = match (area_marker, meaning.clone()) {
                (None, Some(CellMeaning::Ignore)) => continue,
                (None, None) => {
                    let name = cell.names.first().unwrap_or(&layer.name);
                    unmapped.entry(name.clone()).or_insert_with(|| (0, format!("first {}", place()))).0 += 1;
                    unmapped_count += 1;
                    continue;
                }
                _ if !bounds.contains(at) => {
                    errors.push(format!("something {} is outside the room", place()));
                    break;
                }
                (Some(marker), _) => marker,
                (_, Some(CellMeaning::Tile(tile))) => {
                    tiles[at] = Some(TileDef::posed(content, tile, cell.pose));
                    continue;
                }
                (_, Some(CellMeaning::Spot(spot))) => RoomMarker::Spot(spot),
                (_, Some(CellMeaning::Prop(prop))) => drawing.marker_for(MarkerEntry::Prop(prop)),
                (_, Some(CellMeaning::Spawn(of))) => {
                    drawing.marker_for(MarkerEntry::Area { amount: None, of, layer: None })
                }
            };
            if drawing.markers[at].replace(marker).is_some_and(|other| other != marker) {
                errors.push(format!("a tile holds one spot or object, and there is a second {}", place()));
                break;
            }
        }
        if is_secondary {
            drawing.secondary.push((layer.properties.get("chance").map_or("0.5", String::as_str).into(), tiles));
        } else {
            drawing.tiles = tiles;
        }
    }
    if unmapped_count > 0 {
        errors.push(format!("{unmapped_count} of its tiles and objects could not be mapped"));
    }
    if !errors.is_empty() {
        return Err(errors);
    }
    let is_cut = map.properties.get("doors").is_some_and(|doors| doors.trim() == "Cut");
    let doors = drawing.fill_in(content, map.properties.contains_key("kit"), is_cut);
    text::write(content, map, &drawing, doors, area.origin.xy())
}

/// The part of `map` that is the room: all of it or, if that has the wrong size, the part that has tiles.
fn room_area(map: &ForeignMap) -> Result<Bounds, String> {
    let tiles = map.layers.iter().filter(|layer| !layer.holds_objects).flat_map(|layer| &layer.cells);
    let drawn = tiles.map(|cell| cell.at.around(0)).reduce(Bounds::union);
    let whole = map.size.map(|size| Bounds::new(Tile::default(), size));
    let fits = |area: &Bounds| SIDES.contains(&area.size.x) && SIDES.contains(&area.size.y);
    whole.into_iter().chain(drawn).find(fits).ok_or_else(|| {
        let (IVec2 { x, y }, [one, two]) = (whole.or(drawn).unwrap_or_default().size, SIDES);
        format!("this is {x} by {y} tiles; with its outer wall, a room is {one} by {one}, {two} by {one}, {one} by {two} or {two} by {two}")
    })
}

/// The area that the layer at `index` is, if its properties say what spawns there.
fn area_of(layer: &ForeignLayer, index: usize) -> Option<MarkerEntry> {
    let (of, amount) = (layer.properties.get("of")?.clone(), layer.properties.get("amount").cloned());
    Some(MarkerEntry::Area { amount, of, layer: Some(index) })
}

impl RoomDrawing {
    fn marker_for(&mut self, entry: MarkerEntry) -> RoomMarker {
        RoomMarker::Entry(self.legend.iter().position(|other| *other == entry).unwrap_or_else(|| {
            self.legend.push(entry);
            self.legend.len() - 1
        }))
    }

    /// Makes a door of each gap that is in a door's place, and fills the empty tiles: with void outside the walls, and
    /// with floor inside. Returns the sides that have doors. A room of several cells, whose doors the generator cuts,
    /// gets wall in their place.
    fn fill_in(&mut self, content: &Content, is_kit_piece: bool, is_cut: bool) -> DoorSet {
        let (masonry, bounds) = (&content.rules().masonry, self.tiles.bounds());
        let block = Block::of_size(bounds.size / ROOM_SIZE + (bounds.size % ROOM_SIZE).signum());
        let is_cut = is_cut || block.size != IVec2::ONE;
        let mut doors: Vec<Direction> = Vec::new();
        for (cell, side) in block.edges() {
            let doorway = cell.doorway(side);
            let kind = |at: Tile| self.tiles[at].map(|tile| content[tile].kind);
            let along = side.offset().perp();
            let mut ends = [along, -along]
                .into_iter()
                .flat_map(|step| doorway.offset(step).tiles())
                .filter(|&at| !doorway.contains(at));
            let is_gap = !is_kit_piece
                && doorway.tiles().all(|at| kind(at).is_none_or(TileKind::is_ground))
                && ends.all(|at| kind(at) == Some(TileKind::Wall));
            if is_gap || doorway.tiles().all(|at| kind(at) == Some(TileKind::Door)) {
                doorway
                    .tiles()
                    .for_each(|at| self.tiles[at] = Some(if is_cut { *masonry.wall } else { *masonry.door }));
                if !is_cut {
                    doors.push(side);
                }
            }
        }
        let is_empty = |at: Tile| self.tiles[at].is_none();
        let border = bounds.tiles().filter(|&at| !is_kit_piece && !bounds.grown(-1).contains(at) && is_empty(at));
        let outside = flood(bounds, border, is_empty);
        let floor = TileDef::plain_floor(content);
        for at in bounds.tiles() {
            self.tiles[at].get_or_insert(if outside.reaches(at) { *masonry.void } else { floor });
        }
        doors.into_iter().collect()
    }
}
