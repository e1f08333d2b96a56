//! The one `match` that takes each effect to its handler.

use super::compose::{EffectContext, Routing};
use super::{MAX_EFFECTS_PER_TICK, strike};
use crate::content::defs::Effect;
use crate::sim::state::prelude::*;
use crate::sim::{
    beams, decorators, dialogue, distribution, elements, health, items, kicks, movement, projectiles, tile_changes,
    travel, triggers,
};

pub(super) fn route_due(content: Res<Content>, mut context: EffectContext) {
    context.routed.effects.clear();
    for _ in 0..MAX_EFFECTS_PER_TICK {
        let Some(mut queued) = context.queue.due.pop_front() else { break };
        let Some(effect) = queued.effect(&content) else { continue };
        if queued.skips_loot && effect.is_loot() {
            continue;
        }
        if queued.follows_source
            && let Some(source) = context.evaluator.entity(queued.origin.source)
        {
            queued.origin = Origin { at: source.body.at, room: source.room.0, ..queued.origin };
        }
        context.routed.effects.push(queued);
        let eval_context = EvalContext { origin: queued.origin, item: content[queued.list].item() };
        route(effect, &mut Routing { context: &mut context, skips_loot: queued.skips_loot, eval_context });
    }
}

/// Routes an effect that a test builds itself, rather than one loaded from content.
#[cfg(test)]
pub(in crate::sim) fn route_one(In((origin, effect)): EffectInput<Effect>, mut context: EffectContext) {
    route(
        &effect,
        &mut Routing { context: &mut context, skips_loot: false, eval_context: EvalContext { origin, item: None } },
    );
}

