//! Tests of the tile map on generated floors.

use super::tile_map::{TileGeometry, TileMap};
use super::visibility::{RoomView, RoomViews};
use crate::dungeon::Seed;
use crate::dungeon::floor::RoomId;
use crate::grid::Direction;
use crate::sim::state::{CurrentFloor, SecretDoors, TileStates};
use crate::sim::tests::CONTENT;
use crate::sim::{RunConfig, Simulation};
use crate::view::camera::HIDDEN_PER_HEIGHT;

/// Calls `check` with the map round each room of a floor of each level, with the players in that room and no other
/// room visited.
fn for_each_room(check: impl Fn(&CurrentFloor, RoomId, &TileMap)) {
    for level in CONTENT.levels() {
        let config = RunConfig { level: Some(level.into()), ..RunConfig::new(Seed::from(1)) };
        let simulation = Simulation::new(&CONTENT, config).unwrap();
        let floor = simulation.world().resource::<CurrentFloor>();
        for (id, room) in floor.rooms() {
            let views = RoomViews([(id, RoomView { reveal: 1.0, cut: 1.0 })].into());
            let (states, secret_doors) = (TileStates::default(), SecretDoors::default());
            check(floor, id, &TileMap::new(&CONTENT, floor, &states, &secret_doors, &views, room.bounds().grown(8)));
        }
    }
}

#[test]
fn no_wall_hides_much_more_than_two_thirds_of_a_tile_of_the_players_room() {
    for_each_room(|floor, id, map| {
        for at in floor.room(id).interior().tiles().filter(|&at| map.is_floor(at)) {
            for steps in 1..=3 {
                let height = map.get(at.offset(Direction::Down.offset() * steps)).height;
                assert!(height * HIDDEN_PER_HEIGHT - (steps - 1) as f32 <= 0.7, "{at:?} is behind a wall of {height}");
            }
        }
    });
}

#[test]
fn other_rooms_are_roofed_and_secret_rooms_leave_no_trace() {
    for_each_room(|floor, id, map| {
        for (_, room) in floor.rooms().filter(|&(other, _)| other != id) {
            let is_secret = room.doors.iter().all(|door| door.secret);
            for tile in room.bounds().grown(-3).tiles().map(|at| map.get(at)) {
                assert!(!tile.geometry.is_open() || tile.roof == 1.0);
                assert!(!is_secret || tile.geometry == TileGeometry::Void);
            }
        }
    });
}
