//! Random draws from loot tables, for the generator and the simulation.

use rand::Rng;

use super::floor::SpawnKind;
use crate::content::defs::{Loot, LootTable};
use crate::content::{Content, Id};

/// Draws one entry from `table`. Entries that `is_wanted` rejects are skipped, unless there are no others.
pub(crate) fn draw(
    content: &Content,
    table: Id<LootTable>,
    rng: &mut impl Rng,
    is_wanted: &impl Fn(&Loot) -> bool,
) -> Option<SpawnKind> {
    let LootTable(entries) = &content[table];
    match *entries.choose_where(rng, is_wanted).or_else(|| entries.choose_where(rng, |_| true))? {
        Loot::Prop(prop) => Some(SpawnKind::Prop(prop)),
        Loot::Table(inner) => draw(content, inner, rng, is_wanted),
        other => other.item().map(SpawnKind::Item),
    }
}
