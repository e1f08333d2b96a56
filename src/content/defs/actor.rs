//! Those who walk: the characters that players play, and mobs.

use glam::Vec2;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Behaviour, EnemyCollection, Joins, Modifier, ScrollDef, SoundDef, Sprite, Trigger, WeaponDef};
use crate::content::Id;
use crate::content::units::{Colour, Count, Girth, Mass, MaxHealth, Secs, Speed, Tiles, Turning, Width};

/// What characters and mobs have alike.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct BodyDef {
    pub speed: Speed,
    /// Of the square that meets walls and other bodies. Under one tile, so that it fits every gap.
    pub width: Girth,
    /// Of the square that shots and blows must touch.
    pub hurt_width: Width,
    pub mass: Mass,
    #[serde(default)]
    pub footing: Footing,
}

impl BodyDef {
    /// How fast `wind` carries it, in tiles a second.
    pub fn drift(&self, wind: Vec2) -> Vec2 {
        wind / self.mass.0.max(1.0)
    }
}

/// How a body meets pits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
pub(crate) enum Footing {
    /// Falls into one that it is pushed over.
    #[default]
    Walks,
    /// Cannot be pushed into one.
    Sure,
    /// Crosses them, and low props too, unless it is stunned.
    Flies,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct CharacterDef {
    pub name: String,
    /// One line that says how it plays.
    pub about: String,
    pub sprite: Id<Sprite>,
    pub colour: Colour,
    /// Two points make a heart.
    pub health: Count<1, 40>,
    pub build: BodyDef,
    pub roll: Roll,
    pub weapon: Id<WeaponDef>,
    #[serde(default)]
    pub scroll: Option<Id<ScrollDef>>,
    #[serde(default)]
    pub armour: Count<0, 20>,
    #[serde(default)]
    pub modifiers: Vec<Modifier>,
    #[serde(default)]
    pub triggers: Vec<Trigger>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Roll {
    pub distance: Tiles,
    pub time: Secs,
    /// From its start, during which nothing hurts.
    pub safe: Secs,
    /// From its end to the next one.
    pub rest: Secs,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct MobDef {
    pub name: String,
    /// Makes it a boss, and is shown under its name.
    #[serde(default)]
    pub title: Option<String>,
    /// What the codex says of it.
    #[serde(default)]
    pub about: String,
    pub sprite: Id<Sprite>,
    /// Shown in hand, pointing where it aims.
    #[serde(default)]
    pub holds: Option<Id<Sprite>>,
    /// Of the bits that fly off it.
    pub colour: Colour,
    pub death_sound: Id<SoundDef>,
    pub health: MaxHealth,
    pub build: BodyDef,
    /// Without it, it faces its target at once.
    #[serde(default)]
    pub turning: Option<Turning>,
    pub behaviour: Behaviour,
    #[serde(default)]
    pub modifiers: Vec<Modifier>,
    #[serde(default)]
    pub triggers: Vec<Trigger>,
    #[serde(default)]
    pub joins: Joins<EnemyCollection>,
}

impl MobDef {
    pub fn is_boss(&self) -> bool {
        self.title.is_some()
    }
}
