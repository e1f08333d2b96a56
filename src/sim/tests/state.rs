//! What keeps the simulation a pure function.

use bevy::ecs::schedule::{LogLevel, ScheduleBuildSettings, ScheduleLabel};

use super::*;
use crate::dungeon::Seed;
use crate::sim::Simulation;

#[test]
fn no_two_systems_that_share_data_are_unordered() {
    let mut simulation = Simulation::empty(&CONTENT);
    for label in [BuildFloor.intern(), Tick.intern()] {
        simulation.app.edit_schedule(label, |schedule| {
            schedule.set_build_settings(ScheduleBuildSettings { ambiguity_detection: LogLevel::Error, ..default() });
        });
    }
    crate::sim::run::start(simulation.app.world_mut(), RunConfig::new(Seed::from(1))).unwrap();
    simulation.tick(&[idle()]);
    assert_eq!(simulation.report().ticks, 1);
}

#[test]
fn only_the_rooms_near_the_player_are_awake() {
    let mut simulation = Simulation::new(&CONTENT, RunConfig::new(Seed::from(1))).unwrap();
    simulation.tick(&[idle()]);
    let world = simulation.app.world_mut();
    let mut rooms: Vec<RoomId> =
        world.query_filtered::<&InRoom, With<Active>>().iter(world).map(|room| room.0).collect();
    rooms.sort();
    rooms.dedup();
    assert_eq!(rooms.len(), 2);
}
