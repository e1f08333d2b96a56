//! What the bot makes of a weapon, from its definition alone.

use super::senses::Senses;
use super::skill::whim;
use crate::content::defs::{Action, Effect, Flight, ItemId, Modifier, ShotDef, Stat, WeaponDef};
use crate::content::{Content, Id};
use crate::dungeon::fingerprint;
use crate::sim::state::Modifiers;

/// What an element is worth, in damage a second.
const ELEMENT_WORTH: f32 = 6.0;

/// How far off it hits, in tiles.
pub(super) fn reach(content: &Content, weapon: Id<WeaponDef>, modifiers: &Modifiers) -> f32 {
    let shot = &content[content[weapon].pattern.shot];
    let range =
        if shot.flight.is_thrown() { shot.range.most.0 } else { shot.range.least.0 } * modifiers.times(Stat::Range);
    let loops = shot.modifiers.iter().filter_map(|modifier| match modifier {
        Modifier::Curve(rate) => Some(2.0 * shot.speed.0 / rate.within(1.0).abs()),
        _ => None,
    });
    loops.fold(range, f32::min) + shot.width.0 / 2.0
}

/// Seconds for a shot to fly `distance`.
pub(super) fn flight_time(shot: &ShotDef, distance: f32) -> f32 {
    if shot.flight == Flight::Beam { 0.0 } else { distance / shot.speed.0 }
}

/// Damage a second if every shot lands, reloading included.
fn firepower(content: &Content, weapon: Id<WeaponDef>) -> f32 {
    let WeaponDef { pattern, magazine, rate, reload, action, .. } = &content[weapon];
    let shot = &content[pattern.shot];
    let after = shot.triggers.iter().flat_map(|trigger| &trigger.effects).map(|effect| match effect {
        Effect::Strike { damage, .. } => damage.0 as f32,
        Effect::Shoot(more) => (content[more.shot].damage.0 * more.count.0) as f32 / 4.0,
        _ => 0.0,
    });
    let passes = if shot.modifiers.contains(&Modifier::Return) { 3.0 } else { 1.0 };
    let each = shot.damage.0 as f32 * Stat::Damage.under(&shot.modifiers) * passes + after.sum::<f32>();
    let interval = 1.0 / rate.0 + if let Action::Charged(time) = action { time.0 } else { 0.0 };
    let has_element = shot.modifiers.iter().any(|modifier| matches!(modifier, Modifier::Element(_)));
    each * (pattern.count.0 * pattern.bursts.0 * magazine.0) as f32 / (magazine.0 as f32 * interval + reload.0)
        + if has_element { ELEMENT_WORTH } else { 0.0 }
}

/// How much it wants an item. Each run has a taste of its own, so that over many it tries them all.
pub(super) fn liking(senses: &Senses, item: ItemId) -> f32 {
    let label = item.label(&senses.content);
    let taste = 1.0 + 0.35 * whim(fingerprint([senses.run.config.seed.to_string().as_str(), label.id]));
    taste * if let ItemId::Weapon(weapon) = item { firepower(&senses.content, weapon) } else { label.price as f32 }
}
