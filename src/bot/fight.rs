//! In a locked room: picks a target or a hazard beside one, picks a weapon, and keeps its distance.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::inputs::{BotInputs, BotPlayer};
use super::observation::{Observation, ObservedEnemy};
use super::progress::FightProgress;
use super::skill::hash_noise;
use super::weapons::{flight_time, item_value, weapon_range};
use super::{FightStyle, controls, dodging, hazards, kicks, wandering};
use crate::content::defs::{Action, Effect, ItemId};
use crate::content::units::Ticks;
use crate::sim::state::SimId;
use crate::sim::{Button, Intent};

/// The bot backs away from an enemy nearer than this many tiles, if its weapon's range allows.
const TOO_CLOSE: f32 = 3.4;
/// The bot approaches to this fraction of its weapon's range, and to at most this many tiles.
const RANGE_FRACTION: f32 = 0.75;
const MAX_DISTANCE: f32 = 7.0;
/// Ticks before the bot strafes the other way, and ticks for which one aim error lasts.
const STRAFE_TIME: u32 = 110;
const AIM_ERROR_TIME: u32 = 10;
/// After dealing no damage for this long, the bot moves in close. After twice as long it tries its other weapon.
const STALL_TIME: Ticks = Ticks::from_secs(5.0);
/// After dealing no damage for this long, the bot takes detours.
const DEADLOCK_TIME: Ticks = Ticks::from_secs(20.0);
/// With a short weapon, the bot closes in this long before it can strike again.
const STRIKE_LEAD_TIME: Ticks = Ticks::from_secs(0.25);
/// The shortest time between weapon swaps.
const SWAP_COOLDOWN: Ticks = Ticks::from_secs(2.5);
/// The bot reads its scroll when this many enemies are near.
const SCROLL_ENEMY_COUNT: usize = 4;
/// The bot chooses its target among this many of the nearest enemies.
const MAX_TARGETS: usize = 12;
/// An enemy with no line of fire counts as this many tiles further away.
const OUT_OF_VIEW_PENALTY: f32 = 6.0;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Fighter {
    target: Option<SimId>,
    /// The last chosen movement, which is repeated until the next decision.
    step: Intent,
    /// The total health of all visible enemies, and the time since that total last fell.
    #[serde(rename = "foes_health")]
    enemy_health: u32,
    #[serde(rename = "frustration")]
    time_without_damage: Ticks,
    #[serde(default)]
    progress: FightProgress,
    swap_wait: Ticks,
}

impl Fighter {
    pub fn fight(&mut self, inputs: &BotInputs, me: &BotPlayer, observed: &Observation) -> Intent {
        self.track_damage(observed.enemies.iter().map(|enemy| enemy.health).sum());
        let replans = inputs.run.ticks.0.is_multiple_of(me.skill.decision_interval().0);
        let target = self.update_target(inputs, me, observed, replans);
        let range = weapon_range(&inputs.content, me.weapons.hand.weapon, me.modifiers);
        self.step = if replans {
            self.plan_step(inputs, me, observed, target, range)
        } else {
            Intent::default().walking(self.step.walk())
        };
        if self.uses_room(me)
            && me.player.kick_cooldown.is_zero()
            && let Some(offset) = kicks::worthwhile_kick(inputs, me, observed)
        {
            // A charged weapon would fire if the button were released for the kick.
            let kick = self.step.aiming_at(with_aim_error(inputs, me, offset)).pressing(Button::Kick);
            return if me.weapons.charge > 0.0 { kick.pressing(Button::HoldFire) } else { kick };
        }
        let Some(enemy) = target else { return self.step.aiming(me.request.aim).pressing(Button::Reload) };

        let mut intent = self.aim_and_fire(inputs, me, observed, enemy, range);
        if self.swap_wait.count_down() && replans && self.prefers_spare(inputs, me, (enemy.at - me.body.at).length()) {
            self.swap_wait = SWAP_COOLDOWN;
            intent = intent.pressing(Button::Swap);
        }
        if wants_scroll(inputs, me, observed) { intent.pressing(Button::Scroll) } else { intent }
    }

    fn track_damage(&mut self, health: u32) {
        self.progress.track(health);
        let dealt_damage = health < std::mem::replace(&mut self.enemy_health, health);
        self.time_without_damage = if dealt_damage { Ticks::ZERO } else { Ticks(self.time_without_damage.0 + 1) };
    }

