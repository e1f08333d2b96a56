//! Collections: the rooms that a level draws from, and the enemies that belong together in one fight.

use rand::Rng;
use serde::Deserialize;

use super::{MobDef, Template};
use crate::content::units::Weight;
use crate::content::{Entries, Id, Weighted};

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct RoomCollection {
    /// Rooms besides those that join it themselves.
    #[serde(default)]
    rooms: Entries<Id<Template>, Weight>,
    /// Every room in it, with a weight above zero.
    #[serde(skip)]
    pub members: Vec<(Id<Template>, f32)>,
}

impl RoomCollection {
    /// Works out the members of every collection.
    pub(in crate::content) fn gather(collections: &mut [Self], templates: &[Template]) {
        for collection in collections.iter_mut() {
            collection.members = collection.rooms.iter().map(|(&room, weight)| (room, weight.0 as f32)).collect();
        }
        for (index, template) in templates.iter().enumerate() {
            for (collection, weight) in template.joins.iter() {
                collections[collection.index()].members.push((Id::new(index), weight.0 as f32));
            }
        }
        for collection in collections {
            collection.members.retain(|&(_, weight)| weight > 0.0);
        }
    }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct EnemyCollection {
    mix: Weighted<Id<MobDef>>,
}

impl EnemyCollection {
    /// A group of exactly `size` mobs.
    pub fn draw(&self, size: u32, rng: &mut impl Rng) -> Vec<Id<MobDef>> {
        (0..size).map(|_| *self.mix.choose(rng)).collect()
    }
}
