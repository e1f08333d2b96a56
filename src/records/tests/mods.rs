//! Saves whose mods are removed and installed again.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::sim::Outcome;

type ModFiles = Vec<(String, String)>;

/// A renamed copy of the built-in definition `name`, with `more` put at its start.
fn copy(path: &str, name: &str, more: &str) -> (String, String) {
    let sources = Sources::built_in();
    let text = &sources.versions(path).next().unwrap().text;
    let start = text.find(&format!("\n    \"{name}\": (")).unwrap();
    let body = &text[start..][text[start..].find('(').unwrap() + 1..];
    let body = &body[..body.find("\n    ),").unwrap()];
    let folder = path.trim_end_matches(".ron");
    (format!("{folder}/mod_{name}.ron"), format!("{{\"mod_{name}\": ({more}{body})}}"))
}

/// Mods that do not depend on each other. Together they affect every part of a save.
fn mods() -> Vec<ModFiles> {
    let file = |path: &str, text: &str| (path.to_owned(), text.to_owned());
    let case = |name: &str| {
        let files = Sources::built_in().with_folder(&fixture("mods").join(name)).files.into_iter();
        files.filter(|file| file.layer > 0).map(|file| (file.path, file.text)).collect::<ModFiles>()
    };
    let goals = ["rooms/common/goal.ron", "rooms/common/goal_winding.ron"].map(|path| {
        let text = Sources::built_in().versions(path).next().unwrap().text.clone();
        file(path, &text.replace("sealed_stairs", "mod_sealed_stairs"))
    });
    let caves = include_str!("../../../levels/caves.ron");
    let chest = r#"{"chest": (sprite: "props/chest", triggers: [(on: Approach(9), effects: [Become("mod_chest")])]),
        "mod_chest": (sprite: "props/chest", triggers: [(on: Touch, effects: [Spill("mod_goo", 3), Give("mod_itch")])])}"#;
    vec![
        case("mod-off-once"),
        case("own-boss"),
        [&goals[..], &[copy("assets/decorators/landmarks.ron", "sealed_stairs", "")]].concat(),
        vec![copy("assets/mobs/prison.ron", "rat", r#"joins: {"rat_pack": 9, "patrol": 9, "seep": 9},"#)],
        vec![file("levels/mod_caves.ron", caves), file("levels/caves.ron", &caves.replace("depth: 2", "depth: 3"))],
        vec![
            file("assets/decorators/mod.ron", chest),
            file("assets/surfaces/mod.ron", r#"{"mod_goo": (look: (), gives: "mod_itch")}"#),
            file("assets/statuses/mod.ron", r##"{"mod_itch": (colour: "#ffffff", lasts: 600)}"##),
        ],
        vec![file(
            "assets/items/scrolls/mod.ron",
            r#"{"mod_scroll": (name: "", about: "", sprite: "items/coin", rooms: 1, effects: [Refill], joins: {"scrolls": 9999})}"#,
        )],
    ]
}

fn content_of<'a>(mods: impl IntoIterator<Item = &'a ModFiles>) -> Content {
    let layer =
        |sources: Sources, files: &ModFiles| sources.with_files(files.iter().map(|(path, text)| (&**path, &**text)));
    mods.into_iter().fold(Sources::built_in(), layer).load().unwrap_or_else(|errors| panic!("{errors}"))
}

fn mod_character_run(seed: u64) -> RunConfig {
    RunConfig { character: Some("mod_hero".into()), ..invulnerable_config(seed) }
}

/// Continues the save with `content` for `ticks`, and leaves.
fn continue_and_leave(data: &TempDir, content: &Content, ticks: u32) -> Report {
    let mut game = TestGame::open(data, content);
    let report = game.resume().play(ticks);
    game.quit();
    report
}

#[test]
fn the_bot_finishes_every_run_whose_mods_are_removed_at_random() {
    let mods = mods();
    let cases = std::env::var("PROPTEST_CASES").map_or(1, |cases| cases.parse().unwrap());
    let all = content_of(&mods);
    for seed in 0..cases {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        // The first case, which is all that the suite runs, plays one floor.
        let config = RunConfig { level: (seed == 0).then(|| "prison".into()), ..mod_character_run(seed) };
        let (data, _) = saved_game(&all, config, rng.random_range(0..if seed == 0 { 2_000 } else { 20_000 }));
        let some = content_of(mods.iter().filter(|_| rng.random_bool(0.3)));
        continue_and_leave(&data, &some, rng.random_range(0..if seed == 0 { 2_000 } else { 5_000 }));
        let others = content_of(mods.iter().filter(|_| rng.random_bool(0.5)));
        let report = continue_and_leave(&data, &others, u32::MAX);
        assert_eq!(report.outcome, Outcome::Won, "{report:?}");
    }
}

#[test]
fn a_save_is_backed_up_without_its_mods_and_restored_when_they_return() {
    let all = content_of(&mods());
    let king = crate::dungeon::floor::SpawnKind::Mob(all.find("rat_king").unwrap());
    let has_king = |&seed: &u64| {
        crate::dungeon::generate(&all, "prison", &seed.into()).unwrap().spawns.iter().any(|spawn| spawn.kind == king)
    };
    let seed = (1..20).find(has_king).unwrap();
    let config = RunConfig { route: vec!["prison".into(), "mod_caves".into()], ..mod_character_run(seed) };
    let (data, before) = saved_game(&all, config, 5000);
    let file = save_file(&data);
    let without = continue_and_leave(&data, &CONTENT, 0);
    assert!(without.character == "gunner" && without.items.iter().all(|item| !item.starts_with("mod_")));
    continue_and_leave(&data, &CONTENT, 0);

    let mut game = TestGame::open(&data, &all);
    let after = game.resume().play(0);
    let sorted = |report: &Report| report.items.iter().cloned().collect::<std::collections::BTreeSet<_>>();
    assert!(before.items.iter().any(|item| item.starts_with("mod_")), "{before:?}");
    assert_eq!((&after.character, sorted(&after)), (&before.character, sorted(&before)));
    let original = open_recording(&file, &all).load_last();
    let now = game.simulation.snapshot();
    let mut simulation = Simulation::empty(&all);
    simulation.frame(|world| original.install(world));
    let then = simulation.snapshot();
    let count = |state: &str| {
        [r#""Mob":"rat_king""#, r#""Prop":"mod_"#, r#""mod_caves""#].map(|name| state.matches(name).count())
    };
    assert_eq!(count(&now.state), count(&then.state));
    assert!(now.floor == then.floor && !count(&now.state).contains(&0), "{:?}", count(&now.state));
    assert!(fs::read(data.path().join("save/with-mods-1.replay")).unwrap() == file);
    assert!(!data.path().join("save/with-mods-2.replay").exists());
}

#[test]
fn a_missing_character_and_items_return_with_their_mod_after_further_play() {
    let all = content_of(&mods()[..1]);
    let (data, _) = saved_game(&all, mod_character_run(1), 10);
    let without = continue_and_leave(&data, &CONTENT, 3000);
    let mut game = TestGame::open(&data, &all);
    let after = game.resume().play(0);
    assert_eq!((after.ticks, after.character.as_str()), (without.ticks, "mod_hero"));
    assert!(game.simulation.snapshot().state.contains(r#""Weapon":"mod_gun""#));
    assert_eq!(*game.simulation.world().resource::<crate::sim::state::Missing>(), Default::default());
}

#[test]
fn a_save_and_its_recording_name_a_mod_that_only_patches_and_the_save_is_kept_without_it() {
    let folder = TempDir::new().unwrap();
    crate::storage::write(&folder.path().join("tough/assets/mobs.ron"), r#"{"rat": Patch(health: 30)}"#).unwrap();
    let (data, _) =
        saved_game(&Sources::built_in().with_mods(folder.path()).reload(&CONTENT).unwrap(), invulnerable_config(1), 10);
    let file = save_file(&data);
    assert!(open_recording(&file, &CONTENT).missing_content_notice().unwrap().contains("mod `tough`"));
    let game = TestGame::open(&data, &CONTENT);
    assert_eq!(game.recorder.saved_run().unwrap().mods, ["tough"]);
    game.exit();
    continue_and_leave(&data, &CONTENT, 10);
    assert!(fs::read(data.path().join("save/with-mods-1.replay")).unwrap() == file);
}
