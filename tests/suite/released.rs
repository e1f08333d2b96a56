//! Files that the first release wrote, or that its docs showed.

use serde_json::Value;

use crate::commands::run;
use crate::sandbox::Sandbox;

/// A hash is compared only within one version.
fn without_hash(mut report: Value) -> Value {
    report.as_object_mut().unwrap().retain(|field, _| field != "hash");
    report
}

fn expected(text: &str) -> Value {
    without_hash(serde_json::from_str(text).unwrap())
}

#[test]
fn its_save_opens_whole_and_can_be_finished() {
    let sandbox = Sandbox::with(&[("data/save/run.replay", include_bytes!("../fixtures/released/save.replay"))]);
    let opened = run(&sandbox, "simulate --continue --ticks 0 --format json").lines().remove(0);
    assert_eq!(without_hash(opened), expected(include_str!("../fixtures/released/save.json")));
    assert_eq!(run(&sandbox, "simulate --continue --format json").lines()[0]["outcome"], "won");
}

#[test]
fn its_replay_plays_to_the_same_end() {
    let sandbox = Sandbox::with(&[("a.replay", include_bytes!("../fixtures/released/co-op.replay"))]);
    let played = run(&sandbox, "replay a.replay --verify --format json").lines().remove(0);
    assert_eq!(without_hash(played), expected(include_str!("../fixtures/released/co-op.json")));
}

#[test]
fn the_examples_of_its_docs_load_as_a_mod() {
    let sandbox = Sandbox::with(&[]);
    sandbox.copy("released/docs-mod", "data/mods/docs");
    let found = run(&sandbox, "check --format json").lines().remove(0);
    assert_eq!((&found["errors"], &found["counts"]["levels"]), (&Value::Array(Vec::new()), &6.into()));
}
