//! Draws from loot tables, for the generator and for play.

use rand::Rng;

use super::floor::Thing;
use crate::content::defs::{Loot, LootTable};
use crate::content::{Content, Id};

/// One draw from `table`. It passes over entries that are not `wanted`, unless there are no others.
pub(crate) fn draw(
    content: &Content,
    table: Id<LootTable>,
    rng: &mut impl Rng,
    wanted: &impl Fn(&Loot) -> bool,
) -> Option<Thing> {
    let LootTable(entries) = &content[table];
    match *entries.choose_where(rng, wanted).or_else(|| entries.choose_where(rng, |_| true))? {
        Loot::Prop(prop) => Some(Thing::Prop(prop)),
        Loot::Table(inner) => draw(content, inner, rng, wanted),
        other => other.item().map(Thing::Item),
    }
}
