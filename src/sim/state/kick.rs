//! Kicks, and the enemies and props that are flung by kicks, blasts and slams.

use super::prelude::*;
use crate::content::defs::{KickRules, Stat};
use crate::content::units::Degrees;

/// Below this speed, in tiles a second, a flung body hurts nothing and comes to rest.
pub(crate) const MIN_SLAM_SPEED: f32 = 6.0;
/// Ticks between the `Sliding` events of a flung body or a mover.
pub(crate) const SLIDING_INTERVAL: u32 = 4;
/// The fraction of its speed that a flung prop, and a flung mob, loses in a tick on dry floor.
const PROP_DRAG: f32 = 0.024;
const MOB_DRAG: f32 = 0.055;
/// A kick sends its target to the aim point if that is at least this many tiles beyond it, and otherwise along the aim.
const MIN_AIM_POINT_DISTANCE: f32 = 1.5;

/// An enemy or a loose prop that is sliding. A flung enemy can neither walk nor attack.
#[derive(Component, Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Flung {
    /// In tiles a second.
    pub velocity: Vec2,
    /// Whether it hurts the players and their allies, which only an enemy's kick makes it do.
    pub hurts_players: bool,
    /// The entities that it has already slammed into or came from, and will not hit again.
    pub ignored: Vec<SimId>,
    /// How many more times it turns towards another enemy after a slam.
    pub rebounds: u32,
    pub age: Ticks,
}

impl Flung {
    pub fn new(velocity: Vec2) -> Self {
        Self { velocity, hurts_players: false, ignored: Vec::new(), rebounds: 0, age: Ticks::ZERO }
    }

    /// The fraction of its speed that a flung entity of `kind` loses in a tick on dry floor.
    pub fn drag(kind: Kind) -> f32 {
        if let Kind::Prop(_) = kind { PROP_DRAG } else { MOB_DRAG }
    }

    /// How many tiles an entity of `kind` slides on dry floor before it is too slow to hurt.
    pub fn range(kind: Kind, speed: f32) -> f32 {
        (speed - MIN_SLAM_SPEED).max(0.0) * TICK / Self::drag(kind)
    }
}

/// Asks for `who` to be flung. A mob that is given too little speed is only pushed.
#[derive(Message)]
pub(crate) struct Fling {
    pub who: SimId,
    pub flung: Flung,
}

/// A player has kicked, whether or not the kick lands.
#[derive(Message)]
pub(crate) struct KickPressed(pub Entity);

/// The mass of an entity that can be flung. Players, their allies and fixed props have none.
pub(crate) fn flingable_mass(content: &Content, kind: Kind, modifiers: Option<&Modifiers>) -> Option<f32> {
    match (kind, modifiers) {
        (Kind::Prop(prop), _) => content[prop].loose_mass(),
        (Kind::Mob(mob), Some(modifiers)) if modifiers.faction == Faction::Enemies => {
            Some(content[mob].build.mass.0 * modifiers.factor(Stat::Mass).max(0.01))
        }
        _ => None,
    }
}

/// The speed that a body of `mass` gets from a blow that would give `speed` to a mass of 1.
pub(crate) fn speed_for_mass(speed: f32, mass: f32) -> f32 {
    speed * (2.0 / (1.0 + mass)).min(1.15)
}

/// A player's kick as it would be now. The simulation, the preview and the bot all use this, so they agree.
#[derive(Clone, Copy)]
pub(crate) struct KickAim {
    pub from: Vec2,
    /// A unit vector.
    pub aim: Vec2,
    /// The distance to the aim point, in tiles.
    pub aim_distance: f32,
    pub reach: f32,
    arc: Degrees,
    /// The speed that the kick gives to a mass of 1.
    pub speed: f32,
}

impl KickAim {
    pub fn new(rules: &KickRules, modifiers: &Modifiers, from: Vec2, aim: Vec2, aim_distance: f32) -> Self {
        let reach = rules.reach.0 * modifiers.factor(Stat::KickReach);
        Self {
            from,
            aim,
            aim_distance,
            reach,
            arc: rules.arc,
            speed: rules.speed.0 * modifiers.factor(Stat::KickSpeed),
        }
    }

    /// How good a target an entity is, where lower is better. `None` if it cannot be kicked from here.
    pub fn rank(
        &self,
        content: &Content,
        terrain: &Terrain,
        kind: Kind,
        modifiers: Option<&Modifiers>,
        at: Vec2,
    ) -> Option<f32> {
        let width = match kind {
            Kind::Prop(prop) if content[prop].is_kickable() => content[prop].width.0,
            Kind::Mob(mob) if modifiers?.faction == Faction::Enemies => content[mob].build.width.0,
            _ => return None,
        };
        let offset = at - self.from;
        let is_in_reach =
            within_arc(offset, self.aim, self.reach + width / 2.0, self.arc) && terrain.sees(self.from, at);
        // Being in line with the aim counts for more than being near.
        is_in_reach.then(|| offset.length() + 2.0 * self.aim.perp_dot(offset).abs())
    }

    /// The direction in which the kick sends something that is at `at`.
    pub fn direction(&self, at: Vec2) -> Vec2 {
        if self.aim_distance < self.from.distance(at) + MIN_AIM_POINT_DISTANCE {
            return self.aim;
        }
        (self.from + self.aim * self.aim_distance - at).normalize_or(self.aim)
    }

    /// Whether the kick would send `shot` back: an enemy has lobbed it, and it is about to land within reach.
    pub fn returns(&self, content: &Content, shot: &Shot) -> bool {
        const MAX_TIME_TO_LAND: f32 = 0.45;
        let landing = shot.at + shot.heading * shot.range;
        shot.cause.faction() == Faction::Enemies
            && content[shot.def].flight.rules().is_overhead
            && shot.range <= shot.speed * MAX_TIME_TO_LAND
            && landing.distance(self.from) <= self.reach + 0.5
    }
}
