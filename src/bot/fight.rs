//! In a locked room: picks a target or a hazard beside one, and a weapon, and keeps its distance.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::footwork;
use super::glimpse::{Foe, Glimpse};
use super::hazards::{worth_shooting, would_backfire};
use super::senses::{Me, Senses};
use super::skill::whim;
use super::weapons::{flight_time, liking, reach};
use crate::content::defs::{Action, Effect, ItemId};
use crate::content::units::Ticks;
use crate::sim::state::SimId;
use crate::sim::{Button, Intent};

/// It backs away from an enemy nearer than this, in tiles, if its weapon allows.
const TOO_CLOSE: f32 = 3.4;
/// It closes to this part of its weapon's reach, and to this many tiles.
const CLOSING: f32 = 0.75;
const FURTHEST: f32 = 7.0;
/// Ticks before it circles the other way, and for which one error of aim lasts.
const STRAFE_TIME: u32 = 110;
const WOBBLE_TIME: u32 = 10;
/// When it has hurt nothing for this long, it goes in close. After twice as long it tries its other weapon.
const PATIENCE: Ticks = Ticks::from_secs(5.0);
/// It does not swap weapons more often than this.
const SWAP_REST: Ticks = Ticks::from_secs(2.5);
/// So many enemies near are worth a scroll.
const CROWD: usize = 4;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Fighter {
    target: Option<SimId>,
    /// Its last choice of step, which it keeps to for a while.
    step: Intent,
    /// The health of all that it could see, and the time since that fell.
    foes_health: u32,
    frustration: Ticks,
    swap_wait: Ticks,
}

impl Fighter {
    pub fn fight(&mut self, senses: &Senses, me: &Me, seen: &Glimpse) -> Intent {
        let (content, at, now) = (&*senses.content, me.body.at, senses.run.ticks.0);
        let health = seen.foes.iter().map(|foe| foe.health).sum();
        let has_hurt = health < std::mem::replace(&mut self.foes_health, health);
        self.frustration = if has_hurt { Ticks::ZERO } else { Ticks(self.frustration.0 + 1) };
        let rethinks = now.is_multiple_of(me.skill.resolve().0);
        // With two that are both a long way round, it might otherwise go back and forth between them.
        let is_dogged = self.frustration > PATIENCE && !self.frustration.0.is_multiple_of(PATIENCE.0 * 6);
        let kept = seen.foes.iter().find(|foe| Some(foe.id) == self.target && (!rethinks || is_dogged));
        let target = kept.or_else(|| self.choose(senses, me, seen));
        self.target = target.map(|foe| foe.id);

        let range = reach(content, me.weapons.hand.weapon, me.modifiers);
        let is_in_view = target.is_some_and(|foe| senses.terrain.has_line_of_fire(at, foe.at));
        let space = TOO_CLOSE.min(range * 0.5);
        self.step = if rethinks {
            let fallen = me.partner.as_ref().filter(|partner| partner.health.is_dead()).map(|partner| partner.body.at);
            let wish = match target {
                _ if let Some(fallen) = fallen => senses.way(me, fallen) * f32::from(fallen.distance(at) > 1.0),
                Some(foe) => self.wish(senses, me, foe, is_in_view, range),
                None => self.search(senses, me),
            };
            footwork::step(senses, me, seen, wish, if self.frustration > PATIENCE { 0.0 } else { space })
        } else {
            Intent::default().walking(self.step.walk())
        };
        let Some(foe) = target else { return self.step.aiming(me.request.aim).pressing(Button::Reload) };

        let (weapon, offset) = (&content[me.weapons.hand.weapon], foe.at - at);
        let lead = offset
            + foe.velocity.clamp_length_max(6.0) * flight_time(&content[weapon.pattern.shot], offset.length()) * 0.7;
        let hazard = worth_shooting(senses, me, seen, range).filter(|_| self.frustration < PATIENCE);
        let point = hazard
            .map_or(if senses.terrain.has_line_of_fire(at, at + lead) { lead } else { offset }, |hazard| hazard - at);
        let error = me.skill.error().radians() * whim(u64::from(now / WOBBLE_TIME) + (1 << 32));
        let mut intent = self.step.aiming_at(Vec2::from_angle(error).rotate(point));

        let has_a_shot =
            hazard.is_some() || (is_in_view || self.frustration > PATIENCE) && offset.length() < range + 0.5;
        let has_a_shot = has_a_shot && (self.frustration > PATIENCE || !would_backfire(senses, me, at + point));
        intent = match weapon.action {
            Action::Charged(_) if has_a_shot && me.weapons.charge >= 1.0 => intent,
            Action::Charged(_) => intent.pressing(Button::HoldFire),
            _ if has_a_shot => intent.pressing(Button::Fire).pressing(Button::HoldFire),
            _ => intent,
        };
        if self.swap_wait.count_down() && rethinks && self.prefers_spare(senses, me, offset.length()) {
            self.swap_wait = SWAP_REST;
            intent = intent.pressing(Button::Swap);
        }
        if wants_scroll(senses, me, seen) { intent.pressing(Button::Scroll) } else { intent }
    }

