//! Feats on the history, the rungs of Repairs that they open, and the residents' lines.

use std::collections::BTreeSet;

use super::*;
use crate::content::defs::{ChallengeDef, CharacterDef, LineDef, ResidentDef, Unlock};
use crate::records::profile::Profile;
use crate::records::run_details::RunDetails;
use crate::records::run_summary::RunEnd;
use crate::sim::state::Score;
use crate::sim::tests::challenges::start;

const FEATS: &str = r#"{
    "t_quick": (feat: AnyRun(All([Won, As("pyromancer"), AtMost(Seconds, 1400)]))),
    "t_slow": (feat: AnyRun(All([Won, AtLeast(Seconds, 1400)]))),
    "t_unhurt": (feat: AnyRun(All([Won, Not(AtLeast(Damage, 1))]))),
    "t_chain": (feat: AnyRun(AtLeast(Chain, 8)), items: [Relic("magpie")]),
    "t_both": (feat: All([Unlocked("t_quick"), AnyRun(Daily)])),
    "t_first": (feat: All([Runs(2), FirstTime(KilledBy([Pit]))])),
}"#;

fn earned_test_feats(profile: &Profile, content: &Content) -> Vec<String> {
    let earned = content.all::<Unlock>().filter(|&(id, _)| profile.has_unlocked(content, id));
    earned.filter_map(|(id, _)| content.name(id).strip_prefix("t_")).map(String::from).collect()
}

/// Adds a finished run to `profile`, as the end of a run does.
fn finish(profile: &mut Profile, content: &Content, end: RunEnd, details: RunDetails) {
    let summary =
        RunSummary { end, details: Some(RunDetails { is_campaign: true, ..details }), ..sample_summary(content) };
    profile.count_run(&summary, &Score::default());
    profile.add_to_history(summary);
    profile.earn_feats(content);
}

fn die(profile: &mut Profile, content: &Content, killer: &str, best_chain: u32) {
    let details = RunDetails { killed_by: Some(killer.into()), best_chain, ..Default::default() };
    finish(profile, content, RunEnd::KilledBy(killer.into()), details);
}

fn open_fixture(name: &str, content: &Content) -> Profile {
    let data = data_with_fixtures(&[(name, "profile.ron")]);
    let mut game = TestGame::open(&data, content);
    assert_eq!(game.recorder.take_notices(), Vec::<String>::new());
    game.store().profile.clone()
}

#[test]
fn a_profile_of_version_1_is_credited_with_what_its_history_proves_and_no_more() {
    let content = content_with(&[("assets/unlocks/test.ron", FEATS)]);
    let profile = open_fixture("profile_v1.ron", &content);
    assert_eq!(earned_test_feats(&profile, &content), ["both", "quick"]);
    assert_eq!(profile.open_repairs(&content), 1);
    for name in ["gunner", "pyromancer", "knight"] {
        let character = content.find::<CharacterDef>(name).unwrap();
        assert_eq!(profile.lock_on(&content, character, |unlock| &unlock.characters), None);
    }
}

#[test]
fn a_profile_of_version_2_opens_intact() {
    let profile = open_fixture("profile_v2.ron", &CONTENT);
    let details = profile.history[0].details.as_ref().unwrap();
    assert!(details.is_campaign && !details.route.is_empty() && !details.damage_from.is_empty());
    assert!(profile.lines_heard() > 0 && !profile.learnt.is_empty());
}

#[test]
fn a_feat_shows_the_best_run_so_far_and_a_first_time_comes_once() {
    let content = content_with(&[("assets/unlocks/test.ron", FEATS)]);
    let chain = content.find::<Unlock>("t_chain").unwrap();
    let mut profile = Profile::default();
    die(&mut profile, &content, "pit", 6);
    die(&mut profile, &content, "pit", 2);
    let (_, progress) = profile.nearest_feats(&content).into_iter().find(|&(id, _)| id == chain).unwrap();
    assert_eq!((progress.done, progress.goal, earned_test_feats(&profile, &content)), (6, 8, vec![]));
    assert!(
        profile.seed(&content, 7).to_string().ends_with(".t_chain") && profile.seed(&content, 7).locks("t_chain", None)
    );

    let mut profile = Profile::default();
    die(&mut profile, &content, "rat", 8);
    die(&mut profile, &content, "pit", 0);
    assert_eq!(earned_test_feats(&profile, &content), ["chain", "first"]);
    assert!(!profile.seed(&content, 7).locks("t_chain", None));
}

