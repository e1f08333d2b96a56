//! Tests of the view's systems over a real run, with no renderer.

use std::collections::BTreeSet;
use std::time::Duration;

use bevy::time::{TimePlugin, TimeUpdateStrategy};

use super::hit_stop::Impact;
use super::*;
use crate::dungeon::Seed;
use crate::settings::Settings;
use crate::sim::state::{CurrentFloor, Run, SecretDoors, VisitedRooms};
use crate::sim::tests::CONTENT;
use crate::sim::{RunConfig, SimPlugin};

/// How many times the fixed schedule and three of the view's system sets have run.
#[derive(Resource, Clone, Copy, Default)]
struct SystemRunCounts {
    fixed_steps: u32,
    draws: u32,
    resets: u32,
    terrain_changes: u32,
}

/// An app at 100 frames per second, in which no tick is played.
fn view_app() -> App {
    let mut app = App::new();
    app.insert_resource(CONTENT.clone()).add_plugins(SimPlugin);
    crate::sim::start(app.world_mut(), RunConfig::new(Seed::from(1))).unwrap();
    app.init_resource::<Settings>().init_resource::<SystemRunCounts>();
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(10)));
    app.add_plugins((TimePlugin, order_sets, hit_stop::plugin, game_speed::plugin));
    app.add_systems(FixedUpdate, |mut counts: ResMut<SystemRunCounts>| counts.fixed_steps += 1);
    app.add_systems(Update, (|mut counts: ResMut<SystemRunCounts>| counts.draws += 1).in_set(ViewSet::Draw));
    app.add_systems(Update, (|mut counts: ResMut<SystemRunCounts>| counts.resets += 1).in_set(ViewSet::Reset));
    app.add_systems(
        Update,
        (|mut counts: ResMut<SystemRunCounts>| counts.terrain_changes += 1).in_set(ViewSet::TerrainChanged),
    );
    app
}

#[test]
fn hit_stop_skips_drawing_for_a_tenth_of_a_second_and_never_slows_the_ticks() {
    let [disabled, enabled] = [false, true].map(|is_enabled| {
        let mut app = view_app();
        app.world_mut().resource_mut::<Settings>().hit_pause = is_enabled;
        app.update();
        app.world_mut().write_message(Impact { strength: 0.5, hit_stop: 5.0 });
        for _ in 0..49 {
            app.update();
            assert_eq!(app.world().resource::<Time<Virtual>>().relative_speed(), 1.0);
        }
        *app.world().resource::<SystemRunCounts>()
    });
    assert!(enabled.fixed_steps > 0 && enabled.fixed_steps == disabled.fixed_steps);
    assert_eq!(disabled.draws, 50);
    assert!((40..=41).contains(&enabled.draws), "{}", enabled.draws);
}

#[test]
fn a_jump_in_time_resets_transient_state_and_only_a_new_floor_or_content_drops_the_terrain() {
    let mut app = view_app();
    let mut frame_after = |change: fn(&mut World)| {
        app.insert_resource(SystemRunCounts::default());
        change(app.world_mut());
        app.update();
        let counts = app.world().resource::<SystemRunCounts>();
        (counts.resets, counts.terrain_changes)
    };
    assert_eq!(frame_after(|_| {}), (1, 1));
    assert_eq!(frame_after(|world| world.resource_mut::<Run>().ticks.0 += 61), (0, 0));
    assert_eq!(frame_after(|world| world.resource_mut::<Run>().ticks.0 -= 1), (1, 0));
    assert_eq!(frame_after(|world| world.resource_mut::<Run>().ticks.0 += 300), (1, 0));
    assert_eq!(frame_after(|world| world.resource_mut::<CurrentFloor>().set_changed()), (1, 1));
    assert_eq!(frame_after(|world| world.insert_resource(CONTENT.clone())), (1, 1));
    assert_eq!(frame_after(|_| {}), (0, 0));
}

/// The entities of the rooms' meshes after one more frame.
fn room_meshes(app: &mut App) -> BTreeSet<Entity> {
    app.update();
    app.world_mut().query_filtered::<Entity, With<rooms::RoomView>>().iter(app.world()).collect()
}

#[test]
fn room_meshes_follow_the_state_backwards_and_unchanged_rooms_are_kept() {
    let mut app = view_app();
    app.init_resource::<Assets<Image>>().init_resource::<Assets<Mesh>>();
    app.init_resource::<Assets<material::FlatMaterial>>().init_resource::<atlas::Atlas>();
    app.init_resource::<light::Darkness>().insert_resource(State::new(screen::Screen::Replay));
    app.add_plugins(rooms::plugin);
    let floor = app.world().resource::<CurrentFloor>();
    let all_rooms = VisitedRooms(floor.rooms().map(|(id, _)| id).collect());
    let secret = *floor.rooms().flat_map(|(_, room)| &room.doors).find(|door| door.secret).unwrap();
    let start_room = app.world().resource::<VisitedRooms>().clone();

    let at_the_start = room_meshes(&mut app);
    app.insert_resource(all_rooms);
    let explored = room_meshes(&mut app);
    assert!(explored.len() > at_the_start.len() && explored.is_superset(&at_the_start));

    let mut previous = explored;
    for doors in [SecretDoors([(secret.beyond(0), 0)].into()), SecretDoors::default()] {
        app.insert_resource(doors);
        let current = room_meshes(&mut app);
        assert_eq!(current.len(), previous.len());
        assert!((1..=2).contains(&current.difference(&previous).count()), "only the door's rooms are rebuilt");
        previous = current;
    }

    app.insert_resource(start_room);
    let rewound = room_meshes(&mut app);
    assert!(rewound.len() == at_the_start.len() && rewound.is_subset(&previous));
}

#[test]
fn every_seat_has_a_distinct_colour_whatever_the_co_op_colour() {
    for base in [CONTENT.rules().co_op.colour, Colour([255; 3]), Colour([128; 3]), Colour([0; 3])] {
        let [second, third, fourth] = [1, 2, 3].map(|seat| co_op_colour(base, seat));
        assert_eq!(second, base);
        for (a, b) in [(second, third), (second, fourth), (third, fourth)] {
            assert!((0..3).any(|channel| a.0[channel].abs_diff(b.0[channel]) > 60), "{a:?} and {b:?}");
        }
    }
}
