//! The hash that tells whether two states are the same.

use std::fmt;

use super::setup::registry;
use crate::content::stored::StateHasher;
use crate::sim::state::prelude::*;

/// The hash of the whole state of a run. The hash is the same on every platform, and prints as 16 hexadecimal digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StateHash(pub(crate) u64);

impl StateHash {
    /// The hash of the run in `world`.
    pub fn of(world: &World) -> Self {
        Self::of_resources(world, |_| true)
    }

    /// The hash of the floor, the entities, and the resources whose keys are `wanted`.
    pub(super) fn of_resources(world: &World, wanted: impl Fn(&str) -> bool) -> Self {
        let mut hasher = StateHasher::new(world.resource::<Content>().names());
        hasher.add(&world.resource::<CurrentFloor>().hash);
        for resource in registry().resources.iter().filter(|resource| wanted(resource.key)) {
            (resource.hash)(world, &mut hasher);
        }
        for (id, &entity) in &world.resource::<SimEntities>().0 {
            hasher.add(id);
            let entity = world.entity(entity);
            registry().components.iter().for_each(|component| (component.hash)(entity, &mut hasher));
        }
        Self(hasher.finish())
    }
}

impl fmt::Display for StateHash {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl Serialize for StateHash {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
