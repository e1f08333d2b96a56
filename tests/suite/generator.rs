//! Tests of the floor generator's commands, of the examples in docs/, and of the seed catalogue: a committed listing of
//! the floors that a few seeds give.

use std::fs;

use microrogue::content::Sources;
use microrogue::dungeon::{Seed, generate, verify};
use resvg::tiny_skia::Pixmap;
use resvg::usvg::roxmltree;
use serde_json::{Value, json};

use crate::sandbox::{Sandbox, run, run_without_files};

const CAVES: &str = include_str!("../../levels/caves.ron");

/// A change to the generator, or to the content that it uses, shows as a diff of `tests/catalogue/`.
/// `INSTA_UPDATE=always scripts/test` regenerates the catalogue.
#[test]
fn the_catalogue_of_seeds_is_up_to_date() {
    let content = Sources::built_in().load().unwrap();
    for level in content.levels() {
        let entries = ["1", "lantern"].map(|seed| {
            let floor = generate(&content, level, &Seed::new(seed)).unwrap();
            let json: Value = serde_json::from_str(&floor.to_json(&content)).unwrap();
            let spawns = json["spawns"].as_array().unwrap();
            let rooms = json["nodes"].as_array().unwrap().iter().map(|node| {
                let is_inside = |spawn: &&Value| {
                    (0..2).all(|axis| spawn["tile"][axis].as_i64().unwrap() / 14 == node["cell"][axis])
                };
                let spawn_ids: Vec<_> =
                    spawns.iter().filter(is_inside).map(|spawn| spawn["id"].as_str().unwrap()).collect();
                let [designation, purpose, template] =
                    ["designation", "purpose", "template"].map(|field| node[field].as_str().unwrap());
                format!("{} {designation}, {purpose}, {template}: {}", node["cell"], spawn_ids.join(" "))
                    .trim_end()
                    .to_owned()
            });
            [floor.to_text(&content)].into_iter().chain(rooms).collect::<Vec<_>>().join("\n")
        });
        insta::with_settings!({snapshot_path => "../catalogue", prepend_module_to_snapshot => false, omit_expression => true}, {
            insta::assert_snapshot!(level, entries.join("\n\n"));
        });
    }
}

/// Each `ron` block in docs/ starts with a comment that gives its path in a mod.
#[test]
fn every_example_in_the_manual_loads() {
    let pages = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/docs")).unwrap();
    let pages: Vec<_> = pages.filter_map(|page| fs::read_to_string(page.unwrap().path()).ok()).collect();
    let blocks =
        pages.iter().flat_map(|page| page.split("```ron\n").skip(1)).map(|rest| rest.split_once("```").unwrap().0);
    let examples: Vec<_> =
        blocks.map(|block| (block.lines().next().unwrap().strip_prefix("// ").unwrap(), block)).collect();
    assert!(examples.len() >= 6);
    let content = Sources::built_in().with_files(examples).load().unwrap_or_else(|errors| panic!("{errors}"));
    for (level, seed) in content.levels().into_iter().flat_map(|level| (0..30).map(move |seed| (level, seed))) {
        assert_eq!(verify(&content, &generate(&content, level, &Seed::from(seed)).unwrap()), Ok(()));
    }
}

#[test]
fn a_map_has_a_legend_and_escapes_text_from_content() {
    let special_text = "<b>&amp; \"it's\" ]]>";
    let level = CAVES
        .replace("\"Caves\"", &format!("{:?}", format!("{special_text}\u{1}")))
        .replace("\"trash\"", &format!("{special_text:?}"));
    let level = level.replace("\"geode\":", "\"<i>\":").replace("Section(\"geode\")", "Section(\"<i>\")");
    let sandbox = Sandbox::with(&[("m/levels/odd.ron", level.as_bytes())]);
    let svg = run(&sandbox, "generate --level odd --content m --format svg --seed </text>&").stdout;
    let document = roxmltree::Document::parse(&svg).unwrap();
    let texts: Vec<_> =
        document.descendants().filter(|node| node.has_tag_name("text")).filter_map(|node| node.text()).collect();
    for expected in [
        &format!("{special_text}\u{fffd}"),
        &format!("48 {special_text}"),
        "seed </text>&",
        "purpose: <i>",
        "area connection",
        "secret door",
        "BOSS",
    ] {
        assert!(texts.contains(&expected), "{expected} is not among {texts:?}");
    }

    assert_eq!(run(&sandbox, "generate --level odd --content m --format png --count 2 --out map.png").exit_code, 0);
    let [first, second] = ["map-1.png", "map-2.png"].map(|name| Pixmap::load_png(sandbox.path().join(name)).unwrap());
    assert!(first.width() > 800 && first != second);
}

