//! Which room everything is in, which rooms are awake, and the doors that lock for a fight.

use std::collections::BTreeSet;

use super::distribution::{Corpses, Reward, Waves};
use super::dungeon::CurrentFloor;
use super::effects::{Cast, EffectQueue};
use super::health::Health;
use super::movement::{Motion, Shove};
use super::players::Player;
use super::prelude::*;
use super::progress::Progress;
use super::tiles::{Reshaped, Terrain};
use crate::dungeon::floor::Site;

/// How far from every door a body's middle must be to count as well inside, in tiles.
const WELL_INSIDE: f32 = 0.8;

/// Tracks rooms as zones: who is in which, and when its doors lock and open.
pub struct RoomsPlugin;

impl Plugin for RoomsPlugin {
    fn build(&self, app: &mut App) {
        app.add_message::<Begun>().add_message::<Cleared>().init_resource::<Rooms>();
        app.add_systems(BuildFloor, (forget, wake, enter_first).chain().in_set(BuildSet::Rooms));
        app.add_systems(Tick, (track, wake, enter_and_lock, unlock).chain().in_set(SimSet::Rooms));
    }
}

#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Rooms {
    entered: BTreeSet<RoomId>,
    /// The players' rooms and their neighbours.
    awake: BTreeSet<RoomId>,
    locks: Vec<Lock>,
}

/// The doors of a room have locked for a fight.
#[derive(Message)]
pub(super) struct Begun(pub RoomId);

/// The fight in a room has been won.
#[derive(Message)]
pub(super) struct Cleared(pub RoomId);

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Lock {
    room: RoomId,
    /// Whether enemies were among what locked it. Only then is there a reward.
    fight: bool,
}

impl Rooms {
    pub fn is_entered(&self, room: RoomId) -> bool {
        self.entered.contains(&room)
    }

    pub fn entered_count(&self) -> usize {
        self.entered.len()
    }

    pub fn is_awake(&self, room: RoomId) -> bool {
        self.awake.contains(&room)
    }

    pub fn is_locked(&self, room: RoomId) -> bool {
        self.locked().any(|locked| locked == room)
    }

    pub fn is_any_locked(&self) -> bool {
        !self.locks.is_empty()
    }

    pub fn locked(&self) -> impl Iterator<Item = RoomId> {
        self.locks.iter().map(|lock| lock.room)
    }
}

/// Whether an entity keeps the doors of its room locked. One that is dying still does, as it may yet leave another.
pub(crate) fn holds_doors(content: &Content, kind: Kind, health: &Health) -> bool {
    !health.is_dead() && (matches!(kind, Kind::Mob(_)) || kind.prop(content).is_some_and(|prop| prop.holds_doors))
}

fn is_well_inside(room: &Site, at: Vec2) -> bool {
    room.bounds().grown(-1).contains(Tile::at(at)) && room.doors.iter().all(|door| door.tiles().gap(at) > WELL_INSIDE)
}

fn forget(mut rooms: ResMut<Rooms>) {
    *rooms = Rooms::default();
}

fn enter_first(mut rooms: ResMut<Rooms>, players: Query<&InRoom, With<Player>>) {
    rooms.entered.extend(players.iter().map(|room| room.0));
}

fn track(terrain: Res<Terrain>, movers: Query<(&Body, &mut InRoom), (With<Motion>, With<Awake>)>) {
    for (body, mut room) in movers {
        room.0 = terrain.room_at(body.tile()).unwrap_or(room.0);
    }
}

fn wake(
    mut commands: Commands,
    floor: Res<CurrentFloor>,
    mut rooms: ResMut<Rooms>,
    players: Query<&InRoom, With<Player>>,
    everything: Query<(Entity, &InRoom, Has<Awake>)>,
) {
    let near = players.iter().flat_map(|&InRoom(room)| floor.room(room).doors.iter().map(|door| door.to).chain([room]));
    let near = near.collect();
    if rooms.awake == near {
        return;
    }
    rooms.awake = near;
    for (entity, &InRoom(room), is_awake) in everything {
        match (rooms.is_awake(room), is_awake) {
            (true, false) => _ = commands.entity(entity).insert(Awake),
            (false, true) => _ = commands.entity(entity).remove::<Awake>(),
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
    living: Query<(&SimId, &Kind, &Body, &InRoom, &Health), With<Awake>>,
    (mut shoves, mut begun): (MessageWriter<Shove>, MessageWriter<Begun>),
    mut reshaped: MessageWriter<Reshaped>,
    mut cues: MessageWriter<Cue>,
) {
    for (_, leader, &InRoom(id)) in players.iter().sort::<&SimId>() {
        // Two players who step into two fights on one tick are both in the first.
        if rooms.is_any_locked() {
            break;
        }
        let room = floor.room(id);
        let holders = || {
            living.iter().filter(|&(_, &kind, _, within, health)| within.0 == id && holds_doors(&content, kind, health))
        };
        let held = holders().next().is_some() && !progress.is_abandoned(id);
        if held && !is_well_inside(room, leader.at) {
            continue;
        }
        if rooms.entered.insert(id) || held {
            reshaped.write(Reshaped(id));
        }
        if !held {
            continue;
        }
        let fight = holders().any(|(_, kind, ..)| matches!(kind, Kind::Mob(_)));
        rooms.locks.push(Lock { room: id, fight });
        begun.write_batch(fight.then_some(Begun(id)));
        cues.write(Cue::Locked);
        // Other players are brought in, and nobody is left in a closing door.
        for (&who, kind, body, within, _) in living.iter().filter(|(_, _, body, ..)| !is_well_inside(room, body.at)) {
            let in_a_door = room.doors.iter().any(|door| door.tiles().gap(body.at) < 0.5);
            match kind {
                Kind::Player(_) => _ = shoves.write(Shove::Place { who, at: leader.at }),
                Kind::Mob(_) if in_a_door => {
                    let at = terrain.nearest_ground(floor.room(within.0).bounds(), body.at);
                    shoves.write(Shove::Place { who, at });
                }
                _ => {}
            }
        }
    }
}

fn unlock(
    content: Res<Content>,
    floor: Res<CurrentFloor>,
    (effects, waves, corpses): (Res<EffectQueue>, Res<Waves>, Corpses),
    progress: Res<Progress>,
    mut casts: MessageReader<Cast>,
    mut rooms: ResMut<Rooms>,
    living: Query<(&Kind, &InRoom, &Health), With<Awake>>,
    (mut rewards, mut cleared): (MessageWriter<Reward>, MessageWriter<Cleared>),
    mut reshaped: MessageWriter<Reshaped>,
    mut cues: MessageWriter<Cue>,
) {
    let coming = casts.read().chain(effects.waiting()).filter(|cast| corpses.brings_a_mob(cast));
    let awaited: Vec<RoomId> = coming.map(|cast| cast.origin.room).collect();
    rooms.locks.retain(|&Lock { room, fight }| {
        let held = living.iter().any(|(&kind, within, health)| within.0 == room && holds_doors(&content, kind, health));
        if (held || awaited.contains(&room) || waves.next(room).is_some()) && !progress.is_abandoned(room) {
            return true;
        }
        if fight {
            cleared.write(Cleared(room));
            rewards.write(Reward { table: content.rules().room_reward, at: floor.room(room).bounds().centre(), room });
        }
        reshaped.write(Reshaped(room));
        cues.write(Cue::Cleared);
        false
    });
}
