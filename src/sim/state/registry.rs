//! The registry of all state. Each plugin registers its own types, and checkpoints, hashes and snapshots use the
//! registry.

use std::any::TypeId;

use serde::de::DeserializeOwned;
use serde_json::Value;

use super::copy::{restore_column, restore_resource, save_column, save_resource};
use super::prelude::*;
use crate::content::read_context::Names;
use crate::content::stored::{self, Reader, StateHasher};

/// Registers state with an `App`. A `key` is the name under which the state is stored. Changing a key or a serialized
/// field name needs a migration.
pub(crate) trait RegisterState {
    /// Registers a resource as state. A new run starts with its default, and so does a snapshot that lacks it.
    fn register_resource<R: Resource + Copyable + Default + Serialize + DeserializeOwned>(
        &mut self,
        key: &'static str,
    ) -> &mut Self;
    /// Registers a resource that has no default as state.
    fn register_resource_without_default<R: Resource + Copyable + Serialize + DeserializeOwned>(
        &mut self,
        key: &'static str,
    ) -> &mut Self;
    /// Registers a component as state.
    fn register_component<C: Copyable + Serialize + DeserializeOwned>(&mut self, key: &'static str) -> &mut Self;
    /// Registers a resource that is computed from the state and kept between ticks. Checkpoints copy it to avoid
    /// recomputing it.
    fn register_cached_resource<R: Resource + Copyable + Default>(&mut self) -> &mut Self;
    /// Registers a component that is computed from the state and kept between ticks. Checkpoints copy it.
    fn register_cached_component<C: Copyable>(&mut self) -> &mut Self;
    /// Registers a resource that is recomputed before it is read, and so is never copied.
    fn register_unsaved_resource<R: Resource + Default>(&mut self) -> &mut Self;
}

#[derive(Resource, Default)]
pub(crate) struct StateRegistry {
    pub copied: Vec<CopyFns>,
    pub resources: Vec<StoredResource>,
    pub components: Vec<StoredComponent>,
    /// Every type that has been registered in any way.
    pub known: Vec<TypeId>,
}

pub(crate) struct CopyFns {
    pub save: fn(&mut World, &EntityOrder) -> StateCopy,
    pub restore: fn(&mut World, &EntityOrder, &StateCopy),
}

pub(crate) struct StoredResource {
    pub key: &'static str,
    /// Resets the resource to its default. `None` if the resource has no default.
    pub reset: Option<fn(&mut World)>,
    pub hash: fn(&World, &mut StateHasher),
    pub write: fn(&World, &Names) -> Value,
    pub read: fn(&mut World, &Reader, &Value) -> serde_json::Result<()>,
}

pub(crate) struct StoredComponent {
    pub key: &'static str,
    pub hash: fn(EntityRef, &mut StateHasher),
    pub write: fn(EntityRef, &Names) -> Option<Value>,
    pub read: fn(&mut EntityWorldMut, &Reader, &Value) -> serde_json::Result<()>,
}

impl RegisterState for App {
    fn register_resource<R: Resource + Copyable + Default + Serialize + DeserializeOwned>(
        &mut self,
        key: &'static str,
    ) -> &mut Self {
        add_resource::<R>(self, key, Some(|world| world.insert_resource(R::default())));
        self.init_resource::<R>()
    }

    fn register_resource_without_default<R: Resource + Copyable + Serialize + DeserializeOwned>(
        &mut self,
        key: &'static str,
    ) -> &mut Self {
        add_resource::<R>(self, key, None);
        self
    }

    fn register_component<C: Copyable + Serialize + DeserializeOwned>(&mut self, key: &'static str) -> &mut Self {
        let components = &mut registry_for::<C>(self).components;
        let stored = StoredComponent {
            key,
            hash: |entity, hasher| hasher.add(&entity.get::<C>()),
            write: |entity, names| entity.get::<C>().map(|component| stored::to_value(names, component)),
            read: |entity, reader, value| reader.read::<C>(value).map(|component| _ = entity.insert(component)),
        };
        components.insert(components.partition_point(|other| other.key < key), stored);
        self.register_cached_component::<C>()
    }

    fn register_cached_resource<R: Resource + Copyable + Default>(&mut self) -> &mut Self {
        registry_for::<R>(self).copied.push(CopyFns { save: save_resource::<R>, restore: restore_resource::<R> });
        self.init_resource::<R>()
    }

    fn register_cached_component<C: Copyable>(&mut self) -> &mut Self {
        registry_for::<C>(self).copied.push(CopyFns { save: save_column::<C>, restore: restore_column::<C> });
        self
    }

    fn register_unsaved_resource<R: Resource + Default>(&mut self) -> &mut Self {
        registry_for::<R>(self);
        self.init_resource::<R>()
    }
}

fn registry_for<T: 'static>(app: &mut App) -> &mut StateRegistry {
    let registry = app.world_mut().get_resource_or_init::<StateRegistry>().into_inner();
    registry.known.push(TypeId::of::<T>());
    registry
}

/// The lists are kept in order of key, so that the order of plugins does not change the hash.
fn add_resource<R: Resource + Copyable + Serialize + DeserializeOwned>(
    app: &mut App,
    key: &'static str,
    reset: Option<fn(&mut World)>,
) {
    let registry = registry_for::<R>(app);
    registry.copied.push(CopyFns { save: save_resource::<R>, restore: restore_resource::<R> });
    let stored = StoredResource {
        key,
        reset,
        hash: |world, hasher| hasher.add(world.resource::<R>()),
        write: |world, names| stored::to_value(names, world.resource::<R>()),
        read: |world, reader, value| reader.read::<R>(value).map(|resource| world.insert_resource(resource)),
    };
    registry.resources.insert(registry.resources.partition_point(|other| other.key < key), stored);
}
