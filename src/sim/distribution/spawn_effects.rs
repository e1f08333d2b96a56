//! Spawning during play: summoned mobs, raised mobs, placed props, and props that turn into other props.

use bevy::ecs::system::SystemParam;
use rand::prelude::*;

use super::placement::BARRIER_TRIES;
use super::{MAX_ACTIVE, Placement, Spawner};
use crate::content::defs::{Effect, MobDef, PropDef};
use crate::grid::{Bounds, Grid};
use crate::sim::state::prelude::*;

/// Where possible, summoned enemies spawn at least this far from every player, in tiles.
const SUMMON_CLEARANCE: f32 = 3.5;
/// `Place` keeps this far from creatures, items, other props and doors, in tiles.
const PLACING_CLEARANCE: f32 = 0.95;

/// Changes that effects have made on this tick and that the [`Terrain`] does not show yet.
#[derive(Resource, Default)]
pub(in crate::sim) struct SpawnedThisTick {
    /// The tiles of props that `Place` has added, and of other new props that block walkers permanently.
    pub(super) barriers: Vec<Tile>,
}

pub(super) fn despawn_broken_props(
    props: Query<(Entity, &InRoom, &Health), (Without<Motion>, With<Active>)>,
    mut spawned: ResMut<SpawnedThisTick>,
    mut spawner: Spawner,
    mut prop_changes: MessageWriter<PropsChanged>,
) {
    *spawned = default();
    for (entity, room, _) in props.iter().filter(|(.., health)| health.is_dead()) {
        spawner.despawn(entity);
        prop_changes.write(PropsChanged(room.0));
    }
}

pub(in crate::sim) fn become_prop(
    In((origin, prop)): EffectInput<Id<PropDef>>,
    content: Res<Content>,
    sim_entities: Res<SimEntities>,
    placement: Placement,
    kinds: Query<&Kind, Without<Player>>,
    flights: Query<(&Body, &Flung)>,
    states: Query<(&Body, Option<&Mover>, Option<&PropState>)>,
    active: Query<(), With<Active>>,
    mut queue: ResMut<EffectQueue>,
    mut spawned: ResMut<SpawnedThisTick>,
    mut spawner: Spawner,
    mut prop_changes: MessageWriter<PropsChanged>,
) {
    let entity = sim_entities.get(origin.source);
    let source = entity.and_then(|source| Some((source, *kinds.get(source).ok()?)));
    // A source that has broken is gone already, and is still replaced. A player stays.
    let is_a_player = entity.is_some() && source.is_none();
    if !is_a_player && origin.source.is_some_and(|id| !queue.replaced.insert(id)) {
        return;
    }
    let mut at = Tile::at(origin.at).centre();
    if let Some((source, _)) = source {
        spawner.despawn(source);
    } else if active.count() >= MAX_ACTIVE {
        return;
    } else if origin.source.is_none() {
        // A shot may end in a doorway, over a pit or against another prop.
        at = placement.terrain.nearest_ground(placement.floor.room(origin.room).bounds(), at);
    }
    prop_changes.write(PropsChanged(origin.room));
    if !spawner.allows_prop(prop, origin.cause) {
        return;
    }
    // A loose prop that replaces a flung one goes on sliding.
    if let Some((body, flung)) = source.and_then(|(source, _)| flights.get(source).ok())
        && content[prop].loose_mass().is_some()
    {
        spawner.spawn(Kind::Prop(prop), *body, origin.room).1.insert(flung.clone());
        return;
    }
    let old = source.and_then(|(source, _)| states.get(source).ok());
    let mover = match old {
        Some((&body, Some(mover), _)) if content[prop].moves.is_some() => Some((body, mover.clone())),
        _ => None,
    };
    let was_a_barrier = source.and_then(|(_, kind)| kind.prop(&content)).is_some_and(PropDef::is_permanent_obstacle);
    if content[prop].is_permanent_obstacle() && !was_a_barrier && mover.is_none() {
        let Some(clear) = placement.for_barrier(origin.room, at, &mut spawned.barriers) else { return };
        at = clear;
    }
    // The new prop keeps the old one's facing, and its place on a path.
    let (_, mut entity) = spawner.spawn(Kind::Prop(prop), Body::new(at), origin.room);
    if content[prop].has_facing()
        && let Some(facing) = old.and_then(|(.., prop_state)| prop_state?.facing)
    {
        entity.insert(PropState { facing: Some(facing), ..default() });
    }
    if let Some(mover) = mover {
        entity.insert(mover);
    }
}

