//! A floor for a game that must go on, whatever the content is like.

use super::floor::Floor;
use super::stored::StoredFloor;
use super::{Seed, Trace, build};
use crate::content::defs::LevelDef;
use crate::content::scope::{self, StandIns};
use crate::content::{Content, Id, Sources};

/// Seeds that are tried after the first, before the level is given up.
const FURTHER_SEEDS: u64 = 2;

/// The floor for `seed`, or else for a seed derived from it, or else of the built-in level that is nearest in depth.
/// In the last case it also gives a notice for the player.
pub(crate) fn build_somehow(content: &Content, level: Id<LevelDef>, seed: &Seed) -> (Floor, Option<String>) {
    let seeds =
        || (0..).map(|turn| if turn == 0 { seed.clone() } else { Seed::new(&format!("{}/{turn}", seed.number())) });
    let mut trace = Trace::default();
    for seed in seeds().take(1 + FURTHER_SEEDS as usize) {
        trace = Trace::default();
        if let Ok(floor) = build(content, level, &seed, &mut trace) {
            return (floor, None);
        }
    }

    // A checkout may have been built with a broken file, and mended since.
    let built_in = Sources::built_in().load().unwrap_or_else(|_| content.clone());
    let mut stand_ins: Vec<_> = built_in.all::<LevelDef>().collect();
    stand_ins.sort_by_key(|(_, other)| other.depth.0.abs_diff(content[level].depth.0));
    let mut tries = seeds().flat_map(|seed| stand_ins.iter().map(move |&(id, def)| (id, def, seed.clone())));
    let found = tries.find_map(|(id, def, seed)| Some((build(&built_in, id, &seed, &mut Trace::default()).ok()?, def)));
    let (floor, def) = found.expect("there is no end of seeds");
    // It is carried over as a save is, since a base may have removed some of what is on it.
    let text = scope::write(built_in.names(), &StoredFloor::of(&built_in, &floor));
    let (carried, _) = scope::read_stored(content.names(), &StandIns::new(), &text);
    let floor =
        carried.and_then(|stored: StoredFloor| stored.into_floor(content).ok()).expect("a floor can be read back");
    let cause = trace.chief_failure().map(|(failure, _)| failure.describe()).unwrap_or_default();
    (
        floor,
        Some(format!(
            "The level `{}` cannot be built ({cause}), so this is the built-in {}.",
            content.name(level),
            def.name
        )),
    )
}
