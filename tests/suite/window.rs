//! Tests that play the game in the real window.

use std::fs;
use std::time::Duration;

use crate::desktop::{Desktop, LANDMARK, MENU, PLAYER, TARGET, has_window_tools, marker_sprite};
use crate::sandbox::{Sandbox, run};

#[test]
fn the_player_walks_by_the_keys_and_fires_at_the_cursor() {
    if !has_window_tools() {
        return;
    }
    let sandbox = Sandbox::with(&[
        ("m/assets/sprites/mobs/gunner.svg", &marker_sprite(PLAYER)),
        ("m/assets/sprites/props/tomb.svg", &marker_sprite(TARGET)),
        ("m/assets/sprites/props/keeper.svg", &marker_sprite(LANDMARK)),
        ("m/rooms/prison/start.ron", include_bytes!("../fixtures/shooting_range.ron")),
    ]);
    let mut desktop = Desktop::start(sandbox, "play --seed 1 --level prison --content m");
    let offset = |desktop: &Desktop| Some(desktop.find(PLAYER)? - desktop.find(LANDMARK)?);
    let start = desktop.wait_for("the first frame", offset);
    desktop.xdotool("search --name MicroRogue windowfocus --sync");

    desktop.xdotool("keydown d");
    let moved = desktop
        .wait_for("the player to walk right", |desktop| Some(offset(desktop)? - start).filter(|moved| moved.x > 60.0));
    desktop.xdotool("keyup d");
    assert!(moved.y.abs() < 25.0, "the player walked {moved}");

    // The target is a few tiles away and one tile wide, so only shots aimed at the cursor can break it.
    desktop.wait_for("the target to break", |desktop| {
        let Some(target) = desktop.find(TARGET) else {
            // The target flashes white when hit, so it is destroyed only if it stays invisible.
            std::thread::sleep(Duration::from_secs(2));
            return desktop.find(TARGET).is_none().then_some(());
        };
        desktop.xdotool(&format!("mousemove {} {} click 1", target.x as i32, target.y as i32));
        None
    });

    desktop.xdotool("key Escape");
    desktop.wait_for("the pause menu to dim the game", |desktop| desktop.find(PLAYER).is_none().then_some(()));
    desktop.wait_for("a click on Resume to go on with the game", |desktop| {
        desktop.xdotool("mousemove 390 210 sleep 0.3 click 1");
        desktop.find(PLAYER)
    });
}

