//! What the editor can preview or play: one template, or a generated floor.

use crate::content::Content;
use crate::dungeon::floor::RoomId;
use crate::dungeon::showcase::show_room;
use crate::dungeon::{self, Floor, Seed};
use crate::grid::Pose;

/// Refers to content by name, so that the floor can be rebuilt after a reload.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum PreviewScene {
    Room { text: String, tileset: String, pose: Pose, seed: Seed },
    Level { name: String, seed: Seed, from: Option<RoomId> },
}

impl PreviewScene {
    pub fn floor(&self, content: &Content) -> Result<Floor, String> {
        match self {
            Self::Room { text, tileset, pose, seed } => {
                let room = content.sketch(text).0.ok_or("this room cannot be read")?;
                Ok(show_room(content, room, content.find(tileset)?, *pose, seed))
            }
            Self::Level { name, seed, from } => {
                let mut floor = dungeon::generate(content, name, seed).map_err(|error| error.to_string())?;
                if let Some(room) = from.filter(|room| room.index() < floor.rooms.len()) {
                    floor.start_in(content, room);
                }
                Ok(floor)
            }
        }
    }
}
