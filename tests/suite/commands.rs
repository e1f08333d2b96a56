//! Tests of the commands, run through the real executable.

use std::fs;
use std::process::Stdio;

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, run, run_without_files};

const LEVEL: &str = include_str!("../../levels/prison.ron");

fn keys(value: &Value) -> Vec<&str> {
    value.as_object().unwrap().keys().map(String::as_str).collect()
}

#[test]
fn check_counts_the_content() {
    let output = run_without_files("check --format json");
    let findings = &output.json_lines()[0];
    assert_eq!((output.exit_code, &findings["errors"], &findings["warnings"]), (0, &json!([]), &json!([])));
    assert_eq!(
        keys(&findings["counts"]),
        [
            "bosses",
            "challenges",
            "characters",
            "curses",
            "decorators",
            "elites",
            "enemies",
            "feats",
            "levels",
            "pairs",
            "relics",
            "rooms",
            "scrolls",
            "set_pieces",
            "weapons"
        ]
    );
    for (kind, least) in [("levels", 12), ("enemies", 60), ("bosses", 29), ("rooms", 300), ("set_pieces", 60)] {
        assert!(findings["counts"][kind].as_u64().unwrap() >= least, "{kind}");
    }
}

#[test]
fn bad_content_stops_every_command_with_the_source_line() {
    let sandbox = Sandbox::with(&[("mod/assets/loot/mine.ron", b"{\n    \"mine\": {Pickup(\"hart\"): 1},\n}")]);
    for command in ["check", "generate --level prison", "simulate"] {
        let output = run(&sandbox, &format!("{command} --content mod"));
        assert_eq!(output.stdout, "");
        output.assert_failed_with(&["mine.ron:2:21", "{Pickup(\"hart\"): 1}", "did you mean `heart`?"]);
    }
    let output = run(&sandbox, "check --content mod --format json");
    let error = &output.json_lines()[0]["errors"][0];
    assert_eq!((output.exit_code, &error["line"], &error["column"]), (1, &json!(2), &json!(21)));
    assert_eq!(run_without_files("check --content nowhere").exit_code, 1);
}

#[test]
fn generate_prints_consecutive_seeds_in_order() {
    let floors = run_without_files("generate --level prison --seed 7 --count 3 --format json").json_lines();
    assert_eq!(floors.iter().map(|floor| floor["seed"].as_str().unwrap()).collect::<Vec<_>>(), ["7", "8", "9"]);
    assert_eq!(floors[1], run_without_files("generate --level prison --seed 008 --format json").json_lines()[0]);
    assert_eq!(
        keys(&floors[0]),
        ["attempts", "level", "nodes", "room_size", "seed", "spawns", "surfaces", "tiles", "totals"]
    );
    for field in ["areas", "cell", "designation", "doors", "origin", "purpose", "room", "template", "turns"] {
        assert!(keys(&floors[0]["nodes"][0]).contains(&field), "{field}");
    }
    assert_eq!(keys(&floors[0]["spawns"][0]), ["blocks", "content", "id", "kind", "tile", "wave"]);
}

#[test]
fn the_case_and_surrounding_spaces_of_a_seed_do_not_matter() {
    let floor = |seed| Sandbox::empty().game("generate --level prison --seed").arg(seed).output().unwrap().stdout;
    assert_eq!(floor("  Tall ÉCLAIR "), floor("tall éclair"));
    assert_ne!(floor("tall éclair"), floor("tall eclair"));
}

#[test]
fn simulate_reports_each_run() {
    let output = run_without_files("simulate --level prison --ticks 300 --count 2 --format json");
    let runs = output.json_lines();
    assert_eq!(
        (output.exit_code, runs.len(), &runs[0]["outcome"], &runs[0]["ticks"]),
        (0, 2, &json!("stopped"), &json!(300))
    );
    assert_eq!(
        keys(&runs[0]),
        [
            "best_chain",
            "bosses",
            "character",
            "choices",
            "coins_left",
            "coins_spent",
            "damage_from",
            "damage_taken",
            "fight_ticks",
            "floor",
            "floor_ticks",
            "hash",
            "items",
            "items_taken",
            "kicks",
            "killed_by",
            "kills",
            "outcome",
            "pairs",
            "poise_breaks",
            "room_kills",
            "room_kills_by",
            "route",
            "seed",
            "ticks"
        ]
    );
}

#[test]
fn simulate_takes_a_skill_and_a_character() {
    let play = |arguments: &str| {
        run_without_files(&format!("simulate --ticks 900 --format json {arguments}")).json_lines().remove(0)
    };
    assert_ne!(play("--skill novice")["hash"], play("")["hash"]);
    assert_eq!(play("--skill expert --character gunner"), play(""));
    assert_eq!(play("--character knight")["character"], json!("knight"));
    let output = run_without_files("simulate --character night");
    output.assert_failed_with(&["did you mean `knight`?"]);
}

