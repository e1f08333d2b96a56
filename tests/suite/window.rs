//! Plays the real window under Xvfb with real keys and mouse, and looks at its pixels.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use crate::sandbox::Sandbox;
use glam::Vec2;
use resvg::tiny_skia::Pixmap;

/// `scripts/test` sets this, so that there a missing tool is a failure and not a skip.
const REQUIRED: &str = "MICROROGUE_REQUIRE_WINDOW";
const PLAYER: [u8; 3] = [0, 255, 255];
const TARGET: [u8; 3] = [255, 0, 255];
const LANDMARK: [u8; 3] = [255, 255, 0];

/// A square of one pure colour, whose middle is where a shot through its tile is seen.
fn marker([red, green, blue]: [u8; 3]) -> Vec<u8> {
    let shape = format!(r#"<rect x="12" y="17" width="40" height="40" fill="rgb({red},{green},{blue})"/>"#);
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg" width="64" height="76">{shape}</svg>"#).into_bytes()
}

fn can_run() -> bool {
    let missing = ["Xvfb", "xdotool"].into_iter().find(|tool| Command::new(tool).arg("-help").output().is_err());
    if let Some(tool) = missing {
        assert!(std::env::var_os(REQUIRED).is_none(), "{tool} is not installed");
        // Written past the test harness, which hides what a passing test prints.
        _ = writeln!(std::io::stderr(), "SKIPPED: this test of the real window needs {tool}");
    }
    missing.is_none()
}

struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

struct Desktop {
    game: Process,
    _server: Process,
    display: String,
    sandbox: Sandbox,
}

impl Desktop {
    fn start(sandbox: Sandbox, arguments: &str) -> Self {
        let mut server = Command::new("Xvfb");
        server
            .args(["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x720x24", "-fbdir"])
            .arg(sandbox.path());
        let mut server = Process(server.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap());
        let number = BufReader::new(server.0.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
        let display = format!(":{number}");
        let game = Process(
            sandbox
                .game(arguments)
                .env("DISPLAY", &display)
                .env("WINIT_X11_SCALE_FACTOR", "1")
                .stderr(Stdio::null())
                .spawn()
                .unwrap(),
        );
        Self { game, _server: server, display, sandbox }
    }

    fn xdotool(&self, arguments: &str) {
        assert!(
            Command::new("xdotool")
                .args(arguments.split(' '))
                .env("DISPLAY", &self.display)
                .status()
                .unwrap()
                .success()
        );
    }

    /// The middle of the pixels of `colour`. Xvfb keeps its screen in an XWD file, which ends with them as BGRX.
    fn find(&self, colour: [u8; 3]) -> Option<Vec2> {
        let file = std::fs::read(self.sandbox.path().join("Xvfb_screen0")).unwrap();
        let pixels = file[file.len() - 1280 * 720 * 4..].chunks(4).enumerate();
        let found = pixels.filter(|(_, bgrx)| [bgrx[2], bgrx[1], bgrx[0]] == colour);
        let points: Vec<Vec2> =
            found.map(|(index, _)| Vec2::new((index % 1280) as f32, (index / 1280) as f32)).collect();
        (points.len() > 100).then(|| points.iter().sum::<Vec2>() / points.len() as f32)
    }

    /// Looks again and again, for as long as the slowest machine could need.
    fn wait_for<T>(&mut self, what: &str, look: impl Fn(&Self) -> Option<T>) -> T {
        let seen = (0..600).find_map(|_| {
            std::thread::sleep(Duration::from_millis(100));
            assert!(self.game.0.try_wait().unwrap().is_none(), "the game ended while waiting for {what}");
            look(self)
        });
        seen.unwrap_or_else(|| panic!("waited in vain for {what}"))
    }
}

#[test]
fn the_player_walks_by_the_keys_and_fires_at_the_cursor() {
    if !can_run() {
        return;
    }
    let sandbox = Sandbox::with(&[
        ("m/assets/sprites/mobs/gunner.svg", &marker(PLAYER)),
        ("m/assets/sprites/props/tomb.svg", &marker(TARGET)),
        ("m/assets/sprites/props/keeper.svg", &marker(LANDMARK)),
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

    // The target is a few tiles off and a tile wide, so only shots at the cursor can break it.
    desktop.wait_for("the target to break", |desktop| {
        let Some(target) = desktop.find(TARGET) else {
            // It flashes white when it is hit, so it has gone only if it stays away.
            std::thread::sleep(Duration::from_secs(2));
            return desktop.find(TARGET).is_none().then_some(());
        };
        desktop.xdotool(&format!("mousemove {} {} click 1", target.x as i32, target.y as i32));
        None
    });

    desktop.xdotool("key Escape");
    desktop.wait_for("the pause menu to dim the game", |desktop| desktop.find(PLAYER).is_none().then_some(()));
    desktop.wait_for("a click on Resume to go on with the game", |desktop| {
        desktop.xdotool("mousemove 490 502 sleep 0.3 click 1");
        desktop.find(PLAYER)
    });
}

#[test]
fn a_click_on_the_map_takes_the_player_to_a_cleared_room() {
    if !can_run() {
        return;
    }
    let sandbox = Sandbox::with(&[
        ("m/assets/sprites/mobs/gunner.svg", &marker(PLAYER)),
        ("m/assets/sprites/props/keeper.svg", &marker(LANDMARK)),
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
fn screenshot_saves_a_real_frame_with_the_hud() {
    if !can_run() {
        return;
    }
    let sandbox = Sandbox::with(&[
        ("m/assets/sprites/mobs/gunner.svg", &marker(PLAYER)),
        ("m/assets/sprites/icons/heart_full.svg", &marker(TARGET)),
    ]);
    assert!(
        sandbox
            .game("screenshot --ticks 5 --size 800x450 --out frame.png --content m")
            .output()
            .unwrap()
            .status
            .success()
    );
    let frame = Pixmap::load_png(sandbox.path().join("frame.png")).unwrap();
    let count = |colour: [u8; 3]| frame.data().chunks(4).filter(|rgba| rgba[..3] == colour).count();
    assert_eq!((frame.width(), frame.height()), (800, 450));
    assert!(count(PLAYER) > 100 && count(TARGET) > 100);
}
