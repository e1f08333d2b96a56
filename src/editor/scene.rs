//! What the editor can put before the game's camera.

use crate::content::Content;
use crate::dungeon::floor::RoomId;
use crate::dungeon::preview::preview_floor;
use crate::dungeon::{self, Floor, Seed};
use crate::grid::Pose;

/// It holds content by name, so it can be built again after a reload.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Scene {
    Room { text: String, tileset: String, pose: Pose, seed: Seed },
    Level { name: String, seed: Seed, from: Option<RoomId> },
}

impl Scene {
    pub fn floor(&self, content: &Content) -> Result<Floor, String> {
        match self {
            Self::Room { text, tileset, pose, seed } => {
                let room = content.read_template(text).0.ok_or("this room cannot be read")?;
                Ok(preview_floor(content, room, content.find(tileset)?, *pose, seed))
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
