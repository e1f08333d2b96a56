//! Runs the real executable in a temporary folder.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

pub const GAME: &str = env!("CARGO_BIN_EXE_microrogue");

/// A temporary folder in which the game runs. The game's data folder is `data/` inside it.
pub struct Sandbox(TempDir);

impl Sandbox {
    pub fn empty() -> Self {
        Self::with(&[])
    }

    /// A new folder with `files` in it.
    pub fn with(files: &[(&str, &[u8])]) -> Self {
        let sandbox = Self(tempfile::Builder::new().prefix("micro rogue é ").tempdir().unwrap());
        for (path, bytes) in files {
            let path = sandbox.path().join(path);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, bytes).unwrap();
        }
        sandbox
    }

    /// Copies the folder `fixture` of tests/fixtures to `to`.
    pub fn copy(&self, fixture: &str, to: &str) {
        let from = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(fixture);
        for file in walkdir::WalkDir::new(&from).into_iter().flatten().filter(|entry| entry.file_type().is_file()) {
            let copy = self.path().join(to).join(file.path().strip_prefix(&from).unwrap());
            fs::create_dir_all(copy.parent().unwrap()).unwrap();
            fs::copy(file.path(), copy).unwrap();
        }
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    /// The game with these arguments, with no display and none of the user's own files.
    pub fn game(&self, arguments: &str) -> Command {
        self.isolate(Command::new(GAME), arguments)
    }

    /// Makes `command`, which must start the game, run in the sandbox with `arguments` and no display.
    pub fn isolate(&self, mut command: Command, arguments: &str) -> Command {
        command.current_dir(self.path()).args(["--data-dir", "data"]).args(arguments.split_whitespace());
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command
    }
}

/// The exit code, standard output and standard error of a command.
pub struct CommandOutput {
    pub exit_code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl CommandOutput {
    /// Each line of standard output, parsed as JSON.
    pub fn json_lines(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// Asserts that the command exited with code 1, and that standard error contains each of `parts`.
    #[track_caller]
    pub fn assert_failed_with(&self, parts: &[&str]) {
        assert_eq!(self.exit_code, 1, "{}", self.stderr);
        for &part in parts {
            assert!(self.stderr.contains(part), "no `{part}` in\n{}", self.stderr);
        }
    }
}

/// Runs the game in `sandbox` until it exits. `arguments` are separated by spaces.
pub fn run(sandbox: &Sandbox, arguments: &str) -> CommandOutput {
    let output = sandbox.game(arguments).output().unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(!stderr.contains("panicked"), "{stderr}");
    CommandOutput { exit_code: output.status.code().unwrap(), stdout, stderr }
}

/// Runs the game in an empty sandbox.
pub fn run_without_files(arguments: &str) -> CommandOutput {
    run(&Sandbox::empty(), arguments)
}
