//! Why a guest is out of a game, in words for the player.

use serde::{Deserialize, Serialize};

use super::roster::plain_text;
use crate::language::tr;

/// The most mods that a message names.
const MAX_NAMED_MODS: usize = 8;

/// Why a guest was refused or has lost its game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
pub enum Disconnect {
    /// Holds the host's version.
    #[error("{}", tr!("online-other-version", version = quoted(_0)))]
    OtherVersion(String),
    /// The secret in the code is not the host's.
    #[error("{}", tr!("online-wrong-code"))]
    WrongCode,
    /// There are not enough free seats.
    #[error("{}", tr!("online-full"))]
    Full,
    /// The host has refused this guest, or sent it away.
    #[error("{}", tr!("online-removed"))]
    Removed,
    /// The host's mods could not be borrowed, or the game's own files differ. Holds the names of the host's mods.
    #[error("{}", tr!("online-other-content", mods = list_mods(_0)))]
    OtherContent(Vec<String>),
    /// The guest asked for a character that the content lacks.
    #[error("{}", tr!("online-unknown-character"))]
    UnknownCharacter,
    /// Nothing came back.
    #[error("{}", tr!("online-no-answer"))]
    NoAnswer,
    /// The host has quit, or cannot be reached.
    #[error("{}", tr!("online-host-left"))]
    HostLeft,
    /// The others waited too long for this guest's input.
    #[error("{}", tr!("online-too-slow"))]
    TooSlow,
    /// Too many messages, a message that makes no sense, or a state that keeps diverging.
    #[error("{}", tr!("online-broken-protocol"))]
    BrokenProtocol,
}

fn quoted(text: &str) -> String {
    format!("“{}”", plain_text(text, 40))
}

pub(super) fn list_mods(mods: &[String]) -> String {
    let names: Vec<_> = mods.iter().take(MAX_NAMED_MODS).map(|name| quoted(name)).collect();
    match mods.len() - names.len() {
        _ if mods.is_empty() => tr!("online-no-mods"),
        0 => tr!("online-these-mods", names = names.join(", ")),
        more => tr!("online-these-mods-and-more", names = names.join(", "), more = more),
    }
}
