//! Tests the room editor in the real window: painting, playtesting, crash recovery and saving.

use std::fs;

use crate::desktop::{Desktop, LANDMARK, TARGET, has_window_tools, marker_sprite};
use crate::sandbox::{Sandbox, run};

const FILE: &str = "m/rooms/prison/start.ron";
const ROOM: &str = include_str!("../fixtures/keeper_start.ron");
/// The xdotool commands that paint a pit in the middle of the canvas, which is the middle of the room.
const PAINT_A_PIT: &str = "key 3 sleep 0.3 mousemove 554 340 sleep 0.3 click 1";

#[test]
fn a_painted_tile_survives_a_playtest_and_a_crash_and_once_saved_is_in_the_file_and_on_a_floor() {
    if !has_window_tools() {
        return;
    }
    let sandbox = Sandbox::with(&[
        (FILE, ROOM.as_bytes()),
        ("m/assets/sprites/mobs/gunner.svg", &marker_sprite(LANDMARK)),
        ("m/assets/sprites/icons/heart_full.svg", &marker_sprite(TARGET)),
    ]);
    let (file, journal) = (sandbox.path().join(FILE), sandbox.path().join("data/recovery/unsaved-1.ron"));
    let mut desktop = Desktop::start(sandbox, &format!("edit {FILE}"));
    let await_editor = |desktop: &mut Desktop| {
        let preview = |desktop: &Desktop| desktop.find(LANDMARK).filter(|player| player.x > 900.0);
        desktop.wait_for("the player in the preview", |desktop| {
            if desktop.find(TARGET).is_none() { preview(desktop) } else { None }
        });
        desktop.xdotool("search --name MicroRogue windowfocus --sync");
    };
    await_editor(&mut desktop);
    desktop.xdotool(PAINT_A_PIT);
    desktop.wait_for("the stroke to reach the recovery journal", |_| journal.exists().then_some(()));

    desktop.xdotool("key F5");
    desktop.wait_for("the hearts of the game", |desktop| desktop.find(TARGET));
    desktop.xdotool("key F5");
    await_editor(&mut desktop);
    desktop.xdotool("key ctrl+z");
    desktop.wait_for("the stroke to be undone", |_| (!journal.exists()).then_some(()));
    desktop.xdotool("key ctrl+y");
    desktop.wait_for("the stroke to be redone", |_| journal.exists().then_some(()));

    desktop.relaunch(&format!("edit {FILE}"));
    assert_eq!(fs::read_to_string(&file).unwrap(), ROOM);
    desktop.wait_for("the killed window to go", |desktop| desktop.find(LANDMARK).is_none().then_some(()));
    await_editor(&mut desktop);
    desktop.xdotool("key ctrl+s");
    let saved = desktop.wait_for("the file to change", |_| fs::read_to_string(&file).ok().filter(|text| text != ROOM));
    let changed: Vec<_> =
        saved.lines().zip(ROOM.lines()).filter(|(new, old)| new != old).map(|(new, _)| new.trim()).collect();
    assert_eq!(changed, ["\"##.....o.....##\",", "\"##Y....o.....##\","]);

    let floor = run(&desktop.sandbox, "generate --level prison --format json --content m").json_lines().remove(0);
    let start = floor["nodes"].as_array().unwrap().iter().find(|node| node["designation"] == "start").unwrap();
    let [x, y] = [0, 1].map(|axis| start["origin"][axis].as_u64().unwrap() as usize + 7);
    assert_eq!(floor["tiles"][y].as_str().unwrap().chars().nth(x), Some('o'));
}
