//! Collections: the rooms that a level draws from, and the enemies that belong together in one fight.

use std::collections::BTreeMap;

use rand::prelude::*;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{MobDef, Template};
use crate::content::read_context::{Problem, Spanned};
use crate::content::units::{Count, Weight};
use crate::content::{Entries, Id};

/// The collections or loot tables that a definition adds itself to, so that a mod need not copy them.
pub(crate) type Joins<C> = Entries<Id<C>, Weight>;

/// Weighted rooms that a level draws from. A room can also add itself with `joins`.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct RoomCollection {
    /// Rooms and their weights, in addition to those that use `joins`.
    #[serde(default)]
    rooms: Entries<Id<Template>, Weight>,
    /// Other collections whose rooms are included, each with a factor for their weights.
    #[serde(default)]
    collections: Entries<Id<RoomCollection>, Weight>,
    /// Every template in the collection whose weight is above zero.
    #[serde(skip)]
    pub members: BTreeMap<Id<Template>, f64>,
}

impl RoomCollection {
    /// Fills in `members` for every collection. No collection may contain itself.
    pub(in crate::content) fn gather(collections: &mut [Self], templates: &[Template]) {
        for (index, template) in templates.iter().enumerate() {
            for (collection, weight) in template.joins.iter() {
                collections[collection.index()].add_member(Id::new(index), weight.0.into());
            }
        }
        let mut is_expanded = vec![false; collections.len()];
        (0..collections.len()).for_each(|index| Self::add_nested(collections, index, &mut is_expanded));
    }

    /// Adds the listed rooms and the nested collections to the members of the collection at `index`, once.
    fn add_nested(all: &mut [Self], index: usize, is_expanded: &mut [bool]) {
        if std::mem::replace(&mut is_expanded[index], true) {
            return;
        }
        let mut weighted_rooms: Vec<_> =
            all[index].rooms.iter().map(|(&room, weight)| (room, f64::from(weight.0))).collect();
        for (inner, factor) in all[index].collections.clone().iter() {
            Self::add_nested(all, inner.index(), is_expanded);
            weighted_rooms
                .extend(all[inner.index()].members.iter().map(|(&room, weight)| (room, weight * f64::from(factor.0))));
        }
        for (room, weight) in weighted_rooms {
            all[index].add_member(room, weight);
        }
    }

    fn add_member(&mut self, room: Id<Template>, weight: f64) {
        if weight > 0.0 {
            *self.members.entry(room).or_default() += weight;
        }
    }
}

/// Mobs that appear together in one fight. A mob can also add itself to the mix with `joins`.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct EnemyCollection {
    /// Mobs that every group gets first, with the number of each.
    #[serde(default)]
    fixed: Entries<Id<MobDef>, Count<1, 100>>,
    /// Mobs that fill the rest of the group in proportion to their weights, in addition to those that use `joins`.
    #[serde(default)]
    mix: Entries<Id<MobDef>, Weight>,
    /// For a mob, the smallest group that it appears in.
    #[serde(default)]
    least: Entries<Id<MobDef>, Count<1, 1000>>,
}

impl EnemyCollection {
    /// Puts each mob into the mix of the collections that it joins.
    pub(in crate::content) fn gather(collections: &mut [Self], mobs: &[MobDef]) {
        for (index, mob) in mobs.iter().enumerate() {
            for (collection, weight) in &mob.joins.0 {
                let member = Spanned { value: Id::new(index), span: collection.span.clone() };
                collections[collection.index()].mix.0.push((member, *weight));
            }
        }
    }

    /// Every mob that a group can have, with its weight in the mix.
    pub fn members(&self) -> impl Iterator<Item = (Id<MobDef>, u32)> {
        let mix = self.mix.iter().filter(|(_, weight)| weight.0 > 0).map(|(&mob, weight)| (mob, weight.0));
        mix.chain(self.fixed.iter().map(|(&mob, _)| (mob, 0)))
    }

    /// Whether the mix has no mob with a weight above zero, which is a load error.
    pub(in crate::content) fn is_empty(&self) -> bool {
        self.mix.iter().all(|(_, weight)| weight.0 == 0)
    }

    /// Whether `mob` may appear in a group of `size` mobs, according to `least`.
    fn allows(&self, mob: Id<MobDef>, size: u32) -> bool {
        self.least.get(&mob).is_none_or(|least| size >= least.0)
    }

    /// A group of exactly `size` mobs, with the mix as near to its weights as whole mobs allow.
    pub fn draw(&self, size: u32, rng: &mut impl Rng) -> Vec<Id<MobDef>> {
        let fixed = self.fixed.iter().filter(|&(&mob, _)| self.allows(mob, size));
        let mut group: Vec<_> =
            fixed.flat_map(|(&mob, count)| std::iter::repeat_n(mob, count.0 as usize)).take(size as usize).collect();
        let mix = || self.mix.iter().filter(|&(&mob, _)| self.allows(mob, size));
        let remaining_size = u64::from(size) - group.len() as u64;
        let total_weight = mix().map(|(_, weight)| u64::from(weight.0)).sum();
        // One roll decides which way every share rounds, so the shares still add up.
        let mut remainder = rng.random_range(0..total_weight);
        for (&mob, weight) in mix() {
            remainder += remaining_size * u64::from(weight.0);
            group.extend(std::iter::repeat_n(mob, (remainder / total_weight) as usize));
            remainder %= total_weight;
        }
        group
    }

    /// Reports entries of `least` that name no member, or that leave no mob for a group of one.
    pub(in crate::content) fn check(&self, problems: &mut Vec<Problem>) {
        for (mob, _) in
            self.least.0.iter().filter(|(mob, _)| self.fixed.get(mob).is_none() && self.mix.get(mob).is_none())
        {
            problems.push(Problem::new(&mob.span, "this mob is in neither `fixed` nor `mix`"));
        }
        if !self.is_empty() && !self.mix.iter().any(|(&mob, weight)| weight.0 > 0 && self.allows(mob, 1)) {
            let first = self.least.0.iter().find(|(mob, _)| self.mix.get(mob).is_some());
            let message = "every mob of the mix has a least group size, so a group of one could not be made";
            problems.extend(first.map(|(mob, _)| Problem::new(&mob.span, message)));
        }
    }
}
