//! Estimates a weapon's range and value from its definition.

use super::inputs::{BotInputs, BotPlayer};
use super::skill::hash_noise;
use crate::content::defs::{Action, FootprintShape, ItemId, Modifier, RelicDef, ShotDef, Stat, WeaponDef, footprints};
use crate::content::{Content, Id};
use crate::dungeon::fingerprint;
use crate::sim::state::Modifiers;

/// What an element is worth, in damage per second.
const ELEMENT_WORTH: f32 = 6.0;
/// What is added to an item's value, as a fraction: for each held relic that shares a tag with it, for completing a
/// pair, and for having the favoured tag.
const ALIKE_BONUS: f32 = 0.2;
const PAIR_BONUS: f32 = 1.5;
const FAVOUR_BONUS: f32 = 4.0;
const MAX_RELICS_ALIKE: usize = 5;
/// A weapon gets only this fraction of those bonuses, because it must still do damage.
const WEAPON_FIT_FACTOR: f32 = 0.15;
/// The value of an item that has no price, such as a curse.
const MIN_ITEM_VALUE: u32 = 15;

/// The distance at which the weapon hits, in tiles.
pub(super) fn weapon_range(content: &Content, weapon: Id<WeaponDef>, modifiers: &Modifiers) -> f32 {
    let shot = &content[content[weapon].pattern.shot];
    let range = if shot.flight.rules().is_thrown { shot.range.most.0 } else { shot.range.least.0 }
        * modifiers.factor(Stat::Range);
    let curve_diameters = shot.modifiers.iter().filter_map(|modifier| match modifier {
        Modifier::Curve(rate) => Some(2.0 * shot.speed.0 / rate.radians_in(1.0).abs()),
        _ => None,
    });
    curve_diameters.fold(range, f32::min) + shot.width.0 / 2.0
}

/// Seconds for a shot to fly `distance`.
pub(super) fn flight_time(shot: &ShotDef, distance: f32) -> f32 {
    if shot.flight.rules().is_instant { 0.0 } else { distance / shot.speed.0 }
}

/// Damage per second if every shot hits, including reloads.
fn damage_per_second(content: &Content, weapon: Id<WeaponDef>) -> f32 {
    let WeaponDef { pattern, magazine, rate, reload, action, .. } = &content[weapon];
    let shot = &content[pattern.shot];
    let extras = shot.triggers.iter().flat_map(|trigger| footprints(content, &trigger.effects));
    // About a quarter of a burst's shots hit.
    let extra_damage =
        extras.map(|extra| extra.damage / if let FootprintShape::Shots(_) = extra.shape { 4.0 } else { 1.0 });
    let passes = if shot.modifiers.contains(&Modifier::Return) { 3.0 } else { 1.0 };
    let damage_per_shot =
        shot.damage.0 as f32 * Stat::Damage.factor_from(&shot.modifiers) * passes + extra_damage.sum::<f32>();
    let interval = 1.0 / rate.0 + if let Action::Charged(time) = action { time.0 } else { 0.0 };
    let has_element = shot.modifiers.iter().any(|modifier| matches!(modifier, Modifier::Element(_)));
    damage_per_shot * (pattern.count.0 * pattern.bursts.0 * magazine.0) as f32
        / (magazine.0 as f32 * interval + reload.0)
        + if has_element { ELEMENT_WORTH } else { 0.0 }
}

/// How much the bot wants an item: more if it suits the build. The value also varies with the seed, so that over many
/// runs the bot tries every item.
pub(super) fn item_value(inputs: &BotInputs, me: &BotPlayer, item: ItemId) -> f32 {
    let content = &*inputs.content;
    let label = item.label(content);
    let noise = 1.0 + 0.35 * hash_noise(fingerprint([inputs.run.config.seed.as_str(), label.id]));
    let build = me.build(content);
    let is_favoured =
        item.tags(content).iter().any(|&tag| me.preferences.favoured_tag.as_deref() == Some(content.name(tag)));
    // Only relics are counted, so that swapping two weapons does not change their values and make the bot swap back.
    let has_tag = |relic: &&Id<RelicDef>| content[**relic].tags.iter().any(|tag| item.tags(content).contains(tag));
    let relics_alike = me.inventory.relics.iter().filter(has_tag).count().min(MAX_RELICS_ALIKE);
    let completes_pair = build
        .pairs_with(item)
        .any(|(_, pair)| matches!(pair.other_half(item), Some(ItemId::Relic(_))) || matches!(item, ItemId::Relic(_)));
    let fit = relics_alike as f32 * ALIKE_BONUS
        + f32::from(completes_pair) * PAIR_BONUS
        + f32::from(is_favoured) * FAVOUR_BONUS;
    match item {
        ItemId::Weapon(weapon) => noise * damage_per_second(content, weapon) * (1.0 + fit * WEAPON_FIT_FACTOR),
        _ => noise * label.price.max(MIN_ITEM_VALUE) as f32 * (1.0 + fit),
    }
}
