//! Looks half a second ahead along each way that it could go, and walks the safest or rolls.

use bevy::prelude::*;

use super::danger::Danger;
use super::glimpse::Glimpse;
use super::hazards::{hazards, tinder};
use super::senses::{Me, Senses};
use super::skill::whim;
use crate::content::defs::Modifier;
use crate::grid::{Bounds, Tile};
use crate::sim::state::Mask;
use crate::sim::{Button, Intent};

/// It looks at this many moments, this many seconds apart.
const MOMENTS: u32 = 10;
const INTERVAL: f32 = 0.05;
const HORIZON: f32 = MOMENTS as f32 * INTERVAL;
/// The directions that it tries.
const COMPASS: u32 = 12;
/// The cost of going into a pit, and of each moment in fire or on spikes. Walking the wrong way costs about 2.
const PIT_COST: f32 = 100.0;
const HARM_COST: f32 = 8.0;
/// The cost of ending up beside a hazard, or in something that could catch.
const UNEASE: f32 = 1.0;
/// The moments after which it could still turn aside.
const TURNING: u32 = 3;
/// It means to roll when it would otherwise be hit within this many seconds.
const LAST_MOMENT: f32 = 0.16;
/// Seconds from standing to full speed, as it feels them.
const INERTIA: f32 = 0.08;

struct Risk {
    cost: f32,
    /// Seconds until something hits.
    first_hit: Option<f32>,
}

struct Outlook<'a, 'w, 's, 'm> {
    senses: &'a Senses<'w, 's>,
    me: &'a Me<'m>,
    seen: &'a Glimpse,
    dangers: Vec<Danger>,
    hazards: Vec<(Vec2, f32)>,
    /// The age of what it has seen, in seconds.
    lag: f32,
    /// It would rather have no enemy nearer than this, in tiles.
    space: f32,
}

/// Walks as near to `wish` as is safe, and rolls when no walk is.
pub(super) fn step(senses: &Senses, me: &Me, seen: &Glimpse, wish: Vec2, space: f32) -> Intent {
    let lag = me.skill.reaction().secs();
    let gaps = seen.dangers.iter().map(|danger| (danger.gap(me.body.at, lag, lag + HORIZON), *danger));
    let mut near: Vec<_> = gaps.filter(|(gap, _)| *gap < me.speed() * HORIZON + 0.5).collect();
    near.sort_by(|a, b| a.0.total_cmp(&b.0));
    let dangers = near.into_iter().take(me.skill.attention()).map(|(_, danger)| danger).collect();
    let hazards = hazards(senses, me).take(3).collect();
    let outlook = Outlook { senses, me, seen, dangers, hazards, lag, space };
    if outlook.of_walking(wish).cost == 0.0 {
        return Intent::default().walking(wish);
    }

    let compass = (0..COMPASS).map(|step| Vec2::from_angle(step as f32 / COMPASS as f32 * std::f32::consts::TAU));
    let judged = [wish, Vec2::ZERO].into_iter().chain(compass.clone()).map(|walk| (walk, outlook.of_walking(walk)));
    let cost = |(walk, risk): &(Vec2, Risk)| risk.cost + walk.distance(wish);
    let (walk, risk) = judged.min_by(|a, b| cost(a).total_cmp(&cost(b))).expect("there are ways to try");

    let moment = LAST_MOMENT + me.skill.mistiming() * whim(u64::from(senses.run.ticks.0 / 30));
    let is_alight = me.statuses.is_burning(&senses.content) && !me.is_room_proof();
    if (is_alight || risk.first_hit.is_some_and(|secs| secs < moment)) && me.player.can_roll() {
        let rolls =
            compass.filter_map(|heading| Some((heading, outlook.of_rolling(heading)? + heading.distance(wish) * 0.2)));
        if let Some((heading, _)) = rolls.min_by(|a, b| a.1.total_cmp(&b.1)) {
            return Intent::default().walking(heading).pressing(Button::Roll);
        }
    }
    Intent::default().walking(walk)
}

