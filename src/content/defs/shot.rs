//! Shots, the ways in which they fly, and the patterns in which they are fired.

use glam::Vec2;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Modifier, On, SoundDef, Sprite, Trigger, footprints};
use crate::content::units::{Between, Colour, Count, Degrees, Fraction, Impulse, Secs, Speed, Tiles, Width};
use crate::content::{Content, Id};

/// Something that is fired or thrown.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct ShotDef {
    /// The shot's picture.
    pub sprite: Id<Sprite>,
    /// The colour of the shot's light.
    pub glow: Colour,
    /// The sprite spins in flight, instead of pointing in the direction of travel.
    #[serde(default)]
    pub tumbles: bool,
    /// How the shot moves.
    #[serde(default)]
    pub flight: Flight,
    /// The flight speed.
    pub speed: Speed,
    /// How far the shot flies. Each shot gets a random value in this range, unless it is thrown at the aim point.
    pub range: Between<Tiles>,
    /// The side of the shot's square collider.
    pub width: Width,
    /// The damage to each entity that is hit. At 0, the shot still pushes and applies its elements.
    pub damage: Count<0, 100_000>,
    /// The knockback. A negative value pulls.
    #[serde(default)]
    pub push: Impulse,
    /// For a `Lobbed` shot: the shot that it turns into when a player kicks it back. By default it stays the same.
    #[serde(default)]
    pub kicked: Option<Id<ShotDef>>,
    /// The shot's own modifiers. The shooter's are added to these.
    #[serde(default)]
    pub modifiers: Vec<Modifier>,
    /// The shot's reactions to events, such as its `End`.
    #[serde(default)]
    pub triggers: Vec<Trigger>,
}

impl ShotDef {
    /// The radius in which the shot deals damage where it ends, in tiles.
    pub fn blast_radius(&self, content: &Content) -> f32 {
        let endings = self.triggers.iter().filter(|trigger| trigger.on == On::End);
        let footprints = endings.flat_map(|trigger| footprints(content, &trigger.effects));
        footprints.filter_map(|footprint| footprint.radius()).fold(self.width.0, f32::max)
    }
}

/// How a shot moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub(crate) enum Flight {
    /// Flies until it hits something.
    #[default]
    Straight,
    /// Like `Straight`, but for a blade or a gust: it has no muzzle flash, and props do not reflect it.
    Swept,
    /// Covers its whole range at once.
    Beam,
    /// Is thrown at the aim point, over everything but walls.
    Lobbed,
    /// Slides to the aim point, and lies there this long or until something touches it.
    Laid(Secs),
}

/// The properties of a [`Flight`] that the simulation and the view use.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct FlightRules {
    /// The shot covers its whole range in one tick.
    pub is_instant: bool,
    /// The shot's range is the distance to the aim point.
    pub is_thrown: bool,
    /// The shot passes over bodies until it lands, and cannot be deflected.
    pub is_overhead: bool,
    /// Props with `shots: Reflect` reflect the shot.
    pub is_reflected: bool,
    /// [`Modifier::Return`] applies to the shot.
    pub can_return: bool,
    /// Firing the shot shows a muzzle flash.
    pub has_flash: bool,
    /// The shot is drawn as a swing that fades out.
    pub is_melee: bool,
    /// The shot lies at the end of its range until it reaches this age.
    pub lifetime: Secs,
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
            Self::Laid(time) => FlightRules { is_thrown: true, lifetime: time, ..none },
        }
    }
}

/// One or more bursts, each a fan of shots.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Pattern {
    /// The kind of shot.
    pub shot: Id<ShotDef>,
    /// The number of shots in each burst.
    #[serde(default)]
    pub count: Count<1, 200>,
    /// The angle of the fan, divided evenly among the shots. 360 makes a ring.
    #[serde(default)]
    pub spread: Degrees,
    /// Places the shots side by side on a line of this length, perpendicular to the aim.
    #[serde(default)]
    pub width: Tiles,
    /// This many adjacent shots are left out of each burst, at a random position.
    #[serde(default)]
    pub gap: Count<0, 50>,
    /// The angle from the aim to the middle of the fan.
    #[serde(default)]
    pub turn: Degrees,
    /// The maximum random deviation of each shot, to either side.
    #[serde(default)]
    pub jitter: Degrees,
    /// The maximum random reduction of each shot's speed or, for a thrown shot, of its range.
    #[serde(default)]
    pub lag: Fraction,
    /// The number of bursts.
    #[serde(default)]
    pub bursts: Count<1, 200>,
    /// The time between bursts.
    #[serde(default)]
    pub delay: Secs,
    /// The angle that is added to the aim after each burst, which makes a spiral.
    #[serde(default)]
    pub spin: Degrees,
    /// The sound of each burst.
    #[serde(default)]
    pub sound: Option<Id<SoundDef>>,
}

/// The degrees that each extra shot from [`Modifier::More`] adds to a fan.
const WIDENING: f32 = 7.0;

impl Pattern {
    pub fn single(shot: Id<ShotDef>) -> Self {
        let (none, once) = (Degrees(0.0), Count(1));
        Self {
            shot,
            count: once,
            spread: none,
            width: Tiles(0.0),
            gap: Count(0),
            turn: none,
            jitter: none,
            lag: Fraction(0.0),
            bursts: once,
            delay: Secs(0.0),
            spin: none,
            sound: None,
        }
    }

    /// For each shot of a burst, its offset from the shooter and its direction before jitter.
    pub fn lanes(&self, aim: Vec2) -> impl Iterator<Item = (Vec2, Vec2)> + use<> {
        let Self { count, spread, width, turn, .. } = *self;
        (0..count.0).map(move |shot| {
            let part = (shot as f32 + 0.5) / count.0 as f32 - 0.5;
            (aim.perp() * width.0 * part, Vec2::from_angle(turn.radians() + spread.radians() * part).rotate(aim))
        })
    }

    /// This pattern with the shooter's `modifiers` applied.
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
