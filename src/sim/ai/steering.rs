//! Where a mob walks while it is not attacking.

use super::flow::{FlowField, obstacles};
use crate::content::defs::{BodyDef, Steering};
use crate::grid::Bounds;
use crate::sim::state::prelude::*;

/// How far ahead a mob looks for obstacles, in tiles.
const LOOK_AHEAD: f32 = 0.6;
/// A chasing mob stops at this distance from its target, in tiles.
const STOP_DISTANCE: f32 = 1.1;
/// How fast a swarming mob weaves from side to side, in radians a second.
const WEAVE_RATE: f32 = 5.0;

/// A mob leaves its cover this long before it may attack.
const PEEK_TIME: Ticks = Ticks::from_secs(0.3);
/// How far a mob searches for cover or for safe ground, in tiles.
const SEARCH_RANGE: i32 = 2;

/// The half-width used to test short paths, in tiles. It is narrower than a body, because bodies slide around corners.
const PATH_HALF_WIDTH: f32 = 0.1;
/// The largest fraction of its speed that a mob spends on countering a crosswind.
const MAX_WIND_CORRECTION: f32 = 0.85;

const HARMFUL: Mask = Mask::HAZARD.with(Mask::TRAP);

/// The inputs to one mob's steering.
pub(super) struct SteeringContext<'a> {
    pub terrain: &'a Terrain,
    pub flow: &'a FlowField,
    pub build: &'a BodyDef,
    /// Whether the mob crosses pits, by flying or by swimming.
    pub flies: bool,
    pub at: Vec2,
    pub target: Vec2,
    pub sees: bool,
}

