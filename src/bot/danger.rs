//! Looks half a second ahead at shots, lunges and telegraphs, to say how risky a move is.

use bevy::prelude::*;

use super::hazards::reach;
use super::senses::{Me, Senses};
use crate::content::defs::On;
use crate::content::units::Degrees;
use crate::grid::{Bounds, Tile};
use crate::sim::effects::within_arc;
use crate::sim::entities::Side;
use crate::sim::minds::{Telegraph, telegraphs};
use crate::sim::tiles::{Mask, Terrain};

/// It looks at this many moments, this many seconds apart.
const MOMENTS: u32 = 9;
const INTERVAL: f32 = 0.05;
/// The room that it leaves around a danger, in tiles.
const MARGIN: f32 = 0.22;
/// Shots further off than this are of no concern yet, in tiles.
const CONCERN: f32 = 8.0;
/// The cost of stepping towards a pit, against a cost of about 2 for walking the wrong way.
const PIT_COST: f32 = 100.0;
/// The cost of each moment in fire or on spikes.
const HARM_COST: f32 = 6.0;
/// The moments that it takes to turn aside.
const TURNING: u32 = 2;

#[derive(Clone, Copy, Default)]
pub(super) struct Risk {
    pub cost: f32,
    /// Seconds until something hits.
    pub first_hit: Option<f32>,
}

enum Danger {
    Moving { at: Vec2, velocity: Vec2, half: f32 },
    Shown { from: Vec2, shape: Telegraph, lands_in: f32 },
}

impl Danger {
    fn covers(&self, point: Vec2, secs: f32) -> bool {
        match *self {
            Self::Moving { at, velocity, half } => (at + velocity * secs - point).abs().max_element() < half + MARGIN,
            Self::Shown { lands_in, .. } if secs < lands_in.min((MOMENTS - 1) as f32 * INTERVAL) => false,
            Self::Shown { from, shape: Telegraph::Slice { heading, radius, arc }, .. } => {
                within_arc(point - from, heading, radius + MARGIN, arc)
            }
            Self::Shown { from, shape: Telegraph::Lane { heading, length, width }, .. } => {
                let offset = point - from;
                (0.0..length + 0.5).contains(&heading.dot(offset))
                    && heading.perp_dot(offset).abs() < width / 2.0 + 0.4 + MARGIN
            }
        }
    }
}

pub(super) struct Dangers<'a> {
    all: Vec<Danger>,
    terrain: &'a Terrain,
    at: Vec2,
    half: f32,
    speed: f32,
}

impl<'a> Dangers<'a> {
    pub fn around(senses: &'a Senses, me: &Me) -> Self {
        let (content, build, at) = (&*senses.content, &me.character.build, me.body.at);
        let shots =
            senses.shots.0.iter().filter(|shot| shot.cause.side() != Side::Players && shot.at.distance(at) < CONCERN);
        let mut all: Vec<_> = shots
            .map(|shot| Danger::Moving {
                at: shot.at,
                velocity: shot.heading * shot.speed,
                half: (content[shot.def].width.0 + build.hurt_width.0) / 2.0,
            })
            .collect();
        for thing in me.around.iter().filter(|thing| thing.health.is_some_and(|health| health.is_alive())) {
            let (Some(mob), Some((mind, will, motion))) = (thing.kind.mob(content), thing.mind) else { continue };
            let half = (mob.build.width.0 + build.width.0) / 2.0;
            all.extend(motion.dash.map(|dash| Danger::Moving { at: thing.body.at, velocity: dash.velocity(), half }));
            if let Some((attack, left)) = mind.winding_up(mob) {
                let shapes = telegraphs(content, mob, attack, will.aim).into_iter();
                all.extend(shapes.map(|shape| Danger::Shown { from: thing.body.at, shape, lands_in: left.secs() }));
            }
        }
        for thing in &me.around {
            let going_off = thing
                .kind
                .prop(content)
                .filter(|prop| !prop.is_trap())
                .and_then(|prop| reach(content, prop, |on| matches!(on, On::After(_))));
            let slice = |radius| Telegraph::Slice { heading: Vec2::X, radius, arc: Degrees(360.0) };
            all.extend(going_off.map(|radius| Danger::Shown {
                from: thing.body.at,
                shape: slice(radius),
                lands_in: 0.3,
            }));
        }
        Self { all, terrain: &senses.terrain, at, half: build.width.0 / 2.0, speed: build.speed.0 }
    }

    pub fn of_walking(&self, walk: Vec2) -> Risk {
        let (mut risk, mut at) = (Risk::default(), self.at);
        let is_harmful = |at| self.terrain.is(Tile::at(at), Mask::HARM | Mask::TRAP);
        for moment in 1..=MOMENTS {
            let secs = moment as f32 * INTERVAL;
            let next = self.terrain.sweep(at, self.half, walk * self.speed * INTERVAL, Mask::SOLID | Mask::PROP);
            if !self.terrain.is(Tile::at(next), Mask::PIT) {
                at = next;
            } else if moment <= 1 {
                risk.cost += PIT_COST;
            }
            // It can still turn before it comes to harm that is further off.
            risk.cost += if is_harmful(at) && (moment <= TURNING || is_harmful(self.at)) { HARM_COST } else { 0.0 };
            let hits = self.all.iter().filter(|danger| danger.covers(at, secs)).count();
            risk.cost += hits as f32 / secs;
            risk.first_hit = risk.first_hit.or((hits > 0).then_some(secs));
        }
        risk
    }

    /// The cost of coming out of a roll at `landing`.
    pub fn of_landing(&self, landing: Vec2) -> f32 {
        let moments = (MOMENTS - 3..MOMENTS + 3).map(|moment| moment as f32 * INTERVAL);
        let hits: usize =
            moments.map(|secs| self.all.iter().filter(|danger| danger.covers(landing, secs)).count()).sum();
        hits as f32 - landing.distance(self.at) * 0.1
    }

    /// Whether there is no pit, fire or trap close to `point`.
    pub fn is_firm(&self, point: Vec2) -> bool {
        Bounds::between(Tile::at(point - self.half), Tile::at(point + self.half))
            .tiles()
            .all(|at| !self.terrain.is(at, Mask::PIT | Mask::HARM | Mask::TRAP))
    }
}