    /// A bot that has dealt little or no damage for a while goes back to its weapon.
    fn uses_room(&self, me: &BotPlayer) -> bool {
        me.preferences.style == FightStyle::Room && !self.is_stalled() && !self.progress.is_slow()
    }

    fn is_stalled(&self) -> bool {
        self.time_without_damage > STALL_TIME
    }

    fn update_target<'a>(
        &mut self,
        inputs: &BotInputs,
        me: &BotPlayer,
        observed: &'a Observation,
        replans: bool,
    ) -> Option<&'a ObservedEnemy> {
        // A stalled bot keeps its target, or it might walk back and forth between two that are both hard to reach.
        let keeps_target =
            !replans || self.is_stalled() && !self.time_without_damage.0.is_multiple_of(STALL_TIME.0 * 6);
        let kept = observed.enemies.iter().find(|enemy| Some(enemy.id) == self.target && keeps_target);
        let target = kept.or_else(|| self.choose_target(inputs, me, observed));
        self.target = target.map(|enemy| enemy.id);
        target
    }

    fn plan_step(
        &self,
        inputs: &BotInputs,
        me: &BotPlayer,
        observed: &Observation,
        target: Option<&ObservedEnemy>,
        range: f32,
    ) -> Intent {
        let at = me.body.at;
        let fallen = me.partners.iter().find(|partner| partner.health.is_dead()).map(|partner| partner.body.at);
        let desired_direction = match target {
            _ if inputs.is_giving_way(me, me.body.tile()) => inputs.direction_to(me, inputs.nearest_safe_ground(me)),
            _ if self.time_without_damage > DEADLOCK_TIME
                && let Some(detour) = wandering::detour(inputs, me) =>
            {
                detour
            }
            _ if let Some(fallen) = fallen => inputs.direction_to(me, fallen) * f32::from(fallen.distance(at) > 1.0),
            Some(_)
                if self.uses_room(me)
                    && let Some(stance) = kicks::stance(inputs, me, observed) =>
            {
                if stance.distance(at) < 0.8 {
                    ((stance - at) * 4.0).clamp_length_max(1.0)
                } else {
                    inputs.direction_to(me, stance)
                }
            }
            Some(enemy) => self.desired_direction(inputs, me, enemy, range),
            None => self.search(inputs, me),
        };
        let space = if self.is_stalled() { 0.0 } else { TOO_CLOSE.min(range * 0.5) };
        dodging::step(inputs, me, observed, desired_direction, space)
    }

    /// Adds the aim and the fire buttons to the current step.
    fn aim_and_fire(
        &self,
        inputs: &BotInputs,
        me: &BotPlayer,
        observed: &Observation,
        enemy: &ObservedEnemy,
        range: f32,
    ) -> Intent {
        let at = me.body.at;
        let weapon = &inputs.content[me.weapons.hand.weapon];
        let offset = enemy.at - at;
        let shot = &inputs.content[weapon.pattern.shot];
        let lead = offset + enemy.velocity.clamp_length_max(6.0) * flight_time(shot, offset.length()) * 0.7;
        let in_the_room = || {
            hazards::worth_shooting(inputs, me, observed, range)
                .or_else(|| controls::worth_shooting(inputs, me, observed, range))
        };
        let hazard = if self.uses_room(me) { in_the_room() } else { None };
        let point = match hazard {
            Some(hazard) => hazard - at,
            None if inputs.terrain.has_line_of_fire(at, at + lead) => lead,
            None => offset,
        };
        let intent = self.step.aiming_at(with_aim_error(inputs, me, point));
        let is_in_view = || inputs.terrain.has_line_of_fire(at, enemy.at);
        let can_hit = hazard.is_some() || offset.length() < range + 0.5 && (self.is_stalled() || is_in_view());
        let should_fire = can_hit && (self.is_stalled() || !hazards::would_backfire(inputs, me, at + point));
        match weapon.action {
            Action::Charged(_) if should_fire && me.weapons.charge >= 1.0 => intent,
            Action::Charged(_) => intent.pressing(Button::HoldFire),
            _ if should_fire => intent.pressing(Button::Fire).pressing(Button::HoldFire),
            _ => intent,
        }
    }

    /// Picks the nearest enemy, with a bias towards the current target and against enemies that shots would be wasted
    /// on.
    fn choose_target<'a>(
        &self,
        inputs: &BotInputs,
        me: &BotPlayer,
        observed: &'a Observation,
    ) -> Option<&'a ObservedEnemy> {
        let mut best: Option<(f32, &ObservedEnemy)> = None;
        for enemy in observed.enemies.iter().take(MAX_TARGETS) {
            let distance = enemy.at.distance(me.body.at);
            let penalties = [
                (5.0, enemy.is_guarded),
                (5.0, enemy.is_summoned && distance > TOO_CLOSE),
                (5.0, enemy.is_burning && !enemy.is_boss),
                (1.0, Some(enemy.id) != self.target),
            ];
            let mut penalty: f32 = penalties.into_iter().filter(|penalty| penalty.1).map(|(tiles, _)| tiles).sum();
            let least_cost = best.map_or(f32::INFINITY, |(cost, _)| cost);
            // A line of fire is slow to trace, so it is traced only for an enemy that could still be chosen.
            if distance + penalty < least_cost && !inputs.terrain.has_line_of_fire(me.body.at, enemy.at) {
                penalty += OUT_OF_VIEW_PENALTY;
            }
            if distance + penalty < least_cost {
                best = Some((distance + penalty, enemy));
            }
        }
        best.map(|(_, enemy)| enemy)
    }

    /// The direction that the bot would walk in to fight `enemy`, if there were no dangers.
    fn desired_direction(&self, inputs: &BotInputs, me: &BotPlayer, enemy: &ObservedEnemy, range: f32) -> Vec2 {
        let (towards, distance) = (enemy.at - me.body.at).normalize_and_length();
        let sideways =
            if (inputs.run.ticks.0 / STRAFE_TIME).is_multiple_of(2) { towards.perp() } else { -towards.perp() };
        let max_distance = (range * RANGE_FRACTION).min(if self.is_stalled() { 1.1 } else { MAX_DISTANCE });
        let is_weapon_busy = !me.weapons.reloading.is_zero() || me.weapons.cooldown > STRIKE_LEAD_TIME;
        if range < TOO_CLOSE && enemy.is_mob && is_weapon_busy && distance < TOO_CLOSE && !self.is_stalled() {
            // With a short weapon the bot strikes and steps back, and does not stand beside an enemy between blows.
            (sideways - towards * 0.6).normalize_or_zero()
        } else if distance > max_distance || !inputs.terrain.has_line_of_fire(me.body.at, enemy.at) {
            inputs.direction_to(me, inputs.terrain.nearest_ground(me.bounds, enemy.at))
        } else if !enemy.is_mob {
            Vec2::ZERO
        } else if enemy.is_guarded {
            sideways
        } else if distance < TOO_CLOSE.min(max_distance * 0.7) {
            (sideways * 0.6 - towards).normalize_or_zero()
        } else {
            sideways * 0.8
        }
    }

    /// With no enemy in sight the bot waits, and then wanders round the room.
    fn search(&self, inputs: &BotInputs, me: &BotPlayer) -> Vec2 {
        if self.time_without_damage.0 < STALL_TIME.0 / 2 { Vec2::ZERO } else { wandering::direction(inputs, me) }
    }

    fn prefers_spare(&self, inputs: &BotInputs, me: &BotPlayer, distance: f32) -> bool {
        let worth = |weapon| {
            let is_in_range = distance < weapon_range(&inputs.content, weapon, me.modifiers);
            item_value(inputs, me, ItemId::Weapon(weapon)) * if is_in_range { 1.0 } else { 0.7 }
        };
        me.weapons.spare.is_some_and(|spare| {
            self.time_without_damage.0 > STALL_TIME.0 * 2 || worth(spare.weapon) > worth(me.weapons.hand.weapon) * 1.1
        })
    }
}

fn with_aim_error(inputs: &BotInputs, me: &BotPlayer, offset: Vec2) -> Vec2 {
    let noise = hash_noise(u64::from(inputs.run.ticks.0 / AIM_ERROR_TIME) + (1 << 32));
    Vec2::from_angle(me.skill.aim_error().radians() * noise).rotate(offset)
}

fn wants_scroll(inputs: &BotInputs, me: &BotPlayer, observed: &Observation) -> bool {
    let Some(carried) = me.inventory.scroll.filter(|carried| carried.rooms_to_recharge == 0) else { return false };
    if inputs.content[carried.scroll].effects.iter().any(|effect| matches!(effect, Effect::Heal(_))) {
        return me.missing_health >= 2;
    }
    let near = || observed.enemies.iter().filter(|enemy| enemy.is_mob && enemy.at.distance(me.body.at) < MAX_DISTANCE);
    near().count() >= SCROLL_ENEMY_COUNT || near().any(|enemy| enemy.is_boss)
}
