//! Props and mobs that move along a path, and the tracks that some of them follow.

use super::prelude::*;
use crate::content::defs::Track;
use crate::grid::Direction;

/// Below this speed, in tiles a second, a mover hurts nothing.
pub(crate) const MIN_RAMMING_SPEED: f32 = 2.5;

#[derive(Component, Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Mover {
    /// The position on a track, or else the place where the mover started.
    pub anchor: Vec2,
    /// The direction of travel on a track, or the axis of a swing. `None` until the first tick.
    pub heading: Option<Direction>,
    /// The speed on a track, in tiles a second.
    pub speed: f32,
    /// The angle of a swing or a circle, in radians.
    pub phase: f32,
    /// What it has run into lately, each with the time until it can do so again.
    pub rammed: Vec<(SimId, Ticks)>,
}

impl Mover {
    pub fn new(anchor: Vec2) -> Self {
        Self { anchor, heading: None, speed: 0.0, phase: 0.0, rammed: Vec::new() }
    }
}

/// Sends a mover along its track, the way that is nearest to `velocity`.
#[derive(Message)]
pub(crate) struct Launch {
    pub who: SimId,
    pub velocity: Vec2,
}

impl CurrentTiles<'_> {
    pub fn has_track(&self, at: Tile) -> bool {
        self.def(at).is_some_and(|tile| tile.track.is_some())
    }

    /// The sides on which the track at `at` goes on.
    pub fn track_sides(&self, at: Tile) -> impl Iterator<Item = Direction> + Clone {
        Direction::ALL.into_iter().filter(move |&side| self.has_track(at) && self.has_track(at.step(side)))
    }

    /// The way along the track from `at` that is nearest to `aim`.
    pub fn track_towards(&self, at: Tile, aim: Vec2) -> Option<Direction> {
        self.track_sides(at).max_by(|a, b| a.vector().dot(aim).total_cmp(&b.vector().dot(aim)))
    }

    /// The way on from `at` for something that arrives along `heading`, or `None` if the track ends.
    pub fn track_after(&self, at: Tile, heading: Direction) -> Option<Direction> {
        let right = heading.turned(crate::grid::Turns::RIGHT);
        let ways = match self.def(at)?.track? {
            Track::Straight => [heading, right, right.opposite()],
            Track::Branch => [right, right.opposite(), heading],
        };
        ways.into_iter().find(|&way| self.has_track(at.step(way)))
    }

    /// The way that the tile at `at` points, or else the way in which most space lies before the nearest wall.
    pub fn default_facing(&self, terrain: &Terrain, at: Tile) -> Direction {
        let space = |side: &Direction| {
            (1..)
                .take_while(|&steps| {
                    !terrain.is(at.offset(side.offset() * steps), Mask::SOLID)
                        && terrain.room_at(at.offset(side.offset() * steps)).is_some()
                })
                .count()
        };
        let pointed = self.def(at).and_then(|tile| Some(tile.points.as_ref()?.way));
        pointed.or_else(|| Direction::ALL.into_iter().max_by_key(space)).unwrap_or_default()
    }
}
