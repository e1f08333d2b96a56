//! Why a guest is out of a game, in words for the player.

use serde::{Deserialize, Serialize};

use super::roster::plain_text;

/// The most mods that a message names.
const MAX_NAMED_MODS: usize = 8;

/// Why a guest was refused or has lost its game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
pub enum Disconnect {
    /// Holds the host's version.
    #[error("The host has version {} of the game. You both need the same one.", quoted(.0))]
    OtherVersion(String),
    /// The secret in the code is not the host's.
    #[error("That code is not this game's. Ask the host to send it again.")]
    WrongCode,
    /// There are not enough free seats.
    #[error("The game is full.")]
    Full,
    /// The host has refused this guest, or sent it away.
    #[error("The host does not want you in this game.")]
    Removed,
    /// The host's mods could not be borrowed, or the game's own files differ. Holds the names of the host's mods.
    #[error("Your content differs from the host's, who plays with {}. You both need the same files.", list_mods(.0))]
    OtherContent(Vec<String>),
    /// The guest asked for a character that the content lacks.
    #[error("The host's game has no such character.")]
    UnknownCharacter,
    /// Nothing came back.
    #[error(
        "The host did not answer. Check the code and your firewall. If you are not on one network, the host needs a relay."
    )]
    NoAnswer,
    /// The host has quit, or cannot be reached.
    #[error("The host has gone.")]
    HostLeft,
    /// The others waited too long for this guest's input.
    #[error("Your connection held the game up, so the others went on. Join again to get your character back.")]
    TooSlow,
    /// Too many messages, a message that makes no sense, or a state that keeps diverging.
    #[error("Your game and the host's cannot agree. Check that both are the same version.")]
    BrokenProtocol,
}

fn quoted(text: &str) -> String {
    format!("“{}”", plain_text(text, 40))
}

pub(super) fn list_mods(mods: &[String]) -> String {
    let names: Vec<_> = mods.iter().take(MAX_NAMED_MODS).map(|name| quoted(name)).collect();
    match mods.len() - names.len() {
        _ if mods.is_empty() => "no mods".into(),
        0 => format!("these mods: {}", names.join(", ")),
        more => format!("these mods: {}, and {more} more", names.join(", ")),
    }
}