#[test]
fn only_a_win_without_a_challenge_opens_the_next_rung() {
    let mut profile = Profile::default();
    let mut win = |repairs, challenges| {
        finish(&mut profile, &CONTENT, RunEnd::Won, RunDetails { repairs, challenges, ..Default::default() });
        profile.open_repairs(&CONTENT)
    };
    let top = ChallengeDef::top_rung(&CONTENT);
    assert_eq!([win(0, 0), win(1, 1), win(1, 0), win(0, 0), win(top, 0)], [1, 1, 2, 2, top]);
    assert_eq!(Profile::default().open_repairs(&CONTENT), 0);
}

#[test]
fn no_line_comes_twice_while_a_fitting_new_one_is_left() {
    let keeper = CONTENT.find::<ResidentDef>("keeper").unwrap();
    let mut profile = Profile::default();
    let mut heard = BTreeSet::new();
    let mut repeats = 0;
    for _ in 0..40 {
        die(&mut profile, &CONTENT, "rat", 0);
        for is_remark in [true, false, false] {
            let fits = |line: &LineDef| {
                line.by == keeper && line.when.as_ref().is_none_or(|when| profile.meets(&CONTENT, &when.0))
            };
            let is_new_one_left = CONTENT.all::<LineDef>().any(|(id, line)| fits(line) && !heard.contains(&id));
            let line =
                if is_remark { profile.remark_on_run(&CONTENT) } else { profile.talk_to(&CONTENT, keeper) }.unwrap();
            let is_new = heard.insert(line);
            assert!(is_new == is_new_one_left && (is_new || !CONTENT[line].once), "{}", CONTENT.name(line));
            repeats += u32::from(!is_new);
        }
        assert_eq!(profile.talk_to(&CONTENT, keeper), None);
    }
    assert!(repeats > 0 && heard.len() > 10);
}

#[test]
fn a_real_death_is_remarked_on_and_its_details_are_stored() {
    let data = TempDir::new().unwrap();
    let mut game = TestGame::open(&data, &CONTENT);
    game.begin(RunConfig::new(Seed::new("1~+2")), Session::Playing).die();
    let (remark, profile) = (game.store().remark.clone(), game.store().profile.clone());
    let details = profile.history[0].details.as_ref().unwrap();
    assert!(remark.is_some() && details.damage_from.contains_key(details.killed_by.as_ref().unwrap()));
    assert_eq!((details.repairs, profile.best_recorded_run(&Seed::new("1~+2"))), (2, Some(0)));
    assert_eq!(profile.best_recorded_run(&Seed::new("1")), None);
    game.exit();
    assert_eq!(TestGame::open(&data, &CONTENT).store().profile, profile);
}

/// These feats ask how a run was set up, or what it went without. Each run here takes its stairs without a fight, so
/// `scripts/soak feats` shows the feats that need real play.
#[test]
fn the_feats_of_challenges_rungs_and_characters_are_earned_by_their_runs() {
    let config = || RunConfig::new(Seed::from(1));
    let challenges = CONTENT.all::<ChallengeDef>().filter(|(_, challenge)| challenge.rung().is_none());
    let challenges = challenges.map(|(id, _)| RunConfig { rules: vec![CONTENT.name(id).into()], ..config() });
    let characters = ["pyromancer", "knight", "porter", "undine", "surveyor"]
        .map(|name| RunConfig { character: Some(name.into()), ..config() });
    let top_rung = RunConfig { repairs: ChallengeDef::top_rung(&CONTENT), partner: Some("knight".into()), ..config() };
    let mut store = ProfileStore::default();
    for config in challenges.chain(characters).chain([top_rung]) {
        let mut scene = start(config);
        scene.simulation.app.insert_resource(Session::Daily(crate::records::daily::Date::today()));
        for _ in 0..10 {
            if scene.simulation.outcome().is_some() {
                break;
            }
            let exits: Vec<_> = scene.exits().into_iter().filter(|&exit| exit != "keystone").collect();
            let may_leave = exits.contains(&"out") && (exits.len() == 1 || scene.simulation.report().floor >= 10);
            let exit = if may_leave { "out" } else { exits[0] }.to_owned();
            scene.take_stairs(&exit);
        }
        store.add_finished_run(scene.simulation.world());
    }
    let mastery =
        ["snagging_list", "work_in_progress", "good_as_new", "see_the_management", "follow_up_visit", "full_report"];
    let challenges =
        ["unfurnished", "fixtures_only", "heart_in_mouth", "slip_hazard", "risk_assessment", "hardship_pay"];
    let ways = ["no_expenses", "feet_on_the_ground", "travelling_light", "daily_rounds", "second_signature"];
    for feat in [&mastery[..], &challenges, &ways].concat() {
        assert!(store.profile.unlocked.contains(feat), "{feat}");
    }
}
