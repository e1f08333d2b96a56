//! Copies one resource or one kind of component out of a world, and back into it.

use std::any::Any;

use bevy::ecs::component::Mutable;

use super::prelude::*;

/// A copy of one resource, or of one component of every entity.
pub(crate) type StateCopy = Box<dyn Any + Send + Sync>;

pub(crate) trait Copyable: Component<Mutability = Mutable> + Clone {}
impl<T: Component<Mutability = Mutable> + Clone> Copyable for T {}

/// The simulation's entities in order of id, and the index of each in that order.
pub(crate) struct EntityOrder {
    entities: Vec<Entity>,
    /// Indexed by `Entity::index`.
    positions: Vec<u32>,
}

impl EntityOrder {
    pub fn of(world: &World) -> Self {
        let entities = world.resource::<SimEntities>().entities();
        let mut positions = vec![0; entities.iter().map(|entity| entity.index_u32() as usize + 1).max().unwrap_or(0)];
        for (position, entity) in (0..).zip(&entities) {
            positions[entity.index_u32() as usize] = position;
        }
        Self { entities, positions }
    }

    fn position(&self, entity: Entity) -> u32 {
        self.positions[entity.index_u32() as usize]
    }
}

pub(super) fn save_resource<R: Resource + Copyable>(world: &mut World, _: &EntityOrder) -> StateCopy {
    Box::new(world.get_resource::<R>().cloned())
}

pub(super) fn restore_resource<R: Resource + Copyable>(world: &mut World, _: &EntityOrder, copy: &StateCopy) {
    let Some(Some(saved)) = copy.downcast_ref::<Option<R>>() else { return };
    match world.get_resource_mut::<R>() {
        Some(mut resource) => R::clone_from(&mut resource, saved),
        None => world.insert_resource(saved.clone()),
    }
}

/// One component of every entity that has it, with that entity's index in the [`EntityOrder`].
type Column<C> = Vec<(u32, C)>;

pub(super) fn save_column<C: Copyable>(world: &mut World, order: &EntityOrder) -> StateCopy {
    let copy = |query: Query<(Entity, &C), With<SimId>>, order: &EntityOrder| {
        let mut column: Column<C> = Vec::with_capacity(query.iter().len());
        query.iter().for_each(|(entity, component)| column.push((order.position(entity), component.clone())));
        column
    };
    let mut query = take_query::<C>(world);
    let column = copy(query.reading.query(world), order);
    put_back(world, query);
    Box::new(column)
}

/// Overwrites existing components in place, and then inserts and removes the few that differ.
pub(super) fn restore_column<C: Copyable>(world: &mut World, order: &EntityOrder, copy: &StateCopy) {
    let column = copy.downcast_ref::<Column<C>>().expect("a copy is restored by the entry that saved it");
    let mut unrestored: Vec<Option<&C>> = vec![None; order.entities.len()];
    for (position, saved) in column {
        unrestored[*position as usize] = Some(saved);
    }
    let mut query = take_query::<C>(world);
    let mut extra = Vec::new();
    let mut restored = 0;
    query.writing.iter_mut(world).for_each(|(entity, mut component)| {
        match unrestored[order.position(entity) as usize].take() {
            Some(saved) => {
                C::clone_from(&mut component, saved);
                restored += 1;
            }
            None => extra.push(entity),
        }
    });
    put_back(world, query);
    for entity in extra {
        world.entity_mut(entity).remove::<C>();
    }
    if restored < column.len() {
        for (&entity, saved) in order.entities.iter().zip(unrestored) {
            if let Some(saved) = saved {
                world.entity_mut(entity).insert(saved.clone());
            }
        }
    }
}

/// Creating a query costs as much as running it, so the queries are cached.
struct ColumnQueries<C: Copyable> {
    reading: QueryState<(Entity, &'static C), With<SimId>>,
    writing: QueryState<(Entity, &'static mut C), With<SimId>>,
}

#[derive(Resource)]
struct QueryCache<C: Copyable>(Option<Box<ColumnQueries<C>>>);

fn take_query<C: Copyable>(world: &mut World) -> Box<ColumnQueries<C>> {
    let cached = world.get_resource_or_insert_with(|| QueryCache::<C>(None)).0.take();
    cached
        .unwrap_or_else(|| Box::new(ColumnQueries { reading: world.query_filtered(), writing: world.query_filtered() }))
}

fn put_back<C: Copyable>(world: &mut World, queries: Box<ColumnQueries<C>>) {
    world.resource_mut::<QueryCache<C>>().0 = Some(queries);
}
