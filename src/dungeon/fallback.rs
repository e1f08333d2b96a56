//! A floor for a game that must go on, whatever the content is like.

use super::floor::{Floor, Room, RoomId, Site};
use super::stored::{StoredFloor, plain_tile};
use super::{Seed, Trace, build};
use crate::content::defs::{Designation, LevelDef, Purpose, TileKind};
use crate::content::stored::{self, Reader};
use crate::content::{Content, Id, Sources};
use crate::grid::{Block, Cell, Grid};

/// Seeds that are tried on a level before it is given up.
const TRIES: u64 = 3;
/// Built-in levels that are tried in its place.
const STAND_INS: usize = 3;

/// The floor for `seed`, or for a seed derived from it; or else that of a built-in level near in depth; or else one
/// empty room. In the last two cases it also gives a notice for the player.
pub(crate) fn build_with_fallback(content: &Content, level: Id<LevelDef>, seed: &Seed) -> (Floor, Option<String>) {
    // A checkout may have been built with a broken file, and mended since.
    build_or_replace(content, level, seed, || Sources::built_in().load().unwrap_or_else(|_| content.clone()))
}

pub(super) fn build_or_replace(
    content: &Content,
    level: Id<LevelDef>,
    seed: &Seed,
    built_in: impl FnOnce() -> Content,
) -> (Floor, Option<String>) {
    let mut trace = Trace::default();
    if let Some(floor) = try_seeds(content, level, seed, &mut trace) {
        return (floor, None);
    }
    let built_in = built_in();
    let mut stand_ins: Vec<_> = built_in.all::<LevelDef>().collect();
    stand_ins.sort_by_key(|(_, other)| other.depth.0.abs_diff(content[level].depth.0));
    let found = stand_ins.into_iter().take(STAND_INS).find_map(|(id, def)| {
        let floor = try_seeds(&built_in, id, seed, &mut Trace::default())?;
        Some((carry_over(&floor, &built_in, content)?, format!("the built-in {}", def.name)))
    });
    let (floor, what) = found.unwrap_or_else(|| (empty_room(content, level, seed), "an empty room".into()));
    let cause = trace.most_common_failure().map(|(failure, _)| failure.describe()).unwrap_or_default();
    (floor, Some(format!("The level `{}` cannot be built ({cause}), so this is {what}.", content.name(level))))
}

/// `trace` is left with the last try.
fn try_seeds(content: &Content, level: Id<LevelDef>, seed: &Seed, trace: &mut Trace) -> Option<Floor> {
    let derived = (1..TRIES).map(|turn| Seed::new(&format!("{}/{turn}", seed.number())));
    [seed.clone()].into_iter().chain(derived).find_map(|seed| {
        *trace = Trace::default();
        build(content, level, &seed, trace).ok()
    })
}

/// It is carried over as a save is, since a base may have removed some of what is on it.
fn carry_over(floor: &Floor, from: &Content, to: &Content) -> Option<Floor> {
    let value = stored::to_value(from.names(), &StoredFloor::of(from, floor));
    let carried: StoredFloor = Reader::new(to.names()).read(&value).ok()?;
    carried.into_floor(to).ok().map(|(floor, _)| floor)
}

/// It is the goal room, so the simulation puts stairs in it.
fn empty_room(content: &Content, level: Id<LevelDef>, seed: &Seed) -> Floor {
    let block = Block::single(Cell::default());
    let site = Site { block, designation: Designation::Goal, purpose: Purpose::default(), doors: Vec::new() };
    let (bounds, ground) = (site.bounds(), plain_tile(content, TileKind::Floor));
    let wall = *content.rules().masonry.wall;
    let mut floor = Floor {
        level,
        seed: seed.clone(),
        attempts: 1,
        tiles: Grid::from_fn(bounds, |at| if bounds.grown(-1).contains(at) { ground } else { wall }),
        rooms: vec![Room { site, tileset: content[level].tileset, parts: Vec::new() }],
        spawns: Vec::new(),
        surfaces: Vec::new(),
    };
    floor.start_in(content, RoomId::default());
    floor
}
