//! Random draws from loot tables, for the generator and the simulation.

use rand::Rng;

use super::floor::SpawnKind;
use crate::content::defs::{Loot, LootTable};
use crate::content::{Content, Id};

/// Draws one entry from `table`. Each weight is multiplied by `scale`, unless that leaves nothing to draw.
pub(crate) fn draw(
    content: &Content,
    table: Id<LootTable>,
    rng: &mut impl Rng,
    scale: &impl Fn(&Loot) -> u32,
) -> Option<SpawnKind> {
    let LootTable(entries) = &content[table];
    match *entries.choose_scaled(rng, scale).or_else(|| entries.choose_where(rng, |_| true))? {
        Loot::Prop(prop) => Some(SpawnKind::Prop(prop)),
        Loot::Table(inner) => draw(content, inner, rng, scale),
        other => other.item().map(SpawnKind::Item),
    }
}
