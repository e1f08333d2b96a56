//! The levels that a run plans to play, and the stairs by which it can choose others.

use std::collections::BTreeMap;

use rand::seq::IndexedRandom;

use super::prelude::*;
use crate::content::defs::LevelDef;
use crate::dungeon::{Seed, Stream};

/// Where the stairs of the current floor lead. Stairs that are not listed lead to the next planned level.
#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Exits(#[serde(deserialize_with = "skip_missing::list")] pub Vec<Exit>);

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Exit {
    pub at: Tile,
    /// `None` ends the run with a win.
    pub to: Option<Id<LevelDef>>,
}

impl Exits {
    pub fn at(&self, at: Tile) -> Option<Exit> {
        self.0.iter().copied().find(|exit| exit.at == at)
    }
}

impl Counters {
    /// Whether the run has what `level` needs.
    pub fn opens(&self, level: &LevelDef) -> bool {
        level.needs.as_ref().is_none_or(|needs| self.get(CounterOwner::default(), &needs.counter) >= needs.amount.0)
    }
}

fn levels_by_depth(content: &Content) -> Vec<Vec<Id<LevelDef>>> {
    let mut by_depth = BTreeMap::<_, Vec<_>>::new();
    for (id, level) in content.all::<LevelDef>() {
        by_depth.entry(level.depth).or_default().push(id);
    }
    by_depth.into_values().collect()
}

/// The route that `seed` chooses: one level of each depth, among those that need nothing.
pub(crate) fn campaign(content: &Content, seed: &Seed) -> Vec<Id<LevelDef>> {
    let mut rng = seed.stream("", Stream::Campaign);
    let mut depths = levels_by_depth(content);
    let any_level = depths.first().and_then(|first| first.first()).copied();
    depths.iter_mut().for_each(|levels| levels.retain(|&level| content[level].needs.is_none()));
    let route: Vec<_> = depths.iter().filter_map(|levels| levels.choose(&mut rng).copied()).collect();
    if route.is_empty() { Vec::from_iter(any_level) } else { route }
}

impl Run {
    /// The destination of each stair in the goal room. One of them is always open.
    pub fn ways_down(&self, content: &Content) -> Vec<Option<Id<LevelDef>>> {
        let mut ways = Vec::new();
        if self.config.level.is_none() {
            let depth = content[self.level()].depth;
            for mut levels in levels_by_depth(content).into_iter().filter(|levels| content[levels[0]].depth > depth) {
                let is_routed =
                    |&level: &Id<LevelDef>| self.config.route.iter().any(|name| name == content.name(level));
                if levels.iter().any(is_routed) {
                    levels.retain(is_routed);
                }
                ways.extend(levels.iter().copied().map(Some));
                if levels.iter().any(|&level| content[level].needs.is_none()) {
                    return ways;
                }
            }
        }
        ways.push(None);
        ways
    }

    /// The other levels of the first depth, which the first room of a run has stairs to.
    pub fn other_first_levels(&self, content: &Content) -> Vec<Id<LevelDef>> {
        let depth = content[self.level()].depth;
        let is_chosen = self.config.level.is_some()
            || self.config.route.first().is_some_and(|name| name == content.name(self.level()));
        let others = content.all::<LevelDef>().filter(|&(id, level)| level.depth == depth && id != self.level());
        if self.ticks.is_zero() && !is_chosen { others.map(|(id, _)| id).collect() } else { Vec::new() }
    }

    /// Changes the plan so that it goes on to `to`, or ends on this floor. A level of the current depth replaces the
    /// current one, and the result says whether it did.
    pub fn reroute(&mut self, content: &Content, to: Option<Id<LevelDef>>) -> bool {
        let later = self.levels.split_off(self.floor + 1);
        let Some(to) = to else { return false };
        let is_sideways = content[to].depth <= content[self.level()].depth;
        self.levels.truncate(self.floor + usize::from(!is_sideways));
        self.levels.push(to);
        self.levels.extend(later.into_iter().filter(|&level| content[level].depth > content[to].depth));
        is_sideways
    }
}