impl SteeringContext<'_> {
    /// The direction to walk in, of length 1 at most.
    pub fn steer(&self, steering: Steering, ai: &mut Ai) -> Vec2 {
        let distance = self.at.distance(self.target);
        let towards = (self.target - self.at).normalize_or_zero();
        let tangent = if ai.clockwise { towards.perp() } else { -towards.perp() };
        let is_resting = matches!(steering, Steering::TakeCover(_)) && ai.attack_cooldown > PEEK_TIME;
        let desired = match steering {
            Steering::Stand | Steering::Orbit(..) => return Vec2::ZERO,
            _ if self.terrain.is(Tile::at(self.at), HARMFUL) && !self.flies => {
                return self.escape();
            }
            // A flying mob crosses pits but does not stop over one, where a short-range weapon could not reach it.
            _ if distance > STOP_DISTANCE && self.terrain.is(Tile::at(self.at), Mask::PIT) => return self.approach(),
            _ if is_resting && let Some(cover) = self.cover() => {
                return ((cover - self.at) * 4.0).clamp_length_max(1.0);
            }
            _ if !self.sees => return self.approach(),
            Steering::Chase | Steering::Swarm if distance < STOP_DISTANCE => return Vec2::ZERO,
            Steering::Chase => return self.approach(),
            Steering::Swarm => {
                let ahead = self.approach();
                let weaving = (ahead + tangent * 0.6 * ops::sin(ai.state_time.secs() * WEAVE_RATE)).normalize_or_zero();
                return if self.is_clear(weaving * LOOK_AHEAD) { weaving } else { ahead };
            }
            Steering::Flank(radius) if distance > radius.0 + 1.0 => return self.approach(),
            Steering::Flank(radius) => (tangent + towards * (distance - radius.0).clamp(-1.0, 1.0)).normalize_or_zero(),
            Steering::KeepAway(band) | Steering::TakeCover(band) if distance > band.most.0 => return self.approach(),
            Steering::KeepAway(band) | Steering::TakeCover(band) if distance < band.least.0 => {
                (tangent * 0.5 - towards).normalize_or_zero()
            }
            Steering::KeepAway(_) | Steering::TakeCover(_) => tangent * 0.6,
        };
        if self.is_clear(desired.normalize_or_zero() * LOOK_AHEAD) {
            return desired;
        }
        // Circle the other way, unless that way is blocked too.
        let other_way = desired - tangent * 2.0 * desired.dot(tangent);
        ai.clockwise ^= self.is_clear(other_way.normalize_or_zero() * LOOK_AHEAD);
        Vec2::ZERO
    }

    /// Heads straight for the target if the path is clear, and otherwise follows the flow field. If the only path
    /// crosses a damaging tile, the mob waits.
    fn approach(&self) -> Vec2 {
        let straight = self.target - self.at;
        let is_open = !self.is_against_a_prop() && self.is_clear_of(obstacles(self.flies), straight);
        let detour =
            if is_open { None } else { direction_to_goal(self.flow.distances(self.terrain, self.flies), self.at) };
        let direction = detour.unwrap_or(straight.normalize_or_zero());
        let is_harmful = !self.flies && self.terrain.is(Tile::at(self.at + direction * LOOK_AHEAD), HARMFUL);
        if is_harmful && detour.is_none() { Vec2::ZERO } else { self.corrected_for_wind(direction) }
    }

    /// Whether the body overlaps a prop's tile. A prop is narrower than its tile, and a cast ignores the tiles that it
    /// starts in.
    fn is_against_a_prop(&self) -> bool {
        let mut under = Bounds::under(self.at, self.build.wall_half()).tiles();
        under.any(|at| self.terrain.is(at, Mask::PROP))
    }

    /// The direction to walk in so that, after wind drift, the mob moves along `direction`.
    fn corrected_for_wind(&self, direction: Vec2) -> Vec2 {
        let drift = self.build.drift(self.terrain.wind(Tile::at(self.at))) / self.build.speed.0;
        let across = (drift - direction * drift.dot(direction)).clamp_length_max(MAX_WIND_CORRECTION);
        direction * (1.0 - across.length_squared()).sqrt() - across
    }

    /// The direction to the nearest ground that does no damage.
    fn escape(&self) -> Vec2 {
        let can_reach = |to: Vec2| {
            self.terrain.cast(self.at, PATH_HALF_WIDTH, to - self.at, Mask::SOLID | Mask::PIT | Mask::PROP).is_none()
        };
        let safe = self.nearest(|at| can_reach(at.centre())).unwrap_or(self.target);
        (safe - self.at).normalize_or_zero()
    }

    /// The next waypoint towards the nearest tile that is shielded from the target's shots.
    fn cover(&self) -> Option<Vec2> {
        let cover = self.nearest(|at| {
            let front = Tile::at(at.centre() + (self.target - at.centre()).normalize_or_zero());
            self.terrain.is(front, Mask::COVER | Mask::BLOCKS_SHOTS)
                && self.first_waypoint(at.centre()).is_some()
                && !self.terrain.has_line_of_fire(self.target, at.centre())
        });
        self.first_waypoint(cover?)
    }

    /// `to` if the mob can walk straight there, or else the corner of an L-shaped path to `to`.
    fn first_waypoint(&self, to: Vec2) -> Option<Vec2> {
        let is_open = |from: Vec2, to: Vec2| self.terrain.cast(from, PATH_HALF_WIDTH, to - from, Mask::AVOID).is_none();
        [to, to.with_y(self.at.y), to.with_x(self.at.x)]
            .into_iter()
            .find(|&via| is_open(self.at, via) && is_open(via, to))
    }

    fn nearest(&self, wanted: impl Fn(Tile) -> bool) -> Option<Vec2> {
        let near = Tile::at(self.at)
            .around(SEARCH_RANGE)
            .tiles()
            .filter(|&at| !self.terrain.is(at, Mask::AVOID) && wanted(at));
        nearest_centre(near, self.at)
    }

    fn is_clear(&self, step: Vec2) -> bool {
        self.is_clear_of(if self.flies { Mask::SOLID | Mask::PROP | Mask::PIT } else { Mask::AVOID }, step)
    }

    fn is_clear_of(&self, obstacles: Mask, step: Vec2) -> bool {
        self.terrain.cast(self.at, self.build.wall_half(), step, obstacles).is_none()
    }
}
