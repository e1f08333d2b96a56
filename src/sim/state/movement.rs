//! Movement requests, velocities and forced moves.

use super::prelude::*;
use crate::content::defs::{BodyDef, Footing};
use crate::grid::Bounds;

/// An upper bound on speeds and sizes that no content reaches. Snapshots with larger values are rejected.
pub(crate) const SANITY_LIMIT: f32 = 100_000.0;

/// In tiles.
pub(crate) const LONGEST_LEAP: f32 = 12.0;

/// How a player or a mob wants to move and aim on this tick.
#[derive(Component, Clone, Debug, Serialize, Deserialize)]
pub(crate) struct MoveRequest {
    /// The walking velocity, as a multiple of the body's speed.
    pub walk: Vec2,
    /// A unit vector.
    pub aim: Vec2,
    /// The distance to the aim point, in tiles.
    #[serde(rename = "reach")]
    pub aim_distance: f32,
    pub dash: Option<Dash>,
}

impl MoveRequest {
    /// The value of `aim_distance` for an aim that is only a direction.
    pub const FAR: f32 = 60.0;
}

impl Default for MoveRequest {
    fn default() -> Self {
        Self { walk: Vec2::ZERO, aim: Vec2::X, aim_distance: Self::FAR, dash: None }
    }
}

/// A creature's current movement. Velocities are in tiles a second.
#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
#[require(Modifiers)]
pub(crate) struct Motion {
    pub walk: Vec2,
    /// Knockback and recoil, which decay over time.
    pub push: Vec2,
    pub dash: Option<Dash>,
    /// The last position at which the creature stood on ground.
    #[serde(rename = "foothold")]
    pub last_ground: Vec2,
}

impl Motion {
    /// Whether the creature is in a leap, or in the invulnerable part of a roll.
    pub fn is_dodging(&self) -> bool {
        self.dash.is_some_and(Dash::is_safe)
    }

    pub fn is_possible(&self, request: &MoveRequest) -> bool {
        let mut dashes = self.dash.into_iter().chain(request.dash);
        let speeds = [self.walk, self.push, request.walk].into_iter().chain(dashes.clone().map(Dash::velocity));
        speeds.map(Vec2::length).all(|speed| speed < SANITY_LIMIT) && dashes.all(Dash::is_under_way)
    }

    pub fn leap(&self) -> Option<Dash> {
        self.dash.filter(|dash| dash.kind == DashKind::Leap)
    }
}

/// Knockback or a teleport.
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

/// The half-width of the square that supports a body, in tiles. The body falls when all of the square is over a pit.
pub(crate) const SUPPORT_HALF_WIDTH: f32 = 0.12;

/// The half-width of the square that [`keep_from_pits`] keeps off pits, in tiles.
pub(crate) const PIT_MARGIN: f32 = 0.18;

/// The part of `step` that does not lead over a pit.
pub(crate) fn keep_from_pits(terrain: &Terrain, at: Vec2, step: Vec2) -> Vec2 {
    keep_from(terrain, at, step, Mask::PIT)
}

/// The part of `step` that does not lead over a tile of `mask`.
pub(crate) fn keep_from(terrain: &Terrain, at: Vec2, step: Vec2, mask: Mask) -> Vec2 {
    let reached = terrain.sweep(at, PIT_MARGIN, step, mask);
    Vec2::select(reached.cmpeq(at + step), step, reached - at)
}

impl Terrain {
    /// The velocity that wind and currents give to a creature at `at`, in tiles a second.
    #[inline]
    pub fn drift(&self, build: &BodyDef, modifiers: &Modifiers, at: Vec2) -> Vec2 {
        if !self.any_tile_in_box(at, Vec2::splat(SUPPORT_HALF_WIDTH + EPSILON), Mask::WIND | Mask::MOVING) {
            return Vec2::ZERO;
        }
        let is_carried = matches!(modifiers.footing, Footing::Walks | Footing::Sure);
        // Every tile that supports the body has a share, so a belt carries it right round a corner or over an edge.
        let support =
            Bounds::under(at, SUPPORT_HALF_WIDTH).tiles().filter(|&tile| is_carried && !self.is(tile, Mask::PIT));
        let (sum, count) =
            support.fold((Vec2::ZERO, 0.0), |(sum, count), tile| (sum + self.current(tile), count + 1.0));
        build.drift(self.wind(Tile::at(at))) + sum / f32::max(count, 1.0)
    }
}
