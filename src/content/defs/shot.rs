//! Shots, and the `Pattern` vocabulary that says how they leave.

use serde::{Deserialize, Serialize};

use super::{ElementDef, SoundDef, Sprite, Trigger};
use crate::content::Id;
use crate::content::units::{Between, Colour, Count, Degrees, Fraction, Impulse, Secs, Speed, Tiles, Width};

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ShotDef {
    pub sprite: Id<Sprite>,
    pub glow: Colour,
    /// Turns over as it flies, where others point the way they go.
    #[serde(default)]
    pub tumbles: bool,
    pub speed: Speed,
    /// Each shot draws its own.
    pub range: Between<Tiles>,
    pub width: Width,
    pub damage: Count<1, 100_000>,
    #[serde(default)]
    pub push: Impulse,
    /// Touches what it hits, and the tile where it ends.
    #[serde(default)]
    pub element: Option<Id<ElementDef>>,
    /// How many bodies it passes through before one stops it.
    #[serde(default)]
    pub pierce: Count<0, 100>,
    #[serde(default)]
    pub triggers: Vec<Trigger>,
}

/// One or more bursts, each a fan of shots.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Pattern {
    pub shot: Id<ShotDef>,
    /// Shots in each burst.
    #[serde(default)]
    pub count: Count<1, 200>,
    /// The width of the fan, shared evenly among the shots. 360 makes a ring.
    #[serde(default)]
    pub spread: Degrees,
    /// How far each shot may stray to either side.
    #[serde(default)]
    pub jitter: Degrees,
    /// How much of its speed each shot may lack.
    #[serde(default)]
    pub lag: Fraction,
    #[serde(default)]
    pub bursts: Count<1, 200>,
    /// Between bursts.
    #[serde(default)]
    pub delay: Secs,
    /// Added to the aim after each burst, which makes a spiral.
    #[serde(default)]
    pub spin: Degrees,
    /// Played with each burst.
    #[serde(default)]
    pub sound: Option<Id<SoundDef>>,
}

impl Pattern {
    /// The angle of each shot of a burst from the aim, in radians, before jitter.
    pub fn angles(&self) -> impl Iterator<Item = f32> + use<> {
        let count = self.count.0 as f32;
        let step = self.spread.radians() / count;
        (0..self.count.0).map(move |shot| (shot as f32 - (count - 1.0) / 2.0) * step)
    }
}
