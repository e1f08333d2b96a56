//! Tests of compatibility with the files that the first release wrote, and with the examples in its docs.

use serde_json::Value;

use crate::sandbox::{Sandbox, run};

/// Asserts that `report` has these `fields` as the first release reported them in the JSON `released`.
fn assert_fields(report: &Value, released: &str, fields: impl Fn(&str) -> bool) {
    let released: serde_json::Map<_, _> = serde_json::from_str(released).unwrap();
    released
        .iter()
        .filter(|(field, _)| fields(field))
        .for_each(|(field, value)| assert_eq!(&report[field], value, "{field}"));
}

#[test]
fn a_save_of_the_first_release_opens_intact_and_can_be_finished() {
    let sandbox = Sandbox::with(&[("data/save/run.replay", include_bytes!("../fixtures/released/save.replay"))]);
    let opened = run(&sandbox, "simulate --continue --ticks 0 --format json").json_lines().remove(0);
    // The state hash is comparable only within one version of the game.
    assert_fields(&opened, include_str!("../fixtures/released/save.json"), |field| field != "hash");
    assert_eq!(run(&sandbox, "simulate --continue --format json").json_lines()[0]["outcome"], "won");
}

#[test]
fn a_replay_of_the_first_release_opens_and_is_found_to_have_other_rules() {
    let sandbox = Sandbox::with(&[("a.replay", include_bytes!("../fixtures/released/co-op.replay"))]);
    let played = run(&sandbox, "replay a.replay --verify --format json").json_lines().remove(0);
    let is_config = |field: &str| ["seed", "character", "partner"].contains(&field);
    assert_fields(&played, include_str!("../fixtures/released/co-op.json"), is_config);
    assert_eq!(played["diverges_in_second"], 30);
}

#[test]
fn the_doc_examples_of_the_first_release_load_as_a_mod() {
    let sandbox = Sandbox::empty();
    sandbox.copy("released/docs-mod", "data/mods/docs");
    let findings = run(&sandbox, "check --format json").json_lines().remove(0);
    assert_eq!((&findings["errors"], &findings["counts"]["levels"]), (&Value::Array(Vec::new()), &13.into()));
}
