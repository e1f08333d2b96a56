//! Tests of compatibility with the files that the first release wrote, and with the examples in its docs.

use serde_json::Value;

use crate::commands::run;
use crate::sandbox::Sandbox;

/// Removes the state hash, which is comparable only within one version of the game.
fn without_hash(mut report: Value) -> Value {
    report.as_object_mut().unwrap().retain(|field, _| field != "hash");
    report
}

fn parse_report(text: &str) -> Value {
    without_hash(serde_json::from_str(text).unwrap())
}

#[test]
fn a_save_of_the_first_release_opens_intact_and_can_be_finished() {
    let sandbox = Sandbox::with(&[("data/save/run.replay", include_bytes!("../fixtures/released/save.replay"))]);
    let opened = run(&sandbox, "simulate --continue --ticks 0 --format json").json_lines().remove(0);
    assert_eq!(without_hash(opened), parse_report(include_str!("../fixtures/released/save.json")));
    assert_eq!(run(&sandbox, "simulate --continue --format json").json_lines()[0]["outcome"], "won");
}

#[test]
fn a_replay_of_the_first_release_plays_to_the_same_end() {
    let sandbox = Sandbox::with(&[("a.replay", include_bytes!("../fixtures/released/co-op.replay"))]);
    let played = run(&sandbox, "replay a.replay --verify --format json").json_lines().remove(0);
    assert_eq!(without_hash(played), parse_report(include_str!("../fixtures/released/co-op.json")));
}

#[test]
fn the_doc_examples_of_the_first_release_load_as_a_mod() {
    let sandbox = Sandbox::with(&[]);
    sandbox.copy("released/docs-mod", "data/mods/docs");
    let findings = run(&sandbox, "check --format json").json_lines().remove(0);
    assert_eq!((&findings["errors"], &findings["counts"]["levels"]), (&Value::Array(Vec::new()), &6.into()));
}
