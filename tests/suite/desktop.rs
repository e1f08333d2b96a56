//! Runs the real window under Xvfb, sends it real key and mouse input, and reads its pixels.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::Duration;

use glam::Vec2;

use crate::sandbox::{GAME, Sandbox};

/// `scripts/test` sets this, so that there a missing tool is a failure and not a skip.
const REQUIRE_WINDOW_VARIABLE: &str = "MICROROGUE_REQUIRE_WINDOW";
/// Pure colours that the game never draws. A test replaces a sprite with a square of one, and then finds it on screen.
pub const PLAYER: [u8; 3] = [0, 255, 255];
pub const TARGET: [u8; 3] = [255, 0, 255];
pub const LANDMARK: [u8; 3] = [255, 255, 0];
/// The colour of the button that has the focus.
pub const MENU: [u8; 3] = [0x3e, 0xe6, 0xa8];

/// Whether `pixel` has `colour`. A pure colour also counts when the room's light has shaded it.
pub fn shows(pixel: &[u8], colour: [u8; 3]) -> bool {
    let is_pure = [PLAYER, TARGET, LANDMARK].contains(&colour);
    let is_near = |(&found, wanted): (&u8, u8)| match wanted {
        255 if is_pure => found > 170,
        0 if is_pure => found < 12,
        _ => found == wanted,
    };
    pixel.iter().zip(colour).all(is_near)
}

/// An SVG sprite of a square in one pure colour, centred on where a shot through its tile is drawn.
pub fn marker_sprite([red, green, blue]: [u8; 3]) -> Vec<u8> {
    let shape = format!(r#"<rect x="12" y="17" width="40" height="40" fill="rgb({red},{green},{blue})"/>"#);
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg" width="64" height="76">{shape}</svg>"#).into_bytes()
}

/// A sandbox with a mod in `m` that draws the gunner in the colour [`PLAYER`].
pub fn sandbox_with_marked_player() -> Sandbox {
    Sandbox::with(&[("m/assets/sprites/mobs/gunner.svg", &marker_sprite(PLAYER))])
}

/// Whether the tools for testing the window are installed.
pub fn has_window_tools() -> bool {
    let missing = ["Xvfb", "xdotool"].into_iter().find(|tool| Command::new(tool).arg("-help").output().is_err());
    if let Some(tool) = missing {
        assert!(std::env::var_os(REQUIRE_WINDOW_VARIABLE).is_none(), "{tool} is not installed");
        // Written directly to stderr, because the test harness hides what a passing test prints.
        _ = writeln!(std::io::stderr(), "SKIPPED: this test of the real window needs {tool}");
    }
    missing.is_none()
}

/// A child process that is killed when it is dropped.
pub struct Process(Child);

impl Process {
    pub fn spawn(command: &mut Command) -> Self {
        Self(command.spawn().unwrap())
    }

    pub fn id(&self) -> u32 {
        self.0.id()
    }

    pub fn signal(&self, name: &str) {
        assert!(Command::new("sh").args(["-c", &format!("kill -{name} {}", self.0.id())]).status().unwrap().success());
    }

    /// Sends the named signal, and returns the exit status.
    pub fn stop_with_signal(&mut self, signal: &str) -> ExitStatus {
        self.signal(signal);
        self.wait()
    }

    pub fn wait(&mut self) -> ExitStatus {
        self.0.wait().unwrap()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

/// Starts the game on the X `display`, through the `wrapper` command unless that is empty.
fn launch(sandbox: &Sandbox, display: &str, arguments: &str, wrapper: &[&str]) -> Process {
    // When the tests run as a script's background job they ignore these signals, and the game would inherit that.
    let mut command = Command::new("env");
    command.arg("--default-signal=INT,TERM,HUP").args(wrapper).arg(GAME);
    let mut game = sandbox.isolate(command, arguments);
    Process::spawn(game.env("DISPLAY", display).env("WINIT_X11_SCALE_FACTOR", "1").stderr(Stdio::null()))
}

/// The game, running on a virtual X display of its own.
pub struct Desktop {
    pub game: Process,
    /// The Xvfb process.
    pub server: Process,
    /// The value of `DISPLAY`, such as `:1`.
    pub display: String,
    pub sandbox: Sandbox,
}

impl Desktop {
    pub fn start(sandbox: Sandbox, arguments: &str) -> Self {
        Self::start_with(sandbox, arguments, |_| {})
    }

    /// `prepare` gets the name of the display before the game starts.
    pub fn start_with(sandbox: Sandbox, arguments: &str, prepare: impl FnOnce(&str)) -> Self {
        let mut server = Command::new("Xvfb");
        server
            .args(["-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0", "1280x720x24", "-fbdir"])
            .arg(sandbox.path());
        let mut server = Process::spawn(server.stdout(Stdio::piped()).stderr(Stdio::null()));
        let number = BufReader::new(server.0.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
        let display = format!(":{number}");
        prepare(&display);
        Self { game: launch(&sandbox, &display, arguments, &[]), server, display, sandbox }
    }

    /// Kills the game, with no chance to clean up, and starts it again.
    pub fn relaunch(&mut self, arguments: &str) {
        self.relaunch_under(&[], arguments);
    }

    /// Like `relaunch`, through a wrapper command such as `nohup`.
    pub fn relaunch_under(&mut self, wrapper: &[&str], arguments: &str) {
        self.game.0.kill().unwrap();
        self.game.0.wait().unwrap();
        self.game = launch(&self.sandbox, &self.display, arguments, wrapper);
        // Until the new window is visible, the screen may still show the old one.
        self.xdotool("sleep 0.5 search --sync --onlyvisible --name MicroRogue");
    }

    pub fn xdotool(&self, arguments: &str) {
        assert!(
            Command::new("xdotool")
                .args(arguments.split(' '))
                .env("DISPLAY", &self.display)
                .status()
                .unwrap()
                .success()
        );
    }

    /// The screen's pixels as BGRX, row by row. Xvfb keeps them at the end of an XWD file.
    pub fn screen(&self) -> Vec<u8> {
        let mut file = std::fs::read(self.sandbox.path().join("Xvfb_screen0")).unwrap();
        file.split_off(file.len() - 1280 * 720 * 4)
    }

    /// The centre of the pixels of `colour`.
    pub fn find(&self, colour: [u8; 3]) -> Option<Vec2> {
        let screen = self.screen();
        let pixels = screen.chunks(4).enumerate();
        let matching = pixels.filter(|(_, bgrx)| shows(&[bgrx[2], bgrx[1], bgrx[0]], colour));
        let points: Vec<Vec2> =
            matching.map(|(index, _)| Vec2::new((index % 1280) as f32, (index / 1280) as f32)).collect();
        (points.len() > 100).then(|| points.iter().sum::<Vec2>() / points.len() as f32)
    }

    /// Polls `check` until it returns a value, for as long as the slowest machine could need.
    pub fn wait_for<T>(&mut self, description: &str, check: impl Fn(&Self) -> Option<T>) -> T {
        let result = (0..600).find_map(|_| {
            std::thread::sleep(Duration::from_millis(100));
            assert!(self.game.0.try_wait().unwrap().is_none(), "the game ended while waiting for {description}");
            check(self)
        });
        result.unwrap_or_else(|| panic!("timed out waiting for {description}"))
    }
}
