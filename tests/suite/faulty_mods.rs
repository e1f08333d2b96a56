//! Tests of mods that would make a run impossible to finish or mislead their author, with the real executable.

use serde_json::Value;

use crate::sandbox::{Sandbox, run};

const FIRST_FLOOR: &str = "simulate --level prison --invulnerable --format json --content m";
const STAIRS: &str = "m/assets/decorators/stairs.ron";

/// A sandbox whose folder `m` is a copy of the mod `name` in tests/fixtures/mods.
fn sandbox_with_mod(name: &str) -> Sandbox {
    let sandbox = Sandbox::empty();
    sandbox.copy(&format!("mods/{name}"), "m");
    sandbox
}

/// The warnings from checking the mod in the folder `m`, which must have no errors.
fn warnings(sandbox: &Sandbox) -> Vec<String> {
    let findings = run(sandbox, "check --format json --content m").json_lines().remove(0);
    assert_eq!(findings["errors"], Value::Array(Vec::new()));
    findings["warnings"].as_array().unwrap().iter().map(|warning| warning["message"].as_str().unwrap().into()).collect()
}

/// Checks that the bot wins, and that the run's first notice contains `notice`. With `None` there must be no notice.
#[track_caller]
fn assert_won(sandbox: &Sandbox, arguments: &str, notice: Option<&str>) {
    let report = run(sandbox, arguments).json_lines().remove(0);
    assert_eq!(report["outcome"], "won", "{report}");
    let first_notice = report["notices"][0].as_str();
    match notice {
        Some(expected) => assert!(first_notice.is_some_and(|text| text.contains(expected)), "{report}"),
        None => assert_eq!(first_notice, None),
    }
}

#[test]
fn check_names_what_makes_a_fight_endless_and_in_play_it_ends_anyway() {
    for (name, cause) in [("heir", "leads to another `rat`"), ("phased", "`Phased`"), ("harmless", "`Times(Harm, 0)`")]
    {
        let sandbox = sandbox_with_mod(name);
        assert!(warnings(&sandbox).iter().any(|warning| warning.contains(cause)), "{name}");
        // In a furnished room, a pit or a fire may end the fight first.
        let fight = format!("{FIRST_FLOOR} --rules bare_rooms --style gun --room prison/lamp_store --ticks 15000");
        let report = run(&sandbox, &fight).json_lines().remove(0);
        assert!(report["notices"][0].as_str().unwrap().contains("could not be won"), "{report}");
        assert!(report["outcome"] == "stopped" && report["fight_ticks"].as_u64() < Some(15000), "{report}");
    }
}

#[test]
fn the_stairs_open_when_the_boss_ends_without_dying_and_while_effects_loop() {
    for name in ["boss-become", "signal-loop"] {
        assert_won(&sandbox_with_mod(name), FIRST_FLOOR, None);
    }
}

#[test]
fn a_floor_whose_stairs_never_open_gets_new_stairs() {
    let props = [
        r#"{"sealed_stairs": (sprite: "props/stairs", role: Stairs)}"#,
        r#"{"sealed_stairs": (sprite: "props/stairs", triggers: [(on: Offer("Pay", Coins(99999)), effects: [Descend])])}"#,
        r#"{"stairs": (sprite: "props/stairs", triggers: [(on: After(0), effects: [Become("rubble")])])}"#,
    ];
    for prop in props {
        assert_won(&Sandbox::with(&[(STAIRS, prop.as_bytes())]), FIRST_FLOOR, Some("no way down"));
    }
}

#[test]
fn a_save_whose_boss_has_gone_with_its_mod_can_be_finished() {
    let sandbox = sandbox_with_mod("own-boss");
    run(&sandbox, &format!("{FIRST_FLOOR} --ticks 600 --save"));
    assert_won(&sandbox, "simulate --continue --format json", None);
}

#[test]
fn a_save_with_more_coins_than_can_be_counted_opens() {
    let sandbox = sandbox_with_mod("coins-billion");
    let saved = run(&sandbox, &format!("{FIRST_FLOOR} --ticks 7000 --save")).json_lines();
    assert_eq!(run(&sandbox, "simulate --continue --ticks 0 --format json --content m").json_lines(), saved);
}

#[test]
fn check_names_a_trigger_that_cannot_fire_and_lists_the_valid_events() {
    let shot = r##"{"dart": (sprite: "shots/dart", glow: "#ffffff", speed: 9, range: 9, width: 0.3, damage: 1,
        triggers: [(on: Hit, effects: [Refill])])}"##;
    let prop = r#"{"rubble": (sprite: "props/stairs", triggers: [(on: End, effects: [])])}"#;
    let files = [("m/assets/projectiles/a.ron", shot.as_bytes()), (STAIRS, prop.as_bytes())];
    let messages = warnings(&Sandbox::with(&files)).join("\n");
    for cause in ["`Hit` never happens to a shot; its events are: End, Every, Catch", "no `health`"] {
        assert!(messages.contains(cause), "{messages}");
    }
}
