//! What comes and goes during play: summoned and raised mobs, and props that turn into others.

use bevy::ecs::system::SystemParam;
use rand::prelude::*;

use super::{MAX_ACTIVE, Placement, Spawner};
use crate::content::defs::{Effect, PropDef};
use crate::sim::state::prelude::*;

/// If they can, summoned mobs arrive at least this far from every player, in tiles.
const SUMMON_CLEARANCE: f32 = 3.5;

pub(super) fn clear_wreckage(
    props: Query<(Entity, &InRoom, &Health), (Without<Motion>, With<Active>)>,
    mut spawner: Spawner,
    mut room_changes: MessageWriter<RoomChanged>,
) {
    for (entity, room, _) in props.iter().filter(|(.., health)| health.is_dead()) {
        spawner.despawn(entity);
        room_changes.write(RoomChanged(room.0));
    }
}

pub(super) fn transform(
    mut active_effects: MessageReader<ActiveEffect>,
    content: Res<Content>,
    sim_entities: Res<SimEntities>,
    placement: Placement,
    kinds: Query<&Kind>,
    players: Query<(), With<Player>>,
    awake: Query<(), With<Active>>,
    mut spawner: Spawner,
    mut room_changes: MessageWriter<RoomChanged>,
) {
    let (mut replaced, mut barriers) = (Vec::new(), Vec::new());
    for &ActiveEffect { effect, origin } in active_effects.read() {
        let Effect::Become(prop) = effect else { continue };
        let mut at = Tile::at(origin.at).centre();
        if let Some(source) = sim_entities.get(origin.source).filter(|&source| !players.contains(source)) {
            if replaced.contains(&source) {
                continue;
            }
            replaced.push(source);
            spawner.despawn(source);
        } else if awake.count() >= MAX_ACTIVE {
            continue;
        } else if origin.source.is_none() {
            // A shot may end in a doorway, over a pit or against another prop.
            at = placement.terrain.nearest_ground(placement.floor.room(origin.room).bounds(), at);
        }
        room_changes.write(RoomChanged(origin.room));
        let source = sim_entities.get(origin.source).and_then(|source| kinds.get(source).ok()?.prop(&content));
        if content[prop].is_a_barrier() && !source.is_some_and(PropDef::is_a_barrier) {
            let Some(clear) = placement.for_barrier(origin.room, at, &mut barriers) else { continue };
            at = clear;
        }
        spawner.spawn(Kind::Prop(prop), Body::new(at), origin.room);
    }
}

pub(super) fn summon(
    mut active_effects: MessageReader<ActiveEffect>,
    Placement { floor, terrain }: Placement,
    sim_entities: Res<SimEntities>,
    awake: Query<(Option<&Summoned>, Option<&Health>), With<Active>>,
    players: Query<&Body, With<Player>>,
    mut rng: ResMut<SimRng>,
    mut spawner: Spawner,
) {
    for &ActiveEffect { effect, origin } in active_effects.read() {
        let Effect::Summon { mob, count, most, near } = effect else { continue };
        // What a death summons has no master to die with.
        let is_alive = |health: Option<&Health>| health.is_some_and(Health::is_alive);
        let master = origin.source.filter(|&id| {
            sim_entities.get(id).and_then(|master| awake.get(master).ok()).is_some_and(|(_, health)| is_alive(health))
        });
        let serving =
            awake.iter().filter(|&(summoned, health)| summoned.is_some_and(|by| by.0 == master) && is_alive(health));
        let count = (count.0 as usize)
            .min((most.0 as usize).saturating_sub(serving.count()))
            .min(MAX_ACTIVE.saturating_sub(awake.count()));

        let ground = floor.room(origin.room).bounds().grown(-1).tiles().filter(|&at| terrain.is_ground(at));
        let mut places: Vec<Vec2> = ground.map(Tile::centre).collect();
        places.shuffle(&mut rng.0);
        let crowds_a_player = |at: Vec2| players.iter().any(|player| player.at.distance(at) < SUMMON_CLEARANCE);
        places.sort_by_key(|&at| ((at.distance(origin.at) - near.0).ceil() as u32, crowds_a_player(at)));
        for at in places.into_iter().take(count) {
            spawner.spawn(Kind::Mob(mob), Body::new(at), origin.room).1.insert(Summoned(master));
        }
    }
}

#[derive(SystemParam)]
pub(crate) struct Corpses<'w, 's> {
    sim_entities: Res<'w, SimEntities>,
    mobs: Query<
        'w,
        's,
        (Entity, &'static SimId, &'static Kind, &'static Body, &'static InRoom, &'static Health),
        (With<Ai>, With<Active>),
    >,
    summoned: Query<'w, 's, (), With<Summoned>>,
}

impl Corpses<'_, '_> {
    /// Whether `cast` is a corpse's raising of itself, and will succeed.
    pub fn will_rise(&self, cast: &ActiveEffect) -> bool {
        let own = self.sim_entities.get(cast.origin.source).filter(|&own| !self.summoned.contains(own));
        matches!(cast.effect, Effect::Raise { .. })
            && own.and_then(|own| self.mobs.get(own).ok()).is_some_and(|(.., health)| health.has_remains())
    }

    /// Whether a room must wait for `cast`, though nothing in it is alive.
    pub(in crate::sim) fn brings_a_mob(&self, cast: &ActiveEffect) -> bool {
        matches!(cast.effect, Effect::Summon { .. }) || self.will_rise(cast)
    }
}

pub(super) fn raise(
    mut active_effects: MessageReader<ActiveEffect>,
    content: Res<Content>,
    corpses: Corpses,
    placement: Placement,
    mut spawner: Spawner,
    mut cues: MessageWriter<Cue>,
) {
    let mut raised = Vec::new();
    for cast @ &ActiveEffect { effect, origin } in active_effects.read() {
        let Effect::Raise { radius, count } = effect else { continue };
        let source = corpses.sim_entities.get(origin.source).and_then(|source| corpses.mobs.get(source).ok());
        let master = source.filter(|(.., health)| health.is_alive()).and(origin.source);
        let is_called = |id: SimId, at: Vec2| match (source, master) {
            (Some(_), None) => Some(id) == origin.source && corpses.will_rise(cast),
            _ => at.distance(origin.at) <= radius.0,
        };
        let mut called: Vec<_> = (corpses.mobs.iter())
            .filter(|&(entity, &id, kind, body, room, health)| {
                let is_fit = health.has_remains() && !kind.is_boss(&content) && !raised.contains(&entity);
                is_fit && room.0 == origin.room && is_called(id, body.at)
            })
            .collect();
        called.sort_by_key(|&(_, &id, _, body, ..)| (body.at.distance(origin.at) as u32, id));
        for (corpse, _, &kind, body, ..) in called.into_iter().take(count.0 as usize) {
            let at = placement.place(origin.room, body.at, Vec2::ZERO);
            raised.push(corpse);
            spawner.despawn(corpse);
            spawner.spawn(kind, Body::new(at), origin.room).1.insert(Summoned(master));
            cues.write(Cue::Arrived { at });
        }
    }
}
