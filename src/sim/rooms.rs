//! Tracks each entity's room, activates the rooms near players, and locks doors during fights.

use crate::dungeon::floor::Site;
use crate::sim::distribution::Corpses;
use crate::sim::state::prelude::*;

/// How far a body's centre must be from every door to count as well inside a room, in tiles.
const WELL_INSIDE: f32 = 0.8;

/// Tracks which room each entity is in, and locks and unlocks the rooms' doors.
pub struct RoomsPlugin;

impl Plugin for RoomsPlugin {
    fn build(&self, app: &mut App) {
        app.add_message::<FightStarted>().add_message::<RoomCleared>();
        app.register_resource::<Rooms>("rooms")
            .register_component::<InRoom>("room")
            .register_component::<Active>("active");
        app.add_systems(BuildFloor, (reset, activate, enter_first).chain().in_set(BuildSet::Rooms));
        app.add_systems(Tick, (track, activate, enter_and_lock, unlock).chain().in_set(SimSet::Rooms));
    }
}

fn is_well_inside(room: &Site, at: Vec2) -> bool {
    room.interior().contains(Tile::at(at)) && room.doors.iter().all(|door| door.tiles().gap(at) > WELL_INSIDE)
}

fn reset(mut rooms: ResMut<Rooms>) {
    *rooms = Rooms::default();
}

fn enter_first(mut rooms: ResMut<Rooms>, players: Query<&InRoom, With<Player>>) {
    rooms.entered.extend(players.iter().map(|room| room.0));
}

fn track(terrain: Res<Terrain>, creatures: Query<(&Body, &mut InRoom), (With<Motion>, With<Active>)>) {
    for (body, mut room) in creatures {
        room.0 = terrain.room_at(body.tile()).unwrap_or(room.0);
    }
}

fn activate(
    mut commands: Commands,
    floor: Res<CurrentFloor>,
    mut rooms: ResMut<Rooms>,
    players: Query<&InRoom, With<Player>>,
    everything: Query<(Entity, &InRoom, Has<Active>)>,
) {
    let near = players.iter().flat_map(|&InRoom(room)| floor.room(room).doors.iter().map(|door| door.to).chain([room]));
    let is_near = |&room: &RoomId| near.clone().any(|other| other == room);
    if near.clone().all(|room| rooms.is_active(room)) && rooms.active.iter().all(is_near) {
        return;
    }
    rooms.active = near.collect();
    for (entity, &InRoom(room), is_active) in everything {
        match (rooms.is_active(room), is_active) {
            (true, false) => _ = commands.entity(entity).insert(Active),
            (false, true) => _ = commands.entity(entity).remove::<Active>(),
            _ => {}
        }
    }
}

fn enter_and_lock(
    content: Res<Content>,
    floor: Res<CurrentFloor>,
    terrain: Res<Terrain>,
    progress: Res<Progress>,
    mut rooms: ResMut<Rooms>,
    players: Query<(&SimId, &Body, &InRoom), With<Player>>,
    living: Query<(&SimId, &Kind, &Body, &InRoom, &Health), With<Active>>,
    mut forced_moves: MessageWriter<ForcedMove>,
    mut fights_started: MessageWriter<FightStarted>,
    mut room_changes: MessageWriter<RoomChanged>,
    mut cues: MessageWriter<Cue>,
) {
    for (_, leader, &InRoom(id)) in players.iter().sorted_by_id(|row| *row.0) {
        // If two players enter different fights on one tick, only the first room locks.
        if rooms.is_any_locked() {
            break;
        }
        let room = floor.room(id);
        let door_lockers = || {
            living
                .iter()
                .filter(|&(_, &kind, _, within, health)| within.0 == id && keeps_room_locked(&content, kind, health))
        };
        let should_lock = door_lockers().next().is_some() && !progress.is_fight_abandoned(id);
        if should_lock && !is_well_inside(room, leader.at) {
            continue;
        }
        if rooms.entered.insert(id) || should_lock {
            room_changes.write(RoomChanged(id));
        }
        if !should_lock {
            continue;
        }
        let fight = door_lockers().any(|(_, kind, ..)| matches!(kind, Kind::Mob(_)));
        rooms.locks.push(RoomLock { room: id, fight });
        if fight {
            fights_started.write(FightStarted(id));
        }
        cues.write(Cue::Locked);
        // Teleport the other players in, and move mobs out of the closing doors.
        for (&who, kind, body, within, _) in living.iter().filter(|(_, _, body, ..)| !is_well_inside(room, body.at)) {
            let in_a_door = room.doors.iter().any(|door| door.tiles().gap(body.at) < 0.5);
            match kind {
                Kind::Player(_) => _ = forced_moves.write(ForcedMove::Place { who, at: leader.at }),
                Kind::Mob(_) if in_a_door => {
                    let at = terrain.nearest_ground(floor.room(within.0).bounds(), body.at);
                    forced_moves.write(ForcedMove::Place { who, at });
                }
                _ => {}
            }
        }
    }
}

fn unlock(
    content: Res<Content>,
    floor: Res<CurrentFloor>,
    effects: Res<EffectQueue>,
    waves: Res<Waves>,
    corpses: Corpses,
    progress: Res<Progress>,
    routed: Res<RoutedEffects>,
    mut rooms: ResMut<Rooms>,
    living: Query<(&Kind, &InRoom, &Health), With<Active>>,
    mut rewards: MessageWriter<Reward>,
    mut cleared: MessageWriter<RoomCleared>,
    mut room_changes: MessageWriter<RoomChanged>,
    mut cues: MessageWriter<Cue>,
) {
    let coming = routed.effects.iter().chain(effects.waiting()).filter(|effect| corpses.may_spawn_enemy(effect));
    let rooms_with_pending_spawns: Vec<RoomId> = coming.map(|effect| effect.origin.room).collect();
    rooms.locks.retain(|&RoomLock { room, fight }| {
        let should_lock =
            living.iter().any(|(&kind, within, health)| within.0 == room && keeps_room_locked(&content, kind, health));
        if (should_lock || rooms_with_pending_spawns.contains(&room) || waves.next(room).is_some())
            && !progress.is_fight_abandoned(room)
        {
            return true;
        }
        if fight {
            cleared.write(RoomCleared(room));
            let table = content[floor.level].room_reward.unwrap_or(content.rules().room_reward);
            rewards.write(Reward { table, at: floor.room(room).bounds().centre(), room });
        }
        room_changes.write(RoomChanged(room));
        cues.write(Cue::RoomCleared);
        false
    });
}
