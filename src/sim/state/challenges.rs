//! The challenges and rungs of Repairs that a run is played under.

use super::prelude::*;
use crate::content::defs::{Abilities, ChallengeDef, PropDef, Withheld};

impl Run {
    /// Works out `challenges` from the config and from how often the run has gone round.
    pub fn update_challenges(&mut self, content: &Content) {
        self.challenges = self.config.rules.iter().filter_map(|name| content.find(name).ok()).collect();
        let rungs_per_lap: u32 = self.challenge_defs(content).filter_map(|def| Some(def.loops?.0)).sum();
        let rung = self.config.repairs.saturating_add(rungs_per_lap.saturating_mul(self.laps(content)));
        let rungs = content.all::<ChallengeDef>().filter(|(_, def)| def.rung().is_some_and(|own| own <= rung));
        self.challenges.extend(rungs.map(|(id, _)| id));
        self.challenges.sort();
        self.challenges.dedup();
    }

    pub fn challenge_defs<'a>(&'a self, content: &'a Content) -> impl Iterator<Item = &'a ChallengeDef> {
        self.challenges.iter().map(|&challenge| &content[challenge])
    }

    /// What the challenges give to an entity of `kind`.
    pub fn abilities<'a>(&'a self, content: &'a Content, kind: Kind) -> impl Iterator<Item = &'a Abilities> {
        self.challenge_defs(content).filter_map(move |challenge| match kind {
            Kind::Player(_) => Some(&challenge.players),
            _ if !kind.is_enemy(content) => None,
            _ if kind.is_boss(content) => Some(&challenge.bosses),
            _ => Some(&challenge.enemies),
        })
    }

    /// Whether the challenges let an effect with this `cause` add `prop` to a room.
    pub fn allows_prop(&self, content: &Content, prop: &PropDef, cause: Cause) -> bool {
        let mut left_out = self.challenge_defs(content).flat_map(|challenge| &challenge.leaves_out);
        cause.faction() != Faction::Enemies || !left_out.any(|feature| feature.includes(content, prop))
    }

    /// The items that a challenge withholds, and those that every player's character does.
    pub fn withheld(&self, content: &Content) -> Vec<Withheld> {
        let is_shared = |items: &&Withheld| self.characters.iter().all(|&id| content[id].withholds.contains(items));
        let by_characters = content[self.characters[0]].withholds.iter().filter(is_shared);
        self.challenge_defs(content).flat_map(|challenge| &challenge.withholds).chain(by_characters).copied().collect()
    }
}
