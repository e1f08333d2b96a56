//! Generates the run's current floor, with its seepage and its stairs. The only writer of [`Exits`].

use crate::content::defs::{Designation, LevelDef, Role};
use crate::dungeon::floor::SpawnKind;
use crate::dungeon::{self, Floor};
use crate::sim::progress::simplest_stairs;
use crate::sim::state::prelude::*;

/// The stairs of a run's first room are this many tiles from the player's start, towards the side.
const FIRST_STAIRS_OFFSET: f32 = 4.0;

/// Calls the generator at the start of [`BuildFloor`].
pub struct DungeonPlugin;

impl Plugin for DungeonPlugin {
    fn build(&self, app: &mut App) {
        app.register_resource::<ReplacedLevels>("notices").register_resource::<Missing>("missing");
        app.register_resource::<Exits>("exits");
        app.add_systems(BuildFloor, (|mut missing: ResMut<Missing>| missing.leave_floor()).in_set(BuildSet::Reset));
        app.add_systems(BuildFloor, generate.in_set(BuildSet::Generate));
        app.add_systems(Tick, close_first_stairs.in_set(SimSet::Exits));
    }
}

fn generate(world: &mut World) {
    let prepared = world.remove_resource::<PreparedFloor>().map(|prepared| prepared.0);
    let (content, run) = (world.resource::<Content>(), world.resource::<Run>());
    let is_generated = prepared.is_none();
    let (mut floor, replaced) = match prepared {
        Some(floor) => (floor, None),
        None => dungeon::build_with_fallback(content, run.level(), &run.seed_of_lap(run.laps(content))),
    };
    if is_generated && run.floor > 0 {
        floor.add_seepage(content, run.levels[run.floor - 1]);
    }
    for challenge in run.challenge_defs(content) {
        floor.apply_challenge(content, challenge);
    }
    let exits = if is_generated { add_exits(content, run, &mut floor) } else { Vec::new() };
    let position = run.floor;
    let replaced_levels = &mut world.resource_mut::<ReplacedLevels>().0;
    replaced_levels.retain(|&earlier, _| earlier < position);
    if let Some(replaced) = replaced {
        replaced_levels.insert(position, replaced);
    }
    world.insert_resource(Exits(exits));
    world.insert_resource(CurrentFloor::new(floor, world.resource()));
}

fn add_exits(content: &Content, run: &Run, floor: &mut Floor) -> Vec<Exit> {
    let mut ways = run.ways_down(content);
    let mut tiles = floor.branch_stairs(content, ways.len());
    if tiles.len() < ways.len() {
        // Where space is short, the planned way comes first, and then those that are always open.
        let planned = run.levels.get(run.floor + 1).copied();
        let is_locked = |way: Option<Id<LevelDef>>| way.is_some_and(|level| content[level].needs.is_some());
        ways.sort_by_key(|&way| (is_locked(way), way != planned));
        ways.truncate(tiles.len());
    }
    let start = floor.spawns.iter().find(|spawn| spawn.kind == SpawnKind::Player).map(|spawn| (spawn.tile, spawn.room));
    if let Some(((player, room), stairs)) = start.zip(simplest_stairs(content)) {
        let forwards = floor.room(room).doors.first().map_or(Vec2::NEG_Y, |door| door.side.vector());
        let wanted = player.centre() + (forwards.perp() - forwards / 2.0) * FIRST_STAIRS_OFFSET;
        for level in run.other_first_levels(content) {
            if let Some(tile) = floor.add_stairs(content, stairs, room, wanted) {
                tiles.push(tile);
                ways.push(Some(level));
            }
        }
    }
    tiles.into_iter().zip(ways).map(|(at, to)| Exit { at, to }).collect()
}

/// The stairs to the other first levels are gone once the players have left the first room.
fn close_first_stairs(
    mut commands: Commands,
    content: Res<Content>,
    run: Res<Run>,
    rooms: Res<Rooms>,
    floor: Res<CurrentFloor>,
    props: Query<(Entity, &Kind, &Body), Without<Motion>>,
    mut exits: ResMut<Exits>,
) {
    let is_sideways = |exit: &Exit| exit.to.is_some_and(|to| content[to].depth == content[run.level()].depth);
    let has_left = || rooms.entered.iter().any(|&room| floor.room(room).designation != Designation::Start);
    if !exits.0.iter().any(is_sideways) || !has_left() {
        return;
    }
    let closed: Vec<_> = exits.0.extract_if(.., |exit| is_sideways(exit)).map(|exit| exit.at).collect();
    for (entity, kind, body) in props {
        if closed.contains(&body.tile()) && kind.prop(&content).is_some_and(|prop| prop.role == Role::Stairs) {
            commands.entity(entity).despawn();
        }
    }
}
