//! Shots, and the `Pattern` vocabulary that says how they leave.

use glam::Vec2;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Effect, Modifier, On, SoundDef, Sprite, Trigger, effects_on};
use crate::content::Id;
use crate::content::units::{Between, Colour, Count, Degrees, Fraction, Impulse, Secs, Speed, Tiles, Width};

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct ShotDef {
    pub sprite: Id<Sprite>,
    pub glow: Colour,
    /// Turns over as it flies, where others point the way they go.
    #[serde(default)]
    pub tumbles: bool,
    #[serde(default)]
    pub flight: Flight,
    pub speed: Speed,
    /// Each shot draws its own, unless it is thrown at a place.
    pub range: Between<Tiles>,
    pub width: Width,
    pub damage: Count<1, 100_000>,
    #[serde(default)]
    pub push: Impulse,
    /// Those of whoever fires it are added to these.
    #[serde(default)]
    pub modifiers: Vec<Modifier>,
    #[serde(default)]
    pub triggers: Vec<Trigger>,
}

impl ShotDef {
    /// How far it does harm around the place where it ends, in tiles.
    pub fn blast_radius(&self) -> f32 {
        let radii = effects_on(&self.triggers, |on| *on == On::End).map(|effect| match *effect {
            Effect::Strike { radius, .. } => radius.0,
            Effect::Spill(_, radius) => radius.0,
            _ => 0.0,
        });
        radii.fold(self.width.0, f32::max)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
pub(crate) enum Flight {
    #[default]
    Straight,
    /// The same, but it is a blade or a gust, and leaves with no flash.
    Swept,
    /// Covers its whole range at once.
    Beam,
    /// Thrown at a place, over everything but walls.
    Lobbed,
    /// Slid to a place, where it lies this long or until something touches it.
    Laid(Secs),
}

impl Flight {
    pub fn is_thrown(self) -> bool {
        matches!(self, Self::Lobbed | Self::Laid(_))
    }
}

/// One or more bursts, each a fan of shots.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Pattern {
    pub shot: Id<ShotDef>,
    /// Shots in each burst.
    #[serde(default)]
    pub count: Count<1, 200>,
    /// The width of the fan, shared evenly among the shots. 360 makes a ring.
    #[serde(default)]
    pub spread: Degrees,
    /// Sets the shots side by side, along a line of this length across the aim.
    #[serde(default)]
    pub width: Tiles,
    /// So many neighbours are left out of each burst, somewhere.
    #[serde(default)]
    pub gap: Count<0, 50>,
    /// From the aim to the middle of the fan.
    #[serde(default)]
    pub turn: Degrees,
    /// How far each shot may stray to either side.
    #[serde(default)]
    pub jitter: Degrees,
    /// How much of its speed each shot may lack or, if it is thrown, of its range.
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

/// Degrees that each of [`Modifier::More`] widens a fan by.
const WIDENING: f32 = 7.0;

impl Pattern {
    /// Where each shot of a burst starts from the shooter, and which way it goes before jitter.
    pub fn lanes(&self, aim: Vec2) -> impl Iterator<Item = (Vec2, Vec2)> + use<> {
        let Self { count, spread, width, turn, .. } = *self;
        (0..count.0).map(move |shot| {
            let part = (shot as f32 + 0.5) / count.0 as f32 - 0.5;
            (aim.perp() * width.0 * part, Vec2::from_angle(turn.radians() + spread.radians() * part).rotate(aim))
        })
    }

    /// The pattern as one with these `modifiers` fires it.
    pub fn widened(mut self, modifiers: &[Modifier]) -> Self {
        for modifier in modifiers {
            if let Modifier::More(more) = modifier {
                self.count.0 = (self.count.0 + more.0).min(200);
                self.spread.0 = (self.spread.0 + WIDENING * more.0 as f32).min(360.0);
            }
        }
        self
    }
}
