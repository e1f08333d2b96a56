//! Online games between real processes, on the loopback interface.

use std::io::{BufRead, BufReader, Read};
use std::process::{Child, ChildStdout, Stdio};

use serde_json::Value;

use crate::sandbox::{CommandOutput, Sandbox, run};

const LOOPBACK: &str = "--bind 127.0.0.1:0 --format json";
const MOD: (&str, &[u8]) = ("data/mods/Big rats/assets/mobs/rat.ron", br#"{"rat": Patch(health: 30)}"#);

/// A running `host` or `join`, which is killed when it is dropped.
struct PeerProcess {
    child: Child,
    output: BufReader<ChildStdout>,
    sandbox: Sandbox,
}

impl PeerProcess {
    fn start(sandbox: Sandbox, arguments: &str) -> Self {
        let mut command = sandbox.game(&format!("{arguments} --headless {LOOPBACK} --record run.replay"));
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        Self { output: BufReader::new(child.stdout.take().unwrap()), child, sandbox }
    }

    /// Returns the host, and the command that joins it.
    fn host(sandbox: Sandbox, arguments: &str) -> (Self, String) {
        let mut host = Self::start(sandbox, &format!("host --seed 1 --level prison --invulnerable {arguments}"));
        let line: Value = serde_json::from_str(&host.output.by_ref().lines().next().unwrap().unwrap()).unwrap();
        (host, format!("join {}", line["code"].as_str().unwrap()))
    }

    fn finish(&mut self) -> CommandOutput {
        let stdout = std::io::read_to_string(&mut self.output).unwrap();
        let stderr = std::io::read_to_string(self.child.stderr.take().unwrap()).unwrap();
        CommandOutput { exit_code: self.child.wait().unwrap().code().unwrap(), stdout, stderr }
    }

    fn wait_for_save(&self) {
        let is_saved = |_| {
            std::thread::sleep(std::time::Duration::from_millis(100));
            self.sandbox.path().join("data/save/run.replay").exists()
        };
        assert!((0..600).any(is_saved));
    }
}

impl Drop for PeerProcess {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

fn refusal(arguments: &str) -> String {
    let output = PeerProcess::start(Sandbox::empty(), arguments).finish();
    assert_eq!((output.exit_code, output.stdout.as_str()), (1, ""));
    output.stderr
}

#[test]
fn three_processes_with_borrowed_mods_end_on_one_hash_and_each_recording_verifies() {
    let (host, join) = PeerProcess::host(Sandbox::with(&[MOD]), "--players 3 --ticks 900");
    assert!(refusal(&join).contains("“Big rats” (1 kB). Add --accept-mods"));
    let borrower = PeerProcess::start(Sandbox::empty(), &format!("{join} --character knight --accept-mods"));
    let mut peers = [host, borrower, PeerProcess::start(Sandbox::with(&[MOD]), &join)];
    let reports = peers.each_mut().map(|peer| {
        let output = peer.finish();
        assert_eq!(output.exit_code, 0, "{}", output.stderr);
        output.json_lines().remove(0)
    });
    assert!(!peers[1].sandbox.path().join("data/mods").exists());
    for (peer, report) in peers.iter().zip(&reports) {
        assert!(report["ticks"] == 900 && report["desyncs"] == 0 && report["rollbacks"].is_u64(), "{report}");
        std::fs::copy(peer.sandbox.path().join("run.replay"), peers[0].sandbox.path().join("copy.replay")).unwrap();
        let verified = run(&peers[0].sandbox, "replay copy.replay --verify --format json").json_lines().remove(0);
        assert_eq!([&verified["hash"], &report["hash"]], [&reports[0]["hash"]; 2]);
    }
}

#[test]
fn a_stranger_is_told_why_not_and_a_guest_of_a_killed_host_has_a_save() {
    let (mut host, join) = PeerProcess::host(Sandbox::empty(), "--real-time");
    assert!(refusal("join nonsense").contains("not a game's code"));
    let mut wrong = join.clone().into_bytes();
    // The secret is at the end of a code.
    let index = wrong.len() - 6;
    wrong[index] = if wrong[index] == b'b' { b'c' } else { b'b' };
    assert!(refusal(&String::from_utf8(wrong).unwrap()).contains("code"));
    let mut guest = PeerProcess::start(Sandbox::empty(), &join);
    guest.wait_for_save();
    assert!(refusal(&join).contains("The game is full."));

    host.child.kill().unwrap();
    assert!(refusal(&join).contains("The host did not answer."));
    let output = guest.finish();
    output.assert_failed_with(&["The host has gone."]);
    let continued = run(&guest.sandbox, "simulate --continue --ticks 0 --format json").json_lines().remove(0);
    assert_eq!(continued["hash"], output.json_lines()[0]["hash"]);
}

/// The local addresses of the process's sockets of the internet protocols.
#[cfg(all(target_os = "linux", feature = "window"))]
fn sockets(process: u32) -> Vec<String> {
    let files = std::fs::read_dir(format!("/proc/{process}/fd")).unwrap().flatten();
    let files: Vec<_> = files.filter_map(|file| std::fs::read_link(file.path()).ok()).collect();
    let tables = ["tcp", "tcp6", "udp", "udp6"].map(|table| std::fs::read_to_string(format!("/proc/net/{table}")));
    let rows =
        tables.iter().flatten().flat_map(|table| table.lines().map(|row| Vec::from_iter(row.split_whitespace())));
    rows.filter(|row| files.contains(&format!("socket:[{}]", row[9]).into())).map(|row| row[1].into()).collect()
}

#[test]
#[cfg(all(target_os = "linux", feature = "window"))]
fn the_window_has_a_socket_only_while_it_hosts() {
    use crate::desktop::{Desktop, MENU, has_window_tools};

    if !has_window_tools() {
        return;
    }
    let mut desktop = Desktop::start(Sandbox::empty(), "");
    desktop.wait_for("the title", |desktop| desktop.find(MENU));
    assert_eq!(sockets(desktop.game.id()), [""; 0]);

    desktop.relaunch("host --bind 127.0.0.1:0");
    desktop.wait_for("the lobby", |desktop| desktop.find(MENU).filter(|button| button.y > 500.0));
    let open = sockets(desktop.game.id());
    assert!(open.len() == 1 && open[0].starts_with("0100007F:"), "{open:?}");
    desktop.xdotool("search --name MicroRogue windowfocus sleep 0.5 key Escape");
    desktop.wait_for("the socket to close", |desktop| sockets(desktop.game.id()).is_empty().then_some(()));
}
