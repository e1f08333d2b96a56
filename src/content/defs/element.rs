//! Elements, the surfaces that they act on, and the statuses that both give. All of their rules are data.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Effects, Faction, Light, MaterialDef, Modifier, Sprite};
use crate::content::units::{Between, Colour, Count, Factor, Fraction, IntervalSecs, Secs, Tiles};
use crate::content::{Entries, Id};

/// Something that is applied to tiles and creatures in an instant, such as fire, frost or a spark.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct ElementDef {
    /// The colour of the element's visual effects.
    pub colour: Colour,
    /// The status that the element gives to a creature.
    #[serde(default)]
    pub gives: Option<Id<StatusDef>>,
    /// Maps a status that the creature already has to the status that it gets instead of `gives`. The first match
    /// applies.
    #[serde(default)]
    pub combines: Entries<Id<StatusDef>, Id<StatusDef>>,
    /// Makes the element chain from one creature to others.
    #[serde(default)]
    pub jumps: Option<Jump>,
    /// The element's reaction with each surface. A surface's own `reactions` take priority.
    #[serde(default)]
    pub surfaces: Entries<Id<SurfaceDef>, Reaction>,
}

/// How an element chains between creatures that are in sight of each other.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Jump {
    /// The status that both creatures must have.
    pub between: Id<StatusDef>,
    /// The maximum distance of one jump.
    pub range: Tiles,
}

/// What an element does to the surface of a tile.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub(crate) enum Reaction {
    /// Replaces the tile's surface with this one.
    Becomes(Id<SurfaceDef>),
    /// Replaces the surface with this one on every connected tile that has the same surface.
    Conducts(Id<SurfaceDef>),
    /// Removes the surface from the tile.
    Clears,
    /// Spreads the surface to the next tile in the direction in which the element is moving.
    Driven,
}

/// Something that covers a floor tile, such as water, oil or grass.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct SurfaceDef {
    /// How the surface is drawn.
    pub look: SurfaceLook,
    /// What footsteps on the surface sound like.
    #[serde(default)]
    pub material: Option<Id<MaterialDef>>,
    /// Multiplies the speed of creatures that walk on the surface.
    #[serde(default = "super::unchanged")]
    pub pace: Factor,
    /// Friction. Below 1, walking creatures are slow to start and stop, and pushes carry them further.
    #[serde(default = "full_grip")]
    pub grip: Fraction,
    /// Hides a creature on the surface from mobs that are not close.
    #[serde(default)]
    pub hides: bool,
    /// Makes the tile a pit while the surface lasts. Such a surface needs `lasts`, and cannot have `then`.
    #[serde(default)]
    pub pit: bool,
    /// A status that is given to creatures that walk on the surface.
    #[serde(default)]
    pub gives: Option<Id<StatusDef>>,
    /// An element that is applied to creatures that walk on the surface. Mobs avoid such a surface.
    #[serde(default)]
    pub element: Option<Id<ElementDef>>,
    /// The interval at which `element` is applied to the surface's own tile and its four neighbours.
    #[serde(default)]
    pub spreads: Option<IntervalSecs>,
    /// How long the surface lasts once it is created during play. Without `lasts`, it is permanent.
    #[serde(default)]
    pub lasts: Option<Between<Secs>>,
    /// The surface that replaces this one when it expires.
    #[serde(default)]
    pub then: Option<Id<SurfaceDef>>,
    /// A permanent mark that is left on the floor when the surface expires.
    #[serde(default)]
    pub scar: Option<Id<Sprite>>,
    /// What each element does to the surface.
    #[serde(default)]
    pub reactions: Entries<Id<ElementDef>, Reaction>,
}

fn full_grip() -> Fraction {
    Fraction(1.0)
}

/// How a surface is drawn. The parts can be combined.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct SurfaceLook {
    /// Draws a pool, with these colours for its fill and its edge.
    pub pool: Option<(Colour, Colour)>,
    /// How the pool reflects light.
    pub finish: PoolFinish,
    /// A sprite that lies flat on each tile.
    pub flat: Option<Id<Sprite>>,
    /// A sprite that stands upright and sways, twice on each tile.
    pub tufts: Option<Id<Sprite>>,
    /// Draws flames and smoke on each tile.
    pub flames: bool,
    /// Draws arcs of lightning over each tile, in this colour.
    pub arcs: Option<Colour>,
    /// The light that the surface gives off.
    pub light: Option<Light>,
}

/// How a pool reflects light. `pool.wgsl` relies on the order of the variants.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub(crate) enum PoolFinish {
    /// With ripples and glints, like water.
    #[default]
    Ripples,
    /// With slow bands of colour, like oil.
    Sheen,
    /// With still cracks, like ice.
    Cracks,
    /// Not at all, like powder.
    Matte,
    /// It shines by itself, with bright veins, like molten metal.
    Glow,
}

/// A cloud that spreads from where it is released, and that wind blows away.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct GasDef {
    /// The colour of the cloud.
    pub colour: Colour,
    /// How long the cloud lasts after it is released.
    pub lasts: Secs,
    /// A status that is given to creatures in the cloud.
    #[serde(default)]
    pub gives: Option<Id<StatusDef>>,
    /// Whether the players and their allies are spared the status.
    #[serde(default)]
    pub spares_players: bool,
    /// Hides a creature in the cloud from mobs that are not close.
    #[serde(default)]
    pub hides: bool,
    /// For each element that uses up the gas on a tile, the effects that the room then runs on that tile.
    #[serde(default)]
    pub reactions: Entries<Id<ElementDef>, Effects>,
}

/// A temporary condition of a creature, such as burning or wet.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct StatusDef {
    /// The tint of a creature that has the status.
    pub colour: Colour,
    /// How long the status lasts.
    pub lasts: Secs,
    /// Modifiers that the creature has while the status lasts.
    #[serde(default)]
    pub modifiers: Vec<Modifier>,
    /// Makes a mob fight for this faction. The status ends early when the mob has no opponent left.
    #[serde(default)]
    pub faction: Option<Faction>,
    /// Prevents walking, rolling and attacking. Each stun of a mob is shorter than the last, until it has had four
    /// seconds without one.
    #[serde(default)]
    pub stuns: bool,
    /// Damage that the creature takes repeatedly.
    #[serde(default)]
    pub hurts: Option<DamageOverTime>,
    /// Makes the status a kind of burning, which applies this element to the tile under the creature. Burning shows
    /// flames, ends with a roll, and can affect props that have a `burn_time`.
    #[serde(default)]
    pub burns: Option<Id<ElementDef>>,
    /// Statuses that this one removes and prevents.
    #[serde(default)]
    pub ends: Vec<Id<StatusDef>>,
}

/// Damage that a status deals repeatedly.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename = "Harm")]
#[schemars(rename = "DamageOverTime")]
pub(crate) struct DamageOverTime {
    /// The damage dealt each time.
    pub damage: Count<1, 100_000>,
    /// The time between hits.
    pub every: IntervalSecs,
}
