//! In a locked room: picks a target or a hazard beside one, and a weapon, keeps its distance, and dodges.

use bevy::prelude::*;

use super::danger::{Dangers, Risk};
use super::hazards::worth_shooting;
use super::senses::{Me, Senses};
use crate::content::defs::WeaponDef;
use crate::content::units::TICK;
use crate::content::{Content, Id};
use crate::sim::health::Health;
use crate::sim::rooms::holds_doors;
use crate::sim::tiles::Mask;
use crate::sim::{Button, Intent};

/// It backs away from an enemy nearer than this, in tiles.
const TOO_CLOSE: f32 = 3.0;
/// It closes to this part of its weapon's range.
const CLOSING: f32 = 0.7;
/// Ticks before it circles the other way.
const STRAFE_TIME: u32 = 100;
/// It rolls if it would otherwise be hit within this many seconds.
const LAST_MOMENT: f32 = 0.13;

/// Damage a second if every shot lands, reloading included.
pub(super) fn firepower(content: &Content, weapon: Id<WeaponDef>) -> f32 {
    let WeaponDef { pattern, magazine, rate, reload, .. } = &content[weapon];
    let per_pull = content[pattern.shot].damage.0 as f32 * (pattern.count.0 * pattern.bursts.0) as f32;
    per_pull * magazine.0 as f32 / (magazine.0 as f32 / rate.0 + reload.0)
}

fn range(content: &Content, weapon: Id<WeaponDef>) -> f32 {
    content[content[weapon].pattern.shot].range.least.0
}

/// `None` if there is nothing to fight.
pub(super) fn fight(senses: &Senses, me: &Me) -> Option<Intent> {
    let (content, at) = (&*senses.content, me.body.at);
    if !senses.rooms.is_locked(me.room.0) {
        return None;
    }
    let foes = me.around.iter().filter(|thing| {
        thing.health.is_some_and(|health| health.is_alive() && holds_doors(content, *thing.kind, health))
    });
    let visible = foes.clone().find(|foe| senses.terrain.has_line_of_fire(at, foe.body.at));
    let Some(target) = visible.or(foes.clone().next()) else {
        return Some(steer(senses, me, Vec2::ZERO).pressing(Button::Reload));
    };

    let (offset, reach) = (target.body.at - at, range(content, me.arms.hand.weapon));
    let (distance, towards) = (offset.length(), offset.normalize_or_zero());
    let round = if (senses.run.ticks.0 / STRAFE_TIME).is_multiple_of(2) { towards.perp() } else { -towards.perp() };
    let wish = match visible {
        Some(_) if target.mind.is_none() && distance < reach * CLOSING => Vec2::ZERO,
        Some(_) if distance < TOO_CLOSE.min(reach / 2.0) => (round * 0.5 - towards).normalize_or_zero(),
        Some(_) if distance < reach * CLOSING => round * 0.5,
        _ => senses.way(me, target.body.at),
    };

    let flight = distance / content[content[me.arms.hand.weapon].pattern.shot].speed.0;
    let lead = offset + (target.body.at - target.body.was) / TICK * flight * 0.7;
    let mut intent =
        steer(senses, me, wish).aiming(if senses.terrain.has_line_of_fire(at, at + lead) { lead } else { offset });
    let hazard = worth_shooting(senses, me, reach);
    intent = hazard.map_or(intent, |hazard| intent.aiming(hazard - at));
    if hazard.is_some() || visible.is_some() && distance < reach && target.health.is_some_and(Health::is_alive) {
        intent = intent.pressing(Button::Fire).pressing(Button::HoldFire);
    }
    let worth = |weapon| firepower(content, weapon) * (1.0 - distance / range(content, weapon)).max(0.01);
    if me.arms.reloading.is_zero()
        && me.arms.spare.is_some_and(|spare| worth(spare.weapon) > worth(me.arms.hand.weapon) * 1.25)
    {
        intent = intent.pressing(Button::Swap);
    }
    Some(intent)
}

/// Walks as near to `wish` as is safe, and rolls when no walk is.
fn steer(senses: &Senses, me: &Me, wish: Vec2) -> Intent {
    let dangers = Dangers::around(senses, me);
    let compass = (0..8).map(|step| Vec2::from_angle(step as f32 * std::f32::consts::FRAC_PI_4));
    let options = [wish, Vec2::ZERO].into_iter().chain(compass.clone());
    let judged = options.map(|walk| (walk, dangers.of_walking(walk)));
    let cost = |(walk, risk): &(Vec2, Risk)| risk.cost + walk.distance(wish);
    let (walk, risk) = judged.min_by(|a, b| cost(a).total_cmp(&cost(b))).unwrap_or_default();
    if risk.first_hit.is_some_and(|secs| secs < LAST_MOMENT) && me.player.can_roll() {
        let half = me.character.build.width.0 / 2.0;
        let landings = compass.map(|heading| {
            (heading, senses.terrain.sweep(me.body.at, half, heading * me.character.roll.distance.0, Mask::SOLID))
        });
        let sound = landings.filter(|&(_, landing)| dangers.is_firm(landing));
        if let Some((heading, _)) = sound.min_by(|a, b| dangers.of_landing(a.1).total_cmp(&dangers.of_landing(b.1))) {
            return Intent::default().walking(heading).pressing(Button::Roll);
        }
    }
    Intent::default().walking(walk)
}
