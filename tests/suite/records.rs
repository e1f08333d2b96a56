//! Tests of saving, continuing, recording and verifying a run, with the real executable.

use std::fs;
use std::process::Stdio;

use serde_json::Value;

use crate::sandbox::{Sandbox, run};

const RUN: &str = "simulate --seed 5 --invulnerable --format json";

/// The JSON that the command prints. The command must succeed.
fn report(sandbox: &Sandbox, arguments: &str) -> Value {
    let output = run(sandbox, arguments);
    assert_eq!(output.exit_code, 0, "{arguments}: {}", output.stderr);
    serde_json::from_str(&output.stdout).unwrap()
}

/// What the command prints to standard error. The command must exit with code 1.
fn error_message(sandbox: &Sandbox, arguments: &str) -> String {
    let output = run(sandbox, arguments);
    assert_eq!(output.exit_code, 1, "{arguments}");
    output.stderr
}

#[test]
fn a_saved_and_continued_run_matches_an_uninterrupted_one_and_verifies() {
    let sandbox = Sandbox::empty();
    let uninterrupted = report(&sandbox, &format!("{RUN} --players 2 --skill novice --ticks 3000"));
    assert!(!sandbox.path().join("data").exists());
    report(&sandbox, &format!("{RUN} --players 2 --skill novice --ticks 1234 --save"));
    for _ in 0..2 {
        assert_eq!(report(&sandbox, "simulate --continue --ticks 1766 --record a.replay --format json"), uninterrupted);
    }
    assert_eq!(report(&sandbox, "replay a.replay --verify --format json"), uninterrupted);
}

#[test]
fn the_end_of_a_run_deletes_its_save() {
    let sandbox = Sandbox::empty();
    assert_eq!(report(&sandbox, &format!("{RUN} --level prison --save"))["outcome"], "won");
    assert!(error_message(&sandbox, "simulate --continue").contains("no saved run"));
    assert_eq!(run(&sandbox, "simulate --save --count 2").exit_code, 2);
}

#[test]
fn a_kill_during_a_save_leaves_either_the_old_save_or_the_new_one() {
    let sandbox = Sandbox::empty();
    report(&sandbox, &format!("{RUN} --ticks 10 --save"));
    let is_writing = || fs::read_dir(sandbox.path().join("data/save")).unwrap().count() > 2;
    let mut last = Value::Null;
    for delay in 0..8 {
        let mut game = sandbox.game("simulate --continue --save").stdout(Stdio::null()).spawn().unwrap();
        while !is_writing() && game.try_wait().unwrap().is_none() {}
        std::thread::sleep(std::time::Duration::from_micros(delay * delay * 200));
        game.kill().and_then(|()| game.wait()).unwrap();
        last = report(&sandbox, "simulate --continue --ticks 0 --format json");
    }
    assert_eq!(report(&sandbox, &format!("{RUN} --ticks {}", last["ticks"])), last);
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_halfway_leaves_the_last_good_save_and_says_so() {
    let sandbox = Sandbox::empty();
    let saved = report(&sandbox, &format!("{RUN} --ticks 500 --save"));
    let script = r#"trap '' XFSZ; ulimit -f 8; exec "$0" --data-dir data simulate --continue --save"#;
    let mut limited = std::process::Command::new("sh");
    let output =
        limited.args(["-c", script, env!("CARGO_BIN_EXE_microrogue")]).current_dir(sandbox.path()).output().unwrap();
    assert!(output.status.code() == Some(1) && String::from_utf8_lossy(&output.stderr).contains("has not been saved"));
    assert_eq!(report(&sandbox, "simulate --continue --ticks 0 --format json"), saved);
}

#[test]
fn a_bad_replay_is_rejected_with_its_name_and_cause_and_left_unchanged() {
    let good = include_bytes!("../fixtures/save_v1.replay");
    let mut altered = good.to_vec();
    altered[28] ^= 1;
    let files: [(&[u8], &str); 5] = [
        (b"", "is empty"),
        (&good[..good.len() / 2], "cut short"),
        (&altered, "altered"),
        (b"MicroRogue recording 99\n", "newer version"),
        (b"GIF89a", "does not begin as a recording"),
    ];
    for (file, cause) in files {
        let sandbox = Sandbox::with(&[("x.replay", file)]);
        for command in ["replay x.replay --verify", "replay x.replay"] {
            let message = error_message(&sandbox, command);
            assert!(message.contains("x.replay") && message.contains(cause), "{message}");
        }
        assert_eq!(fs::read(sandbox.path().join("x.replay")).unwrap(), file);
    }
}

#[test]
fn a_replay_under_other_rules_names_the_second_in_which_it_diverges() {
    let rules = include_str!("../../assets/rules.ron").replace("wake_time: 0.6", "wake_time: 0.1");
    let sandbox = Sandbox::with(&[("m/assets/rules.ron", rules.as_bytes())]);
    report(&sandbox, &format!("{RUN} --ticks 1500 --record a.replay"));
    assert!(error_message(&sandbox, "replay a.replay --verify --content m").contains("diverges in second"));
}
