//! What the editor can preview or play: one room template, or a generated floor.

use crate::content::Content;
use crate::dungeon::floor::RoomId;
use crate::dungeon::preview::preview_floor;
use crate::dungeon::{self, Floor, GenerateError, Seed};
use crate::grid::Pose;

/// Refers to content by name, so that the floor can be rebuilt after a reload.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum PreviewScene {
    Room {
        text: String,
        tileset: String,
        pose: Pose,
        seed: Seed,
    },
    /// `from` is the room to start in, if not the usual one.
    Level {
        name: String,
        seed: Seed,
        from: Option<RoomId>,
    },
}

#[derive(Debug, thiserror::Error)]
pub(super) enum PreviewError {
    #[error("this room cannot be read")]
    UnreadableRoom,
    #[error("there is no tileset called `{0}`")]
    UnknownTileset(String),
    #[error(transparent)]
    Generate(#[from] GenerateError),
}

impl PreviewScene {
    pub fn floor(&self, content: &Content) -> Result<Floor, PreviewError> {
        match self {
            Self::Room { text, tileset, pose, seed } => {
                let room = content.read_template(text).0.ok_or(PreviewError::UnreadableRoom)?;
                let tileset = content.find(tileset).map_err(|_| PreviewError::UnknownTileset(tileset.clone()))?;
                Ok(preview_floor(content, room, tileset, *pose, seed))
            }
            Self::Level { name, seed, from } => {
                let mut floor = dungeon::generate(content, name, seed)?;
                if let Some(room) = from.filter(|room| room.index() < floor.rooms.len()) {
                    floor.start_in(content, room);
                }
                Ok(floor)
            }
        }
    }
}
