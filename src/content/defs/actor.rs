//! Creatures: the characters that players play, and mobs.

use glam::Vec2;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Behaviour, EnemyCollection, Joins, Modifier, ScrollDef, SoundDef, Sprite, Trigger, WeaponDef};
use crate::content::Id;
use crate::content::units::{BodyWidth, Colour, Count, Mass, MaxHealth, Secs, Shift, Speed, Tiles, Turning, Width};

/// Half the width of the square that walls stop, at most. It is under half a tile, so every body fits every gap.
pub(crate) const MAX_WALL_HALF: f32 = 0.475;

/// A creature's body.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct BodyDef {
    /// How fast it walks.
    pub speed: Speed,
    /// The side of the square that meets walls and other bodies. One that is wider than a gap squeezes through it.
    pub width: BodyWidth,
    /// The side of the square that shots and strikes must touch.
    pub hurt_width: Width,
    /// A heavier body is pushed less far.
    pub mass: Mass,
    /// What happens to it at pits.
    #[serde(default)]
    pub footing: Footing,
}

impl BodyDef {
    /// How fast `wind` carries it, in tiles a second.
    pub fn drift(&self, wind: Vec2) -> Vec2 {
        wind / self.mass.0.max(1.0)
    }

    /// Half the width of the square that walls stop.
    pub fn wall_half(&self) -> f32 {
        (self.width.0 / 2.0).min(MAX_WALL_HALF)
    }
}

/// What happens to a body at pits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub(crate) enum Footing {
    /// Falls into a pit that it is pushed over.
    #[default]
    Walks,
    /// Cannot be pushed into a pit.
    Sure,
    /// Crosses pits and low props, unless it is stunned.
    Flies,
}

/// A side in a fight. Nobody hurts their own side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub(crate) enum Faction {
    /// The players and their allies.
    Players,
    /// The mobs that the players fight.
    #[default]
    Enemies,
    /// Props, surfaces and pits, which hurt everything.
    #[serde(skip)]
    Room,
}

impl Faction {
    pub fn hurts(self, other: Self) -> bool {
        self != other || self == Self::Room
    }
}

/// Someone for a player to play as.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct CharacterDef {
    /// The name that is shown.
    pub name: String,
    /// One line that says how it plays.
    pub about: String,
    /// Its picture.
    pub sprite: Id<Sprite>,
    /// The colour of its light, and of its mark on the map.
    pub colour: Colour,
    /// Its full health. Two points make a heart.
    pub health: Count<1, 40>,
    /// Its body.
    pub build: BodyDef,
    /// Its dodge roll.
    pub roll: Roll,
    /// The weapon that it starts with.
    pub weapon: Id<WeaponDef>,
    /// A scroll that it starts with.
    #[serde(default)]
    pub scroll: Option<Id<ScrollDef>>,
    /// The armour that it starts with.
    #[serde(default)]
    pub armour: Count<0, 20>,
    /// It has these for the whole run.
    #[serde(default)]
    pub modifiers: Vec<Modifier>,
    /// What it does when things happen to it.
    #[serde(default)]
    pub triggers: Vec<Trigger>,
}

/// A dodge roll.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Roll {
    /// How far it goes.
    pub distance: Tiles,
    /// How long it takes.
    pub time: Secs,
    /// The time from its start in which nothing hurts the player.
    pub safe: Secs,
    /// The time from its end until the next may start.
    pub rest: Secs,
}

/// An enemy, a boss or an ally.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct MobDef {
    /// The name that is shown.
    pub name: String,
    /// Makes it a boss, and is shown under its name.
    #[serde(default)]
    pub title: Option<String>,
    /// What the codex says of it.
    #[serde(default)]
    pub about: String,
    /// Its picture.
    pub sprite: Id<Sprite>,
    /// A picture that is shown in its hand, pointing where it aims.
    #[serde(default)]
    pub holds: Option<Id<Sprite>>,
    /// The colour of the bits that fly off it.
    pub colour: Colour,
    /// Plays when it dies.
    pub death_sound: Id<SoundDef>,
    /// Its full health.
    pub health: MaxHealth,
    /// Its body.
    pub build: BodyDef,
    /// With `Players` it fights for them and locks no doors. Unless it starts in `Stand`, it follows them everywhere.
    #[serde(default)]
    pub faction: Faction,
    /// How fast it turns to face its target. Without this it turns at once.
    #[serde(default)]
    pub turning: Option<Turning>,
    /// How it moves and attacks.
    pub behaviour: Behaviour,
    /// Other mobs that come with it, move with it and die with it.
    #[serde(default)]
    pub parts: Vec<MobPart>,
    /// It has these in every state.
    #[serde(default)]
    pub modifiers: Vec<Modifier>,
    /// What it does when things happen to it.
    #[serde(default)]
    pub triggers: Vec<Trigger>,
    /// The enemy collections that it is added to, each with its weight there.
    #[serde(default)]
    pub joins: Joins<EnemyCollection>,
}

impl MobDef {
    pub fn is_boss(&self) -> bool {
        self.title.is_some()
    }
}

/// Part of a larger mob. A part attacks by its own behaviour, but does not walk, and its own `parts` are left out.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct MobPart {
    /// The kind of mob that the part is.
    pub mob: Id<MobDef>,
    /// How many such parts there are.
    #[serde(default)]
    pub count: Count<1, 30>,
    /// Where each is.
    pub link: PartLink,
    /// Whether a hit on the part hurts the main mob. If not, the part can be killed by itself.
    #[serde(default = "super::yes")]
    pub shares_health: bool,
}

/// How a part is joined to its mob.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub(crate) enum PartLink {
    /// It follows this far behind the trailing part before it, or behind the main mob.
    Trail(Tiles),
    /// It stays this far ahead of the main mob, and this far to its right.
    Fixed(Shift, Shift),
}
