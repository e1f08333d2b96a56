//! Fast travel by the map, portals and stairs. Players and their companions travel together.

use bevy::ecs::system::SystemParam;

use crate::content::defs::{Designation, LevelDef};
use crate::sim::state::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.register_component::<Companion>("companion");
    let share_a_camera = |intents: Res<Intents>| !intents.0.iter().any(|intent| intent.roams());
    let systems =
        (keep_together.run_if(share_a_camera), travel_by_map, handle_effects(SimSet::Travel), bring_companions);
    app.add_systems(Tick, systems.chain().in_set(SimSet::Travel));
}

#[derive(SystemParam)]
pub(super) struct Teleporter<'w, 's> {
    floor: Res<'w, CurrentFloor>,
    terrain: Res<'w, Terrain>,
    rooms: Res<'w, Rooms>,
    players: Query<'w, 's, &'static SimId, With<Player>>,
    forced_moves: MessageWriter<'w, ForcedMove>,
    cues: MessageWriter<'w, Cue>,
}

impl Teleporter<'_, '_> {
    fn move_players_to(&mut self, room: RoomId) {
        let bounds = self.floor.room(room).bounds();
        let at = self.terrain.nearest_ground(bounds, bounds.centre());
        self.forced_moves.write_batch(self.players.iter().map(|&who| ForcedMove::Place { who, at }));
        self.cues.write(Cue::Travelled { at });
    }

    fn bring(&mut self, who: SimId, room: RoomId, near: Vec2) {
        let at = self.terrain.nearest_ground(self.floor.room(room).bounds(), near);
        self.forced_moves.write(ForcedMove::Place { who, at });
        self.cues.write(Cue::Arrived { at });
    }
}

/// Keeps players at most one door apart. The player who has just come through a door brings the others along.
fn keep_together(players: Query<(&SimId, &Body, &InRoom), With<Player>>, mut teleporter: Teleporter) {
    let was_in_a_room = |body: &Body| teleporter.terrain.room_at(Tile::at(body.previous)).is_some();
    let Some((_, leader, &InRoom(room))) = players.iter().min_by_key(|&(&id, body, _)| (was_in_a_room(body), id))
    else {
        return;
    };
    for (&who, _, &InRoom(other)) in &players {
        let is_near = other == room || teleporter.floor.room(room).doors.iter().any(|door| door.to == other);
        if !is_near && !teleporter.rooms.is_any_locked() {
            teleporter.bring(who, room, leader.at);
        }
    }
}

/// A companion that is in no player's room is brought to the first player.
fn bring_companions(
    mut commands: Commands,
    players: Query<(&SimId, &Body, &InRoom), With<Player>>,
    companions: Query<(Entity, &SimId, &InRoom, &Health, &Ai), With<Companion>>,
    mut teleporter: Teleporter,
) {
    let Some((_, first, &room)) = players.iter().min_by_key(|&(&id, ..)| id) else { return };
    for (entity, &who, own, health, ai) in companions {
        if health.is_alive() && ai.phase != AiPhase::Asleep && players.iter().all(|(.., room)| room != own) {
            teleporter.bring(who, room.0, first.at);
            commands.entity(entity).insert((room, Active));
        }
    }
}

fn travel_by_map(intents: Res<Intents>, players: Query<(&SimId, &Player, &Health)>, mut teleporter: Teleporter) {
    let living = players.iter().sorted_by_id(|row| *row.0).filter(|(.., health)| health.is_alive());
    let mut destinations = living.filter_map(|(_, player, _)| intents.of(player).destination());
    if let Some(room) = destinations.find(|&room| can_travel(&teleporter.rooms, room)) {
        teleporter.move_players_to(room);
    }
}

pub(super) fn portal(_: EffectInput<()>, mut teleporter: Teleporter) {
    let goal = teleporter.floor.rooms_with(Designation::Goal).next();
    if let Some(goal) = goal
        && !teleporter.rooms.is_any_locked()
    {
        teleporter.move_players_to(goal);
    }
}

/// The floor changes at the end of the tick.
pub(super) fn descend(
    In((origin, ())): EffectInput<()>,
    content: Res<Content>,
    exits: Res<Exits>,
    counters: Res<Counters>,
    mut run: ResMut<Run>,
    mut cues: MessageWriter<Cue>,
) {
    let is_locked = |to: Option<Id<LevelDef>>| to.is_some_and(|level| !counters.opens(&content[level]));
    let exit = exits.at(Tile::at(origin.at));
    if run.descending {
        return;
    } else if exit.is_some_and(|exit| is_locked(exit.to)) {
        cues.write(Cue::Refused);
        return;
    }
    // Stairs that the floor does not list follow the plan, as far as it is open.
    let planned = || run.levels[run.floor + 1..].iter().copied().find(|&level| !is_locked(Some(level)));
    let to = exit.map_or_else(planned, |exit| exit.to);
    run.is_sideways = run.reroute(&content, to);
    run.descending = true;
}
