//! Tests of the commands for making mods: `pack`, `import`, `export --format tiled`, `advise` and clips.

use std::fs;
use std::process::Command;

use crate::sandbox::{Sandbox, run};

/// Whether `program` is installed. Under `scripts/test` it must be.
fn has_program(program: &str) -> bool {
    let is_installed = Command::new(program).arg("--help").env("QT_QPA_PLATFORM", "offscreen").output().is_ok();
    assert!(is_installed || std::env::var_os("MICROROGUE_REQUIRE_WINDOW").is_none(), "{program} is not installed");
    is_installed
}

#[test]
fn a_packed_mod_loads_from_its_zip_and_a_broken_one_is_not_packed() {
    let sandbox = Sandbox::with(&[
        ("m/mod.ron", br#"(name: "Newts", version: "1.0")"#),
        ("m/assets/mobs.ron", br#"{"newt": BasedOn("rat", Patch(joins: {"rat_pack": 50}))}"#),
        ("m/.git/secret", b""),
        ("bad/assets/mobs.ron", br#"{"newt": BasedOn("eft")}"#),
    ]);
    let refused = run(&sandbox, "pack bad --out bad.zip");
    assert!(
        refused.exit_code == 1
            && refused.stderr.contains("no mob called `eft`")
            && !sandbox.path().join("bad.zip").exists()
    );
    assert_eq!(run(&sandbox, "pack m --out data/mods/newts.zip").exit_code, 0);
    let zip = zip::ZipArchive::new(fs::File::open(sandbox.path().join("data/mods/newts.zip")).unwrap()).unwrap();
    assert_eq!(zip.len(), 2);
    assert!(run(&sandbox, "generate --level prison --format json").stdout.contains("newt"));
}

#[test]
fn a_room_that_tiled_has_saved_again_in_either_format_imports_as_the_same_room() {
    if !has_program("tiled") {
        return;
    }
    let sandbox = Sandbox::empty();
    assert_eq!(run(&sandbox, "export maps rooms/prison/chapel.ron --format tiled").exit_code, 0);
    fs::create_dir(sandbox.path().join("again")).unwrap();
    let mut rooms = Vec::new();
    for (index, map) in ["maps/rooms/prison/chapel.tmx", "again/chapel.tmx", "again/chapel.tmj"].into_iter().enumerate()
    {
        if index > 0 {
            let mut tiled = Command::new("tiled");
            tiled.args(["--export-map", "maps/rooms/prison/chapel.tmx", map]).current_dir(sandbox.path());
            assert!(
                tiled
                    .env("QT_QPA_PLATFORM", "offscreen")
                    .env("HOME", sandbox.path())
                    .output()
                    .unwrap()
                    .status
                    .success()
            );
        }
        let output = run(&sandbox, &format!("import {map} --out m{index}"));
        assert_eq!(output.exit_code, 0, "{}", output.stderr);
        rooms.push(fs::read_to_string(sandbox.path().join(format!("m{index}/rooms/prison/chapel.ron"))).unwrap());
    }
    assert!(rooms.iter().all(|room| *room == rooms[0]));
    fs::write(sandbox.path().join("m0/rooms/prison/chapel.ron"), "// Mine.").unwrap();
    let refused = run(&sandbox, "import again/chapel.tmj --out m0");
    refused.assert_failed_with(&["already there"]);
}

#[test]
fn advise_prints_a_finding_as_a_line_of_json() {
    let sandbox = Sandbox::with(&[("m/assets/decorators.ron", b"{\n\"pram\": (sprite: \"props/chest\")}")]);
    let output = run(&sandbox, "advise --content m --format json");
    let [finding] = &output.json_lines()[..] else { panic!("{}", output.stderr) };
    assert_eq!((&finding["kind"], &finding["id"], &finding["line"]), (&"prop".into(), &"pram".into(), &2.into()));
    assert!(finding["suggestion"].is_null() && finding["message"].as_str().unwrap().contains("never met"));
    assert!(finding["file"].as_str().unwrap().ends_with("decorators.ron"));
}

#[test]
#[cfg(feature = "window")]
fn a_clip_is_a_gif_or_an_mp4_with_sound() {
    if !has_program("ffprobe") {
        return;
    }
    let sandbox = Sandbox::empty();
    assert_eq!(run(&sandbox, "simulate --level prison --seed 1 --ticks 600 --record run.replay").exit_code, 0);
    for (clip, streams) in [("a.gif", "video,20"), ("-b.mp4", "video,30 audio")] {
        let output = run(&sandbox, &format!("replay run.replay --clip 4..0:05 --size 161x90 --out={clip}"));
        assert_eq!(output.exit_code, 0, "{}", output.stderr);
        let mut probe = Command::new("ffprobe");
        probe.args("-v error -count_frames -show_entries stream=codec_type,nb_read_frames -of csv=p=0".split(' '));
        let found = String::from_utf8(probe.arg(sandbox.path().join(clip)).output().unwrap().stdout).unwrap();
        assert!(found.replace('\n', " ").starts_with(streams), "{found}");
    }
    for (arguments, code) in
        [("90..95 --out c.gif", 1), ("5..4 --out c.gif", 2), ("0..900 --out c.gif", 2), ("1..2 --out c.avi", 2)]
    {
        assert_eq!(run(&sandbox, &format!("replay run.replay --clip {arguments}")).exit_code, code, "{arguments}");
    }
}