#[test]
fn a_click_on_the_map_takes_the_player_to_a_cleared_room() {
    if !has_window_tools() {
        return;
    }
    let sandbox = Sandbox::with(&[
        ("m/assets/sprites/mobs/gunner.svg", &marker_sprite(PLAYER)),
        ("m/assets/sprites/props/keeper.svg", &marker_sprite(LANDMARK)),
        ("m/levels/corridor.ron", include_bytes!("../fixtures/corridor.ron")),
        ("m/rooms/corridor/start.ron", include_bytes!("../fixtures/corridor_start.ron")),
        ("m/rooms/corridor/hub.ron", include_bytes!("../fixtures/corridor_hub.ron")),
        ("m/rooms/collections/corridor.ron", br#"{"corridor": ()}"#),
    ]);
    // On this seed the start room's door is to the right, and the hub has none straight ahead.
    let mut desktop = Desktop::start(sandbox, "play --seed 4 --level corridor --content m");
    desktop.wait_for("the first frame", |desktop| desktop.find(LANDMARK));
    desktop.xdotool("search --name MicroRogue windowfocus --sync keydown d");
    desktop.wait_for("the player to leave the start", |desktop| desktop.find(LANDMARK).is_none().then_some(()));
    desktop.xdotool("sleep 1 keyup d key Tab");
    desktop.wait_for("the map to open", |desktop| desktop.find(PLAYER).is_none().then_some(()));
    desktop.wait_for("the player to be back at the start", |desktop| {
        desktop.xdotool("mousemove 602 360 sleep 0.3 click 1");
        desktop.find(LANDMARK)
    });
}

#[test]
fn edited_files_show_in_the_running_game_and_a_broken_file_is_reported() {
    if !has_window_tools() {
        return;
    }
    // The colour of the error panel's frame. With the hearts replaced, nothing else in the first room has it.
    const ERROR: [u8; 3] = [0xff, 0x5d, 0x73];
    let sprite = "m/assets/sprites/mobs/gunner.svg";
    let room = "m/rooms/prison/start.ron";
    let start = include_str!("../../rooms/prison/start.ron");
    let sandbox = Sandbox::with(&[
        ("m/assets/sprites/props/chest.svg", &marker_sprite(LANDMARK)),
        (sprite, &marker_sprite(PLAYER)),
        ("m/assets/sprites/icons/heart_full.svg", &marker_sprite(PLAYER)),
        (room, &start.as_bytes()[..200]),
    ]);
    let mut desktop = Desktop::start(sandbox, "play --seed 1 --level prison --content m");
    desktop.wait_for("the game and the error", |desktop| desktop.find(ERROR).and(desktop.find(LANDMARK)));
    fs::write(desktop.sandbox.path().join(sprite), marker_sprite(TARGET)).unwrap();
    desktop.wait_for("the new sprite", |desktop| desktop.find(TARGET));

    fs::write(desktop.sandbox.path().join(room), start.replace("p...C", "p....")).unwrap();
    desktop.wait_for("the error to disappear while the floor stays", |desktop| {
        (desktop.find(LANDMARK).is_some() && desktop.find(ERROR).is_none()).then_some(())
    });
    desktop.xdotool("search --name MicroRogue windowfocus --sync key F6");
    desktop.wait_for("the floor to be built with no chest", |desktop| {
        (desktop.find(TARGET).is_some() && desktop.find(LANDMARK).is_none()).then_some(())
    });
}

#[test]
fn the_keys_go_from_the_title_to_a_fight_to_death_and_to_a_new_run() {
    if !has_window_tools() {
        return;
    }
    // Only a death's summary has this colour: the hearts and the guard are replaced.
    const DEATH: [u8; 3] = [0xff, 0x5d, 0x73];
    let sandbox = Sandbox::with(&[
        ("m/assets/sprites/mobs/guard.svg", &marker_sprite(TARGET)),
        ("m/assets/sprites/icons/heart_full.svg", &marker_sprite(PLAYER)),
        ("m/assets/decorators/tomb.ron", include_bytes!("../fixtures/ambush/assets/decorators/tomb.ron")),
        ("m/assets/mobs/executioner.ron", include_bytes!("../fixtures/ambush/assets/mobs/executioner.ron")),
        ("data/settings.ron", b"(version: 1, contents: (volume: 900))"),
    ]);
    let mut desktop = Desktop::start(sandbox, "--content m");
    desktop.wait_for("the title", |desktop| desktop.find(MENU).filter(|position| position.y < 280.0));
    assert!(desktop.sandbox.path().join("data/settings.damaged-1.ron").exists());
    desktop.xdotool("search --name MicroRogue windowfocus --sync mousemove 5 5 key Return");
    // The hearts on the character cards are in the middle of the screen, and the HUD's are at the top left.
    let hearts =
        |desktop: &Desktop, in_play: bool| desktop.find(PLAYER).filter(|position| (position.y < 100.0) == in_play);
    desktop.wait_for("the characters", |desktop| hearts(desktop, false));
    desktop.xdotool("key Return");
    desktop.wait_for("a fight", |desktop| hearts(desktop, true).and(desktop.find(TARGET)));
    desktop.wait_for("the summary", |desktop| {
        desktop.find(DEATH).filter(|position| position.y < 160.0 && desktop.find(PLAYER).is_none())
    });
    desktop.xdotool("key Return");
    desktop.wait_for("a new run", |desktop| hearts(desktop, true));
}

#[test]
fn a_run_played_by_the_keys_is_saved_on_quitting_verifies_and_is_watched_and_taken_over() {
    if !has_window_tools() {
        return;
    }
    let sandbox = Sandbox::with(&[
        ("m/assets/sprites/mobs/gunner.svg", &marker_sprite(PLAYER)),
        ("m/assets/sprites/props/keeper.svg", &marker_sprite(LANDMARK)),
        ("m/rooms/prison/start.ron", include_bytes!("../fixtures/shooting_range.ron")),
    ]);
    let mut desktop = Desktop::start(sandbox, "play --seed 1 --content m");
    let offset = |desktop: &Desktop| Some(desktop.find(PLAYER)?.x - desktop.find(LANDMARK)?.x);
    // The replay viewer's camera is further back, which changes distances but not directions.
    let bearing = |desktop: &Desktop| Some((desktop.find(PLAYER)? - desktop.find(LANDMARK)?).normalize());
    let (start, first_bearing) = desktop.wait_for("the first frame", |desktop| offset(desktop).zip(bearing(desktop)));
    desktop.xdotool("search --name MicroRogue windowfocus --sync keydown d keydown Up");
    desktop.wait_for("the player to walk", |desktop| offset(desktop).filter(|&current| current > start + 60.0));
    desktop.xdotool("keyup d keyup Up key Escape");
    desktop.wait_for("the pause menu", |desktop| desktop.find(PLAYER).is_none().then_some(()));
    desktop.wait_for("leaving to close the journal", |desktop| {
        desktop.xdotool("mousemove 390 382 sleep 0.3 click 1 sleep 0.5");
        (!desktop.sandbox.path().join("data/save/run.journal").exists()).then_some(())
    });

    let verified = run(&desktop.sandbox, "replay data/save/run.replay --verify --format json --content m");
    let report = verified.json_lines().remove(0);
    assert!(verified.exit_code == 0 && report["ticks"].as_u64() > Some(10), "{report}");

    desktop.relaunch("--content m");
    desktop.wait_for("the title", |desktop| desktop.find(MENU).filter(|position| position.y < 260.0));
    desktop.wait_for("\"Continue\" to bring up the pause menu", |desktop| {
        desktop.xdotool("search --name MicroRogue windowfocus mousemove 640 235 sleep 0.3 click 1 sleep 0.5");
        desktop.find(MENU).filter(|position| position.x < 500.0)
    });
    desktop.xdotool("key Escape");
    assert!(desktop.wait_for("the run as it was left", offset) > start + 50.0);

    desktop.relaunch("replay data/save/run.replay --content m");
    desktop.wait_for("a click on the timeline to go back to the start", |desktop| {
        // The first click is on "Step", which pauses.
        desktop.xdotool("search --name MicroRogue windowfocus mousemove 352 624 sleep 0.2 click 1 sleep 0.2");
        desktop.xdotool("mousemove 214 584 sleep 0.2 click 1 sleep 0.5");
        bearing(desktop).filter(|current| current.distance(first_bearing) < 0.1)
    });
    desktop.xdotool("mousemove 832 624 sleep 0.3 click 1 sleep 0.5 keydown a");
    desktop.wait_for("the keys to take over", |desktop| offset(desktop).filter(|&current| current < start - 40.0));
}
