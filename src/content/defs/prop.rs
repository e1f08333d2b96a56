//! Props: objects that stand in a room and do not walk. Every field but the sprite is optional.

use std::sync::OnceLock;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::footprint::HazardRadii;
use super::{ElementDef, MaterialDef, Movement, On, PropChoice, SoundDef, Sprite, SurfaceDef, TileDef, Trigger};
use crate::content::Id;
use crate::content::read_context::Spanned;
use crate::content::units::{
    Between, Colour, Count, Fraction, IntervalSecs, LightRadius, Mass, MaxHealth, Offset, Secs, Spill, Tiles, Width,
};

/// An object that stands in a room and does not walk, such as a barrel, a torch, a trap or a merchant.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct PropDef {
    /// The category of the prop.
    #[serde(default)]
    pub role: Role,
    /// Names by which a `Tag` in a room definition or a filter selects the prop.
    #[serde(default)]
    pub tags: Vec<String>,

    /// The prop's picture.
    pub sprite: Id<Sprite>,
    /// Alternative pictures. Each placed prop shows one of these or `sprite`. Ignored if the prop has `frames`.
    #[serde(default)]
    pub variants: Vec<Id<Sprite>>,
    /// A looping animation: the duration of one frame, and the frames that are shown in turn with `sprite`.
    #[serde(default)]
    pub frames: Option<(IntervalSecs, Vec<Id<Sprite>>)>,
    /// How far an upright prop sways from side to side.
    #[serde(default)]
    pub sway: Fraction,
    /// The height of an animated flame on top of the prop.
    #[serde(default)]
    pub flame: Option<Tiles>,
    /// Whether the prop stands, lies on the floor or hangs on a wall.
    #[serde(default)]
    pub stance: Stance,
    /// The light that the prop gives off.
    #[serde(default)]
    pub light: Option<Light>,
    /// A sound that repeats while a player is near.
    #[serde(default)]
    pub ambient: Option<Ambient>,
    /// What the prop sounds like when it is hit and broken.
    #[serde(default)]
    pub material: Option<Id<MaterialDef>>,
    /// The icon that marks the prop on the map.
    #[serde(default)]
    pub icon: Option<Id<Sprite>>,

    /// The side of the square that creatures and shots collide with. An unbreakable prop blocks creatures only on
    /// its own tile.
    #[serde(default = "default_width")]
    pub width: Width,
    /// How the prop affects movement.
    #[serde(default)]
    pub pathing: Pathing,
    /// What the prop does to shots that hit it.
    #[serde(default)]
    pub shots: Cover,
    /// How the prop affects what mobs can see.
    #[serde(default)]
    pub sight: Sight,
    /// The damage that breaks the prop. A prop without `health` is unbreakable.
    #[serde(default)]
    pub health: Option<MaxHealth>,
    /// Makes the prop loose: a kick or a hard push sends it sliding, more slowly the heavier it is. A prop that blocks
    /// walkers is loose only if it also has `health`.
    #[serde(default)]
    pub mass: Option<Mass>,
    /// Whether the prop stays up in a pit that holds a liquid.
    #[serde(default)]
    pub floats: bool,
    /// A path along which the prop moves. Such a prop is never loose.
    #[serde(default)]
    pub moves: Option<Movement>,
    /// Gives the prop a facing, which this sprite points along. The prop's own timed effects and beams are aimed that
    /// way. At first it faces the way that its tile points, or else the way that has most space.
    #[serde(default)]
    pub pointer: Option<Id<Sprite>>,
    /// A beam that reaches the prop goes on along the prop's facing, and then hurts everyone.
    #[serde(default)]
    pub redirects: bool,
    /// How long the prop burns before it breaks. A prop without `burn_time` cannot catch fire.
    #[serde(default)]
    pub burn_time: Option<Spanned<Secs>>,
    /// An element that is applied to any surface that is spilled on or beside the prop, as a torch lights oil.
    #[serde(default)]
    pub kindles: Option<Id<ElementDef>>,
    /// The doors of the prop's room stay locked until the prop is destroyed.
    #[serde(default)]
    pub holds_doors: bool,
    /// The prop's reactions to events.
    #[serde(default)]
    pub triggers: Vec<Trigger>,

    /// Restrictions on where the generator puts the prop. A `flow` ignores them, as does a required prop that
    /// fits nowhere else.
    #[serde(default)]
    pub place: Vec<Restriction>,
    /// The size of the cluster of adjacent props that the generator starts with this one.
    #[serde(default)]
    pub huddle: Between<Count<1, 12>>,
    /// Other props to place with this one, each at an `(x, y)` offset in tiles. The whole group is placed, or none of
    /// it.
    #[serde(default)]
    pub companions: Vec<((Offset, Offset), Spanned<Id<PropDef>>)>,
    /// A surface or a patch of props that the generator spreads around the prop.
    #[serde(default)]
    pub flow: Option<Flow>,
    /// Remembers the result of [`Self::hazard_radii`].
    #[serde(skip)]
    pub(super) hazard_radii: OnceLock<HazardRadii>,
}

fn default_width() -> Width {
    Width(0.8)
}

impl PropDef {
    pub fn blocks_walkers(&self) -> bool {
        matches!(self.pathing, Pathing::BlocksWalkers | Pathing::BlocksAll)
    }

