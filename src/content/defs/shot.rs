//! Shots, the ways in which they fly, and the patterns in which they are fired.

use glam::Vec2;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Modifier, On, SoundDef, Sprite, Trigger, footprints};
use crate::content::units::{Between, Colour, Count, Degrees, Fraction, Impulse, Secs, Speed, Ticks, Tiles, Width};
use crate::content::{Content, Id};

/// Something that is fired or thrown.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct ShotDef {
    /// Its picture.
    pub sprite: Id<Sprite>,
    /// The colour of its light.
    pub glow: Colour,
    /// It turns over as it flies, where other shots point the way that they go.
    #[serde(default)]
    pub tumbles: bool,
    /// How it flies.
    #[serde(default)]
    pub flight: Flight,
    /// How fast it flies.
    pub speed: Speed,
    /// How far it flies. Each shot draws its own range, unless it is thrown at a place.
    pub range: Between<Tiles>,
    /// The side of its square.
    pub width: Width,
    /// The damage to each that it hits. With none, it still pushes and gives its elements.
    pub damage: Count<0, 100_000>,
    /// The push that it gives. Below zero it pulls.
    #[serde(default)]
    pub push: Impulse,
    /// The modifiers of whoever fires it are added to these.
    #[serde(default)]
    pub modifiers: Vec<Modifier>,
    /// What it does as it flies and when it ends.
    #[serde(default)]
    pub triggers: Vec<Trigger>,
}

impl ShotDef {
    /// How far it does damage around the place where it ends, in tiles.
    pub fn blast_radius(&self, content: &Content) -> f32 {
        let endings = self.triggers.iter().filter(|trigger| trigger.on == On::End);
        let footprints = endings.flat_map(|trigger| footprints(content, &trigger.effects));
        footprints.filter_map(|footprint| footprint.radius()).fold(self.width.0, f32::max)
    }
}

/// How a shot flies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub(crate) enum Flight {
    /// Flies until it hits something.
    #[default]
    Straight,
    /// The same, but it is a blade or a gust: it leaves with no flash, and no mirror reflects it.
    Swept,
    /// Covers its whole range at once.
    Beam,
    /// Is thrown at the place aimed at, over everything but walls.
    Lobbed,
    /// Slides to the place aimed at, and lies there this long or until something touches it.
    Laid(Secs),
}

/// All that the game asks about a [`Flight`].
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct FlightRules {
    /// It covers its whole range in one tick.
    pub is_instant: bool,
    /// Its range is the distance to the place aimed at.
    pub is_thrown: bool,
    /// It passes over bodies until it comes down, and cannot be deflected.
    pub is_overhead: bool,
    /// A prop that reflects shots turns it back.
    pub is_reflected: bool,
    /// [`Modifier::Return`] applies to it.
    pub can_return: bool,
    /// It leaves the muzzle with a flash.
    pub has_flash: bool,
    /// It is a blade or a gust, which is swung and fades away.
    pub is_melee: bool,
    /// It lies at the end of its range until it is this old.
    pub lifetime: Ticks,
}

impl Flight {
    #[inline]
    pub fn rules(self) -> FlightRules {
        let none = FlightRules::default();
        match self {
            Self::Straight => FlightRules { is_reflected: true, can_return: true, has_flash: true, ..none },
            Self::Swept => FlightRules { can_return: true, is_melee: true, ..none },
            Self::Beam => FlightRules { is_instant: true, is_reflected: true, ..none },
            Self::Lobbed => FlightRules { is_thrown: true, is_overhead: true, ..none },
            Self::Laid(time) => FlightRules { is_thrown: true, lifetime: time.ticks(), ..none },
        }
    }
}

/// One or more bursts, each a fan of shots.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Pattern {
    /// The kind of shot.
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
    /// How many bursts there are.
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
