//! What a creature wants to do with its body, and how that body is moving.

use super::prelude::*;

/// A speed that nothing comes near, whatever the content.
pub(crate) const UNHEARD_OF: f32 = 100_000.0;

/// In tiles.
pub(crate) const LONGEST_LEAP: f32 = 12.0;

/// What a player or a mob asks of its body on this tick.
#[derive(Component, Clone, Debug, Serialize, Deserialize)]
pub(crate) struct MoveRequest {
    /// As a multiple of the body's speed.
    pub walk: Vec2,
    /// Of length 1.
    pub aim: Vec2,
    /// How far off the place aimed at is, in tiles.
    pub reach: f32,
    pub dash: Option<Dash>,
}

impl MoveRequest {
    /// The reach of an aim that is only a direction.
    pub const FAR: f32 = 60.0;
}

impl Default for MoveRequest {
    fn default() -> Self {
        Self { walk: Vec2::ZERO, aim: Vec2::X, reach: Self::FAR, dash: None }
    }
}

/// Velocities are in tiles a second.
#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
#[require(Modifiers)]
pub(crate) struct Motion {
    pub walk: Vec2,
    /// Knockback and recoil, which die away.
    pub push: Vec2,
    pub dash: Option<Dash>,
    /// Where it last stood on ground.
    pub foothold: Vec2,
}

impl Motion {
    /// Whether it is in a leap, or in the part of a roll in which nothing touches it.
    pub fn is_dodging(&self) -> bool {
        self.dash.is_some_and(Dash::is_safe)
    }

    pub fn is_possible(&self, request: &MoveRequest) -> bool {
        let mut dashes = self.dash.into_iter().chain(request.dash);
        let speeds = [self.walk, self.push, request.walk].into_iter().chain(dashes.clone().map(Dash::velocity));
        speeds.map(Vec2::length).all(|speed| speed < UNHEARD_OF) && dashes.all(Dash::is_under_way)
    }

    pub fn leap(&self) -> Option<Dash> {
        self.dash.filter(|dash| dash.gait == DashKind::Leap)
    }
}

/// A move that a body does not make by itself.
#[derive(Message)]
pub(crate) enum ForcedMove {
    /// `impulse` is the velocity that a mass of 1 would gain.
    Push {
        who: SimId,
        impulse: Vec2,
    },
    Place {
        who: SimId,
        at: Vec2,
    },
}

/// Half the width of the patch that a careful walker keeps off pits.
pub(crate) const CARE: f32 = 0.18;

/// As much of `step` as does not lead over a pit.
pub(crate) fn keep_from_pits(terrain: &Terrain, at: Vec2, step: Vec2) -> Vec2 {
    let reached = terrain.sweep(at, CARE, step, Mask::PIT);
    Vec2::select(reached.cmpeq(at + step), step, reached - at)
}
