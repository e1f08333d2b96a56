//! Predicts half a second ahead along each direction that the bot could walk in, and takes the safest or rolls.

use bevy::prelude::*;

use super::danger::Danger;
use super::hazards::{hazards, reactive_surface};
use super::inputs::{BotInputs, BotPlayer};
use super::observation::Observation;
use super::skill::hash_noise;
use crate::content::defs::Modifier;
use crate::grid::{Bounds, Tile};
use crate::sim::state::Mask;
use crate::sim::{Button, Intent};

/// The prediction has this many steps, this many seconds apart.
const STEPS: u32 = 10;
const INTERVAL: f32 = 0.05;
const HORIZON: f32 = STEPS as f32 * INTERVAL;
/// The number of directions that are tried.
const DIRECTIONS: u32 = 12;
/// The cost of falling into a pit, and of each step in fire or on spikes. Walking the wrong way costs about 2.
const PIT_COST: f32 = 100.0;
const DAMAGE_COST: f32 = 8.0;
/// The cost of ending up beside a hazard, or on a surface that an element could make harmful.
const HAZARD_COST: f32 = 1.0;
/// The factor on the cost of a beam that the bot means to cross.
const CROSSING_FACTOR: f32 = 0.001;
/// The number of prediction steps before the bot could change direction.
const COMMITTED_STEPS: u32 = 3;
/// The bot rolls when it would otherwise be hit within this many seconds.
const ROLL_LEAD_TIME: f32 = 0.16;
/// The bot's estimate of the seconds from standing to full speed.
const ACCELERATION_TIME: f32 = 0.08;

struct MoveRisk {
    cost: f32,
    /// Seconds until the first predicted hit.
    first_hit: Option<f32>,
}

/// Predicts the risk of each possible move.
struct MovePredictor<'a, 'w, 's, 'm> {
    inputs: &'a BotInputs<'w, 's>,
    me: &'a BotPlayer<'m>,
    observed: &'a Observation,
    dangers: Vec<Danger>,
    hazards: Vec<(Vec2, f32)>,
    /// The age of the observation, in seconds.
    lag: f32,
    /// The distance that the bot tries to keep from enemies, in tiles.
    space: f32,
    /// The player's speed in tiles per second, the factor on it from the surface underfoot, and that surface's grip.
    speed: f32,
    speed_factor: f32,
    grip: f32,
    starts_in_danger: bool,
}

/// Walks as close to `desired_direction` as is safe, and rolls when no direction is safe.
pub(super) fn step(
    inputs: &BotInputs,
    me: &BotPlayer,
    observed: &Observation,
    desired_direction: Vec2,
    space: f32,
) -> Intent {
    let predictor = MovePredictor::new(inputs, me, observed, space);
    let (mut walk, mut risk) = (desired_direction, predictor.walk_risk(desired_direction, |_| true));
    if risk.cost == 0.0 {
        return Intent::default().walking(walk);
    }

    let mut least_cost = risk.cost;
    for other in [Vec2::ZERO].into_iter().chain(directions()) {
        let detour = other.distance(desired_direction);
        let other_risk = predictor.walk_risk(other, |cost| cost + detour < least_cost);
        if other_risk.cost + detour < least_cost {
            least_cost = other_risk.cost + detour;
            (walk, risk) = (other, other_risk);
        }
    }

    let roll_lead = ROLL_LEAD_TIME + me.skill.roll_timing_error() * hash_noise(u64::from(inputs.run.ticks.0 / 30));
    let is_burning = me.statuses.is_burning(&inputs.content) && !me.is_immune_to_hazards();
    if (is_burning || risk.first_hit.is_some_and(|secs| secs < roll_lead)) && me.player.can_roll() {
        let rolls = directions().filter_map(|heading| {
            Some((heading, predictor.roll_cost(heading)? + heading.distance(desired_direction) * 0.2))
        });
        if let Some((heading, _)) = rolls.min_by(|a, b| a.1.total_cmp(&b.1)) {
            return Intent::default().walking(heading).pressing(Button::Roll);
        }
    }
    Intent::default().walking(walk)
}

