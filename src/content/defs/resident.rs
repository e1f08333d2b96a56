//! The residents of the gatehouse, and the lines that they say between runs.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{ContentText, Feat, PropDef};
use crate::content::Id;
use crate::content::units::Count;

/// Someone who lives in the gatehouse. A resident whom an unlock names moves in when it is earned.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct ResidentDef {
    /// The display name.
    pub name: ContentText,
    /// The prop that stands for the resident in the gatehouse. Its `Use` trigger makes the resident speak.
    pub prop: Id<PropDef>,
    /// What the resident says when there is nothing more to say until the next run.
    pub farewell: ContentText,
}

/// Something that a resident says after a run.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct LineDef {
    /// Who says it.
    pub by: Id<ResidentDef>,
    /// When it fits. Without `when`, it always does.
    #[serde(default)]
    pub when: Option<Feat>,
    /// Of the fitting lines that have not been said, one with the highest priority comes first.
    #[serde(default)]
    pub priority: Count<0, 100>,
    /// Whether it is never said a second time, as a step of the story is not.
    #[serde(default)]
    pub once: bool,
    /// The words.
    pub text: ContentText,
}
