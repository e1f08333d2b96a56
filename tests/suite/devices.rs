//! Tests of the cursor, the keyboard layout and the monitor, with the real window.

use std::process::{Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use crate::desktop::{Desktop, MENU, PLAYER, Process, has_window_tools, sandbox_with_marked_player};
use crate::sandbox::Sandbox;

/// Starts a run in a window that has the focus, with the keyboard `layout`.
fn start_playing(layout: &str) -> Desktop {
    let sandbox = sandbox_with_marked_player();
    let mut desktop = Desktop::start_with(sandbox, "play --seed 1 --content m", |display| {
        assert!(Command::new("setxkbmap").args(["-display", display, layout]).status().unwrap().success());
    });
    desktop.wait_for("the first frame", |desktop| desktop.find(PLAYER));
    desktop.xdotool("search --name MicroRogue windowfocus --sync");
    desktop
}

/// The number that xdotool prints as `name=number`.
fn xdotool_number(desktop: &Desktop, arguments: &str, name: &str) -> Option<i32> {
    let output = Command::new("xdotool").args(arguments.split(' ')).env("DISPLAY", &desktop.display).output().unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    text.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix('=')?.parse().ok())
}

#[test]
fn the_cursor_stays_in_the_window_during_play_and_is_free_in_the_pause_menu() {
    if !has_window_tools() {
        return;
    }
    let mut desktop = start_playing("us");
    desktop.xdotool("search --name MicroRogue windowsize 800 600");
    let can_leave_window = |desktop: &Desktop| {
        desktop.xdotool("mousemove 400 300 sleep 0.1 mousemove 1200 300 sleep 0.1");
        xdotool_number(desktop, "getmouselocation --shell", "X").unwrap() > 800
    };
    desktop.wait_for("the cursor to be confined", |desktop| (!can_leave_window(desktop)).then_some(()));
    desktop.xdotool("key Escape");
    desktop.wait_for("the cursor to be free", |desktop| can_leave_window(desktop).then_some(()));
}

/// The pixels of the pause menu's prompt for walking, once they have stopped changing.
fn walking_prompt(desktop: &mut Desktop) -> Vec<u8> {
    let pixels = |desktop: &Desktop| {
        let screen = desktop.screen();
        let rows = screen.chunks(1280 * 4).skip(452).take(28);
        rows.flat_map(|row| &row[276 * 4..440 * 4]).copied().collect::<Vec<u8>>()
    };
    desktop.wait_for("the pause menu", |desktop| {
        if desktop.find(PLAYER).is_some() || desktop.find(MENU).is_none() {
            return None;
        }
        let before = pixels(desktop);
        sleep(Duration::from_secs(2));
        (pixels(desktop) == before).then_some(before)
    })
}

#[test]
fn prompts_name_the_keys_of_an_azerty_keyboard_before_any_has_been_pressed() {
    if !has_window_tools() {
        return;
    }
    let prompt_on = |layout| {
        let mut desktop = start_playing(layout);
        desktop.xdotool("key Escape");
        let prompt = walking_prompt(&mut desktop);
        // The X keycodes of the four walking keys.
        desktop.xdotool("key 25 38 39 40 sleep 1");
        assert!(walking_prompt(&mut desktop) == prompt, "pressing the keys changed their names on {layout}");
        prompt
    };
    // Both mostly wait, so they run at the same time.
    let (american, french) = rayon::join(|| prompt_on("us"), || prompt_on("fr"));
    assert!(american != french);
}

#[test]
fn the_first_window_fits_a_monitor_that_is_scaled_to_150_percent() {
    if !has_window_tools() {
        return;
    }
    // `Desktop` always starts the game unscaled, so that process only prints its version and a second one is started.
    let desktop = Desktop::start(Sandbox::empty(), "--version");
    let mut command = desktop.sandbox.game("");
    command.env("DISPLAY", &desktop.display).env("WINIT_X11_SCALE_FACTOR", "1.5").stderr(Stdio::null());
    let _game = Process::spawn(&mut command);
    let fits = (0..600).any(|_| {
        sleep(Duration::from_millis(100));
        let measure =
            |name| xdotool_number(&desktop, "search --onlyvisible --name MicroRogue getwindowgeometry --shell", name);
        let [Some(x), Some(y), Some(width), Some(height)] = ["X", "Y", "WIDTH", "HEIGHT"].map(measure) else {
            return false;
        };
        x >= 0 && y >= 0 && x + width <= 1280 && y + height <= 720 && height > 500
    });
    assert!(fits);
}