#[test]
fn the_trace_goes_to_standard_error_and_names_the_cells_of_the_floor() {
    let traced = run_without_files("generate --level crypt --format json --trace");
    let untraced = run_without_files("generate --level crypt --format json");
    assert_eq!((&traced.stdout, untraced.stderr.as_str()), (&untraced.stdout, ""));
    let goal =
        traced.json_lines()[0]["nodes"].as_array().unwrap().iter().find(|node| node["designation"] == "goal").unwrap()
            ["cell"]
            .clone();
    for expected in [
        "step 1: start (levels/crypt.ron:",
        &format!("placed goal at [{}, {}]", goal[0], goal[1]),
        "rejected [",
        "into treasure",
        "accepted",
    ] {
        assert!(traced.stderr.contains(expected), "{expected} is not in\n{}", traced.stderr);
    }
}

#[test]
fn survey_sums_up_each_level() {
    let output = run_without_files("survey --count 40 --format json");
    let levels = output.json_lines();
    let names: Vec<_> = levels.iter().map(|level| level["level"].as_str().unwrap()).collect();
    let by_depth = "prison sluice caves railhead foundry hothouse library belfry ruins crypt orrery keystone";
    assert_eq!((output.exit_code, names.join(" ").as_str()), (0, by_depth));
    for level in levels {
        assert_eq!([&level["floors"], &level["failed"], &level["invalid"]], [&json!(40), &json!(0), &json!(0)]);
        let failures: u64 =
            level["failures"].as_array().unwrap().iter().map(|failures| failures["count"].as_u64().unwrap()).sum();
        assert_eq!(level["mean_attempts"], json!((40 + failures) as f64 / 40.0));
        for measure in ["rooms", "loops", "doors_to_boss"] {
            assert_eq!(
                level["distributions"][measure]
                    .as_object()
                    .unwrap()
                    .values()
                    .map(|floors| floors.as_u64().unwrap())
                    .sum::<u64>(),
                40
            );
        }
    }
    assert!(run_without_files("survey --level caves --count 5").stdout.contains("doors_to_boss"));
}

#[test]
fn every_tool_names_the_step_and_restriction_of_a_level_that_cannot_be_built() {
    let level = CAVES.replace("(step: Boss)", "(step: Boss, limits: (distance: 2))");
    let line = level.lines().position(|line| line.contains("step: Boss")).unwrap() + 1;
    let sandbox = Sandbox::with(&[("m/levels/caves.ron", level.as_bytes())]);
    for command in ["check", "generate --level caves"] {
        let output = run(&sandbox, &format!("{command} --content m"));
        output.assert_failed_with(&[&format!("caves.ron:{line}:"), "boss: restriction `distance`"]);
    }
    let output = run(&sandbox, "survey --level caves --seed 5 --count 3 --content m --format json");
    let survey = &output.json_lines()[0];
    let first = &survey["failures"][0];
    assert_eq!(
        (output.exit_code, &survey["failed"], &first["step"], &first["seed"], &first["line"]),
        (1, &json!(3), &json!("boss"), &json!("5"), &json!(line))
    );

    let output = run(&sandbox, "simulate --level caves --ticks 10 --content m");
    assert!(output.exit_code == 0 && output.stderr.contains("built-in Caves"), "{}", output.stderr);
}

#[test]
fn a_file_over_four_megabytes_is_refused() {
    let output = run(&Sandbox::with(&[("m/levels/big.ron", &vec![b' '; 4 * 1024 * 1024 + 1])]), "check --content m");
    output.assert_failed_with(&["big.ron", "4 MB"]);
}

#[test]
fn a_deserialized_seed_is_normalized_and_following_seeds_keep_its_unlock_letters() {
    assert_eq!(serde_json::from_str::<Seed>(r#"" Abc""#).unwrap(), Seed::new("abc"));
    assert_eq!(Seed::new("5~ab").plus(2), Seed::new("7~ab"));
}