/// If the bot cannot walk to `goal`, a safe roll to a tile from which it can. Broken floor may leave it on an island.
pub(super) fn roll_to_path(inputs: &BotInputs, me: &BotPlayer, observed: &Observation, goal: Vec2) -> Option<Intent> {
    let steps = inputs.steps_from(me, goal);
    let is_on_path = |at: Vec2| steps.get(Tile::at(at)).is_some();
    if is_on_path(me.body.at) || !me.player.can_roll() {
        return None;
    }
    let predictor = MovePredictor::new(inputs, me, observed, 0.0);
    let heading = directions()
        .find(|&heading| is_on_path(predictor.landing(heading)) && predictor.roll_cost(heading).is_some())?;
    Some(Intent::default().walking(heading).pressing(Button::Roll))
}

fn directions() -> impl Iterator<Item = Vec2> {
    (0..DIRECTIONS).map(|step| Vec2::from_angle(step as f32 / DIRECTIONS as f32 * std::f32::consts::TAU))
}

impl<'a, 'w, 's, 'm> MovePredictor<'a, 'w, 's, 'm> {
    fn new(inputs: &'a BotInputs<'w, 's>, me: &'a BotPlayer<'m>, observed: &'a Observation, space: f32) -> Self {
        let (lag, speed) = (me.skill.reaction().secs(), me.speed());
        let gaps = observed.dangers.iter().map(|danger| (danger.gap(me.body.at, lag, lag + HORIZON), *danger));
        let mut near: Vec<_> = gaps.filter(|(gap, _)| *gap < speed * HORIZON + 0.5).collect();
        near.sort_by(|a, b| a.0.total_cmp(&b.0));
        let dangers = near.into_iter().take(me.skill.max_tracked_dangers()).map(|(_, danger)| danger).collect();
        let hazards = hazards(inputs, me).take(3).collect();
        let here = Tile::at(me.body.at);
        let ignores_surfaces = me.modifiers.flies() || me.modifiers.has(Modifier::Hobnailed);
        let surface =
            if ignores_surfaces { None } else { inputs.surfaces.at(here).map(|surface| &inputs.content[surface]) };
        let (speed_factor, grip) = surface.map_or((1.0, 1.0), |surface| (surface.pace.0, surface.grip.0.max(0.02)));
        let starts_in_danger = inputs.is_harmful(me, here);
        Self { inputs, me, observed, dangers, hazards, lag, space, speed, speed_factor, grip, starts_in_danger }
    }

    fn hits(&self, at: Vec2, secs: f32) -> f32 {
        self.hits_by(at, secs, |_| true)
    }

    fn hits_by(&self, at: Vec2, secs: f32, counts: fn(&Danger) -> bool) -> f32 {
        let horizon = self.lag + HORIZON - INTERVAL * 1.5;
        self.dangers.iter().filter(|danger| counts(danger) && danger.covers(at, self.lag + secs, horizon)).count()
            as f32
    }

    /// The cost of standing at `at`, from the enemies and hazards near it. Zero when `space` is zero.
    fn position_cost(&self, at: Vec2) -> f32 {
        let mobs = self.observed.enemies.iter().filter(|enemy| enemy.is_mob);
        let is_exposed = self.space > 0.0
            && (reactive_surface(self.inputs, at).is_some()
                || self.hazards.iter().any(|&(hazard, radius)| hazard.distance(at) < radius));
        mobs.map(|enemy| (self.space - enemy.at.distance(at)).max(0.0)).sum::<f32>()
            + HAZARD_COST * f32::from(is_exposed)
    }

