//! Tests of mods in the many ways that people pack and unpack them. Each must load or get a warning.

use std::io::{Cursor, Write};

use microrogue::content::{Content, Sources};
use microrogue::dungeon::{Seed, generate};
use zip::write::SimpleFileOptions;

use crate::sandbox::{Sandbox, run};

const GEM: &[u8] =
    br#"{"gem": (name: "Gem", about: "Ten coins.", sprite: "items/coin", effects: [Coins(10)], joins: {"chest": 1})}"#;
const GEM_PATH: &str = "assets/items/pickups/gem.ron";
const LEVEL: &str = include_str!("../../levels/prison.ron");

/// The bytes of a zip that holds `files`, each a path and its contents.
fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in files {
        zip.start_file(*path, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// The built-in sources, with the sandbox as the mods folder.
fn sources_with_mods(sandbox: &Sandbox) -> Sources {
    Sources::built_in().with_mods(sandbox.path())
}

#[track_caller]
fn load(sources: &Sources) -> Content {
    sources.load().unwrap_or_else(|errors| panic!("{errors}"))
}

/// Loads `sources` with an extra loot table that names the gem. The only warning must be that the table is unused.
#[track_caller]
fn assert_has_gem(sources: Sources, case: &str) {
    let sources = sources.with_files([("assets/loot/probe.ron", r#"{"probe": {Pickup("gem"): 1}}"#)]);
    let content = sources.load().unwrap_or_else(|errors| panic!("{case}: {errors}\n{:?}", sources.skipped()));
    assert_eq!(content.warnings().len(), 1, "{case}: {:?}", content.warnings());
}

#[test]
fn a_layout_that_is_unambiguous_loads_like_a_clean_mod() {
    let commented = [&b"// assets/items/pickups/gem.ron\n"[..], GEM].concat();
    let zip = zipped(&[("gems\\Assets\\items\\pickups\\gem.ron", GEM), ("__MACOSX/gems/._gem.ron", b"\xff")]);
    let bare_zip = zipped(&[(GEM_PATH, GEM), ("README.md", b"")]);
    for (path, bytes) in [
        ("m/gems-1.0/gems/assets/items/pickups/gem.ron", GEM),
        ("m/items/pickups/gem.ron", GEM),
        ("m/Assets/Items/Pickups/Gem.RON", GEM),
        ("m/assets/items/pickups/gem.ron.txt", GEM),
        ("#1/assets/items/pickups/gem.ron", GEM),
        ("~m/assets/items/pickups/~new/gem.ron", GEM),
        ("rooms/assets/items/pickups/gem.ron", GEM),
        (GEM_PATH, GEM),
        ("gem.ron", GEM),
        ("Pickups.ron", GEM),
        ("m/treasure.ron", &commented[..]),
        ("gems.ZIP", &zip[..]),
        ("downloads/gems.zip", &bare_zip[..]),
    ] {
        let sandbox = Sandbox::with(&[(path, bytes)]);
        assert_has_gem(sources_with_mods(&sandbox), path);
        let top = if path == GEM_PATH { "" } else { path.split('/').next().unwrap() };
        assert_has_gem(Sources::built_in().with_folder(&sandbox.path().join(top)), path);
    }
}

#[test]
fn a_level_outside_any_folder_is_recognized_by_its_fields() {
    assert!(load(&sources_with_mods(&Sandbox::with(&[("Keep.ron", LEVEL.as_bytes())]))).levels().contains(&"Keep"));
}

#[test]
fn junk_files_are_skipped_without_a_warning() {
    let junk = [
        ".DS_Store",
        "README.txt",
        "m/.git/x.ron",
        "m/LICENSE",
        "m/preview.png",
        "m/assets/Thumbs.db",
        "m/assets/desktop.ini",
        "m/assets/._gem.ron",
        "m/assets/gem.ron~",
        "m/assets/gem.ron.bak",
        "m/assets/.gem.ron.swp",
    ];
    let mut files: Vec<(&str, &[u8])> = junk.iter().map(|&path| (path, &b"\xff"[..])).collect();
    files.push(("m/assets/items/pickups/gem.ron", GEM));
    assert_has_gem(sources_with_mods(&Sandbox::with(&files)), "junk");
}

#[test]
fn anything_else_gets_a_warning_that_names_it() {
    let nested = zipped(&[("inner.zip", &zipped(&[(GEM_PATH, GEM)])[..])]);
    let escaping = zipped(&[("../assets/mobs.ron", b"{}")]);
    let oversized = zipped(&[(GEM_PATH, &vec![b' '; 5 << 20][..])]);
    let names: Vec<String> = (0..10_001).map(|index| index.to_string()).collect();
    let too_many_entries = zipped(&names.iter().map(|name| (name.as_str(), &b""[..])).collect::<Vec<_>>());
    for (path, bytes, named, advice) in [
        ("gems.rar", GEM, "gems.rar", "only .zip"),
        ("gems.tar.gz", GEM, "gems.tar.gz", "only .zip"),
        ("cut.zip", GEM, "cut.zip", "damaged"),
        ("outer.zip", &nested[..], "inner.zip", "inside a mod or another zip"),
        ("a.zip", &escaping[..], "a.zip", "points outside"),
        ("a.zip", &oversized[..], "a.zip", "over 4 MB"),
        ("a.zip", &too_many_entries[..], "a.zip", "entries"),
        ("odd.ron", &b"{}"[..], "odd.ron", "what kind of content"),
        ("odd.ron", &b"{\n("[..], "odd.ron", "line 2"),
        ("empty/README.md", GEM, "empty", "no content"),
        (".gems/assets/items/pickups/gem.ron", GEM, ".gems", "starts with a dot"),
        ("m/stuff/gem.ron", GEM, "stuff", "outside"),
        ("m/inner/assets/items/pickups/gem.ron", GEM, "inner", "inside another"),
        ("m/assets/sprites/coin.jpg", GEM, "coin.jpg", "PNG"),
        ("m/assets/sounds/ding.mp3", GEM, "ding.mp3", "Ogg"),
        ("m/assets/gem.ron.rtf", GEM, "gem.ron.rtf", "plain text"),
        ("m/assets/mobs.ron.txt", GEM, "mobs.ron.txt", "same name"),
        ("deep/er/assets/mob.ron", GEM, "mob.ron", "did you mean `assets/mobs`"),
    ] {
        let content = load(&sources_with_mods(&Sandbox::with(&[(path, bytes), ("m/assets/mobs.ron", b"{}")])));
        let [warning] = content.warnings() else { panic!("{path}: {:?}", content.warnings()) };
        assert!(warning.file.ends_with(named) && warning.message.contains(advice), "{warning:?}");
    }
}

#[test]
fn an_encrypted_zip_gets_a_warning_that_says_what_to_do_and_other_mods_still_load() {
    let mut zip = zipped(&[("levels/secret.ron", LEVEL.as_bytes())]);
    // Bit 0 of an entry's flags marks it as encrypted. Its local header and the central directory each have the flags.
    for (signature, flags_offset) in [(b"PK\x03\x04", 6), (b"PK\x01\x02", 8)] {
        let header = zip.windows(signature.len()).position(|bytes| bytes == signature).unwrap();
        zip[header + flags_offset] |= 1;
    }
    let sandbox = Sandbox::with(&[
        ("a/levels/before.ron", LEVEL.as_bytes()),
        ("locked.zip", &zip),
        ("z/levels/after.ron", LEVEL.as_bytes()),
    ]);
    let sources = sources_with_mods(&sandbox);
    let [warning] = sources.skipped() else { panic!("{:?}", sources.skipped()) };
    assert!(warning.file.ends_with("locked.zip"), "{warning:?}");
    assert_eq!(warning.message, "not loaded: this zip is encrypted; unpack it with its password");
    let content = load(&sources);
    assert!(content.warnings().contains(warning));
    assert_eq!(["before", "secret", "after"].map(|level| content.levels().contains(&level)), [true, false, true]);
}

#[cfg(unix)]
#[test]
fn broken_links_and_loops_of_links_get_a_warning() {
    let sandbox = Sandbox::with(&[("m/assets/mobs.ron", b"{}")]);
    std::os::unix::fs::symlink("gone", sandbox.path().join("link")).unwrap();
    std::os::unix::fs::symlink(".", sandbox.path().join("m/assets/loop")).unwrap();
    let content = load(&sources_with_mods(&sandbox));
    let [broken, looped] = content.warnings() else { panic!("{:?}", content.warnings()) };
    assert!(broken.message.contains("broken link") && looped.file.ends_with("loop"));
}

#[test]
fn mods_load_in_natural_sort_order_and_a_name_conflict_gets_a_warning() {
    let level = |total: &str| LEVEL.replace("\"loot\":", &format!("\"{total}\":"));
    for (first, last) in [("2-a", "10-b"), ("a", "Z"), ("9", "010"), ("all/2", "all/10")] {
        let [loser, winner] = [first, last].map(|name| format!("{name}/levels/prison.ron"));
        let first_level = level("from_first");
        let last_level = level("from_last");
        let content = load(&sources_with_mods(&Sandbox::with(&[
            (&*loser, first_level.as_bytes()),
            (&*winner, last_level.as_bytes()),
        ])));
        assert!(generate(&content, "prison", &Seed::from(1)).unwrap().to_json(&content).contains("from_last"));
        let [warning] = content.warnings() else { panic!("{:?}", content.warnings()) };
        let message = warning.message.replace('\\', "/");
        assert!(message.contains(&loser) && message.ends_with(&format!("{winner} wins")), "{message}");
    }
}

#[test]
fn every_command_reports_skipped_files_even_when_there_are_errors() {
    let sandbox = Sandbox::with(&[("data/mods/gems.7z", b""), ("bad/assets/mobs.ron", b"{")]);
    for (command, code) in [("check", 0), ("generate --level prison", 0), ("check --content bad", 1)] {
        let output = run(&sandbox, command);
        assert!(
            output.exit_code == code && output.stderr.contains("gems.7z: not loaded"),
            "{command}: {}",
            output.stderr
        );
    }
    assert!(run(&sandbox, "check --content bad --format json").stdout.contains("gems.7z"));
    assert_eq!(run(&sandbox, "check --content data/mods/gems.7z").exit_code, 1);
}

#[test]
fn only_the_content_folders_of_a_base_are_read() {
    let sandbox = Sandbox::with(&[("base/tests/m/assets/mobs.ron", b"{"), ("base/notes.ron", b"{")]);
    assert_eq!(run(&sandbox, "export base").exit_code, 0);
    for command in ["check --base base", "check --base base --content ./base"] {
        let output = run(&sandbox, command);
        assert!(output.exit_code == 0 && output.stderr.is_empty(), "{command}: {}", output.stderr);
    }
}

#[test]
#[cfg(all(target_os = "linux", feature = "window"))]
fn playing_a_level_of_a_broken_mod_still_tries_to_open_the_window() {
    let output = run(&Sandbox::with(&[("data/mods/m/levels/keep.ron", b"(name: ")]), "play --level keep");
    assert!(output.stderr.contains("keep.ron") && output.stderr.contains("no display"), "{}", output.stderr);
    assert!(!output.stderr.contains("no level called"), "{}", output.stderr);
}
