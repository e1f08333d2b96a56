//! Elements, the surfaces that they act on, and the statuses that both give. All of their rules are data.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Faction, Light, Modifier, Sprite};
use crate::content::units::{Between, Colour, Count, Factor, Fraction, IntervalSecs, Secs, Tiles};
use crate::content::{Entries, Id};

/// Something that touches tiles and creatures for an instant: fire, frost, a spark.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct ElementDef {
    pub colour: Colour,
    /// What it gives to a creature.
    #[serde(default)]
    pub gives: Option<Id<StatusDef>>,
    /// What it gives in place of that to one who has one of these.
    #[serde(default)]
    pub combines: Entries<Id<StatusDef>, Id<StatusDef>>,
    #[serde(default)]
    pub jumps: Option<Jump>,
    /// What it does to surfaces, besides what those say themselves. So a new element needs no copy of them.
    #[serde(default)]
    pub surfaces: Entries<Id<SurfaceDef>, Reaction>,
}

/// From a creature with the status `between`, the element goes on to every other within `range`.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Jump {
    pub between: Id<StatusDef>,
    pub range: Tiles,
}

/// What an element does to the surface of a tile.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub(crate) enum Reaction {
    Becomes(Id<SurfaceDef>),
    /// The whole pool becomes this.
    Conducts(Id<SurfaceDef>),
    Clears,
    /// It reaches the next tile the way that the element blows.
    Driven,
}

/// Something that covers a floor tile.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct SurfaceDef {
    pub look: SurfaceLook,
    #[serde(default = "super::unchanged")]
    pub pace: Factor,
    /// Below 1, walkers are slow to start and stop, and pushes carry them further.
    #[serde(default = "full_grip")]
    pub grip: Fraction,
    /// Who stands in it is not seen from afar.
    #[serde(default)]
    pub hides: bool,
    /// Given to whoever walks on it.
    #[serde(default)]
    pub gives: Option<Id<StatusDef>>,
    /// Touches whoever walks on it. Enemies keep off such a surface.
    #[serde(default)]
    pub element: Option<Id<ElementDef>>,
    /// This often, its element touches its own tile and the four beside it.
    #[serde(default)]
    pub spreads: Option<IntervalSecs>,
    /// Without it, it stays.
    #[serde(default)]
    pub lasts: Option<Between<Secs>>,
    /// What it is once its time is up.
    #[serde(default)]
    pub then: Option<Id<SurfaceDef>>,
    /// Marks the floor for good once its time is up.
    #[serde(default)]
    pub scar: Option<Id<Sprite>>,
    #[serde(default)]
    pub reactions: Entries<Id<ElementDef>, Reaction>,
}

fn full_grip() -> Fraction {
    Fraction(1.0)
}

#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct SurfaceLook {
    /// The colours of a rounded pool and of its edge.
    pub pool: Option<(Colour, Colour)>,
    pub flat: Option<Id<Sprite>>,
    pub tufts: Option<Id<Sprite>>,
    pub flames: bool,
    pub light: Option<Light>,
}

/// A state that a creature is in for a while.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct StatusDef {
    /// Tints whoever has it.
    pub colour: Colour,
    pub lasts: Secs,
    #[serde(default)]
    pub modifiers: Vec<Modifier>,
    /// A mob fights for this side while it has the status, which ends when it has nobody left to fight.
    #[serde(default)]
    pub faction: Option<Faction>,
    /// No walking, rolling or attacking.
    #[serde(default)]
    pub stuns: bool,
    #[serde(default)]
    pub hurts: Option<DamageOverTime>,
    /// Makes it a burning: it shows flames, a roll puts it out, props with a `burn_time` can have it, and this
    /// element touches the ground under whoever has it.
    #[serde(default)]
    pub burns: Option<Id<ElementDef>>,
    /// It ends these, and keeps them off.
    #[serde(default)]
    pub ends: Vec<Id<StatusDef>>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename = "Harm")]
#[schemars(rename = "DamageOverTime")]
pub(crate) struct DamageOverTime {
    pub damage: Count<1, 100_000>,
    pub every: IntervalSecs,
}