    /// The cost only rises along a walk, so the prediction ends early once the cost so far fails `could_be_best`.
    fn walk_risk(&self, walk: Vec2, could_be_best: impl Fn(f32) -> bool) -> MoveRisk {
        let Self { inputs, me, speed, speed_factor, grip, starts_in_danger, .. } = *self;
        let terrain = &*inputs.terrain;
        let mut risk = MoveRisk { cost: 0.0, first_hit: None };
        let mut at = me.body.at;
        let mut velocity = me.motion.walk;
        let full_velocity = walk * speed * speed_factor;
        let acceleration = speed * INTERVAL / ACCELERATION_TIME * grip.sqrt();
        let half = me.character.build.width.0 / 2.0;
        for step_index in 1..=STEPS {
            if !could_be_best(risk.cost) {
                return risk;
            }
            let secs = step_index as f32 * INTERVAL;
            velocity = velocity.move_towards(full_velocity, acceleration);
            let drift =
                me.motion.push * (1.0 - secs * 4.0).max(0.0) + terrain.drift(&me.character.build, me.modifiers, at);
            let next = terrain.sweep(at, half, (velocity + drift) * INTERVAL, Mask::SOLID | Mask::PROP);
            let is_committed = step_index <= COMMITTED_STEPS || grip < 1.0 && step_index <= COMMITTED_STEPS * 2;
            if me.modifiers.flies() || !terrain.is(Tile::at(next), Mask::PIT) {
                at = next;
            } else if is_committed {
                risk.cost += PIT_COST;
            }
            if (is_committed || starts_in_danger) && inputs.is_harmful(me, Tile::at(at)) {
                risk.cost += DAMAGE_COST;
            }
            let hits = self.hits(at, secs);
            if hits == 0.0 {
                continue;
            }
            // A bot that must get on does not wait for a beam to end. It still rolls through if it can.
            let is_crossing = self.space == 0.0 && walk != Vec2::ZERO && step_index < STEPS;
            let beams =
                if is_crossing { self.hits_by(at, secs, |danger| matches!(danger, Danger::Beam { .. })) } else { 0.0 };
            risk.cost += (hits - beams * (1.0 - CROSSING_FACTOR)) / secs;
            risk.first_hit = risk.first_hit.or(Some(secs));
        }
        MoveRisk { cost: risk.cost + self.position_cost(at), ..risk }
    }

    /// Where a roll along `heading` would end or first meet something.
    fn landing(&self, heading: Vec2) -> Vec2 {
        let (at, character) = (self.me.body.at, self.me.character);
        let (half, path) = (character.build.width.0 / 2.0, heading * character.roll.distance.0);
        at + path * self.inputs.terrain.cast(at, half, path, Mask::SOLID | Mask::PROP).unwrap_or(1.0)
    }

    /// The cost of a roll along `heading`, or `None` if the roll would not end on safe ground.
    fn roll_cost(&self, heading: Vec2) -> Option<f32> {
        let Self { inputs, me, .. } = self;
        let roll = &self.me.character.roll;
        let half = me.character.build.width.0 / 2.0;
        let path = heading * roll.distance.0;
        let landing = self.landing(heading);
        // The roll may slide on along a wall, so the end of that slide must be safe too.
        let is_safe = |at: Vec2| {
            let mut under = Bounds::under(at, half).tiles();
            under.all(|at| !inputs.is_harmful(me, at) && (me.modifiers.flies() || !inputs.terrain.is(at, Mask::PIT)))
        };
        let exposed = (0..7).map(|step_index| roll.safe.0 + step_index as f32 * INTERVAL);
        let hits: f32 = exposed
            .map(|secs| self.hits(me.body.at.lerp(landing, (0.35 + secs / roll.time.0 * 0.65).min(1.0)), secs))
            .sum();
        (is_safe(landing) && is_safe(inputs.terrain.sweep(me.body.at, half, path, Mask::SOLID)))
            .then(|| hits * 2.0 + self.position_cost(landing) - landing.distance(me.body.at) * 0.1)
    }
}
