//! Where a mob walks while it is not attacking.

use super::flow::FlowField;
use super::{Mind, way_to};
use crate::content::defs::{Build, Footing, Steering};
use crate::sim::prelude::*;
use crate::sim::tiles::{Mask, Terrain};

/// How far ahead a mob looks for something in its way, in tiles.
const LOOK_AHEAD: f32 = 0.6;
/// A chaser comes no nearer than this, in tiles.
const PERSONAL_SPACE: f32 = 1.1;
/// How fast a swarmer weaves, in radians a second.
const WEAVE_RATE: f32 = 5.0;

/// What a mob knows when it steers.
pub(super) struct Outlook<'a> {
    pub terrain: &'a Terrain,
    pub flow: &'a FlowField,
    pub build: &'a Build,
    pub at: Vec2,
    pub target: Vec2,
    pub sees: bool,
}

impl Outlook<'_> {
    /// The direction to walk in, of length 1 at most.
    pub fn steer(&self, steering: Steering, mind: &mut Mind) -> Vec2 {
        let distance = self.at.distance(self.target);
        let towards = (self.target - self.at).normalize_or_zero();
        let round = if mind.clockwise { towards.perp() } else { -towards.perp() };
        let wish = match steering {
            Steering::Stand => return Vec2::ZERO,
            _ if !self.sees => return self.approach(),
            Steering::Chase | Steering::Swarm if distance < PERSONAL_SPACE => return Vec2::ZERO,
            Steering::Chase => return self.approach(),
            Steering::Swarm => {
                let ahead = self.approach();
                let weaving = (ahead + round * 0.6 * ops::sin(mind.in_state.secs() * WEAVE_RATE)).normalize_or_zero();
                return if self.is_clear(weaving * LOOK_AHEAD) { weaving } else { ahead };
            }
            Steering::Flank(radius) if distance > radius.0 + 1.0 => return self.approach(),
            Steering::Flank(radius) => (round + towards * (distance - radius.0).clamp(-1.0, 1.0)).normalize_or_zero(),
            Steering::KeepAway(band) if distance > band.most.0 => return self.approach(),
            Steering::KeepAway(band) if distance < band.least.0 => (round * 0.5 - towards).normalize_or_zero(),
            Steering::KeepAway(_) => round * 0.6,
        };
        if self.is_clear(wish.normalize_or_zero() * LOOK_AHEAD) {
            return wish;
        }
        // Turn round, unless that way is blocked too.
        let other_way = wish - round * 2.0 * wish.dot(round);
        mind.clockwise ^= self.is_clear(other_way.normalize_or_zero() * LOOK_AHEAD);
        Vec2::ZERO
    }

    /// Straight at the target if nothing is between, or else along the flow field.
    fn approach(&self) -> Vec2 {
        let straight = self.target - self.at;
        let detour = if self.is_clear(straight) { None } else { way_to(&self.flow.distances, self.at) };
        detour.unwrap_or(straight.normalize_or_zero())
    }

    fn is_clear(&self, step: Vec2) -> bool {
        let obstacles = if self.build.footing == Footing::Flies { Mask::SOLID } else { Mask::OBSTACLE };
        self.terrain.cast(self.at, self.build.width.0 / 2.0, step, obstacles).is_none()
    }
}
