//! Starts and makes the changes of tiles, and clears what stood on them. The only writer of [`TileStates`].

use std::collections::BTreeSet;

use bevy::ecs::system::SystemParam;

use crate::content::defs::{ElementDef, TileChange, TileDef, TileEvent, TileKind};
use crate::grid::Bounds;
use crate::sim::state::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<TileChanged>().add_message::<Switched>().register_resource::<TileStates>("tiles");
    app.add_systems(BuildFloor, (|mut states: ResMut<TileStates>| *states = default()).in_set(BuildSet::Reset));
    let systems = (handle_effects(SimSet::TileChanges), start_changes.pipe(make_changes).pipe(clear_tiles));
    app.add_systems(Tick, systems.chain().in_set(SimSet::TileChanges));
}

#[derive(Message, Clone)]
pub(super) struct Switched {
    name: String,
    origin: Origin,
    radius: f32,
}

/// Handles `Switch`.
pub(super) fn switch(In((origin, (name, radius))): EffectInput<(String, f32)>, mut switches: MessageWriter<Switched>) {
    switches.write(Switched { name, origin, radius });
}

/// What has happened on this tick that a tile may answer.
#[derive(SystemParam)]
struct TileEventReader<'w, 's> {
    switches: MessageReader<'w, 's, Switched>,
    touches: MessageReader<'w, 's, TileTouched>,
    wall_hits: MessageReader<'w, 's, WallHit>,
    grid: Res<'w, ColliderGrid>,
}

struct TileEvents {
    switches: Vec<Switched>,
    touches: BTreeSet<(Tile, Id<ElementDef>)>,
    /// The position, reach and damage of each hit.
    hits: Vec<(Vec2, f32, f32)>,
    steps: Vec<Tile>,
}

impl TileEventReader<'_, '_> {
    fn read(&mut self) -> TileEvents {
        let walkers = self.grid.entries().iter().filter(|entry| entry.collider.is_on_foot());
        TileEvents {
            switches: self.switches.read().cloned().collect(),
            touches: self.touches.read().map(|touch| (touch.at, touch.element)).collect(),
            hits: self.wall_hits.read().map(|hit| (hit.at, hit.reach, hit.damage)).collect(),
            steps: walkers.map(|entry| Tile::at(entry.at)).collect(),
        }
    }

    fn skip(&mut self) {
        self.switches.clear();
        self.touches.clear();
        self.wall_hits.clear();
    }
}

/// Returns the tiles whose changes are due, each with its room.
fn start_changes(
    mut reader: TileEventReader,
    content: Res<Content>,
    floor: Res<CurrentFloor>,
    terrain: Res<Terrain>,
    rooms: Res<Rooms>,
    surfaces: Res<Surfaces>,
    mut states: ResMut<TileStates>,
    mut rng: ResMut<SimRng>,
) -> Vec<(RoomId, Tile)> {
    let mut due = Vec::new();
    let running: Vec<_> = running_rooms(&rooms, &terrain).collect();
    if running.is_empty() {
        reader.skip();
        return due;
    }
    let events = reader.read();
    for room in running {
        let clock = states.clocks.entry(room).or_default();
        clock.0 = clock.0.saturating_add(1);
        let now = *clock;
        for &at in terrain.changing_tiles(room) {
            let original = TileState { tile: floor.tiles[at], since: Ticks::ZERO, pending: None };
            let mut state = states.tiles.get(&at).copied().unwrap_or(original);
            let tile = &content[state.tile];
            // A wall or a pit has no surface, and no element reaches it, so it answers to the tiles beside it.
            let beside = if tile.kind == TileKind::Floor { 0 } else { 4 };
            let reached = || [at].into_iter().chain(at.neighbours().into_iter().take(beside));
            let has_happened = |event: &TileEvent| match event {
                TileEvent::Always => true,
                TileEvent::Fight => rooms.is_locked(room),
                TileEvent::Calm => !rooms.is_locked(room),
                TileEvent::Step => events.steps.contains(&at),
                TileEvent::Switch(name) => events.switches.iter().any(|Switched { name: thrown, origin, radius }| {
                    thrown == name
                        && origin.room == room
                        && Tile::at(origin.at).centre().distance(at.centre()) <= *radius
                }),
                TileEvent::Hit(least) => events.hits.iter().any(|&(from, reach, damage)| {
                    let nearest = from.clamp(at.centre() - 0.5, at.centre() + 0.5);
                    damage >= least.0 as f32 && nearest.distance(from) <= reach
                }),
                TileEvent::Element(element) => reached().any(|at| events.touches.contains(&(at, *element))),
                TileEvent::Surface(surface) => reached().any(|at| surfaces.at(at) == Some(*surface)),
                TileEvent::Beside(other) => at.neighbours().into_iter().any(|at| states.at(&floor, at) == Some(*other)),
            };
            let mut has_started = false;
            for (index, change) in tile.changes.iter().enumerate() {
                // A change that is under way gives way only to another that is sure to end sooner.
                let may_start = state.pending.is_none_or(|pending| {
                    pending.index != index && now.0.saturating_add(change.delay.most.ticks().0) < pending.due.0
                });
                if may_start && has_happened(&change.on) {
                    let due = Ticks(now.0.saturating_add(change.delay.roll(&mut rng.0).0));
                    state.pending = Some(PendingChange { index, due });
                    has_started = true;
                }
            }
            if has_started {
                states.tiles.insert(at, state);
            }
            if state.pending.is_some_and(|pending| pending.due <= now) {
                due.push((room, at));
            }
        }
    }
    due
}

