//! Rejects state that no run could reach. Snapshots are untrusted input, and the rules assume these invariants.

use crate::dungeon::Floor;
use crate::sim::state::prelude::*;

const MAX_FLOORS: usize = 1000;

/// Returns the first invariant that `world`, on `floor`, breaks.
pub(super) fn check(world: &World, floor: &Floor) -> Result<(), &'static str> {
    let run = world.resource::<Run>();
    let bounds = floor.tiles.bounds();
    let ids = &world.resource::<SimEntities>().0;
    let entities = || ids.values().map(|&entity| world.entity(entity));
    let seats = entities().filter_map(|entity| entity.get::<Player>()).map(|player| usize::from(player.seat));
    let is_on_the_floor = |body: &Body| bounds.contains(body.tile()) && bounds.contains(Tile::at(body.previous));
    let mut creatures = entities().filter_map(|entity| entity.get::<Motion>().zip(entity.get::<MoveRequest>()));
    let is_unit = |direction: Vec2| (direction.length() - 1.0).abs() < 0.1;
    let rules = [
        (run.floor < run.levels.len() && run.levels.len() <= MAX_FLOORS, "a floor that the run does not have"),
        ((1..=MAX_PLAYERS).contains(&run.characters.len()) && seats.eq(0..run.characters.len()), "the wrong players"),
        (ids.keys().all(|&id| world.resource::<SpawnLog>().has_issued(id)), "two things with one id"),
        (entities().all(has_expected_components), "something that lacks a part, or has another's"),
        (entities().filter_map(|entity| entity.get()).all(is_on_the_floor), "something that is off the floor"),
        (world.resource::<Surfaces>().fits(bounds), "a surface that is off the floor"),
        (
            world.resource::<Shots>().0.iter().all(|shot| shot.is_possible(bounds)),
            "a shot with an impossible position, speed or size",
        ),
        (
            entities().filter_map(|entity| entity.get::<Flung>()).all(|flung| flung.velocity.length() < SANITY_LIMIT),
            "something flung with an impossible speed",
        ),
        (world.resource::<Gases>().0.keys().all(|&at| bounds.contains(at)), "gas that is off the floor"),
        (world.resource::<TileStates>().tiles.keys().all(|&at| bounds.contains(at)), "a tile that is off the floor"),
        (
            world
                .resource::<Beams>()
                .0
                .iter()
                .all(|beam| bounds.contains(Tile::at(beam.origin.at)) && is_unit(beam.origin.aim)),
            "a beam with an impossible position",
        ),
        (
            entities().filter_map(|entity| entity.get::<PropState>()?.facing).all(is_unit),
            "a prop with an impossible facing",
        ),
        (
            entities().filter_map(|entity| entity.get::<Mover>()).all(|mover| {
                bounds.contains(Tile::at(mover.anchor)) && mover.speed.abs().max(mover.phase.abs()) < SANITY_LIMIT
            }),
            "something on a path with an impossible position or speed",
        ),
        (creatures.all(|(motion, request)| motion.is_possible(request)), "a creature with an impossible speed"),
    ];
    rules.into_iter().find(|&(holds, _)| !holds).map_or(Ok(()), |(_, fault)| Err(fault))
}

/// Whether `entity` has exactly the components that the spawner gives to its kind.
fn has_expected_components(entity: EntityRef) -> bool {
    let Some(kind) = entity.get::<Kind>() else { return false };
    let is_player = matches!(kind, Kind::Player(_));
    let is_mob = matches!(kind, Kind::Mob(_));
    let of_players = [
        entity.contains::<Player>(),
        entity.contains::<UseTarget>(),
        entity.contains::<Weapons>(),
        entity.contains::<Wallet>(),
        entity.contains::<Inventory>(),
        entity.contains::<ActiveDialogue>(),
    ];
    entity.contains::<Body>()
        && entity.contains::<InRoom>()
        && of_players == [is_player; 6]
        && [entity.contains::<MoveRequest>(), entity.contains::<Motion>()] == [is_player || is_mob; 2]
        && (entity.contains::<Health>() && entity.contains::<Statuses>() || !is_player && !is_mob)
        && entity.contains::<Ai>() == is_mob
        && (!entity.contains::<Flung>() || is_mob || matches!(kind, Kind::Prop(_)))
        && entity.contains::<GroundItem>() == matches!(kind, Kind::Item(_))
}
