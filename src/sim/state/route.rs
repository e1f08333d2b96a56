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

pub(crate) fn levels_by_depth(content: &Content) -> Vec<Vec<Id<LevelDef>>> {
    let mut by_depth = BTreeMap::<_, Vec<_>>::new();
    for (id, level) in content.campaign_levels() {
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

/// The levels that the stairs of `level` lead to. Where `route` names levels of a depth, only those count.
pub(crate) fn levels_below(content: &Content, level: Id<LevelDef>, route: &[String]) -> Vec<Id<LevelDef>> {
    let mut below = Vec::new();
    for mut levels in
        levels_by_depth(content).into_iter().filter(|levels| content[levels[0]].depth > content[level].depth)
    {
        let is_routed = |&level: &Id<LevelDef>| route.iter().any(|name| name == content.name(level));
        if levels.iter().any(is_routed) {
            levels.retain(is_routed);
        }
        below.extend(&levels);
        if levels.iter().any(|&level| content[level].needs.is_none()) {
            break;
        }
    }
    below
}

impl Run {
    /// The destination of each stair in the goal room. One of them is always open.
    pub fn ways_down(&self, content: &Content) -> Vec<Option<Id<LevelDef>>> {
        if self.config.level.is_some() {
            return vec![None];
        }
        let mut ways: Vec<_> = levels_below(content, self.level(), &self.config.route).into_iter().map(Some).collect();
        if ways.iter().flatten().any(|&level| content[level].needs.is_none()) {
            return ways;
        }
        if self.is_endless(content) {
            ways.extend(self.next_lap(content).first().copied().map(Some));
        }
        ways.push(None);
        ways
    }

    /// The other levels of the first depth, which the first room of a run has stairs to.
    pub fn other_first_levels(&self, content: &Content) -> Vec<Id<LevelDef>> {
        let depth = content[self.level()].depth;
        let is_chosen = self.config.level.is_some()
            || self.config.route.first().is_some_and(|name| name == content.name(self.level()));
        let others = content.campaign_levels().filter(|&(id, level)| level.depth == depth && id != self.level());
        if self.ticks.is_zero() && !is_chosen { others.map(|(id, _)| id).collect() } else { Vec::new() }
    }

    /// Whether stairs to `to` lead to a level that takes the place of the current floor.
    pub fn leads_sideways(&self, content: &Content, to: Id<LevelDef>) -> bool {
        let level = &content[self.level()];
        !level.is_in_campaign() || content[to].depth == level.depth
    }

    /// Changes the plan so that it goes on to `to`, or ends on this floor. Returns whether `to` replaces this floor.
    pub fn reroute(&mut self, content: &Content, to: Option<Id<LevelDef>>) -> bool {
        let Some(to) = to else {
            self.levels.truncate(self.floor + 1);
            return false;
        };
        let is_sideways = self.leads_sideways(content, to);
        let depth = |level: Id<LevelDef>| content[level].depth.0;
        let (planned, mut passed) = if depth(to) < depth(self.level()) {
            (self.next_lap(content), 0)
        } else {
            (self.levels[self.floor + 1..].to_vec(), depth(self.level()))
        };
        // The depths rise until the next lap begins.
        let is_passed = |&level: &Id<LevelDef>| {
            (std::mem::replace(&mut passed, depth(level)) + 1..=depth(to)).contains(&depth(level))
        };
        let later: Vec<_> = planned.into_iter().skip_while(is_passed).collect();
        self.levels.truncate(self.floor + usize::from(!is_sideways));
        self.levels.push(to);
        self.levels.extend(later);
        is_sideways
    }

    /// An endless run plans two laps. Its players may leave after any, or go on.
    pub(super) fn add_prologue_and_second_lap(&mut self, content: &Content) {
        if self.is_endless(content) {
            self.levels.extend(self.next_lap(content));
        }
        let prologue = self.challenge_defs(content).find_map(|challenge| challenge.prologue);
        self.levels.splice(..0, prologue);
    }

    fn is_endless(&self, content: &Content) -> bool {
        self.challenge_defs(content).any(|challenge| challenge.loops.is_some())
    }

    fn next_lap(&self, content: &Content) -> Vec<Id<LevelDef>> {
        campaign(content, &self.seed_of_lap(self.laps(content) + 1))
    }

    /// How often the run has gone round to the first depth again.
    pub fn laps(&self, content: &Content) -> u32 {
        self.levels[..=self.floor].windows(2).filter(|pair| content[pair[1]].depth < content[pair[0]].depth).count()
            as u32
    }

    /// The seed that the floors of a lap are generated from.
    pub fn seed_of_lap(&self, lap: u32) -> Seed {
        self.config.seed.plus(u64::from(lap) << u32::BITS)
    }
}
