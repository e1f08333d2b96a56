//! The paths along which props and mobs move by themselves.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::content::units::{Impulse, IntervalSecs, Points, Speed, Tiles, Turning};

/// How a prop or a mob moves along a path, and what it does to whatever is in its way.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Movement {
    /// The path.
    pub path: MovePath,
    /// The damage to what it runs into at more than a slow walk.
    #[serde(default)]
    pub damage: Points,
    /// The knockback to what it runs into.
    #[serde(default)]
    pub push: Impulse,
}

/// A path that a prop or a mob follows.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub(crate) enum MovePath {
    /// Stands on a track until a `Fling` effect sends it along. It reports `Slam` where the track ends.
    Coast,
    /// Runs along a track at this speed. Where the track ends, it reports `Slam` and turns back.
    Drive(Speed),
    /// Swings this far to each side of its tile, once to and fro in this time. It swings the way that the tile points,
    /// or else the way that has more space.
    Swing(Tiles, IntervalSecs),
    /// Circles the middle of its room, clockwise.
    Circle(Turning),
}

impl MovePath {
    pub fn follows_track(self) -> bool {
        matches!(self, Self::Coast | Self::Drive(_))
    }
}
