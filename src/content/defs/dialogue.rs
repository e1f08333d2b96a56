//! What is said to a player, and by whom.

use serde::Deserialize;

use super::Sprite;
use crate::content::Id;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Dialogue {
    pub speaker: String,
    pub portrait: Id<Sprite>,
    pub lines: Vec<String>,
}
