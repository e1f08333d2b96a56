//! The profile: the history of runs, the codex of what has been met, unlocks, and the daily run.

use std::collections::BTreeSet;
use std::time::{Duration, SystemTime};

use super::*;
use crate::content::defs::Unlock;
use crate::records::daily::{self, Date};
use crate::records::profile::{MAX_RECORDINGS, Profile};
use crate::records::run_summary::RunEnd;
use crate::sim::state::{Kind, Score};

#[test]
fn old_recordings_are_pruned_but_not_one_that_is_kept() {
    let data = TempDir::new().unwrap();
    let mut game = TestGame::open(&data, &CONTENT);
    for number in 0..MAX_RECORDINGS + 5 {
        game.store().add_run(sample_summary(&CONTENT), move |_, path| crate::storage::replace(path, &[number as u8]));
        if number == 1 {
            game.store().toggle_kept(0);
        }
    }
    game.recorder.flush().unwrap();
    // A recording that cannot be written takes no other's place.
    let history = game.store().profile.history.clone();
    game.store().add_run(sample_summary(&CONTENT), |_, _| Err(std::io::ErrorKind::StorageFull.into()));
    assert!(game.recorder.flush().is_err());
    game.store().profile.history = history;
    let remaining: BTreeSet<_> = fs::read_dir(data.path().join("replays"))
        .unwrap()
        .map(|file| fs::read(file.unwrap().path()).unwrap()[0])
        .collect();
    assert_eq!(remaining, [1].into_iter().chain(5..MAX_RECORDINGS as u8 + 5).collect());
    assert_eq!(game.store().profile.history.len(), MAX_RECORDINGS + 5);
}

#[test]
fn a_feat_unlocks_once_and_the_seed_carries_what_is_still_locked() {
    let mut profile = Profile::default();
    assert_eq!(profile.seed(&CONTENT, 7).to_string(), "7~0123456789abcdefg");
    let second_floor = RunSummary { floor: 2, end: RunEnd::KilledBy("Rat".into()), ..sample_summary(&CONTENT) };
    profile.count_run(&second_floor, &Score::default());
    assert_eq!(profile.earn_feats(&CONTENT), ["first_steps"]);
    assert!(profile.earn_feats(&CONTENT).is_empty());
    assert_eq!(profile.seed(&CONTENT, 7), Seed::new(" 7~0123456789BCDEFG"));
}

#[test]
fn a_seed_with_locks_offers_no_locked_item_and_generates_the_same_floors() {
    let locked: Vec<_> =
        CONTENT.all::<Unlock>().flat_map(|(_, unlock)| &unlock.items).map(|&item| Kind::Item(item)).collect();
    let locked_items_met = |seed: &str| {
        let data = TempDir::new().unwrap();
        let mut game = TestGame::open(&data, &CONTENT);
        game.begin(RunConfig { seed: Seed::new(seed), ..invulnerable_config(0) }, Session::Playing).play(16_000);
        let bosses = ["warden", "cook", "ferryman"].map(|boss| Kind::Mob(CONTENT.find(boss).unwrap()));
        assert!(bosses.into_iter().any(|boss| game.store().profile.has_met(&CONTENT, boss)));
        locked.iter().filter(|&&item| game.store().profile.has_met(&CONTENT, item)).count()
    };
    assert!(
        locked_items_met("1") > 0
            && locked_items_met("1~0123456789abcdefg") + locked_items_met("2~0123456789abcdefg") == 0
    );
    let tiles =
        |seed| crate::dungeon::build_with_fallback(&CONTENT, CONTENT.find("caves").unwrap(), &Seed::new(seed)).0.tiles;
    assert!(tiles("1") == tiles("1~abc") && tiles("1") != tiles("1~a c"));
}

#[test]
fn each_utc_date_has_its_own_run_which_no_mod_changes() {
    let day = |secs| Date::at(SystemTime::UNIX_EPOCH + Duration::from_secs(secs));
    assert_eq!([day(951_868_799), day(951_868_800)].map(|date| date.to_string()), ["2000-02-29", "2000-03-01"]);
    let configs: Vec<_> = (0..20).map(|days| daily::config(&CONTENT, &day(days * 86_400))).collect();
    assert_eq!(configs.iter().map(|config| config.seed.to_string()).collect::<BTreeSet<_>>().len(), 20);
    assert!(configs.iter().map(|config| &config.character).collect::<BTreeSet<_>>().len() > 5);
    assert!(configs.iter().all(|config| config.rules.len() == 1));
    assert!(configs.iter().map(|config| &config.rules).collect::<BTreeSet<_>>().len() > 3);

    let data = TempDir::new().unwrap();
    let mut game = TestGame::open(&data, &CONTENT);
    game.begin(configs[0].clone(), Session::Daily(day(0))).play(300);
    game.quit();
    let content = content_with_other_rules();
    let mut game = TestGame::open(&data, &content);
    game.resume().die();
    assert_eq!(game.simulation.world().resource::<Content>().rules().wake_time.0, 0.6);
    assert_eq!(playback::verify(Arc::new(game.store().open_recording(0, &content).unwrap())).1, None);
    assert!(game.store().profile.dailies[&day(0)].share_text(&CONTENT).starts_with("MicroRogue daily 1970-01-01 · "));
}

#[test]
fn the_best_of_a_day_is_the_quickest_win_or_else_the_deepest_floor() {
    let mut profile = Profile::default();
    let died =
        |floor| RunSummary { is_daily: true, floor, end: RunEnd::KilledBy("Rat".into()), ..sample_summary(&CONTENT) };
    let won = |ticks| RunSummary { end: RunEnd::Won, ticks: Ticks(ticks), ..died(5) };
    for (summary, best) in
        [(died(3), died(3)), (died(2), died(3)), (won(900), won(900)), (died(5), won(900)), (won(800), won(800))]
    {
        profile.count_run(&summary, &Score::default());
        assert_eq!(profile.dailies[&summary.date], best);
    }
}
