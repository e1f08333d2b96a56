//! Props (decorators): whatever stands in a room and does not walk. Every part but the sprite is optional.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{ElementDef, PropChoice, SoundDef, Sprite, SurfaceDef, Trigger};
use crate::content::Id;
use crate::content::scope::At;
use crate::content::units::{
    Between, Colour, Count, Fraction, IntervalSecs, LightRadius, MaxHealth, Offset, Secs, Spill, Tiles, Width,
};

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct PropDef {
    #[serde(default)]
    pub role: Role,
    #[serde(default)]
    pub tags: Vec<String>,

    pub sprite: Id<Sprite>,
    /// Each such prop shows one of these, or `sprite`.
    #[serde(default)]
    pub variants: Vec<Id<Sprite>>,
    /// Seconds to a frame, and the frames that follow `sprite`.
    #[serde(default)]
    pub frames: Option<(IntervalSecs, Vec<Id<Sprite>>)>,
    #[serde(default)]
    pub sway: Fraction,
    /// The height of a flame on its top.
    #[serde(default)]
    pub flame: Option<Tiles>,
    #[serde(default)]
    pub stance: Stance,
    #[serde(default)]
    pub light: Option<Light>,
    /// Played again and again while a player is near.
    #[serde(default)]
    pub ambient: Option<Ambient>,
    /// Marks it on the map.
    #[serde(default)]
    pub icon: Option<Id<Sprite>>,

    #[serde(default = "default_width")]
    pub width: Width,
    #[serde(default)]
    pub pathing: Pathing,
    #[serde(default)]
    pub shots: Cover,
    #[serde(default)]
    pub sight: Sight,
    /// Without it, it cannot be broken.
    #[serde(default)]
    pub health: Option<MaxHealth>,
    /// Without it, it does not burn. After this long alight, it breaks.
    #[serde(default)]
    pub burn_time: Option<At<Secs>>,
    /// Touches any surface that is spilt next to it, as a torch lights oil.
    #[serde(default)]
    pub kindles: Option<Id<ElementDef>>,
    /// The doors of its room stay locked until it is gone.
    #[serde(default)]
    pub holds_doors: bool,
    #[serde(default)]
    pub triggers: Vec<Trigger>,

    #[serde(default)]
    pub place: Vec<Restriction>,
    /// How many are set side by side.
    #[serde(default)]
    pub huddle: Between<Count<1, 12>>,
    /// Others at these offsets. It is placed with all of them or not at all.
    #[serde(default)]
    pub companions: Vec<((Offset, Offset), At<Id<PropDef>>)>,
    #[serde(default)]
    pub flow: Option<Flow>,
}

fn default_width() -> Width {
    Width(0.8)
}

impl PropDef {
    pub fn blocks_walkers(&self) -> bool {
        matches!(self.pathing, Pathing::BlocksWalkers | Pathing::BlocksAll)
    }

    /// Whether it blocks the way for good.
    pub fn is_permanent_obstacle(&self) -> bool {
        self.blocks_walkers() && self.health.is_none()
    }

    /// Whether standing on it may hurt.
    pub fn is_trap(&self) -> bool {
        self.role == Role::Trap || self.pathing == Pathing::Harmful
    }

    /// Whether there must be a way round it.
    pub fn needs_path_around(&self) -> bool {
        self.blocks_walkers() || self.is_trap()
    }

    /// Whether it is only there to be seen.
    pub fn is_inert(&self) -> bool {
        !self.blocks_walkers()
            && self.shots == Cover::Pass
            && self.health.is_none()
            && self.triggers.is_empty()
            && self.kindles.is_none()
    }

    /// The sprite of the prop with the number `serial`, at a time of `secs`.
    pub fn sprite_at(&self, serial: u32, secs: f32) -> Id<Sprite> {
        let (others, position) = match &self.frames {
            Some((each, frames)) => (frames, (secs / each.0) as usize),
            None => (&self.variants, serial.wrapping_mul(0x9e37_79b9) as usize >> 16),
        };
        others.get(position % (others.len() + 1)).copied().unwrap_or(self.sprite)
    }
}

/// What a prop is to the floor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub(crate) enum Role {
    #[default]
    Decorator,
    Npc,
    Stairs,
    /// There is always a way round it.
    Trap,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub(crate) enum Stance {
    #[default]
    Upright,
    /// Shots fly over it.
    Flat,
    /// It hangs on a wall that faces the camera, and its tile is the floor below.
    OnWall,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Light {
    pub colour: Colour,
    pub radius: LightRadius,
    #[serde(default)]
    pub flicker: Fraction,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Ambient {
    pub sound: Id<SoundDef>,
    pub every: IntervalSecs,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub(crate) enum Pathing {
    #[default]
    Free,
    Slow,
    /// It can be walked on, but nobody chooses to.
    Harmful,
    /// Low enough to fly over.
    BlocksWalkers,
    BlocksAll,
}

/// What a prop does to a shot that hits it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub(crate) enum Cover {
    #[default]
    Pass,
    Block,
    /// The shot bounces off, and is then the room's, so it hurts anyone.
    Reflect,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub(crate) enum Sight {
    #[default]
    Clear,
    Blocks,
    /// Who stands in it is not seen from afar.
    Hides,
}

/// Where a prop may be put.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
pub(crate) enum Restriction {
    /// Three wall tiles in a row are behind it or beside it.
    WallBehind,
    Corner,
    /// All eight tiles round it are floor.
    Open,
    AwayFromDoors,
    /// Near where an enemy starts, if the room has any.
    NearEnemies,
}

/// What spreads from a prop over the floor that can be walked to from it.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Flow {
    pub of: At<Flowing>,
    pub radius: Spill,
}

#[derive(Debug, Deserialize, JsonSchema)]
pub(crate) enum Flowing {
    Surface(Id<SurfaceDef>),
    /// On this part of the tiles.
    Props(PropChoice, Fraction),
}
