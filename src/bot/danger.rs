//! Shots, lunges, beams and telegraphs, as areas that are dangerous at certain times.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::sim::state::{Telegraph, TelegraphShape, within_arc};

/// The clearance that the bot leaves around a danger, in tiles.
const MARGIN: f32 = 0.22;
/// The bot stays out of a slice from this many seconds before the attack until as many after.
const TIME_MARGIN: f32 = 0.09;
/// The bot assumes that an attack moves down a lane at this many tiles per second, and takes this many seconds to pass.
const LANE_SPEED: f32 = 16.0;
const LANE_PASS_TIME: f32 = 0.3;

/// Times are in seconds from when the danger was observed.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) enum Danger {
    /// A square with the half-width `half`, which moves in a straight line.
    Moving { at: Vec2, velocity: Vec2, half: f32 },
    #[serde(rename = "Shown")]
    Telegraphed(Telegraph),
    /// A beam with the half-width `half`, which turns about `from` at `sweep` radians a second once `wait` has passed.
    Beam { from: Vec2, ray: Vec2, half: f32, sweep: f32, wait: f32 },
}

impl Danger {
    /// Whether `point` is dangerous at the time `secs`. An attack that lands after `horizon` counts as landing then, so
    /// that the bot gets clear of it early.
    pub fn covers(&self, point: Vec2, secs: f32, horizon: f32) -> bool {
        match *self {
            Self::Beam { from, ray, half, sweep, wait } => {
                let ray = Vec2::from_angle(sweep * (secs - wait).max(0.0)).rotate(ray);
                secs >= (wait - TIME_MARGIN).min(horizon) && distance_to_line(point, from, ray) < half + MARGIN
            }
            Self::Moving { at, velocity, half } => (at + velocity * secs - point).abs().max_element() < half + MARGIN,
            Self::Telegraphed(Telegraph {
                from, heading, area: TelegraphShape::Slice { radius, arc }, wait, ..
            }) => {
                ((wait - TIME_MARGIN).min(horizon)..wait + TIME_MARGIN).contains(&secs)
                    && within_arc(point - from, heading, radius + MARGIN, arc)
            }
            Self::Telegraphed(Telegraph {
                from, heading, area: TelegraphShape::Lane { length, width }, wait, ..
            }) => {
                let along = heading.dot(point - from);
                let across = heading.perp_dot(point - from);
                let arrival = wait + along / LANE_SPEED;
                (0.0..length + 0.5).contains(&along)
                    && across.abs() < width / 2.0 + 0.25 + MARGIN
                    && ((arrival - TIME_MARGIN).min(horizon)..arrival + LANE_PASS_TIME).contains(&secs)
            }
        }
    }

    /// How near the danger comes to `point` between the times `early` and `late`, in tiles.
    pub fn gap(&self, point: Vec2, early: f32, late: f32) -> f32 {
        let to_line = |from, line| distance_to_line(point, from, line);
        match *self {
            Self::Beam { from, ray, half, sweep, .. } => {
                to_line(from, ray) - half - sweep.abs() * late * point.distance(from)
            }
            Self::Moving { at, velocity, half } => to_line(at + velocity * early, velocity * (late - early)) - half,
            Self::Telegraphed(Telegraph { from, area: TelegraphShape::Slice { radius, .. }, .. }) => {
                point.distance(from) - radius
            }
            Self::Telegraphed(Telegraph { from, heading, area: TelegraphShape::Lane { length, width }, .. }) => {
                to_line(from, heading * length) - width / 2.0
            }
        }
    }
}

/// The distance from `point` to the nearest point between `from` and `from + line`.
fn distance_to_line(point: Vec2, from: Vec2, line: Vec2) -> f32 {
    let part = (point - from).dot(line) / line.length_squared().max(0.001);
    point.distance(from + line * part.clamp(0.0, 1.0))
}
