//! What the bot knows of props that go off.

use glam::Vec2;

use super::glimpse::Glimpse;
use super::senses::{Me, Senses};
use crate::content::defs::{Effect, Modifier, On, PropDef, Reaction, SurfaceDef, effects_on};
use crate::content::{Content, Id};
use crate::grid::Tile;
use crate::sim::state::Health;

/// How many times over it follows what a prop becomes.
const FORESIGHT: u32 = 2;
/// It stands at least this far outside a hazard that it sets off, in tiles.
const MARGIN: f32 = 0.6;
/// Enemies count as caught within this part of a hazard's reach.
const SURE: f32 = 0.9;
/// It expects a hazard to take this many seconds to go off, and a pool to be this many tiles across.
const FUSE: f32 = 0.3;
const POOL: f32 = 6.0;

/// How far the harm reaches that `prop` does on the events that are `wanted`, in tiles.
pub(super) fn reach(content: &Content, prop: &PropDef, wanted: fn(&On) -> bool) -> Option<f32> {
    fn follow(content: &Content, prop: &PropDef, wanted: fn(&On) -> bool, depth: u32) -> Option<f32> {
        let reaches = effects_on(&prop.triggers, wanted).filter_map(|effect| match *effect {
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

/// The place and the reach of each hazard in its room that has yet to go off, the nearest first.
pub(super) fn hazards<'a>(senses: &'a Senses, me: &'a Me) -> impl Iterator<Item = (Vec2, f32)> {
    let whole = me.around.iter().filter(|thing| thing.health.is_some_and(Health::is_alive));
    whole.filter_map(|thing| {
        Some((thing.body.at, reach(&senses.content, thing.kind.prop(&senses.content)?, |on| *on == On::End)?))
    })
}

/// The surface at `at`, if some element would make it harmful.
pub(super) fn tinder(senses: &Senses, at: Vec2) -> Option<Id<SurfaceDef>> {
    senses.surfaces.at(Tile::at(at)).filter(|&surface| {
        senses.content[surface].reactions.iter().any(|(_, reaction)| is_harmful(&senses.content, reaction))
    })
}

/// The place of the nearest hazard within `range` that would catch an enemy and not the bot: in its own reach, or
/// through the pool that it stands by.
pub(super) fn worth_shooting(senses: &Senses, me: &Me, seen: &Glimpse, range: f32) -> Option<Vec2> {
    let mut near = hazards(senses, me).take_while(|(at, _)| at.distance(me.body.at) < range);
    let found = near.find(|&(at, reach)| {
        let shares_a_pool = |other: Vec2| {
            let beside = at.move_towards(other, reach.min(1.5));
            other.distance(at) < POOL && tinder(senses, other).is_some_and(|pool| tinder(senses, beside) == Some(pool))
        };
        let mut foes =
            seen.foes.iter().filter(|foe| foe.is_mob && !foe.is_burning).map(|foe| foe.at + foe.velocity * FUSE);
        let catches =
            foes.any(|foe| (foe.distance(at) < reach * SURE || shares_a_pool(foe)) && senses.terrain.sees(at, foe));
        let is_safe = || me.is_room_proof() || at.distance(me.body.at) > reach + MARGIN && !shares_a_pool(me.body.at);
        catches && is_safe() && senses.terrain.has_line_of_fire(me.body.at, at)
    });
    found.map(|(at, _)| at)
}

/// Whether a shot at `target` could bring one of its own elements to the pool that it stands in.
pub(super) fn would_backfire(senses: &Senses, me: &Me, target: Vec2) -> bool {
    let content = &*senses.content;
    let Some(pool) = tinder(senses, me.body.at).filter(|_| target.distance(me.body.at) < POOL * 1.5) else {
        return false;
    };
    let shot = &content[content[me.weapons.hand.weapon].pattern.shot];
    let borne = shot.modifiers.iter().chain(&me.modifiers.modifiers);
    let borne =
        borne.filter_map(|modifier| if let Modifier::Element(element) = *modifier { Some(element) } else { None });
    let on_hits =
        me.inventory.relics.iter().flat_map(|&relic| effects_on(&content[relic].triggers, |on| *on == On::Wound));
    let struck = on_hits.filter_map(|effect| if let Effect::Strike { element, .. } = *effect { element } else { None });
    let mut reactions = borne.chain(struck).filter_map(|element| content[pool].reactions.get(&element));
    !me.is_room_proof() && reactions.any(|reaction| is_harmful(content, reaction))
}

fn is_harmful(content: &Content, reaction: &Reaction) -> bool {
    matches!(*reaction, Reaction::Becomes(other) | Reaction::Conducts(other) if content[other].element.is_some())
}