    /// Whether the prop blocks walking and cannot be broken.
    pub fn is_permanent_obstacle(&self) -> bool {
        self.blocks_walkers() && self.health.is_none()
    }

    /// The prop's mass, if it is loose. A prop that could block a way for good never moves.
    pub fn loose_mass(&self) -> Option<f32> {
        let mass = self.mass?;
        if self.is_permanent_obstacle() || self.moves.is_some() { None } else { Some(mass.0) }
    }

    /// Whether the prop stays up on `pit`.
    pub fn floats_on(&self, pit: &TileDef) -> bool {
        self.floats && pit.liquid.is_some()
    }

    pub fn has_facing(&self) -> bool {
        self.pointer.is_some() || self.redirects
    }

    pub fn is_kickable(&self) -> bool {
        self.loose_mass().is_some() || self.triggers.iter().any(|trigger| trigger.on == On::Kicked)
    }

    /// Whether standing on the prop may cause damage.
    pub fn is_trap(&self) -> bool {
        self.role == Role::Trap || self.pathing == Pathing::Harmful
    }

    /// Whether the generator must leave a path around the prop.
    pub fn needs_path_around(&self) -> bool {
        self.blocks_walkers() || self.is_trap()
    }

    /// Whether the prop is purely cosmetic, and so needs no collider.
    pub fn is_inert(&self) -> bool {
        !self.blocks_walkers()
            && self.shots == Cover::Pass
            && self.health.is_none()
            && self.triggers.is_empty()
            && self.kindles.is_none()
            && self.mass.is_none()
            && self.moves.is_none()
            && !self.redirects
    }

    /// The sprite to show at time `secs`. `serial` identifies the placed prop, and selects its variant.
    pub fn sprite_at(&self, serial: u32, secs: f32) -> Id<Sprite> {
        let (others, position) = match &self.frames {
            Some((each, frames)) => (frames, (secs / each.0) as usize),
            None => (&self.variants, serial.wrapping_mul(0x9e37_79b9) as usize >> 16),
        };
        others.get(position % (others.len() + 1)).copied().unwrap_or(self.sprite)
    }
}

/// The category of a prop.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub(crate) enum Role {
    /// An ordinary object.
    #[default]
    Decorator,
    /// A character who does not fight. The sprite is animated as if breathing.
    Npc,
    /// The exit of a floor. The prop still needs a trigger with the `Descend` effect.
    Stairs,
    /// A hazard. The generator always leaves a path around it.
    Trap,
}

/// How a prop is positioned on its tile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub(crate) enum Stance {
    /// Stands on the floor.
    #[default]
    Upright,
    /// Lies on the floor. Shots fly over it.
    Flat,
    /// Hangs on a wall that faces the camera, and occupies the floor tile below.
    OnWall,
}

/// A light source.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Light {
    /// The colour of the light.
    pub colour: Colour,
    /// How far the light reaches.
    pub radius: LightRadius,
    /// How much the light flickers. At 0 it is steady.
    #[serde(default)]
    pub flicker: Fraction,
}

/// A sound that repeats.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Ambient {
    /// The sound to play.
    pub sound: Id<SoundDef>,
    /// The time between plays.
    pub every: IntervalSecs,
}

/// How a prop affects movement.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub(crate) enum Pathing {
    /// Has no effect on movement.
    #[default]
    Free,
    /// Slows creatures that walk over it.
    Slow,
    /// Can be walked on, but mobs avoid it. Any damage comes from the prop's triggers.
    Harmful,
    /// Blocks walking creatures, but not flying ones.
    BlocksWalkers,
    /// Blocks all creatures.
    BlocksAll,
}

/// What a prop does to a shot that hits it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub(crate) enum Cover {
    /// The shot flies on.
    #[default]
    Pass,
    /// The shot stops.
    Block,
    /// A `Straight` or `Beam` shot bounces off, and can then damage any faction. Other shots are treated as by `Block`.
    Reflect,
}

/// How a prop affects what mobs can see.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub(crate) enum Sight {
    /// Has no effect on sight.
    #[default]
    Clear,
    /// Blocks the line of sight.
    Blocks,
    /// Hides a creature on the prop's tile from mobs that are not close.
    Hides,
}

/// A restriction on where the generator places a prop.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
pub(crate) enum Restriction {
    /// Against a row of three wall tiles that is above, left or right of the prop.
    WallBehind,
    /// In a corner between two walls.
    Corner,
    /// With floor on all eight surrounding tiles.
    Open,
    /// Not near a door.
    AwayFromDoors,
    /// Near an enemy's starting tile, if the room has enemies.
    NearEnemies,
}

/// A surface or a patch of props that the generator spreads over the connected floor around a prop.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Flow {
    /// What is spread.
    pub of: Spanned<Flowing>,
    /// How far it spreads. The edge is irregular.
    pub radius: Spill,
}

/// What a `flow` spreads.
#[derive(Debug, Deserialize, JsonSchema)]
pub(crate) enum Flowing {
    /// Covers every tile with this surface.
    Surface(Id<SurfaceDef>),
    /// Places one of these props on each tile, with this probability.
    Props(PropChoice, Fraction),
}
