//! The run is saved however the real window is closed.

use crate::desktop::{Desktop, PLAYER, can_run, marker};
use crate::sandbox::Sandbox;

const PLAY: &str = "play --seed 1 --content m";

fn start_playing() -> Desktop {
    let mut desktop = Desktop::start(Sandbox::with(&[("m/assets/sprites/mobs/gunner.svg", &marker(PLAYER))]), PLAY);
    wait_for_play(&mut desktop);
    desktop
}

/// Waits until a second has been played. That second is in the journal, but not yet in the save.
fn wait_for_play(desktop: &mut Desktop) {
    let journal = desktop.sandbox.path().join("data/save/run.journal");
    desktop.wait_for("a second of play", |desktop| {
        desktop.find(PLAYER).filter(|_| std::fs::read_to_string(&journal).is_ok_and(|text| text.contains("\"hash\"")))
    });
}

#[track_caller]
fn assert_saved(desktop: &Desktop) {
    assert!(!desktop.sandbox.path().join("data/save/run.journal").exists());
    let report =
        crate::commands::run(&desktop.sandbox, "simulate --continue --ticks 0 --format json").lines().remove(0);
    assert!(report["ticks"].as_u64() >= Some(60), "{report}");
}

#[test]
fn a_signal_to_stop_saves_the_run_and_is_no_error_even_if_it_comes_twice() {
    if !can_run() {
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
    if !can_run() {
        return;
    }
    let mut desktop = Desktop::start(Sandbox::with(&[("m/assets/sprites/mobs/gunner.svg", &marker(PLAYER))]), "edit");
    desktop.relaunch_under(&["nohup"], PLAY);
    desktop.game.signal("HUP");
    wait_for_play(&mut desktop);
    desktop.game.signal("TERM");
    assert!(desktop.game.wait().success());
    assert_saved(&desktop);
}

#[test]
fn losing_the_window_or_the_display_saves_the_run() {
    if !can_run() {
        return;
    }
    let losses: [fn(&Desktop); 2] =
        [|desktop| desktop.xdotool("search --name MicroRogue windowclose"), |desktop| desktop.server.signal("KILL")];
    for lose in losses {
        let mut desktop = start_playing();
        lose(&desktop);
        desktop.game.wait();
        assert_saved(&desktop);
    }
}
