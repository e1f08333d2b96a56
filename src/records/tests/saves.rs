//! Saving, resuming and crash recovery.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::records::run_summary::RunEnd;
use crate::sim::Outcome;

#[test]
fn saving_and_resuming_at_random_ticks_ends_on_the_same_hash_and_the_recording_verifies() {
    for (seed, partner) in [(1, None), (2, Some("knight".into()))] {
        let data = TempDir::new().unwrap();
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let mut game = TestGame::open(&data, &CONTENT);
        let config = RunConfig { partner, ..invulnerable_config(seed) };
        let mut report = game.begin(config.clone(), Session::Playing).play(0);
        while report.floor < 2 {
            game.leave();
            let bot = game.exit();
            game = TestGame::open(&data, &CONTENT);
            game.bot.memory = bot.memory;
            assert_eq!(game.resume().play(0), report);
            report = game.play(rng.random_range(1..5000));
        }
        game.leave();
        assert_eq!(record(&CONTENT, config, report.ticks).1, report);
        let save = Recording::open(&data.path().join("save/run.replay"), &CONTENT).unwrap();
        assert_eq!((save.start, playback::verify(Arc::new(save))), (Ticks::ZERO, (report, None)));
    }
}

#[test]
fn a_crash_leaves_the_last_autosave_and_a_recording_up_to_the_crash() {
    let data = TempDir::new().unwrap();
    let mut game = TestGame::open(&data, &CONTENT);
    let report = game.begin(invulnerable_config(1), Session::Playing).play(2017);
    game.exit();
    let journal = data.path().join("save/run.journal");
    fs::write(&journal, [fs::read(&journal).unwrap(), b"{\"tick\":[[0,".into()].concat()).unwrap();

    let mut game = TestGame::open(&data, &CONTENT);
    let notice = game.store().take_crash_notice().unwrap();
    let file = game.store().recording_path(0).unwrap();
    assert!(notice.contains(&file.display().to_string()) && game.store().take_crash_notice().is_none());
    assert_eq!(playback::verify(Arc::new(game.store().open_recording(0, &CONTENT).unwrap())), (report, None));
    let saved = game.resume().play(0);
    assert!(saved.kills > 0 && saved.ticks < 2017);
}

#[test]
fn a_crashed_run_is_in_the_history_once_whatever_happens_next() {
    let next_steps: [fn(&mut TestGame); 3] = [
        |game| game.resume().die(),
        |game| _ = game.begin(invulnerable_config(2), Session::Playing),
        |game| _ = game.resume().play(100),
    ];
    for next_step in next_steps {
        let data = TempDir::new().unwrap();
        let mut game = TestGame::open(&data, &CONTENT);
        game.begin(RunConfig::new(Seed::from(1)), Session::Playing).play(300);
        game.exit();
        let mut game = TestGame::open(&data, &CONTENT);
        next_step(&mut game);
        game.exit();
        let history = TestGame::open(&data, &CONTENT).store().profile.history.clone();
        assert_eq!(history.iter().filter(|summary| summary.seed == Seed::from(1)).count(), 1, "{history:#?}");
    }
}

#[test]
fn a_run_is_saved_at_its_last_tick_without_access_to_its_world() {
    let data = TempDir::new().unwrap();
    let mut game = TestGame::open(&data, &CONTENT);
    let report = game.begin(invulnerable_config(1), Session::Playing).play(2017);
    game.recorder.writer.save_without_world().unwrap();
    game.exit();
    let mut game = TestGame::open(&data, &CONTENT);
    assert_eq!((game.resume().play(0), game.store().take_crash_notice()), (report, None));
}

#[test]
fn a_failed_profile_write_is_reported_and_retried_on_leaving() {
    let data = TempDir::new().unwrap();
    let mut game = TestGame::open(&data, &CONTENT);
    let profile = data.path().join("profile.ron");
    fs::create_dir(&profile).unwrap();
    game.begin(RunConfig::new(Seed::from(1)), Session::Playing);
    assert!(game.recorder.flush().unwrap_err().to_string().contains("profile.ron cannot be written"));
    game.play_until_dead();
    assert!(game.recorder.flush().is_err());
    fs::remove_dir(&profile).unwrap();
    game.quit();
    assert_eq!(TestGame::open(&data, &CONTENT).store().profile.totals.runs, 1);
}

