//! Hazards: props that explode or spill when destroyed, and surfaces that an element can make harmful.

use glam::Vec2;

use super::inputs::{BotInputs, BotPlayer};
use super::observation::Observation;
use crate::content::defs::{Effect, Modifier, On, Reaction, SurfaceDef, effects_on};
use crate::content::{Content, Id};
use crate::grid::Tile;
use crate::sim::state::Health;

/// The bot stands at least this many tiles outside the radius of a hazard that it sets off.
pub(super) const HAZARD_MARGIN: f32 = 0.6;
/// An enemy counts as caught within this fraction of a hazard's radius.
const CATCH_FRACTION: f32 = 0.9;
/// The bot assumes that a hazard takes this many seconds to go off, and that a pool is this many tiles across.
const FUSE_TIME: f32 = 0.3;
const POOL_WIDTH: f32 = 6.0;

/// The position and radius of each intact hazard in the bot's room, nearest first.
pub(super) fn hazards<'a>(inputs: &'a BotInputs, me: &'a BotPlayer) -> impl Iterator<Item = (Vec2, f32)> {
    let intact = me.nearby.iter().filter(|entity| entity.health.is_some_and(Health::is_alive));
    intact.filter_map(|entity| {
        Some((entity.body.at, entity.kind.prop(&inputs.content)?.hazard_radii(&inputs.content).on_end?))
    })
}

/// The surface at `at`, if some element would make it harmful.
pub(super) fn reactive_surface(inputs: &BotInputs, at: Vec2) -> Option<Id<SurfaceDef>> {
    inputs.surfaces.at(Tile::at(at)).filter(|&surface| {
        inputs.content[surface].reactions.iter().any(|(_, reaction)| is_harmful(&inputs.content, reaction))
    })
}

/// The position of the nearest hazard within `range` that would damage an enemy and not the bot, either directly or
/// through a pool beside it.
pub(super) fn worth_shooting(inputs: &BotInputs, me: &BotPlayer, observed: &Observation, range: f32) -> Option<Vec2> {
    let mut near = hazards(inputs, me).take_while(|(at, _)| at.distance(me.body.at) < range);
    let found = near.find(|&(at, radius)| {
        let shares_a_pool = |other: Vec2| {
            let beside = at.move_towards(other, radius.min(1.5));
            other.distance(at) < POOL_WIDTH
                && reactive_surface(inputs, other).is_some_and(|pool| reactive_surface(inputs, beside) == Some(pool))
        };
        let mut enemies = observed
            .enemies
            .iter()
            .filter(|enemy| enemy.is_mob && !enemy.is_burning)
            .map(|enemy| enemy.at + enemy.velocity * FUSE_TIME);
        let catches = enemies.any(|enemy| {
            (enemy.distance(at) < radius * CATCH_FRACTION || shares_a_pool(enemy)) && inputs.terrain.sees(at, enemy)
        });
        let is_safe = || {
            me.is_immune_to_hazards() || at.distance(me.body.at) > radius + HAZARD_MARGIN && !shares_a_pool(me.body.at)
        };
        catches && is_safe() && inputs.terrain.has_line_of_fire(me.body.at, at)
    });
    found.map(|(at, _)| at)
}

/// Whether a shot at `target` could apply one of the bot's own elements to the pool that the bot stands in.
pub(super) fn would_backfire(inputs: &BotInputs, me: &BotPlayer, target: Vec2) -> bool {
    let content = &*inputs.content;
    let Some(pool) = reactive_surface(inputs, me.body.at) else { return false };
    if target.distance(me.body.at) >= POOL_WIDTH * 1.5 {
        return false;
    }
    let shot = &content[content[me.weapons.hand.weapon].pattern.shot];
    let shot_elements = shot.modifiers.iter().chain(&me.modifiers.modifiers);
    let shot_elements = shot_elements
        .filter_map(|modifier| if let Modifier::Element(element) = *modifier { Some(element) } else { None });
    let on_hits =
        me.inventory.relics.iter().flat_map(|&relic| effects_on(&content[relic].triggers, |on| *on == On::Wound));
    let relic_elements =
        on_hits.filter_map(|effect| if let Effect::Strike { element, .. } = *effect { element } else { None });
    let mut reactions = shot_elements.chain(relic_elements).filter_map(|element| content[pool].reactions.get(&element));
    !me.is_immune_to_hazards() && reactions.any(|reaction| is_harmful(content, reaction))
}

fn is_harmful(content: &Content, reaction: &Reaction) -> bool {
    matches!(*reaction, Reaction::Becomes(other) | Reaction::Conducts(other) if content[other].element.is_some())
}
