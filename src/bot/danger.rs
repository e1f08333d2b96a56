//! Shots, lunges and telegraphs, as things that cover a place at a time.

use crate::sim::state::{Telegraph, TelegraphShape, within_arc};
use bevy::prelude::*;
use serde::{Deserialize, Serialize};

/// The room that the bot leaves around a danger, in tiles.
const MARGIN: f32 = 0.22;
/// It keeps out of a slice from this many seconds before the blow until as many after.
const CAUTION: f32 = 0.09;
/// It takes what comes down a lane to do so at this many tiles a second, and to take this many seconds to pass.
const LANE_SPEED: f32 = 16.0;
const PASSING: f32 = 0.3;

/// Times are in seconds from when it was seen.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) enum Danger {
    Moving { at: Vec2, velocity: Vec2, half: f32 },
    Shown(Telegraph),
}

impl Danger {
    /// What would land after `horizon` counts as landing then, so that the bot gets clear of it early.
    pub fn covers(&self, point: Vec2, secs: f32, horizon: f32) -> bool {
        match *self {
            Self::Moving { at, velocity, half } => (at + velocity * secs - point).abs().max_element() < half + MARGIN,
            Self::Shown(Telegraph { from, heading, area: TelegraphShape::Slice { radius, arc }, wait, .. }) => {
                ((wait - CAUTION).min(horizon)..wait + CAUTION).contains(&secs)
                    && within_arc(point - from, heading, radius + MARGIN, arc)
            }
            Self::Shown(Telegraph { from, heading, area: TelegraphShape::Lane { length, width }, wait, .. }) => {
                let (along, across) = (heading.dot(point - from), heading.perp_dot(point - from));
                let arrival = wait + along / LANE_SPEED;
                (0.0..length + 0.5).contains(&along)
                    && across.abs() < width / 2.0 + 0.25 + MARGIN
                    && ((arrival - CAUTION).min(horizon)..arrival + PASSING).contains(&secs)
            }
        }
    }

    /// How near it comes to `point` from `early` to `late`, in tiles.
    pub fn gap(&self, point: Vec2, early: f32, late: f32) -> f32 {
        let to_line = |from: Vec2, line: Vec2| {
            let part = (point - from).dot(line) / line.length_squared().max(0.001);
            point.distance(from + line * part.clamp(0.0, 1.0))
        };
        match *self {
            Self::Moving { at, velocity, half } => to_line(at + velocity * early, velocity * (late - early)) - half,
            Self::Shown(Telegraph { from, area: TelegraphShape::Slice { radius, .. }, .. }) => {
                point.distance(from) - radius
            }
            Self::Shown(Telegraph { from, heading, area: TelegraphShape::Lane { length, width }, .. }) => {
                to_line(from, heading * length) - width / 2.0
            }
        }
    }
}