/// Handles `Place`.
pub(in crate::sim) fn place_props(
    In((origin, (prop, count, near))): EffectInput<(Id<PropDef>, u32, f32)>,
    content: Res<Content>,
    placement: Placement,
    active: Query<(&Kind, &Body), With<Active>>,
    mut spawned: ResMut<SpawnedThisTick>,
    mut rng: ResMut<SimRng>,
    mut spawner: Spawner,
    mut prop_changes: MessageWriter<PropsChanged>,
    mut cues: MessageWriter<Cue>,
) {
    if active.count() >= MAX_ACTIVE || !spawner.allows_prop(prop, origin.cause) {
        return;
    }
    let room = placement.floor.room(origin.room);
    let occupants = active.iter().filter(|(kind, body)| {
        room.bounds().contains(body.tile()) && kind.prop(&content).is_none_or(|prop| !prop.is_inert())
    });
    let mut crowded = Grid::filled(room.bounds(), false);
    for (_, body) in occupants {
        for at in Bounds::under(body.at, PLACING_CLEARANCE).tiles() {
            if let Some(is_crowded) = crowded.get_mut(at) {
                *is_crowded |= body.at.distance(at.centre()) < PLACING_CLEARANCE;
            }
        }
    }
    let is_free = |at: &Tile| {
        !placement.terrain.is(*at, Mask::AVOID)
            && !crowded[*at]
            && room.doors.iter().all(|door| door.tiles().gap(at.centre()) > PLACING_CLEARANCE)
    };
    let mut places: Vec<Vec2> = room.interior().tiles().filter(is_free).map(Tile::centre).collect();
    places.shuffle(&mut rng.0);
    places.sort_by_cached_key(|at| (at.distance(origin.at) - near).ceil() as u32);
    let mut left_to_place = count;
    for at in places.into_iter().take(count as usize + BARRIER_TRIES) {
        let tile = Tile::at(at);
        let is_in_the_way =
            content[prop].needs_path_around() && !placement.keeps_room_connected(origin.room, tile, &spawned.barriers);
        if left_to_place == 0 || is_in_the_way || spawned.barriers.contains(&tile) {
            continue;
        }
        left_to_place -= 1;
        spawned.barriers.push(tile);
        spawner.spawn(Kind::Prop(prop), Body::new(at), origin.room);
        cues.write(Cue::Arrived { at });
    }
    prop_changes.write(PropsChanged(origin.room));
}

pub(in crate::sim) fn summon(
    In((origin, (mob, count, most, near))): EffectInput<(Id<MobDef>, u32, u32, f32)>,
    content: Res<Content>,
    sim_entities: Res<SimEntities>,
    Placement { floor, terrain }: Placement,
    active: Query<(&Kind, Option<&Summoned>, Option<&Health>), (With<Active>, Without<BodyPart>)>,
    players: Query<&Body, With<Player>>,
    mut rng: ResMut<SimRng>,
    mut spawner: Spawner,
) {
    let is_alive = |health: Option<&Health>| health.is_some_and(Health::is_alive);
    let source = sim_entities.fetch(origin.source, &active);
    // A mob that is summoned by a dying source has no master, so it outlives the source.
    let master = if source.is_some_and(|(.., health)| is_alive(health)) { origin.source } else { None };
    // Each kind of ally has its own limit, so that the summons of two relics do not compete for it.
    let is_ally = content[mob].faction == Faction::Players;
    let counts = |kind: &Kind| if is_ally { *kind == Kind::Mob(mob) } else { kind.is_enemy(&content) };
    let existing = active.iter().filter(|&(kind, summoned, health)| {
        summoned.is_some_and(|by| by.0 == master) && is_alive(health) && counts(kind)
    });
    let count = (count as usize)
        .min((most as usize).saturating_sub(existing.count()))
        .min(MAX_ACTIVE.saturating_sub(active.count()));

    let ground = floor.room(origin.room).interior().tiles().filter(|&at| terrain.is_ground(at));
    let mut places: Vec<Vec2> = ground.map(Tile::centre).collect();
    places.shuffle(&mut rng.0);
    let is_near_a_player =
        |at: Vec2| !is_ally && players.iter().any(|player| player.at.distance(at) < SUMMON_CLEARANCE);
    places.sort_by_key(|&at| ((at.distance(origin.at) - near).ceil() as u32, is_near_a_player(at)));
    for at in places.into_iter().take(count) {
        spawner.spawn(Kind::Mob(mob), Body::new(at), origin.room).1.insert(Summoned(master));
    }
}