fn route(effect: &Effect, routing: &mut Routing) {
    let origin = routing.eval_context.origin;
    match effect {
        Effect::Strike { radius, arc, damage, push, element } => {
            let damage = routing.eval_number(damage) * origin.strength;
            let arguments = strike::Strike { radius: radius.0, arc: *arc, damage, push: push.0, element: *element };
            routing.call(SimSet::Effects, strike::strike, arguments);
        }
        Effect::Sound(sound) => _ = routing.context.cues.write(Cue::Sound { sound: *sound, at: origin.at }),

        Effect::Shoot(pattern) => routing.call(SimSet::Volleys, projectiles::shoot, *pattern),
        Effect::Imitate(shot) => routing.call(SimSet::Volleys, projectiles::imitate, *shot),
        Effect::Face => routing.call(SimSet::Facings, decorators::turn, None),
        Effect::Turn(angle) => routing.call(SimSet::Facings, decorators::turn, Some(angle.radians())),
        Effect::Beam(beam) => routing.call(SimSet::Beams, beams::start, *beam),
        Effect::Switch(name, radius) => {
            routing.call(SimSet::TileChanges, tile_changes::switch, (name.clone(), radius.0))
        }
        Effect::Deflect { radius, arc, into } => {
            routing.call(SimSet::Volleys, projectiles::deflect, (radius.0, *arc, *into))
        }
        Effect::Hurl { radius, arc, shot } => routing.call(SimSet::Volleys, projectiles::hurl, (radius.0, *arc, *shot)),
        Effect::Say(speech) => routing.call(SimSet::Dialogue, dialogue::say, speech.clone()),
        Effect::Spill(surface, radius) => routing.call(SimSet::Surfaces, elements::spill, (*surface, radius.0)),
        Effect::Release(gas, radius) => routing.call(SimSet::Gases, elements::release, (*gas, radius.0)),
        Effect::Give(status) => routing.call(SimSet::Statuses, elements::give, *status),
        Effect::Cure(status) => routing.call(SimSet::Statuses, elements::cure, *status),

        Effect::Heal(points) => {
            let points = routing.eval_integer(points);
            routing.call(SimSet::Damage, health::heal, points);
        }
        Effect::Hurt(damage) => {
            let damage = routing.eval_number(damage) * origin.strength;
            routing.call(SimSet::Damage, health::hurt, damage);
        }
        Effect::MaxHealth(points) => routing.call(SimSet::Damage, health::raise_max, points.0),
        Effect::Armour(points) => routing.call(SimSet::Damage, health::add_armour, points.0),
        Effect::Perish => routing.call(SimSet::Damage, health::perish, ()),

        Effect::Portal => routing.call(SimSet::Travel, travel::portal, ()),
        Effect::Descend => routing.call(SimSet::Travel, travel::descend, ()),

        Effect::Coins(coins) => {
            let coins = routing.eval_integer(coins);
            routing.call(SimSet::Inventory, items::add_to_wallet, Wallet { coins, keys: 0 });
        }
        Effect::Keys(keys) => {
            let keys = routing.eval_integer(keys);
            routing.call(SimSet::Inventory, items::add_to_wallet, Wallet { coins: 0, keys });
        }
        Effect::Lift { radius, most } => routing.call(SimSet::Props, items::lift, (radius.0, most.0)),
        Effect::Throw(shot) => routing.call(SimSet::Volleys, items::throw, *shot),
        Effect::Sell => routing.call(SimSet::Inventory, items::sell, ()),
        Effect::Refill => routing.call(SimSet::Inventory, items::refill, ()),
        Effect::Charge(rooms) => routing.call(SimSet::Inventory, items::charge_scroll, rooms.0),
        Effect::Dip(element) => routing.call(SimSet::Inventory, items::dip, *element),
        Effect::Discard => routing.call(SimSet::Inventory, items::discard, routing.eval_context.item),
        Effect::Fuse => routing.call(SimSet::Inventory, items::fuse, ()),
        Effect::Pawn(table) => routing.call(SimSet::Inventory, items::pawn, *table),
        Effect::Reroll => routing.call(SimSet::Loot, distribution::reroll, ()),
        Effect::Place { prop, count, near } => {
            routing.call(SimSet::Props, distribution::place_props, (*prop, count.0, near.0))
        }
        Effect::Kick => routing.call(SimSet::Volleys, kicks::kick_prop, ()),
        Effect::Fling(speed) => routing.call(SimSet::Flings, kicks::fling, speed.0),
        Effect::Signal(radius) => routing.call(SimSet::Broadcasts, triggers::signal, radius.0),

        Effect::Become(prop) => routing.call(SimSet::Props, distribution::become_prop, *prop),
        Effect::Summon { mob, count, most, near } => {
            routing.call(SimSet::Spawns, distribution::summon, (*mob, count.0, most.0, near.0));
        }
        Effect::Raise { radius, count } => routing.call(SimSet::Corpses, distribution::raise, (radius.0, count.0)),
        Effect::Drop(table, count) => routing.call(SimSet::Loot, distribution::drop_loot, (*table, *count)),
        Effect::Choice(table, count) => routing.call(SimSet::Loot, distribution::lay_out_choice, (*table, count.0)),

        Effect::Dash { distance, speed, damage } => {
            let lunge = (DashKind::Lunge { damage: damage.0 }, distance.0, distance.0 / speed.0);
            routing.call(SimSet::ForcedMoves, movement::dash, lunge);
        }
        Effect::Leap(time) => {
            routing.call(
                SimSet::ForcedMoves,
                movement::dash,
                (DashKind::Leap, origin.aim_distance.min(LONGEST_LEAP), time.0),
            );
        }
        Effect::Dive(surface, range) => routing.call(SimSet::ForcedMoves, movement::dive, (*surface, range.0)),
        Effect::Blink(distance) => routing.call(SimSet::ForcedMoves, movement::blink, distance.0),

        Effect::Add(name, number) => routing.change_counter(name, number, u32::saturating_add),
        Effect::Subtract(name, number) => routing.change_counter(name, number, u32::saturating_sub),
        Effect::Set(name, number) => routing.change_counter(name, number, |_, number| number),

        Effect::To(selector, effects) => routing.for_each(selector, effects, Origin::towards),
        Effect::From(selector, effects) => {
            routing.for_each(selector, effects, |origin, id, body| Origin { source: Some(id), at: body.at, ..origin });
        }
        Effect::As(prop, effects) => routing.queue_first(effects, Origin { cause: Cause::Prop(*prop), ..origin }),
        Effect::If { when, then, otherwise } => {
            let effects = if routing.condition_holds(when) { then } else { otherwise };
            routing.queue_first(effects, origin);
        }
        Effect::OneOf(choices) => routing.one_of(choices),
        Effect::Repeat { times, every, effects } => {
            let times = routing.eval_number(times).round() as u32;
            routing.repeat(effects, times, every.ticks());
        }
        Effect::After(time, effects) => routing.queue_after(effects, time.ticks()),
    }
}
