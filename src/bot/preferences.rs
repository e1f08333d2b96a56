//! How the bot likes to play, within the limits of its skill.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Preferences {
    pub style: FightStyle,
    /// The name of a tag whose items the bot prefers.
    pub favoured_tag: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum, Serialize, Deserialize)]
pub(crate) enum FightStyle {
    /// Kicks, lures enemies past props, and shoots hazards
    #[default]
    Room,
    /// Never sets out to use the room
    Gun,
}