#[test]
fn simulate_summarizes_the_runs_of_a_mod() {
    let pea = r#"{"pistol": (name: "Pea Shooter", about: "", sprite: "items/pistol", action: Manual, rate: 2,
        pattern: (shot: "dart"), muzzle: 0.7, magazine: 8, reload: 1)}"#;
    let sandbox = Sandbox::with(&[("m/assets/items/weapons/pea.ron", pea.as_bytes())]);
    let output = run(&sandbox, "simulate --level prison --room prison/lamp_store --skill novice --count 3 --content m");
    for expected in ["seed 3: ", " of 3 (", "1 prison", "cause", "weapon", "pistol", "relic", "outliers: "] {
        assert!(output.stdout.contains(expected), "no `{expected}` in\n{}", output.stdout);
    }
}

#[test]
fn the_health_lost_in_a_summary_matches_the_sum_over_causes_and_over_runs() {
    let arguments = "simulate --level prison --skill novice --count 4";
    let text = run_without_files(arguments).stdout;
    let total_damage: u64 = run_without_files(&format!("{arguments} --format json"))
        .json_lines()
        .iter()
        .map(|run| run["damage_taken"].as_u64().unwrap())
        .sum();
    let causes = text.lines().skip_while(|line| !line.starts_with("cause")).skip(1).take_while(|line| !line.is_empty());
    let sum_over_causes: f64 = causes.map(|line| line.rsplit(' ').next().unwrap().parse::<f64>().unwrap()).sum();
    assert!(
        sum_over_causes == total_damage as f64 / 4.0
            && text.contains(&format!("health lost a run: {sum_over_causes:.2}")),
        "{text}"
    );
}

#[test]
fn the_format_of_a_file_follows_its_extension() {
    let sandbox = Sandbox::empty();
    let signatures: [(&str, &[u8]); 4] =
        [("map.PNG", b"\x89PNG"), ("map.svg", b"<svg"), ("map.json", b"{"), ("map.png --format json", b"{")];
    for (out_arguments, signature) in signatures {
        run(&sandbox, &format!("generate --level prison --out {out_arguments}"));
        assert!(
            fs::read(sandbox.path().join(out_arguments.split(' ').next().unwrap())).unwrap().starts_with(signature),
            "{out_arguments}"
        );
    }
    assert_eq!(run(&sandbox, "generate --level prison --out map.jpg").exit_code, 2);
}

#[test]
fn a_stuck_run_prints_its_seed_its_room_and_what_it_waits_for() {
    let slow_character = include_str!("../../assets/characters.ron").replacen("speed: 6.5", "speed: 0.1", 1);
    let output =
        run(&Sandbox::with(&[("m/assets/characters.ron", slow_character.as_bytes())]), "simulate --seed 7 --content m");
    output.assert_failed_with(&["seed 7: stuck on floor 1 in room ", "), waiting for "]);
}

#[test]
fn an_unknown_level_lists_the_known_ones_and_wrong_usage_is_code_two() {
    for command in ["generate", "simulate"] {
        let output = run_without_files(&format!("{command} --level prisn"));
        output.assert_failed_with(&["known: ", "did you mean `prison`?"]);
    }
    for wrong in ["generate", "dance", "simulate --count 0", "screenshot --out a.png --size 0x0"] {
        assert_eq!(run_without_files(wrong).exit_code, 2, "{wrong}");
    }
}

#[cfg(feature = "window")]
#[test]
fn edit_says_what_is_wrong_with_the_file_that_it_is_given() {
    let sandbox = Sandbox::with(&[("notes.txt", b"")]);
    for (arguments, cause) in [
        ("edit gone.ron", "cannot open gone.ron"),
        ("edit notes.txt", "notes.txt is not a room"),
        ("edit --content gone", "cannot read this content folder"),
        ("edit", "no display"),
    ] {
        let output = run(&sandbox, arguments);
        output.assert_failed_with(&[cause]);
    }
}

#[test]
fn export_writes_content_that_loads_and_overwrites_nothing() {
    let sandbox = Sandbox::with(&[("old/levels/prison.ron", b"mine")]);
    assert_eq!(run(&sandbox, "export new").exit_code, 0);
    assert_eq!(
        run(&sandbox, "generate --level prison --content new").stdout,
        run_without_files("generate --level prison").stdout
    );

    assert_eq!(run(&sandbox, "export old").exit_code, 1);
    assert_eq!(fs::read(sandbox.path().join("old/levels/prison.ron")).unwrap(), b"mine");
    assert!(!sandbox.path().join("old/assets").exists());
    assert_eq!(run(&sandbox, "export old assets/mobs/prison.ron").exit_code, 0);
    assert!(
        run(&sandbox, "export old assets/mobs/prisn.ron").stderr.contains("did you mean `assets/mobs/prison.ron`?")
    );
}

