//! Renamed copies of the game's content, as mods.

use std::fs;
use std::path::Path;

/// Each of these may be defined only once.
const UNIQUE: [&str; 4] = ["assets/rules", "assets/tiles", "assets/unlocks", "assets/challenges"];

/// Writes a mod that holds a copy of the game's content, with `prefix` before each name.
pub fn write_copy(folder: &Path, prefix: &str) {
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
