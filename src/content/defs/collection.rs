//! Collections: the rooms that a level draws from, and the enemies that belong together in one fight.

use std::collections::BTreeMap;

use rand::prelude::*;
use serde::Deserialize;

use super::{MobDef, Template};
use crate::content::scope::{At, Problem};
use crate::content::units::{Count, Weight};
use crate::content::{Entries, Id};

/// The collections or tables that a definition puts itself into, so that a mod need not copy them.
pub(crate) type Joins<C> = Entries<Id<C>, Weight>;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct RoomCollection {
    /// Rooms besides those that join it themselves.
    #[serde(default)]
    rooms: Entries<Id<Template>, Weight>,
    /// Their rooms are in it too, with their weights multiplied.
    #[serde(default)]
    collections: Entries<Id<RoomCollection>, Weight>,
    /// Every room in it, with a weight above zero.
    #[serde(skip)]
    pub members: BTreeMap<Id<Template>, f64>,
}

impl RoomCollection {
    /// Works out the members of every collection. None may contain itself.
    pub(in crate::content) fn gather(collections: &mut [Self], templates: &[Template]) {
        for (index, template) in templates.iter().enumerate() {
            for (collection, weight) in template.joins.iter() {
                collections[collection.index()].admit(Id::new(index), weight.0.into());
            }
        }
        let mut done = vec![false; collections.len()];
        (0..collections.len()).for_each(|index| Self::complete(collections, index, &mut done));
    }

    fn complete(all: &mut [Self], index: usize, done: &mut [bool]) {
        if std::mem::replace(&mut done[index], true) {
            return;
        }
        let mut more: Vec<_> = all[index].rooms.iter().map(|(&room, weight)| (room, f64::from(weight.0))).collect();
        for (inner, factor) in all[index].collections.clone().iter() {
            Self::complete(all, inner.index(), done);
            more.extend(all[inner.index()].members.iter().map(|(&room, weight)| (room, weight * f64::from(factor.0))));
        }
        more.into_iter().for_each(|(room, weight)| all[index].admit(room, weight));
    }

    fn admit(&mut self, room: Id<Template>, weight: f64) {
        if weight > 0.0 {
            *self.members.entry(room).or_default() += weight;
        }
    }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct EnemyCollection {
    /// So many of each, before the mix.
    #[serde(default)]
    fixed: Entries<Id<MobDef>, Count<1, 100>>,
    /// Mobs besides those that join it themselves.
    #[serde(default)]
    mix: Entries<Id<MobDef>, Weight>,
    /// A smaller group than this has none of that mob.
    #[serde(default)]
    least: Entries<Id<MobDef>, Count<1, 1000>>,
}

impl EnemyCollection {
    /// Puts each mob into the mix of the collections that it joins.
    pub(in crate::content) fn gather(collections: &mut [Self], mobs: &[MobDef]) {
        for (index, mob) in mobs.iter().enumerate() {
            for (collection, weight) in &mob.joins.0 {
                let member = At { value: Id::new(index), place: collection.place.clone() };
                collections[collection.index()].mix.0.push((member, *weight));
            }
        }
    }

    /// Whether its mix has no mob to draw. Loading refuses that.
    pub(in crate::content) fn is_empty(&self) -> bool {
        self.mix.iter().all(|(_, weight)| weight.0 == 0)
    }

    fn admits(&self, mob: Id<MobDef>, size: u32) -> bool {
        self.least.get(&mob).is_none_or(|least| size >= least.0)
    }

    /// A group of exactly `size` mobs, with the mix as near to its weights as whole mobs allow.
    pub fn draw(&self, size: u32, rng: &mut impl Rng) -> Vec<Id<MobDef>> {
        let fixed = self.fixed.iter().filter(|&(&mob, _)| self.admits(mob, size));
        let mut group: Vec<_> =
            fixed.flat_map(|(&mob, count)| std::iter::repeat_n(mob, count.0 as usize)).take(size as usize).collect();
        let mix = || self.mix.iter().filter(|&(&mob, _)| self.admits(mob, size));
        let (places, whole) =
            (u64::from(size) - group.len() as u64, mix().map(|(_, weight)| u64::from(weight.0)).sum());
        // One roll decides which way every share rounds, so the shares still add up.
        let mut owed = rng.random_range(0..whole);
        for (&mob, weight) in mix() {
            owed += places * u64::from(weight.0);
            group.extend(std::iter::repeat_n(mob, (owed / whole) as usize));
            owed %= whole;
        }
        group
    }

    pub(in crate::content) fn check(&self, problems: &mut Vec<Problem>) {
        for (mob, _) in
            self.least.0.iter().filter(|(mob, _)| self.fixed.get(mob).is_none() && self.mix.get(mob).is_none())
        {
            problems.push(Problem::new(&mob.place, "this mob is in neither `fixed` nor `mix`"));
        }
        if !self.is_empty() && !self.mix.iter().any(|(&mob, weight)| weight.0 > 0 && self.admits(mob, 1)) {
            let first = self.least.0.iter().find(|(mob, _)| self.mix.get(mob).is_some());
            let message = "every mob of the mix has a least group size, so a group of one could not be made";
            problems.extend(first.map(|(mob, _)| Problem::new(&mob.place, message)));
        }
    }
}
