//! Tests of whole runs, played by the bot through the public interface.

use microrogue::content::{Content, Sources};
use microrogue::dungeon::Seed;
use microrogue::rig::Bot;
use microrogue::sim::{Button, Intent, Outcome, Report, RunConfig, SimPlugin, Simulation, Snapshot};

/// An invulnerable run of one `level`, or with `None` of all levels.
fn start(content: &Content, level: Option<&str>, seed: u64) -> Simulation {
    let mut config = RunConfig::new(Seed::from(seed));
    config.level = level.map(Into::into);
    config.invulnerable = true;
    Simulation::new(content, config).unwrap()
}

/// Lets the bot play for `ticks`, or with `None` to the end of the run.
fn play(simulation: &mut Simulation, ticks: Option<u32>) -> Report {
    Bot::new(simulation).play(simulation, ticks)
}

/// Plays as [`play`] does, but moves the run into a fresh app through a snapshot after each of the `segments` of ticks.
fn play_in_segments(content: &Content, mut simulation: Simulation, segments: &[u32]) -> Report {
    let mut bot = Bot::new(&mut simulation);
    for &ticks in segments {
        bot.play(&mut simulation, Some(ticks));
        let stored = serde_json::to_string(&simulation.snapshot()).unwrap();
        simulation = Simulation::restore(content, &serde_json::from_str::<Snapshot>(&stored).unwrap()).unwrap();
        bot = bot.carried_to(&mut simulation);
    }
    simulation.report()
}

#[test]
fn the_invulnerable_bot_wins_each_level_and_plays_it_the_same_way_through_snapshots() {
    let content = Sources::built_in().load().unwrap();
    let segments = [0, 1, 173, 611, 457, 389, 733];
    for level in content.levels() {
        let mut simulation = start(&content, Some(level), 1);
        let mut bot = Bot::new(&mut simulation);
        let opening = bot.play(&mut simulation, Some(segments.iter().sum()));
        assert_eq!(play_in_segments(&content, start(&content, Some(level), 1), &segments), opening, "{level}");
        let end = bot.play(&mut simulation, None);
        assert!(end.outcome == Outcome::Won && end.notices.is_empty(), "{level}: {end:?}");
    }
}

#[test]
fn a_run_restored_into_a_fresh_app_again_and_again_takes_the_same_stairs_to_the_same_hash() {
    let content = Sources::built_in().load().unwrap();
    let segments = [2947; 8];
    let uninterrupted = play(&mut start(&content, None, 3), Some(segments.iter().sum()));
    assert_eq!(play_in_segments(&content, start(&content, None, 3), &segments), uninterrupted);
    assert_eq!(uninterrupted.floor, 2);
    assert_ne!(play(&mut start(&content, None, 3), Some(99)).hash, play(&mut start(&content, None, 4), Some(99)).hash);
}

#[test]
fn a_snapshot_survives_added_content_and_names_missing_content() {
    let sorted_first = [
        (
            "assets/projectiles/a.ron",
            r##"{"a": (sprite: "shots/orb", glow: "#ffffff", speed: 1, range: 1, width: 1, damage: 1)}"##,
        ),
        ("assets/tiles/a.ron", r#"{"a": (glyph: '%', does: Pit)}"#),
        (
            "assets/decorators/a.ron",
            r#"{"a": (sprite: "shots/orb"), "armoury_chest": (sprite: "shots/orb", triggers: [(on: Approach(9), effects: [Become("a")])])}"#,
        ),
    ];
    let built_in = Sources::built_in().load().unwrap();
    let modded = Sources::built_in().with_files(sorted_first).load().unwrap();
    let mut original = start(&built_in, Some("prison"), 4);
    play(&mut original, Some(900));
    let mut restored = Simulation::restore(&modded, &original.snapshot()).unwrap();
    assert_eq!(play(&mut restored, Some(900)), play(&mut original, Some(900)));

    let mut with_mod = start(&modded, Some("prison"), 4);
    play(&mut with_mod, Some(10));
    let error = Simulation::restore(&built_in, &with_mod.snapshot()).err().unwrap();
    assert!(error.errors[0].message.contains("no prop called `a`"), "{error}");
}

#[test]
fn a_run_that_cannot_go_on_is_reported_as_stuck() {
    let too_slow = include_str!("../../assets/characters.ron").replacen("speed: 6.5", "speed: 0.1", 1);
    let content = Sources::built_in().with_files([("assets/characters.ron", too_slow.as_str())]).load().unwrap();
    let report = play(&mut start(&content, Some("prison"), 7), None);
    assert_eq!(report.outcome, Outcome::Stuck);
    assert!(report.stuck.unwrap().waiting_for.ends_with("in hand"));
}

#[test]
fn the_plugins_give_the_same_run_in_a_custom_app_as_in_the_driver() {
    let content = Sources::built_in().load().unwrap();
    let config = RunConfig::new(Seed::from(1));
    let mut driver = Simulation::new(&content, config.clone()).unwrap();
    let mut app = bevy::app::App::new();
    app.insert_resource(content).add_plugins(SimPlugin);
    microrogue::sim::start(app.world_mut(), config).unwrap();
    let intents = [Intent::default().walking(glam::Vec2::ONE).pressing(Button::HoldFire)];
    for _ in 0..100 {
        driver.tick(&intents);
        microrogue::sim::play_tick(app.world_mut(), &intents);
        app.update();
    }
    assert_eq!(Report::of(app.world()), driver.report());
}