#[test]
fn mods_override_the_built_in_content_and_content_folders_override_mods() {
    let level_with_total = |name: &str| LEVEL.replace("\"loot\":", &format!("\"{name}\":")).into_bytes();
    let sandbox = Sandbox::with(&[
        ("data/mods/m/levels/prison.ron", &level_with_total("from_mod")),
        ("a/levels/prison.ron", &level_with_total("from_a")),
        ("b/levels/prison.ron", &level_with_total("from_b")),
    ]);
    for (flags, winner) in [("", "from_mod"), ("--content a", "from_a"), ("--content a --content b", "from_b")] {
        assert!(
            run(&sandbox, &format!("generate --level prison --format json {flags}")).stdout.contains(winner),
            "{winner}"
        );
    }
}

#[test]
fn encodings_line_endings_and_junk_files_do_not_change_what_loads() {
    let text = format!("// Café\n{LEVEL}");
    let utf16 =
        |order: fn(u16) -> [u8; 2]| format!("\u{feff}{text}").encode_utf16().flat_map(order).collect::<Vec<u8>>();
    let encodings = [
        format!("\u{feff}{text}").into(),
        text.replace('\n', "\r\n").into(),
        text.replace("    ", "\t").into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ];
    let generate = |bytes: &[u8]| {
        let junk_files = [
            "m/levels/.mine.ron.swp",
            "m/levels/._mine.ron",
            "m/levels/mine.ron~",
            "m/levels/#mine.ron#",
            "m/rooms/Thumbs.db",
            "m/rooms/.git/x.ron",
        ];
        let files: Vec<_> =
            junk_files.map(|path| (path, &b"\xff\x00"[..])).into_iter().chain([("m/levels/mine.ron", bytes)]).collect();
        let output = run(&Sandbox::with(&files), "generate --level mine --content m");
        assert_eq!(output.exit_code, 0, "{}", output.stderr);
        output.stdout
    };
    let clean = generate(text.as_bytes());
    assert!(encodings.iter().all(|bytes: &Vec<u8>| generate(bytes) == clean));
}

#[test]
fn a_closed_pipe_ends_the_command_quietly() {
    let sandbox = Sandbox::empty();
    let mut child = sandbox
        .game("generate --level prison --count 1000000")
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr.as_slice()), (Some(0), &b""[..]));
}

#[test]
#[cfg(all(target_os = "linux", feature = "window"))]
fn with_no_display_the_game_says_so() {
    for command in ["", "play"] {
        let output = run_without_files(command);
        output.assert_failed_with(&["no display"]);
    }
}

#[test]
fn each_shell_gets_completions_of_commands_and_flags() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let output = run_without_files(&format!("completions {shell}"));
        assert!(
            output.exit_code == 0 && output.stdout.contains("simulate") && output.stdout.contains("invulnerable"),
            "{shell}"
        );
    }
    assert_eq!(run_without_files("completions dos").exit_code, 2);
}

#[test]
fn a_base_with_no_rules_or_levels_and_a_folder_of_mods_that_cannot_be_read_are_errors() {
    let output = run(&Sandbox::with(&[("empty/readme.txt", b"")]), "check --base empty");
    let printed = output.stdout + &output.stderr;
    assert!(output.exit_code == 1 && printed.contains("no rules") && printed.contains("no level"), "{printed}");
    let output = run(&Sandbox::with(&[("data/mods", b"")]), "generate --level prison");
    output.assert_failed_with(&["folder of mods"]);
}

#[test]
fn content_with_windows_line_endings_gives_the_same_floors_and_runs() {
    let sandbox = Sandbox::empty();
    assert_eq!(run(&sandbox, "export converted").exit_code, 0);
    for file in walkdir::WalkDir::new(sandbox.path().join("converted")).into_iter().flatten() {
        if let Ok(text) = fs::read_to_string(file.path()) {
            fs::write(file.path(), text.replace('\n', "\r\n")).unwrap();
        }
    }
    for command in ["generate --level crypt --count 5", "simulate --level library --ticks 3000"] {
        let [original, converted] =
            ["", "--base converted"].map(|base| run(&sandbox, &format!("{command} --format json {base}")));
        assert_eq!((converted.exit_code, converted.stdout), (0, original.stdout));
    }
}
