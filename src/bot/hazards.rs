//! What the bot knows of props that go off.

use glam::Vec2;

use super::senses::{Me, Senses};
use crate::content::Content;
use crate::content::defs::{Effect, On, PropDef};
use crate::sim::health::Health;

/// How many times over it follows what a prop becomes.
const FORESIGHT: u32 = 2;
/// It stands at least this far outside a hazard that it sets off, in tiles.
const MARGIN: f32 = 0.6;
/// Enemies count as caught within this part of a hazard's reach.
const SURE: f32 = 0.8;

/// How far the harm reaches that `prop` does on the events that are `wanted`, in tiles.
pub(super) fn reach(content: &Content, prop: &PropDef, wanted: fn(&On) -> bool) -> Option<f32> {
    fn follow(content: &Content, prop: &PropDef, wanted: fn(&On) -> bool, depth: u32) -> Option<f32> {
        let effects = prop.triggers.iter().filter(|trigger| wanted(&trigger.on)).flat_map(|trigger| &trigger.effects);
        let reaches = effects.filter_map(|effect| match *effect {
            Effect::Strike { radius, .. } => Some(radius.0),
            Effect::Spill(_, radius) => Some(radius.0),
            Effect::Become(next) if depth > 0 => {
                follow(content, &content[next], |on| matches!(on, On::After(_)), depth - 1)
            }
            _ => None,
        });
        reaches.reduce(f32::max)
    }
    follow(content, prop, wanted, FORESIGHT)
}

/// The place of the nearest hazard within `range` that would catch an enemy, and not the bot.
pub(super) fn worth_shooting(senses: &Senses, me: &Me, range: f32) -> Option<Vec2> {
    let whole = || me.around.iter().filter(|thing| thing.health.is_some_and(Health::is_alive));
    whole().take_while(|thing| thing.body.at.distance(me.body.at) < range).find_map(|thing| {
        let (at, reach) =
            (thing.body.at, reach(&senses.content, thing.kind.prop(&senses.content)?, |on| *on == On::End)?);
        let mut foes = whole().filter(|foe| foe.mind.is_some()).map(|foe| foe.body.at);
        let catches = foes.any(|foe| foe.distance(at) < reach * SURE && senses.terrain.sees(at, foe));
        (catches && at.distance(me.body.at) > reach + MARGIN && senses.terrain.has_line_of_fire(me.body.at, at))
            .then_some(at)
    })
}
