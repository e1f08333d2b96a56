//! Runs with challenges, which the bot plays.

use super::*;
use crate::content::units::Ticks;
use crate::sim::tests::challenges::{on_level, seeded, start};

#[test]
fn the_seed_of_any_run_gives_that_run_with_its_rung_rules_and_locks() {
    let rules = |names: &[&str]| names.iter().map(|&name| name.into()).collect();
    for (config, text) in [
        (seeded("7~ab"), "7~ab"),
        (seeded("some words"), "some words"),
        (RunConfig { repairs: 12, ..seeded("7") }, "7~+12"),
        (RunConfig { repairs: 3, rules: rules(&["no_guns", "all_ice"]), ..seeded("7~b3") }, "7~b3+3+all_ice+no_guns"),
    ] {
        assert_eq!(start(config).simulation.report().seed, Seed::new(text));
    }
    for config in [seeded("some words"), seeded("7~b3")] {
        let play = |config| {
            let mut simulation = start(config).simulation;
            Bot::new(&mut simulation).play(&mut simulation, Some(1500))
        };
        let original = play(RunConfig { repairs: 5, rules: rules(&["oil_slick"]), ..config });
        assert_eq!(play(RunConfig::new(original.seed.clone())), original);
        assert!(original.kills > 0);
    }
}

#[test]
fn the_lessons_of_the_first_run_start_soon_and_are_learnt_by_using_the_room() {
    for seed in 1..4 {
        let mut simulation = on_level("approach", &seed.to_string()).simulation;
        let mut bot = Bot::new(&mut simulation);
        assert!(bot.play(&mut simulation, Some(Ticks::from_secs(15.0).0)).kills > 0, "seed {seed}");
        let report = bot.play(&mut simulation, None);
        assert!(report.outcome == Outcome::Won && report.room_kills * 2 > report.kills, "{report:?}");
    }
}
