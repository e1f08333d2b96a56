//! The editor's frames, and the time from an edit to the sandbox, with the game's content and with ten times as much.

mod copies;
mod timing;

use copies::write_copy;
use microrogue::rig::OffscreenEditor;
use timing::{median, timed};

fn main() {
    let reloads = [1, 10].map(|scale| {
        let data = tempfile::tempdir().expect("there is a temporary folder");
        (1..scale).for_each(|copy| write_copy(&data.path().join(format!("mods/{copy}")), &format!("c{copy}_")));
        let mut editor = OffscreenEditor::new(data.path()).unwrap_or_else(|errors| panic!("{errors}"));
        println!("{} definitions:", editor.count());
        for (kind, name) in [("room", "prison/bridge"), ("sprite", "mobs/rat"), ("weapon", "pistol"), ("mob", "warden")]
        {
            editor.open(kind, name);
            let frame = median((0..41).map(|_| timed(|| editor.frame()).0).collect());
            println!("  a frame with the {kind} {name}: {frame:.1?}");
        }
        let edit = |health: u32| {
            let frame = timed(|| {
                editor.set("health", &health.to_string());
                editor.frame();
            });
            [frame.0, timed(|| editor.reload()).0, timed(|| editor.frame()).0]
        };
        let edits: Vec<_> = (100..111).map(edit).collect();
        let [frame, reload, after] = [0, 1, 2].map(|part| median(edits.iter().map(|times| times[part]).collect()));
        print!("  the frame of an edit: {frame:.1?}; ");
        println!("then until the sandbox has it: {reload:.1?}; the next frame: {after:.1?}");
        reload
    });
    println!("a reload takes {:.1} times as long", reloads[1].div_duration_f64(reloads[0]));
}