    /// The nearest, give or take: it keeps to one, and puts off those whom shots would be wasted on.
    fn choose<'a>(&self, senses: &Senses, me: &Me, seen: &'a Glimpse) -> Option<&'a Foe> {
        let ranked = seen.foes.iter().take(12).map(|foe| {
            let distance = foe.at.distance(me.body.at);
            let drawbacks = [
                (6.0, !senses.terrain.has_line_of_fire(me.body.at, foe.at)),
                (5.0, foe.is_guarded),
                (5.0, foe.is_summoned && distance > TOO_CLOSE),
                (5.0, foe.is_burning && !foe.is_boss),
                (1.0, Some(foe.id) != self.target),
            ];
            (distance + drawbacks.into_iter().filter(|drawback| drawback.1).map(|(tiles, _)| tiles).sum::<f32>(), foe)
        });
        ranked.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, foe)| foe)
    }

    fn wish(&self, senses: &Senses, me: &Me, foe: &Foe, is_in_view: bool, range: f32) -> Vec2 {
        let (towards, distance) = (foe.at - me.body.at).normalize_and_length();
        let round = if (senses.run.ticks.0 / STRAFE_TIME).is_multiple_of(2) { towards.perp() } else { -towards.perp() };
        let furthest = (range * CLOSING).min(if self.frustration > PATIENCE { 2.0 } else { FURTHEST });
        match () {
            _ if !is_in_view || distance > furthest => senses.way(me, senses.terrain.nearest_ground(me.bounds, foe.at)),
            _ if !foe.is_mob => Vec2::ZERO,
            _ if foe.is_guarded => round,
            _ if distance < TOO_CLOSE.min(furthest * 0.7) => (round * 0.6 - towards).normalize_or_zero(),
            _ => round * 0.8,
        }
    }

    /// With nothing in sight it waits, and then roams the room.
    fn search(&self, senses: &Senses, me: &Me) -> Vec2 {
        let leg = u64::from(senses.run.ticks.0 / (STRAFE_TIME * 2));
        let place = me.bounds.centre() + Vec2::new(whim(leg), whim(!leg)) * me.bounds.size.as_vec2() * 0.4;
        if self.frustration.0 < PATIENCE.0 / 2 {
            Vec2::ZERO
        } else {
            senses.way(me, senses.terrain.nearest_ground(me.bounds, place))
        }
    }

    fn prefers_spare(&self, senses: &Senses, me: &Me, distance: f32) -> bool {
        let worth = |weapon| {
            let is_in_reach = distance < reach(&senses.content, weapon, me.modifiers);
            liking(senses, ItemId::Weapon(weapon)) * if is_in_reach { 1.0 } else { 0.7 }
        };
        me.weapons.spare.is_some_and(|spare| {
            self.frustration.0 > PATIENCE.0 * 2 || worth(spare.weapon) > worth(me.weapons.hand.weapon) * 1.1
        })
    }
}

fn wants_scroll(senses: &Senses, me: &Me, seen: &Glimpse) -> bool {
    let Some(carried) = me.inventory.scroll.filter(|carried| carried.wait == 0) else { return false };
    if senses.content[carried.scroll].effects.iter().any(|effect| matches!(effect, Effect::Heal(_))) {
        return me.wounds >= 2;
    }
    let near = || seen.foes.iter().filter(|foe| foe.is_mob && foe.at.distance(me.body.at) < FURTHEST);
    near().count() >= CROWD || near().any(|foe| foe.is_boss)
}
