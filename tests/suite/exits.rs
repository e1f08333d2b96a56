//! Tests that the run is saved however the real window is closed.

use crate::desktop::{Desktop, PLAYER, has_window_tools, sandbox_with_marked_player};
use crate::sandbox::run;

const PLAY: &str = "play --seed 1 --content m";

fn start_playing() -> Desktop {
    let mut desktop = Desktop::start(sandbox_with_marked_player(), PLAY);
    wait_for_play(&mut desktop);
    desktop
}

/// Waits until a second has been played. That second is in the journal, the run's crash-safe log, but not yet in the
/// save.
fn wait_for_play(desktop: &mut Desktop) {
    let journal = desktop.sandbox.path().join("data/save/run.journal");
    desktop.wait_for("a second of play", |desktop| {
        let has_hash = std::fs::read_to_string(&journal).is_ok_and(|text| text.contains("\"hash\""));
        if has_hash { desktop.find(PLAYER) } else { None }
    });
}

/// Checks that the game closed its journal and left a save with at least a second of play.
#[track_caller]
fn assert_saved(desktop: &Desktop) {
    assert!(!desktop.sandbox.path().join("data/save/run.journal").exists());
    let report = run(&desktop.sandbox, "simulate --continue --ticks 0 --format json").json_lines().remove(0);
    assert!(report["ticks"].as_u64() >= Some(60), "{report}");
}

#[test]
fn a_signal_to_stop_saves_the_run_and_is_no_error_even_if_it_comes_twice() {
    if !has_window_tools() {
        return;
    }
    // These are sent by Ctrl+C, a system shutdown and a closed terminal.
    for signal in ["INT", "TERM", "HUP"] {
        let mut desktop = start_playing();
        desktop.game.signal(signal);
        desktop.game.signal(signal);
        assert!(desktop.game.wait().success(), "{signal}");
        assert_saved(&desktop);
    }
}

#[test]
fn under_nohup_a_hangup_is_ignored_and_a_signal_to_stop_saves() {
    if !has_window_tools() {
        return;
    }
    let mut desktop = Desktop::start(sandbox_with_marked_player(), "edit");
    desktop.relaunch_under(&["nohup"], PLAY);
    desktop.game.signal("HUP");
    wait_for_play(&mut desktop);
    desktop.game.signal("TERM");
    assert!(desktop.game.wait().success());
    assert_saved(&desktop);
}

#[test]
fn losing_the_window_or_the_display_saves_the_run() {
    if !has_window_tools() {
        return;
    }
    let failures: [fn(&Desktop); 2] =
        [|desktop| desktop.xdotool("search --name MicroRogue windowclose"), |desktop| desktop.server.signal("KILL")];
    for cause_failure in failures {
        let mut desktop = start_playing();
        cause_failure(&desktop);
        desktop.game.wait();
        assert_saved(&desktop);
    }
}
