//! Dialogue that is shown to a player.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{ContentText, Sprite};
use crate::content::Id;

/// Lines that are shown to a player, started by the `Say` effect.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Dialogue {
    /// The name that is shown with the lines.
    pub speaker: ContentText,
    /// The speaker's picture.
    pub portrait: Id<Sprite>,
    /// The lines, which are shown one after another.
    pub lines: Vec<ContentText>,
}
