//! The editor's frames, and the time from an edit to the sandbox, with the game's content and with ten times as much.

use std::fs;
use std::path::Path;
use std::time::Duration;

use microrogue::rig::OffscreenEditor;

/// Each of these may be defined only once.
const UNIQUE: [&str; 4] = ["assets/rules", "assets/tiles", "assets/unlocks", "assets/challenges"];

/// Writes a mod that holds a copy of the game's content, with `prefix` before each name.
fn write_copy(folder: &Path, prefix: &str) {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let files =
        ["assets", "rooms", "levels"].into_iter().flat_map(|top| walkdir::WalkDir::new(root.join(top))).flatten();
    for file in files.filter(|file| file.path().extension().is_some_and(|end| end == "ron" || end == "svg")) {
        let path = file.path().strip_prefix(root).expect("the file is in the project");
        if UNIQUE.iter().all(|unique| !path.with_extension("").starts_with(unique)) {
            let text = fs::read_to_string(file.path()).expect("the file is text");
            let renamed = text.replace("\n    \"", &format!("\n    \"{prefix}"));
            // A room, a level or a sprite has the name of its file.
            let file_prefix = if renamed == text { prefix } else { "" };
            let copy = folder.join(path).with_file_name(format!("{file_prefix}{}", file.file_name().display()));
            fs::create_dir_all(copy.parent().expect("it has a folder")).expect("the folder can be made");
            fs::write(copy, renamed).expect("the copy can be written");
        }
    }
}

#[expect(clippy::disallowed_methods, reason = "a benchmark keeps time")]
fn timed(work: impl FnOnce()) -> Duration {
    let start = std::time::Instant::now();
    work();
    start.elapsed()
}

fn median(mut times: Vec<Duration>) -> Duration {
    times.sort();
    times[times.len() / 2]
}

fn main() {
    let reloads = [1, 10].map(|scale| {
        let data = tempfile::tempdir().expect("there is a temporary folder");
        (1..scale).for_each(|copy| write_copy(&data.path().join(format!("mods/{copy}")), &format!("c{copy}_")));
        let mut editor = OffscreenEditor::new(data.path()).unwrap_or_else(|errors| panic!("{errors}"));
        println!("{} definitions:", editor.count());
        for (kind, name) in [("room", "prison/bridge"), ("sprite", "mobs/rat"), ("weapon", "pistol"), ("mob", "warden")] {
            editor.open(kind, name);
            println!("  a frame with the {kind} {name}: {:.1?}", median((0..41).map(|_| timed(|| editor.frame())).collect()));
        }
        let edit = |health: u32| {
            let frame = timed(|| {
                editor.set("health", &health.to_string());
                editor.frame();
            });
            [frame, timed(|| editor.reload()), timed(|| editor.frame())]
        };
        let edits: Vec<_> = (100..111).map(edit).collect();
        let [frame, reload, after] = [0, 1, 2].map(|part| median(edits.iter().map(|times| times[part]).collect()));
        println!("  the frame of an edit: {frame:.1?}; then until the sandbox has it: {reload:.1?}; the next frame: {after:.1?}");
        reload
    });
    println!("a reload takes {:.1} times as long", reloads[1].div_duration_f64(reloads[0]));
}
