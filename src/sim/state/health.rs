//! Health, and the messages about hits, damage and deaths.

use super::prelude::*;

/// How long a mob takes to die.
pub(crate) const DYING_TIME: Ticks = Ticks::from_secs(0.4);

/// The limits of `Health::armour` and `Health::extra_max`.
pub(crate) const MAX_ARMOUR: u32 = 10;

pub(crate) const MAX_EXTRA_HEALTH: u32 = 40;

#[derive(Component, Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Health {
    pub points: u32,
    /// Points added to the maximum health of the entity's kind.
    #[serde(rename = "extra")]
    pub extra_max: u32,
    /// A limit on the maximum health, which a challenge has set.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub limit: Option<u32>,
    pub armour: u32,
    /// Fractional damage that has not yet added up to a whole point.
    #[serde(rename = "chip")]
    pub partial_damage: f32,
    pub life: Life,
    /// The remaining time of invulnerability. Falls still do damage.
    #[serde(rename = "safe")]
    pub invulnerable_for: Ticks,
    /// Whether the entity was burning when it died.
    pub burnt: bool,
    /// How far a dead player's revival has progressed.
    #[serde(rename = "rising", default, skip_serializing_if = "Option::is_none")]
    pub revival_progress: Option<Ticks>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Life {
    Alive,
    Dying { left: Ticks, fell: bool },
    Dead { fell: bool },
}

impl Health {
    pub fn new(points: u32, extra_max: u32, armour: u32) -> Self {
        let extra_max = extra_max.min(MAX_EXTRA_HEALTH);
        Self {
            points: points + extra_max,
            extra_max,
            limit: None,
            armour,
            partial_damage: 0.0,
            life: Life::Alive,
            invulnerable_for: Ticks::ZERO,
            burnt: false,
            revival_progress: None,
        }
    }

    /// Limits the maximum health to `points` plus the current extra health.
    pub fn limited_to(self, points: Option<u32>) -> Self {
        let limit = points.map(|points| points + self.extra_max);
        Self { limit, points: self.points.min(limit.unwrap_or(u32::MAX)), ..self }
    }

    /// Adds `points` of extra health, full, or takes them away. That neither kills nor revives.
    pub fn change_extra(&mut self, points: i32) {
        let old = self.extra_max;
        self.extra_max = old.saturating_add_signed(points).min(MAX_EXTRA_HEALTH);
        let changed = |value: u32| (value + self.extra_max).saturating_sub(old).max(1);
        self.limit = self.limit.map(changed);
        if self.is_alive() {
            self.points = changed(self.points);
        }
    }

    pub fn max_points(&self, content: &Content, kind: Kind) -> u32 {
        (kind.max_health(content).unwrap_or_default() + self.extra_max).min(self.limit.unwrap_or(u32::MAX))
    }

    pub fn is_alive(&self) -> bool {
        self.life == Life::Alive
    }

    pub fn is_dead(&self) -> bool {
        matches!(self.life, Life::Dead { .. })
    }

    pub fn is_killed_by(&self, damage: f32) -> bool {
        self.armour == 0 && self.partial_damage + damage >= self.points as f32
    }

    /// Applies `damage` without going below `min_points`. Returns the points lost.
    pub fn absorb(&mut self, damage: f32, min_points: u32) -> u32 {
        if self.armour > 0 {
            self.armour -= 1;
            return 0;
        }
        let total = (self.partial_damage + damage).min(self.points as f32);
        let lost = (total as u32).min(self.points.saturating_sub(min_points));
        self.points -= lost;
        self.partial_damage = total.fract();
        lost
    }

    /// Whether the entity has left a corpse that could be raised.
    pub fn has_corpse(&self) -> bool {
        self.life == Life::Dead { fell: false } && !self.burnt
    }
}

/// A boss's second bar, which only the room wears down.
#[derive(Component, Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Poise {
    /// The damage from the room since the last stagger.
    pub lost: f32,
    /// The remaining time for which the mob is stunned and takes extra damage.
    pub stagger: Ticks,
}

impl Poise {
    pub fn is_staggered(&self) -> bool {
        !self.stagger.is_zero()
    }
}

/// The poise of a mob of this kind has broken.
#[derive(Message)]
pub(crate) struct Staggered(pub Kind);

/// An attack that has reached its target.
#[derive(Message, Clone, Copy)]
pub(crate) struct Hit {
    pub target: Entity,
    pub damage: f32,
    /// The knockback velocity for a target of mass 1.
    pub push: Vec2,
    pub cause: Cause,
    /// The direction of flight, if a shield can stop the hit.
    pub heading: Option<Vec2>,
    /// The player whose weapon fired the shot.
    pub wielder: Option<SimId>,
}

impl Hit {
    pub fn new(target: Entity, damage: f32, cause: Cause) -> Self {
        Self { target, damage, push: Vec2::ZERO, cause, heading: None, wielder: None }
    }

    /// A hit with infinite damage, which no modifier reduces.
    pub fn deadly(target: Entity, cause: Cause) -> Self {
        Self::new(target, f32::INFINITY, cause)
    }
}

/// A player or a mob was damaged. `points` may be zero, for example if armour absorbed the hit.
#[derive(Message)]
pub(crate) struct Damaged {
    pub kind: Kind,
    pub points: u32,
    pub cause: Cause,
}

/// An entity ran out of health. Written once for each death.
#[derive(Message)]
pub(crate) struct Died {
    pub kind: Kind,
    pub origin: Origin,
    pub cause: Cause,
    /// Whether the entity was an enemy, and the players or the room killed it.
    pub is_a_kill: bool,
}
