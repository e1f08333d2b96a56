//! Elites: ordinary enemies that carry something, such as a keg, that is both a threat and a weakness.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Modifier, Sprite, Trigger};
use crate::content::Id;
use crate::content::units::Colour;

/// Something that any ordinary enemy may carry. A level's `elites` is the chance that an enemy carries one.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct EliteDef {
    /// The picture of what is carried, which is drawn on the enemy's back.
    pub sprite: Id<Sprite>,
    /// The colour of the ring under the enemy.
    pub colour: Colour,
    /// Modifiers that the enemy gains.
    #[serde(default)]
    pub modifiers: Vec<Modifier>,
    /// Triggers that the enemy gains.
    #[serde(default)]
    pub triggers: Vec<Trigger>,
}