#[test]
fn death_deletes_the_save_and_adds_the_run_and_its_recording_to_the_history() {
    let data = TempDir::new().unwrap();
    let mut game = TestGame::open(&data, &CONTENT);
    game.begin(RunConfig::new(Seed::from(1)), Session::Playing).die();
    game.quit();
    let mut game = TestGame::open(&data, &CONTENT);
    assert!(game.recorder.saved_run().is_none() && game.store().take_crash_notice().is_none());
    assert!(
        game.store().profile.totals.runs == 1 && matches!(game.store().profile.history[0].end, RunEnd::KilledBy(_))
    );
    let (report, divergence) = playback::verify(Arc::new(game.store().open_recording(0, &CONTENT).unwrap()));
    assert_eq!((report.outcome, divergence), (Outcome::Died, None));
}

#[test]
fn practice_touches_neither_the_save_nor_the_profile_and_a_new_run_moves_the_old_one_to_the_history() {
    let data = TempDir::new().unwrap();
    let mut game = TestGame::open(&data, &CONTENT);
    let first = game.begin(invulnerable_config(1), Session::Playing).play(700);
    game.leave();
    let stored_files = || ["save/run.replay", "profile.ron"].map(|file| fs::read(data.path().join(file)).unwrap());
    let before = stored_files();
    game.begin(RunConfig::new(Seed::from(2)), PRACTICE).die();
    game.leave();
    assert!(stored_files() == before);

    let second = game.begin(invulnerable_config(3), Session::Playing).play(700);
    for expected in [first, second] {
        game.leave();
        game.simulation.frame(|world| game.recorder.resume_from_history(world, 0, &CONTENT)).unwrap();
        assert_eq!((game.play(0), game.store().profile.history.len()), (expected, 1));
    }
    assert_eq!(fs::read_dir(data.path().join("replays")).unwrap().count(), 1);
}

#[test]
fn a_save_that_cannot_be_moved_to_the_history_is_not_saved_over() {
    let data = TempDir::new().unwrap();
    let mut game = TestGame::open(&data, &CONTENT);
    let first = game.begin(invulnerable_config(1), Session::Playing).play(700);
    game.leave();
    _ = fs::remove_dir(data.path().join("replays"));
    fs::write(data.path().join("replays"), "in the way").unwrap();
    game.begin(invulnerable_config(2), Session::Playing).play(700);
    assert!(game.recorder.take_notices().concat().contains("not saved") && game.store().profile.history.is_empty());
    game.quit();
    fs::remove_file(data.path().join("replays")).unwrap();
    assert_eq!(TestGame::open(&data, &CONTENT).resume().play(0), first);
}

#[test]
fn a_second_process_cannot_lock_the_folder_until_the_first_exits() {
    let data = TempDir::new().unwrap();
    let first = TestGame::open(&data, &CONTENT);
    assert!(RunRecorder::open(data.path(), &CONTENT).err().unwrap().to_string().contains("another copy"));
    first.exit();
    assert!(RunRecorder::open(data.path(), &CONTENT).is_ok());
}

#[test]
fn a_damaged_save_is_set_aside_and_a_newer_one_is_never_written_over() {
    let (good, _) = record(&CONTENT, invulnerable_config(1), 5);
    let newer = [b"MicroRogue recording 99\n".as_slice(), b"whatever comes"].concat();
    for (file, expected_path) in [(&good[..good.len() - 9], "save/run.damaged-1.replay"), (&newer, "save/run.replay")] {
        let data = TempDir::new().unwrap();
        fs::create_dir(data.path().join("save")).unwrap();
        fs::write(data.path().join("save/run.replay"), file).unwrap();
        let mut game = TestGame::open(&data, &CONTENT);
        assert!(game.recorder.take_notices()[0].contains(&expected_path[5..]));
        game.begin(RunConfig::new(Seed::from(1)), Session::Playing).die();
        assert_eq!(fs::read(data.path().join(expected_path)).unwrap(), file);
    }
}