impl Outlook<'_, '_, '_, '_> {
    fn hits(&self, at: Vec2, secs: f32) -> f32 {
        let horizon = self.lag + HORIZON - INTERVAL * 1.5;
        self.dangers.iter().filter(|danger| danger.covers(at, self.lag + secs, horizon)).count() as f32
    }

    /// How little it would like to find itself at `at`. When it wants no space, it minds nothing.
    fn crowding(&self, at: Vec2) -> f32 {
        let mobs = self.seen.foes.iter().filter(|foe| foe.is_mob);
        let is_exposed = self.space > 0.0
            && (tinder(self.senses, at).is_some()
                || self.hazards.iter().any(|&(hazard, reach)| hazard.distance(at) < reach));
        mobs.map(|foe| (self.space - foe.at.distance(at)).max(0.0)).sum::<f32>() + UNEASE * f32::from(is_exposed)
    }

    fn of_walking(&self, walk: Vec2) -> Risk {
        let (Self { senses, me, .. }, terrain) = (self, &*self.senses.terrain);
        let (mut risk, mut at, mut velocity) = (Risk { cost: 0.0, first_hit: None }, me.body.at, me.motion.walk);
        let is_shod = me.modifiers.flies() || me.modifiers.has(Modifier::Hobnailed);
        let underfoot = senses.surfaces.at(Tile::at(at)).filter(|_| !is_shod).map(|surface| &senses.content[surface]);
        let (pace, grip) = underfoot.map_or((1.0, 1.0), |surface| (surface.pace.0, surface.grip.0.max(0.02)));
        let (half, is_in_harm) = (me.character.build.width.0 / 2.0, senses.harms(me, Tile::at(at)));
        for moment in 1..=MOMENTS {
            let secs = moment as f32 * INTERVAL;
            velocity = velocity.move_towards(walk * me.speed() * pace, me.speed() * INTERVAL / INERTIA * grip.sqrt());
            let carried =
                me.motion.push * (1.0 - secs * 4.0).max(0.0) + me.character.build.drift(terrain.wind(Tile::at(at)));
            let next = terrain.sweep(at, half, (velocity + carried) * INTERVAL, Mask::SOLID | Mask::PROP);
            let is_committed = moment <= TURNING || grip < 1.0 && moment <= TURNING * 2;
            if me.modifiers.flies() || !terrain.is(Tile::at(next), Mask::PIT) {
                at = next;
            } else if is_committed {
                risk.cost += PIT_COST;
            }
            risk.cost += if (is_committed || is_in_harm) && senses.harms(me, Tile::at(at)) { HARM_COST } else { 0.0 };
            let hits = self.hits(at, secs);
            risk.cost += hits / secs;
            risk.first_hit = risk.first_hit.or((hits > 0.0).then_some(secs));
        }
        Risk { cost: risk.cost + self.crowding(at), ..risk }
    }

    /// The cost of coming out of a roll along `heading`, or `None` if that is not on sound ground.
    fn of_rolling(&self, heading: Vec2) -> Option<f32> {
        let (Self { senses, me, .. }, roll) = (self, &self.me.character.roll);
        let (half, path) = (me.character.build.width.0 / 2.0, heading * roll.distance.0);
        let landing =
            me.body.at + path * senses.terrain.cast(me.body.at, half, path, Mask::SOLID | Mask::PROP).unwrap_or(1.0);
        // It may slide on along a wall, so the end of that must be sound too.
        let is_sound = |at: Vec2| {
            let mut under = Bounds::under(at, half).tiles();
            under.all(|at| !senses.harms(me, at) && (me.modifiers.flies() || !senses.terrain.is(at, Mask::PIT)))
        };
        let exposed = (0..7).map(|moment| roll.safe.0 + moment as f32 * INTERVAL);
        let hits: f32 = exposed
            .map(|secs| self.hits(me.body.at.lerp(landing, (0.35 + secs / roll.time.0 * 0.65).min(1.0)), secs))
            .sum();
        (is_sound(landing) && is_sound(senses.terrain.sweep(me.body.at, half, path, Mask::SOLID)))
            .then(|| hits * 2.0 + self.crowding(landing) - landing.distance(me.body.at) * 0.1)
    }
}
