//! What keeps the simulation a pure function.

use bevy::ecs::schedule::{LogLevel, ScheduleBuildSettings, ScheduleLabel};

use super::*;
use crate::bot::Bot;
use crate::content::defs::MobDef;
use crate::dungeon::Seed;
use crate::sim::swap::swap_content;
use crate::sim::{RunConfig, Simulation};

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

/// A state that is left out of the snapshot may matter for only one tick, so this restores on every one.
#[test]
fn a_fight_restored_on_every_tick_goes_as_the_original_does() {
    let open = "#.............#";
    let picture = [
        "###############",
        "#c..r..r...g..#",
        open,
        "#@.k..oo...W..#",
        "#.....oo......#",
        open,
        "#s.....h....e.#",
        "###############",
    ];
    let legend = [
        ('c', "treasure_chest"),
        ('r', "rat"),
        ('g', "guard"),
        ('W', "warden"),
        ('h', "hound"),
        ('e', "egg"),
        ('k', "keeper"),
        ('s', "shotgun"),
    ];
    let mut original = Scenario::new(&CONTENT, &picture, &legend, true).simulation;
    let mut bot = Bot::new(&mut original);
    for tick in 0..700 {
        let mut restored = Simulation::restore(&CONTENT, &original.snapshot()).unwrap();
        let intent = bot.intent(&original);
        assert_eq!(Bot::new(&mut restored).intent(&restored), intent);
        original.tick(&[intent]);
        restored.tick(&[intent]);
        assert_eq!(restored.snapshot(), original.snapshot(), "after tick {tick}");
    }
    assert!(original.report().kills >= 3);
}

#[test]
fn only_the_rooms_near_the_player_are_awake() {
    let mut simulation = Simulation::new(&CONTENT, RunConfig::new(Seed::from(1))).unwrap();
    simulation.tick(&[idle()]);
    let world = simulation.app.world_mut();
    let mut rooms: Vec<RoomId> =
        world.query_filtered::<&InRoom, With<Awake>>().iter(world).map(|room| room.0).collect();
    rooms.sort();
    rooms.dedup();
    assert_eq!(rooms.len(), 2);
}

#[test]
fn a_run_carries_on_under_new_content_unless_it_holds_something_that_has_gone() {
    let mobs = include_str!("../../../assets/mobs.ron");
    let newcomer = mobs.replace("\"rat\": (", "\"aardvark\": (joins: {\"rat_pack\": 100},");
    let load = |files: &[(&str, &str)]| Sources::built_in().with_files(files.iter().copied()).load().unwrap();
    let config = || RunConfig { invulnerable: true, ..RunConfig::new(Seed::from(1)) };
    let play = |simulation: &mut Simulation, ticks| Bot::new(simulation).play(simulation, Some(ticks));

    // A new mob that nothing uses changes every id, and nothing else.
    let [mut left_alone, mut swapped] = [(); 2].map(|()| Simulation::new(&load(&[]), config()).unwrap());
    play(&mut swapped, 600);
    let unused = load(&[("assets/mobs/new.ron", &mobs.replace("\"rat\": (", "\"aardvark\": ("))]);
    swap_content(swapped.app.world_mut(), &unused).unwrap();
    assert_eq!(play(&mut swapped, 600), play(&mut left_alone, 1200));

    let mut modded = Simulation::new(&load(&[("assets/mobs/new.ron", &newcomer)]), config()).unwrap();
    let refusal = swap_content(modded.app.world_mut(), &load(&[])).unwrap_err();
    assert!(refusal.errors[0].message.contains("no mob called `aardvark`"));
    assert!(modded.world().resource::<Content>().find::<MobDef>("aardvark").is_ok());
    assert_eq!(play(&mut modded, 60).ticks, 60);
}