#[test]
fn a_save_opens_after_content_is_added_reordered_and_removed_and_lists_what_is_missing() {
    // A mod with nearly every kind of content that a run refers to, under names that sort first.
    let with_renamed =
        |text: &str, old: &str, new: &str| text.replace(&format!("\"{old}\": ("), &format!("\"{new}\": ("));
    let characters = with_renamed(include_str!("../../../assets/characters.ron"), "gunner", "a_hero")
        .replace("\"pistol\"", "\"a_gun\"");
    let files = [
        ("assets/characters/a.ron", characters.as_str()),
        (
            "assets/items/weapons/a.ron",
            r#"{"a_gun": (name: "", about: "", sprite: "items/coin", action: Automatic, rate: 9, pattern: (shot: "a_dart"), muzzle: 0.5, magazine: 99, reload: 1)}"#,
        ),
        (
            "assets/projectiles/a.ron",
            r##"{"a_dart": (sprite: "shots/dart", glow: "#ffffff", speed: 4, range: 14, width: 0.3, damage: 3, triggers: [(on: End, effects: [Spill("a_goo", 1)])])}"##,
        ),
        ("assets/surfaces/a.ron", r#"{"a_goo": (look: (flat: "effects/web"), lasts: 60)}"#),
        (
            "assets/items/relics/a.ron",
            r#"{"a_charm": (name: "", about: "", sprite: "items/coin", joins: {"relics": 10000})}"#,
        ),
        (
            "assets/mobs/a.ron",
            &with_renamed(include_str!("../../../assets/mobs/caves.ron"), "slime", "a_blob")
                .replace("\"a_blob\": (", "\"a_blob\": (joins: {\"seep\": 100},"),
        ),
        ("levels/a_pit.ron", include_str!("../../../levels/caves.ron")),
    ];
    let config = RunConfig { character: Some("a_hero".into()), level: Some("a_pit".into()), ..invulnerable_config(1) };
    let (data, before) = saved_game(&content_with(&files), config, 500);

    let added = [files.as_slice(), &[("assets/surfaces/aa.ron", r#"{"a_a": (look: ())}"#)]].concat();
    let mut game = TestGame::open(&data, &content_with(&added));
    assert_eq!((game.resume().play(0), game.recorder.take_notices()), (before.clone(), Vec::new()));
    game.quit();

    let mut game = TestGame::open(&data, &CONTENT);
    let after = game.resume().play(0);
    let notice = game.recorder.take_notices().concat();
    for missing in ["a_hero", "a_gun", "a_goo", "a_charm", "a_blob", "a_pit"] {
        assert!(notice.contains(missing), "{missing}: {notice}");
    }
    assert_eq!((after.ticks, after.kills, after.character.as_str()), (before.ticks, before.kills, "gunner"));
    let mut still_there = before.items.iter().filter(|item| !item.starts_with("a_"));
    assert!(still_there.all(|item| after.items.contains(item)) && !after.items.contains(&"a_charm".into()));
    assert_eq!(game.play(u32::MAX).outcome, Outcome::Won);
}

#[test]
fn the_version_1_fixtures_open_intact() {
    let data = data_with_fixtures(&[
        ("save_v1.replay", "save/run.replay"),
        ("run_v1.journal", "save/run.journal"),
        ("profile_v1.ron", "profile.ron"),
    ]);
    let mut game = TestGame::open(&data, &CONTENT);
    let profile = game.store().profile.clone();
    assert!(profile.history[0].end == RunEnd::Crashed && profile.totals.runs > 0 && !profile.dailies.is_empty());
    let saved = game.resume().play(0);
    assert_eq!(
        (saved.floor, saved.ticks, saved.partner.as_deref(), game.recorder.take_notices()),
        (2, 12_000, Some("knight"), Vec::new())
    );
    assert!(game.play(3000).kills > saved.kills);
}

#[test]
fn the_version_2_save_opens_intact() {
    let data = data_with_fixtures(&[("save_v2.replay", "save/run.replay")]);
    let mut game = TestGame::open(&data, &CONTENT);
    let saved = game.resume().play(0);
    assert_eq!((saved.ticks, saved.more_partners.len(), game.recorder.take_notices()), (1500, 2, Vec::new()));
    assert!(game.play(3000).kills > saved.kills);
}

#[test]
fn the_version_2_journal_is_recovered() {
    let recording = open_recording(&crate::records::journal::recover(&fixture("run_v2.journal")).unwrap(), &CONTENT);
    assert!(recording.end.0 > 0);
}
