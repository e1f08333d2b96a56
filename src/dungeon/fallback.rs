//! A floor for a game that must go on, whatever the content is like.

use super::floor::{Floor, FloorRecord};
use super::{Seed, Trace, build};
use crate::content::defs::LevelDef;
use crate::content::scope::{self, Place};
use crate::content::{Content, Id, Sources};

/// Seeds that are tried after the first, before the level is given up.
const FURTHER_SEEDS: u64 = 2;

/// The floor for `seed`, or else for a seed derived from it, or else of the built-in level that is nearest in depth.
/// In the last case it also gives a notice for the player.
pub(crate) fn build_somehow(content: &Content, level: Id<LevelDef>, seed: &Seed) -> (Floor, Option<String>) {
    let seeds = || (0..).map(|turn| if turn == 0 { seed.clone() } else { Seed::new(&format!("{seed}/{turn}")) });
    let mut trace = Trace::default();
    for seed in seeds().take(1 + FURTHER_SEEDS as usize) {
        trace = Trace::default();
        if let Ok(floor) = build(content, level, &seed, &mut trace) {
            return (floor, None);
        }
    }

    let built_in = Sources::built_in().load().expect("the built-in content loads");
    let gap = |(_, other): &(_, &LevelDef)| other.depth.0.abs_diff(content[level].depth.0);
    let (stand_in, def) = built_in.all::<LevelDef>().min_by_key(gap).expect("there are built-in levels");
    let floor = seeds().find_map(|seed| build(&built_in, stand_in, &seed, &mut Trace::default()).ok());
    // A mod can replace definitions but not remove them, so every name on the floor is known to `content` too.
    let text = scope::write(built_in.names(), &FloorRecord(floor.expect("there is no end of seeds")));
    let (carried, _) = scope::read(content.names(), &text, &Place { file: 0, bytes: 0..text.len() });
    let FloorRecord(floor) = carried.expect("a floor can be read back");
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
