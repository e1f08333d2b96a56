//! Tests of what is drawn, and of what happens when there is no graphics adapter.

use glam::UVec2;
use resvg::tiny_skia::Pixmap;

use crate::desktop::{
    Desktop, MENU, PLAYER, TARGET, has_window_tools, marker_sprite, sandbox_with_marked_player, shows,
};
use crate::sandbox::{Sandbox, run};

#[test]
fn screenshot_saves_a_real_frame_with_the_hud() {
    if !has_window_tools() {
        return;
    }
    let sandbox = Sandbox::with(&[
        ("m/assets/sprites/mobs/gunner.svg", &marker_sprite(PLAYER)),
        ("m/assets/sprites/icons/heart_full.svg", &marker_sprite(TARGET)),
    ]);
    assert_eq!(run(&sandbox, "screenshot --ticks 5 --size 800x450 --out frame.png --content m").exit_code, 0);
    let frame = Pixmap::load_png(sandbox.path().join("frame.png")).unwrap();
    let count = |colour: [u8; 3]| frame.data().chunks(4).filter(|rgba| shows(rgba, colour)).count();
    assert_eq!((frame.width(), frame.height()), (800, 450));
    assert!(count(PLAYER) > 100 && count(TARGET) > 100);
}

#[test]
fn screenshot_stops_at_the_first_interrupt() {
    if !has_window_tools() {
        return;
    }
    let mut desktop = Desktop::start(Sandbox::empty(), "screenshot --frames 200 --size 160x90 --out frame.png");
    desktop.wait_for("a frame", |desktop| desktop.sandbox.path().join("frame-0001.png").exists().then_some(()));
    assert!(!desktop.game.stop_with_signal("INT").success());
}

#[test]
fn no_wall_or_prop_hides_the_player() {
    if !has_window_tools() {
        return;
    }
    let square = |side: u32, [red, green, blue]: [u8; 3]| {
        let shape = format!(r#"<rect width="{side}" height="{side}" fill="rgb({red},{green},{blue})"/>"#);
        format!(r#"<svg xmlns="http://www.w3.org/2000/svg" width="{side}" height="{side}">{shape}</svg>"#).into_bytes()
    };
    // The player is in a corner beside a huge tomb. Depending on the room's rotation, a wall or the tomb is in front.
    let room = include_str!("../fixtures/shooting_range.ron").replace("#......p......#", "#.............#");
    let room = room.replace(
        "#...T.........#\",\n        \"#.............#\",\n        \"#.",
        "#.............#\",\n        \"#.T...........#\",\n        \"#p",
    );
    let sandbox = Sandbox::with(&[
        ("m/assets/sprites/mobs/gunner.svg", &square(64, PLAYER)),
        ("m/assets/sprites/props/tomb.svg", &square(256, TARGET)),
        ("m/rooms/prison/start.ron", room.as_bytes()),
    ]);
    for (seed, is_tomb_in_front) in [(1, false), (2, true)] {
        assert_eq!(run(&sandbox, &format!("screenshot --seed {seed} --out frame.png --content m")).exit_code, 0);
        let frame = Pixmap::load_png(sandbox.path().join("frame.png")).unwrap();
        let pixels = |is_wanted: fn(&[u8]) -> bool| -> Vec<UVec2> {
            let matching = frame.data().chunks(4).zip(0..).filter(|(rgba, _)| is_wanted(rgba));
            matching.map(|(_, index)| UVec2::new(index % 1280, index / 1280)).collect()
        };
        let player = pixels(|rgba| shows(rgba, PLAYER));
        let tomb = pixels(|rgba| shows(rgba, TARGET));
        let corner = |pick: fn(UVec2, UVec2) -> UVec2| player.iter().copied().reduce(pick).unwrap();
        let span = corner(UVec2::max) - corner(UVec2::min);
        assert!(span.y * 10 > span.x * 9 && player.len() as u32 * 10 > span.x * span.x * 7, "seed {seed}");
        assert_eq!(tomb.last().unwrap().y > player.last().unwrap().y, is_tomb_in_front, "seed {seed}");
    }
}

#[test]
fn the_game_survives_being_hidden_and_shrunk_to_nothing() {
    if !has_window_tools() {
        return;
    }
    let mut desktop = Desktop::start(sandbox_with_marked_player(), "play --seed 1 --content m");
    desktop.wait_for("the first frame", |desktop| desktop.find(PLAYER));
    let shrunk = ["windowsize 1 1", "windowsize 600 1", "windowsize 1 600"].map(|hide| (hide, "windowsize 1280 720"));
    for (hide, restore) in shrunk.into_iter().chain([("windowunmap", "windowmap")]) {
        desktop.xdotool(&format!("search --name MicroRogue {hide} sleep 1"));
        desktop.xdotool(&format!("search --name MicroRogue {restore} sleep 1"));
        // A hidden window loses the focus, and comes back paused.
        desktop.wait_for("the picture to be back", |desktop| desktop.find(PLAYER).or(desktop.find(MENU)));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_graphics_adapter_the_game_says_so() {
    let sandbox = Sandbox::empty();
    let mut game = sandbox.game("screenshot --out frame.png");
    let output = game.env("VK_DRIVER_FILES", "none").env("VK_ICD_FILENAMES", "none").output().unwrap();
    assert!(output.status.code() == Some(1) && String::from_utf8_lossy(&output.stderr).contains("no graphics adapter"));
}