/// The rooms whose tiles change on this tick.
fn running_rooms<'a>(rooms: &'a Rooms, terrain: &'a Terrain) -> impl Iterator<Item = RoomId> {
    rooms.active.iter().copied().filter(|&room| rooms.is_entered(room) && !terrain.changing_tiles(room).is_empty())
}

/// A change that has been made on this tick.
struct MadeChange {
    at: Tile,
    room: RoomId,
    from: Id<TileDef>,
    index: usize,
}

fn make_changes(
    In(due): In<Vec<(RoomId, Tile)>>,
    content: Res<Content>,
    mut states: ResMut<TileStates>,
    mut effects: ResMut<EffectQueue>,
    mut changed: MessageWriter<TileChanged>,
    mut room_changes: MessageWriter<RoomChanged>,
    mut cues: MessageWriter<Cue>,
) -> Vec<MadeChange> {
    let (mut made, mut sounds) = (Vec::new(), BTreeSet::new());
    for (room, at) in due {
        let now = states.clocks.get(&room).copied().unwrap_or_default();
        let Some(state) = states.tiles.get_mut(&at) else { continue };
        let Some(PendingChange { index, .. }) = state.pending.take() else { continue };
        let Some(change) = content[state.tile].changes.get(index) else { continue };
        let (from, to) = (state.tile, *change.to);
        (state.tile, state.since) = (to, now);
        effects.push(&change.effects, Origin::at(at.centre(), room, Cause::Tile(from)));
        changed.write(TileChanged { at, from, to });
        room_changes.write(RoomChanged(room));
        cues.write(Cue::TileChanged { at, from, to });
        if let Some(sound) = change.sound.filter(|&sound| sounds.insert(sound)) {
            cues.write(Cue::Sound { sound, at: at.centre() });
        }
        made.push(MadeChange { at, room, from, index });
    }
    made
}

/// Hurts the creatures on the tiles that have changed, and moves them out of new walls. A prop there breaks or falls.
fn clear_tiles(
    In(made): In<Vec<MadeChange>>,
    mut commands: Commands,
    content: Res<Content>,
    floor: Res<CurrentFloor>,
    terrain: Res<Terrain>,
    bodies: Query<(Entity, &SimId, &Kind, &Body, Option<(&Motion, &Modifiers)>, Has<Health>, Has<Mover>), With<Active>>,
    mut hits: MessageWriter<Hit>,
    mut forced_moves: MessageWriter<ForcedMove>,
    mut links: MessageWriter<Linked>,
    mut cues: MessageWriter<Cue>,
) {
    if made.is_empty() {
        return;
    }
    for (entity, &who, kind, body, creature, has_health, is_mover) in bodies.iter().sorted_by_id(|row| *row.1) {
        let Some(&MadeChange { room, from, index, .. }) = made.iter().find(|made| made.at == body.tile()) else {
            continue;
        };
        let TileChange { to, damage, .. } = &content[from].changes[index];
        let (tile, cause) = (&content[to.value], Cause::Tile(to.value));
        match (creature, kind.prop(&content)) {
            (Some((motion, modifiers)), _) => {
                let is_above = modifiers.flies() || motion.is_dodging();
                if damage.0 > 0 && (tile.kind == TileKind::Wall || !is_above) {
                    hits.write(Hit::new(entity, damage.0 as f32, cause));
                    if kind.is_enemy(&content) {
                        links.write(Linked { link: Link::Crush, at: body.at });
                    }
                }
                if tile.kind == TileKind::Wall {
                    let at = nearest_free(&terrain, floor.room(room).bounds(), body.at, &made);
                    forced_moves.write(ForcedMove::Place { who, at });
                }
            }
            (None, Some(prop)) if !is_mover => match tile.kind {
                TileKind::Wall if has_health => _ = hits.write(Hit::deadly(entity, cause)),
                TileKind::Wall => commands.entity(entity).despawn(),
                TileKind::Pit if !prop.floats_on(tile) => {
                    cues.write(Cue::Fell { who, at: body.at });
                    commands.entity(entity).despawn();
                }
                _ => {}
            },
            _ => {}
        }
    }
}

/// The centre of the nearest ground that has not just changed.
fn nearest_free(terrain: &Terrain, room: Bounds, from: Vec2, made: &[MadeChange]) -> Vec2 {
    let free = room.grown(-1).tiles().filter(|&at| terrain.is_ground(at) && made.iter().all(|made| made.at != at));
    nearest_centre(free, from).unwrap_or(from)
}
