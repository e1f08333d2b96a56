//! What the editor can preview or play: one room template, a generated floor, or a definition in the sandbox.

use bevy::prelude::World;

use crate::content::{Content, DefName};
use crate::dungeon::floor::RoomId;
use crate::dungeon::preview::preview_floor;
use crate::dungeon::{self, GenerateError, Seed};
use crate::grid::Pose;
use crate::sandbox::{Sandbox, SandboxSetup};
use crate::sim::run;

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
    Sandbox {
        def: DefName,
        round: usize,
    },
}

#[derive(Debug, thiserror::Error)]
pub(super) enum PreviewError {
    #[error("this room cannot be read")]
    UnreadableRoom,
    #[error("there is no tileset called `{0}`")]
    UnknownTileset(String),
    #[error("the {0} has not loaded")]
    NotLoaded(DefName),
    #[error(transparent)]
    Generate(#[from] GenerateError),
}

impl PreviewScene {
    /// Replaces the run in `world`, for a person to play if `is_played`. Otherwise returns the sandbox, if it is one.
    pub fn start(&self, world: &mut World, is_played: bool) -> Result<Option<Sandbox>, PreviewError> {
        let content = &world.resource::<Content>().clone();
        let floor = match self {
            Self::Room { text, tileset, pose, seed } => {
                let room = content.read_template(text).0.ok_or(PreviewError::UnreadableRoom)?;
                let tileset = content.find(tileset).map_err(|_| PreviewError::UnknownTileset(tileset.clone()))?;
                preview_floor(content, room, tileset, *pose, seed)
            }
            Self::Level { name, seed, from } => {
                let mut floor = dungeon::generate(content, name, seed)?;
                if let Some(room) = from.filter(|room| room.index() < floor.rooms.len()) {
                    floor.start_in(content, room);
                }
                floor
            }
            Self::Sandbox { def, round } => {
                content.text_of(def).ok_or_else(|| PreviewError::NotLoaded(def.clone()))?;
                let setup = SandboxSetup::showing(content, def, *round);
                let setup = if is_played { setup.for_playing(content) } else { setup };
                let sandbox = Sandbox::start(world, setup, Seed::from(*round as u64 + 1));
                return Ok(if is_played { None } else { Some(sandbox) });
            }
        };
        run::start_on(world, floor);
        Ok(None)
    }
}