#[derive(SystemParam)]
pub(in crate::sim) struct Corpses<'w, 's> {
    content: Res<'w, Content>,
    sim_entities: Res<'w, SimEntities>,
    mobs: Query<
        'w,
        's,
        (Entity, &'static SimId, &'static Kind, &'static Body, &'static InRoom, &'static Health),
        (With<Ai>, With<Active>, Without<BodyPart>),
    >,
    summoned: Query<'w, 's, (), With<Summoned>>,
}

impl Corpses<'_, '_> {
    /// The position of the corpse of `id`, if that mob could raise itself.
    fn raisable_position(&self, id: Option<SimId>) -> Option<Vec2> {
        let (entity, _, _, body, _, health) = self.sim_entities.fetch(id, &self.mobs)?;
        (health.has_corpse() && !self.summoned.contains(entity)).then_some(body.at)
    }

    /// Whether `queued` may spawn an enemy. If so, its room stays locked even when no enemy is alive.
    pub fn may_spawn_enemy(&self, queued: &QueuedEffect) -> bool {
        queued.effect(&self.content).into_iter().flat_map(Effect::with_inner).any(|effect| match *effect {
            Effect::Summon { mob, .. } => self.content[mob].faction == Faction::Enemies,
            Effect::Raise { .. } => self.raisable_position(queued.origin.source).is_some(),
            _ => false,
        })
    }
}

pub(super) fn list_rising_corpses(queue: Res<EffectQueue>, corpses: Corpses, mut rising: ResMut<RisingCorpses>) {
    let raise_effects =
        queue.waiting().filter(|queued| matches!(queued.effect(&corpses.content), Some(Effect::Raise { .. })));
    rising.0 = raise_effects.filter_map(|queued| corpses.raisable_position(queued.origin.source)).collect();
}

pub(in crate::sim) fn raise(
    In((origin, (radius, count))): EffectInput<(f32, u32)>,
    corpses: Corpses,
    placement: Placement,
    mut spawner: Spawner,
    mut cues: MessageWriter<Cue>,
) {
    let source = corpses.sim_entities.fetch(origin.source, &corpses.mobs);
    let master = source.filter(|(.., health)| health.is_alive()).and(origin.source);
    let is_raised = |id: SimId, at: Vec2| match (source, master) {
        (Some(_), None) => Some(id) == origin.source && corpses.raisable_position(origin.source).is_some(),
        _ => at.distance(origin.at) <= radius,
    };
    let in_the_room = corpses.mobs.iter().filter(|&(.., room, health)| room.0 == origin.room && health.has_corpse());
    let mut raised: Vec<_> = in_the_room
        .filter(|&(_, &id, kind, body, ..)| !kind.is_boss(&corpses.content) && is_raised(id, body.at))
        .collect();
    raised.sort_by_key(|&(_, &id, _, body, ..)| (body.at.distance(origin.at) as u32, id));
    for (corpse, _, &kind, body, ..) in raised.into_iter().take(count as usize) {
        let at = placement.place(origin.room, body.at, Vec2::ZERO);
        spawner.despawn(corpse);
        spawner.spawn(kind, Body::new(at), origin.room).1.insert(Summoned(master));
        cues.write(Cue::Arrived { at });
    }
}
