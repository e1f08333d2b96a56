//! Props (decorators): whatever stands in a room and does not walk.

use serde::Deserialize;

use super::{On, Sprite, Trigger};
use crate::content::Id;
use crate::content::units::{Colour, MaxHealth, Width};

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct PropDef {
    #[serde(default)]
    pub role: Role,
    pub sprite: Id<Sprite>,
    #[serde(default)]
    pub stance: Stance,
    #[serde(default)]
    pub glow: Option<Colour>,
    /// Marks it on the map.
    #[serde(default)]
    pub icon: Option<Id<Sprite>>,
    #[serde(default = "most_of_a_tile")]
    pub width: Width,
    #[serde(default)]
    pub pathing: Pathing,
    #[serde(default)]
    pub shots: Cover,
    /// Without it, it cannot be broken.
    #[serde(default)]
    pub health: Option<MaxHealth>,
    /// The doors of its room stay locked until it is gone.
    #[serde(default)]
    pub holds_doors: bool,
    #[serde(default)]
    pub triggers: Vec<Trigger>,
}

fn most_of_a_tile() -> Width {
    Width(0.8)
}

impl PropDef {
    /// The prompt for using it, if it can be used.
    pub fn prompt(&self) -> Option<&str> {
        self.triggers.iter().find_map(|trigger| match &trigger.on {
            On::Use(prompt) => Some(prompt.as_str()),
            _ => None,
        })
    }
}

/// What a prop is to the floor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub(crate) enum Role {
    #[default]
    Decorator,
    Npc,
    Stairs,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub(crate) enum Stance {
    #[default]
    Upright,
    Flat,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub(crate) enum Pathing {
    #[default]
    Free,
    /// Low enough to fly over.
    BlocksWalkers,
    BlocksAll,
}

/// What a prop does to a shot that hits it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub(crate) enum Cover {
    #[default]
    Pass,
    Block,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Dialogue {
    pub speaker: String,
    pub portrait: Id<Sprite>,
    pub lines: Vec<String>,
}
