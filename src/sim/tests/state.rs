//! What keeps the simulation a pure function.

use std::any::TypeId;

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
fn only_the_rooms_near_the_player_are_active() {
    let mut simulation = Simulation::new(&CONTENT, RunConfig::new(Seed::from(1))).unwrap();
    simulation.tick(&[idle()]);
    let world = simulation.app.world_mut();
    let mut rooms: Vec<RoomId> =
        world.query_filtered::<&InRoom, With<Active>>().iter(world).map(|room| room.0).collect();
    rooms.sort();
    rooms.dedup();
    assert_eq!(rooms.len(), 2);
}

#[test]
fn every_component_and_resource_is_registered_as_state_or_as_derived() {
    let mut scene = room(&["@.d.k.c.W"], &[('W', "worm")]);
    scene.give("dog_whistle");
    scene.hold(fire(Vec2::X), 120);
    let world = scene.world();
    // The first four are inputs and bookkeeping. A `SimId` is how state is addressed.
    let exempt = [
        TypeId::of::<Content>(),
        TypeId::of::<PreparedFloor>(),
        TypeId::of::<CurrentFloor>(),
        TypeId::of::<StateRegistry>(),
        TypeId::of::<SimId>(),
    ];
    let known = &world.resource::<StateRegistry>().known;
    let ours = world.components().iter_registered().filter(|info| info.name().starts_with("microrogue::"));
    let ours: Vec<_> = ours.map(|info| (info.name().to_string(), info.type_id().unwrap())).collect();
    assert!(ours.len() > 40, "the names of types are needed: {ours:?}");
    let unknown: Vec<_> = ours.iter().filter(|(_, id)| !known.contains(id) && !exempt.contains(id)).collect();
    assert!(unknown.is_empty(), "{unknown:?}");
}

#[test]
fn a_tick_that_is_played_twice_publishes_its_cues_once() {
    let mut scene = room(&["@......"], &[]);
    let shots_heard = |scene: &mut Scenario, ticks| {
        let mut heard = Vec::new();
        for _ in 0..ticks {
            scene.tick(fire(Vec2::X));
            let mut cues = scene.simulation.app.world_mut().resource_mut::<Messages<TimedCue>>();
            heard.extend(cues.drain().filter(|timed| matches!(timed.cue, Cue::Fired { .. })).map(|timed| timed.tick));
        }
        heard
    };
    let checkpoint = scene.simulation.checkpoint();
    assert_eq!(shots_heard(&mut scene, 5), [Ticks(2)]);
    scene.simulation.roll_back(&checkpoint);
    assert_eq!(shots_heard(&mut scene, 5), []);
    assert!(!shots_heard(&mut scene, 60).is_empty());
}

#[test]
fn a_run_has_at_most_four_players() {
    let with = |more: usize| {
        let (partner, more_partners) = (Some("knight".into()), vec!["knight".into(); more]);
        Simulation::new(&CONTENT, RunConfig { partner, more_partners, ..RunConfig::new(Seed::from(1)) })
    };
    assert_eq!(with(2).unwrap().report().more_partners.len(), 2);
    assert_eq!(with(3).err().unwrap().to_string(), "a run has at most 4 players");
}
