//! The stored form of a run, for saves, replays and live reload: versioned JSON, with content by name.

mod check;
mod load;
mod missing;
mod missing_entries;
mod version_1;

use serde_json::{Map, Value};

pub(crate) use load::{LoadedSnapshot, SnapshotError};

use super::hash::StateHash;
use super::setup::registry;
use crate::content::{Diagnostic, Diagnostics, stored};
use crate::dungeon::fingerprint;
use crate::dungeon::stored::StoredFloor;
use crate::sim::state::prelude::*;

/// The version of the format. Increase it and add a migration for any change to stored state, except a new key or a
/// field with a default.
const VERSION: u32 = 2;

/// All the state of a run, random streams included. Content is stored by name, so a snapshot stays valid when content
/// is added.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Snapshot {
    pub(crate) floor: String,
    pub(crate) state: String,
}

/// The JSON form of a snapshot's state. Resources and components are stored under their registered keys.
#[derive(Serialize, Deserialize)]
struct StoredState {
    version: u32,
    /// As hexadecimal digits.
    hash: String,
    resources: Map<String, Value>,
    entities: Vec<Map<String, Value>>,
}

/// Parses stored text, which is JSON, or RON if version 1 wrote it.
pub(crate) fn parse_any_version(text: &str) -> Result<Value, SnapshotError> {
    if version_1::is_format_of(text) { version_1::to_json(text) } else { Ok(serde_json::from_str(text)?) }
}

impl Snapshot {
    /// Equal for two snapshots of the same state.
    pub fn hash(&self) -> StateHash {
        #[derive(Deserialize)]
        struct HashOnly {
            hash: String,
        }

        let stored =
            serde_json::from_str(&self.state).ok().and_then(|HashOnly { hash }| u64::from_str_radix(&hash, 16).ok());
        // Version 1 hashed the text.
        StateHash(stored.unwrap_or_else(|| fingerprint([self.floor.as_str(), self.state.as_str()])))
    }

    pub(crate) fn take(world: &World) -> Self {
        let content = world.resource::<Content>();
        let floor = stored::to_value(content.names(), &StoredFloor::of(content, world.resource::<CurrentFloor>()));
        Self::on_floor(floor.to_string(), world)
    }

    /// A faster `take` that reuses this snapshot's floor. The run must still be on that floor.
    pub(crate) fn retake(&self, world: &World) -> Self {
        Self::on_floor(self.floor.clone(), world)
    }

    fn on_floor(floor: String, world: &World) -> Self {
        let names = world.resource::<Content>().names();
        let resources =
            registry().resources.iter().map(|resource| (resource.key.into(), (resource.write)(world, names)));
        let entities = world.resource::<SimEntities>().0.iter().map(|(id, &entity)| {
            let components = registry().components.iter();
            let components = components
                .filter_map(|component| Some((component.key.into(), (component.write)(world.entity(entity), names)?)));
            components.chain([("id".into(), id.0.into())]).collect()
        });
        let hash = StateHash::of(world).to_string();
        let state =
            StoredState { version: VERSION, hash, resources: resources.collect(), entities: entities.collect() };
        Self { floor, state: serde_json::to_string(&state).expect("JSON values can be written") }
    }

    /// Replaces the run in `world`. Fails, leaving `world` unchanged, if the snapshot is invalid or names missing
    /// content.
    pub(crate) fn restore(&self, world: &mut World) -> Result<(), Diagnostics> {
        match self.read(world.resource()).and_then(|loaded| loaded.require(|_| true)) {
            Ok(loaded) => {
                loaded.install(world);
                Ok(())
            }
            Err(error) => Diagnostics::check(vec![Diagnostic::of_file("snapshot".into(), error.to_string())]),
        }
    }
}
