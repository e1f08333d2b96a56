//! A typed copy of the state in memory, for rolling back, seeking and looking ahead.

use super::setup::registry;
use crate::sim::state::prelude::*;

/// The state of a run at one tick. It shares the floor and the content with the run, so it is quick to take and to restore.
pub struct Checkpoint {
    content: Content,
    floor: CurrentFloor,
    /// The ids of all entities, sorted.
    ids: Vec<SimId>,
    /// One for each entry of the registry.
    copies: Vec<StateCopy>,
}

impl Checkpoint {
    /// Copies the run in `world`.
    pub fn save(world: &mut World) -> Self {
        let order = EntityOrder::of(world);
        Self {
            content: world.resource::<Content>().clone(),
            floor: world.resource::<CurrentFloor>().clone(),
            ids: world.resource::<SimEntities>().0.keys().copied().collect(),
            copies: registry().copied.iter().map(|fns| (fns.save)(world, &order)).collect(),
        }
    }

    /// Restores the run in `world` to this checkpoint. The floor is marked as changed only if it is a different floor.
    pub fn restore(&self, world: &mut World) {
        let has_content = self.content.is(world.resource());
        if !has_content {
            world.insert_resource(self.content.clone());
        }
        if !has_content || world.get_resource::<CurrentFloor>().is_none_or(|floor| floor.hash != self.floor.hash) {
            world.insert_resource(self.floor.clone());
        }
        self.match_entities(world);
        let order = EntityOrder::of(world);
        for (fns, copy) in registry().copied.iter().zip(&self.copies) {
            (fns.restore)(world, &order, copy);
        }
    }

    /// Spawns and despawns entities until `world` has exactly those of the checkpoint.
    fn match_entities(&self, world: &mut World) {
        let mut wanted = self.ids.iter().copied().peekable();
        let mut absent = Vec::new();
        let mut extra = Vec::new();
        for (&id, &entity) in &world.resource::<SimEntities>().0 {
            absent.extend(std::iter::from_fn(|| wanted.next_if(|&other| other < id)));
            if wanted.next_if_eq(&id).is_none() {
                extra.push(entity);
            }
        }
        for entity in extra {
            world.despawn(entity);
        }
        for id in absent.into_iter().chain(wanted) {
            world.spawn(id);
        }
    }
}
