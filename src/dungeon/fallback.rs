//! Always produces a floor, so that a run can continue even if a modded level cannot be generated.

use serde::{Deserialize, Serialize};

use super::floor::{Floor, Room, RoomId, Site};
use super::stored::{StoredFloor, plain_tile};
use super::{Seed, Trace, build};
use crate::content::defs::{Designation, LevelDef, Purpose, TileKind};
use crate::content::stored::{self, Reader};
use crate::content::{Content, Id, Sources};
use crate::grid::{Block, Cell, Grid};
use crate::language::tr;

/// How many seeds are tried on a level before the level is given up.
const SEEDS_PER_LEVEL: u64 = 3;
/// How many built-in levels are tried in place of a level that fails.
const MAX_SUBSTITUTE_LEVELS: usize = 3;

/// Says that a level gave no floor, and what is played in its place.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct ReplacedLevel {
    /// The id of the level.
    pub level: String,
    /// The generator's error.
    pub cause: String,
    /// The id of the built-in level, or `None` for an empty room.
    pub substitute: Option<String>,
}

impl ReplacedLevel {
    pub fn describe(&self, content: &Content) -> String {
        let Self { level, cause, substitute } = self;
        let Some(id) = substitute else { return tr!("notice-level-empty", level = level, cause = cause) };
        let name = content.id_of::<LevelDef>(id).map_or_else(|| id.clone(), |found| content[found].name.to_string());
        tr!("notice-level-replaced", level = level, cause = cause, substitute = name)
    }
}

/// Builds the floor for `seed`. If that fails, tries seeds derived from `seed`, then the built-in levels nearest in
/// depth, and finally makes one empty room.
pub(crate) fn build_with_fallback(
    content: &Content,
    level: Id<LevelDef>,
    seed: &Seed,
) -> (Floor, Option<ReplacedLevel>) {
    // The embedded content can have errors, if the game was compiled while a content file was broken.
    build_or_replace(content, level, seed, || Sources::built_in().load().unwrap_or_else(|_| content.clone()))
}

/// [`build_with_fallback`], with the substitute levels taken from the content that `built_in` returns.
pub(super) fn build_or_replace(
    content: &Content,
    level: Id<LevelDef>,
    seed: &Seed,
    built_in: impl FnOnce() -> Content,
) -> (Floor, Option<ReplacedLevel>) {
    let mut trace = Trace::default();
    if let Some(floor) = try_seeds(content, level, seed, &mut trace) {
        return (floor, None);
    }
    let built_in = built_in();
    let mut substitutes: Vec<_> = built_in.campaign_levels().collect();
    substitutes.sort_by_key(|(_, other)| other.depth.0.abs_diff(content[level].depth.0));
    let found = substitutes.into_iter().take(MAX_SUBSTITUTE_LEVELS).find_map(|(id, _)| {
        let floor = try_seeds(&built_in, id, seed, &mut Trace::default())?;
        Some((convert_ids(&floor, &built_in, content)?, Some(built_in.name(id).into())))
    });
    let (floor, substitute) = found.unwrap_or_else(|| (empty_room(content, level, seed), None));
    let cause = trace.most_common_failure().map(|(failure, _)| failure.describe()).unwrap_or_default();
    (floor, Some(ReplacedLevel { level: content.name(level).into(), cause, substitute }))
}

/// The first floor that `seed`, or a seed derived from it, gives. `trace` ends up holding the trace of the last seed.
fn try_seeds(content: &Content, level: Id<LevelDef>, seed: &Seed, trace: &mut Trace) -> Option<Floor> {
    (0..SEEDS_PER_LEVEL).find_map(|attempt| {
        *trace = Trace::default();
        build(content, level, &seed.for_attempt(attempt), trace).ok()
    })
}

/// Converts a floor's ids from one content to another by name, as loading a save does. `to` may lack some of the
/// definitions, if it comes from a `--base` folder.
fn convert_ids(floor: &Floor, from: &Content, to: &Content) -> Option<Floor> {
    let value = stored::to_value(from.names(), &StoredFloor::of(from, floor));
    let converted: StoredFloor = Reader::new(to.names()).read(&value).ok()?;
    converted.into_floor(to).ok().map(|(floor, _)| floor)
}

/// A floor of one empty room. The room's designation is `Goal`, so the simulation puts stairs in it.
fn empty_room(content: &Content, level: Id<LevelDef>, seed: &Seed) -> Floor {
    let block = Block::single(Cell::default());
    let site = Site { block, designation: Designation::Goal, purpose: Purpose::default(), doors: Vec::new() };
    let (bounds, ground) = (site.bounds(), plain_tile(content, TileKind::Floor));
    let wall = *content.rules().masonry.wall;
    let tiles = Grid::from_fn(bounds, |at| if bounds.grown(-1).contains(at) { ground } else { wall });
    let mut floor = Floor::new(level, seed, tiles);
    floor.rooms.push(Room { site, tileset: content[level].tileset, parts: Vec::new() });
    floor.start_in(content, RoomId::default());
    floor
}
