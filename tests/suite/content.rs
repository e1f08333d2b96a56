//! Tests that bad content gives errors that name the file, the line and the cause.

use microrogue::content::{Diagnostic, Sources};
use microrogue::dungeon::{Seed, generate};

const ROOM: &str = include_str!("../fixtures/keeper_start.ron");
const MOBS: &str = include_str!("../../assets/mobs/prison.ron");
const WEAPONS: &str = include_str!("../../assets/items/weapons.ron");

/// The errors from loading the built-in content with `files`, each a path and a text, on top.
fn errors(files: &[(&str, &str)]) -> Vec<Diagnostic> {
    Sources::built_in().with_files(files.iter().copied()).load().expect_err("the content is bad").errors
}

/// Replaces the first `good` in a file with `bad`, and expects an error on that line.
#[track_caller]
fn assert_refused(path: &str, text: &str, good: &str, bad: &str, cause: &str) {
    let line = text[..text.find(good).expect("the file has the text")].matches('\n').count() + 1;
    let errors = errors(&[(path, &text.replacen(good, bad, 1))]);
    let expected = |error: &Diagnostic| error.file == path && error.line == line && error.message.contains(cause);
    assert!(errors.iter().any(expected), "expected `{cause}` on line {line}, but got {errors:#?}");
}

#[test]
fn the_built_in_content_has_no_errors_and_no_warnings() {
    assert_eq!(Sources::built_in().load().unwrap().warnings(), []);
}

#[test]
fn misspelled_names_get_a_suggestion() {
    assert_refused("assets/mobs/prison.ron", MOBS, "health: 7", "helth: 7", "did you mean `health`?");
    assert_refused("assets/mobs/prison.ron", MOBS, "Swarm", "Swram", "did you mean `Swarm`?");
    assert_refused(
        "assets/mobs/prison.ron",
        MOBS,
        "\"pocket\"",
        "\"poket\"",
        "no loot table called `poket`; did you mean `pocket`?",
    );
    assert_refused("assets/mobs/prison.ron", MOBS, "go: \"riot\"", "go: \"roit\"", "did you mean `riot`?");
    assert!(errors(&[("assets/mob.ron", "{}")])[0].message.contains("did you mean `assets/mobs`?"));
}

#[test]
fn numbers_outside_their_range_are_refused() {
    for bad in ["NaN", "inf", "0", "-1", "1e30", "\"6\""] {
        assert_refused("assets/items/weapons.ron", WEAPONS, "rate: 6", &format!("rate: {bad}"), "from 0.1 to 60");
    }
    for bad in ["0", "-1", "2.5", "99999999999999999999"] {
        assert_refused(
            "assets/items/weapons.ron",
            WEAPONS,
            "magazine: 8",
            &format!("magazine: {bad}"),
            "from 1 to 999",
        );
    }
    assert_refused("assets/mobs/prison.ron", MOBS, "windup: 0.38", "windup: 0.1", "from 0.35");
    assert_refused("assets/mobs/prison.ron", MOBS, "(0.3, 0.8)", "(0.8, 0.3)", "backwards");
    assert_refused("assets/mobs/prison.ron", MOBS, "#e8456f", "#e8456", "expected a colour");
}

#[test]
fn tables_that_cannot_be_drawn_from_are_refused() {
    let table = "{\n\"a\": {Table(\"b\"): 1},\n\"b\": {Nothing: 1},\n}";
    assert_refused("assets/loot/more.ron", table, "Nothing: 1", "Nothing: 0", "weight above zero");
    assert_refused("assets/loot/more.ron", table, "Nothing", "Table(\"a\")", "contains itself");
}

#[test]
fn a_name_may_be_defined_once_in_a_layer() {
    assert_refused("assets/mobs/prison.ron", MOBS, "\"guard\": (", "\"rat\": (", "given twice");
    let table = r#"{"a": {Nothing: 1}}"#;
    assert!(
        errors(&[("assets/loot/one.ron", table), ("assets/loot/two.ron", table)])[0]
            .message
            .contains("also defined in assets/loot/one.ron")
    );
}

#[test]
fn a_room_that_could_not_be_played_is_refused_at_the_tile() {
    let refused = |good, bad, cause| assert_refused("rooms/bad.ron", ROOM, good, bad, cause);
    refused("\"####.......####\"", "\"####......####\"", "14 characters, not 15");
    refused("\"####.......####\"", "\"####...?...####\"", "no tile is drawn as `?`");
    refused("\"##...........##\"", "\"##.............\"", "the edge of a room must be wall");
    refused("\"##...........##\"", "\"## ..........##\"", "only a wall may touch the void");
    refused("\"######+++######\"", "\"######++#######\"", "asks for a door here");
    refused("\"####.......####\"", "\"####...o...####\"", "inside a door must be floor");
    refused(
        "\"######...######\",\n        \"###############\"",
        "\"#.####...######\",\n        \"###############\"",
        "cannot be reached on foot",
    );
    refused("K.p", "K.z", "`z` is not in the legend");
    refused("##...K", "#p...K", "must stand on floor");
    refused("doors: Single", "doors: Cross", "cannot have Cross doors");
}

#[test]
fn a_broken_sprite_is_refused_at_its_line() {
    assert_refused(
        "assets/sprites/bad.svg",
        "<svg xmlns=\"http://www.w3.org/2000/svg\">\n<g></g>\n</svg>",
        "</g>",
        "</p>",
        "bad SVG",
    );
}

#[test]
fn all_semantic_errors_are_reported_at_once() {
    let mobs =
        MOBS.replacen("mobs/rat", "mobs/rot", 1).replacen("health: 7", "health: 0", 1).replacen("holds:", "hold:", 1);
    let room = ROOM.replacen("####.......####", "####......####", 1).replacen("\"tomb\"", "\"tom\"", 1);
    assert_eq!(errors(&[("assets/mobs/prison.ron", &mobs), ("rooms/bad.ron", &room)]).len(), 5);
}

#[test]
fn every_file_reports_its_first_syntax_error_and_no_follow_on_errors() {
    let diagnostics =
        errors(&[("assets/loot/a.ron", "{\n\"a\": {{{"), ("levels/b.ron", "(\n\nname \"b\")"), ("rooms/c.ron", "")]);
    let places: Vec<_> = diagnostics.iter().map(|error| (error.file.as_str(), error.line)).collect();
    assert_eq!(places, [("assets/loot/a.ron", 2), ("levels/b.ron", 3), ("rooms/c.ron", 1)]);
}

#[test]
fn no_truncated_or_garbled_file_panics() {
    for (path, text) in [("assets/mobs/prison.ron", MOBS), ("rooms/bad.ron", ROOM)] {
        for offset in (0..text.len() - 2).step_by(text.len() / 25) {
            assert!(!errors(&[(path, &text[..offset])]).is_empty());
            let garbled = format!("{}é)\"{}", &text[..offset], &text[offset..]);
            if let Err(diagnostics) = Sources::built_in().with_files([(path, garbled.as_str())]).load() {
                assert!(diagnostics.to_string().contains(path));
            }
        }
    }
    assert!(!errors(&[("rooms/deep.ron", &"[".repeat(100_000))]).is_empty());
}

#[test]
fn content_that_would_fail_during_generation_is_refused_on_loading() {
    let hall = include_str!("../../rooms/common/passage_straight.ron");
    for doors in ["Single", "Cross"] {
        assert_refused(
            "rooms/bad.ron",
            hall,
            "doors: Straight",
            &format!("doors: {doors}"),
            "only: Straight, Turn, Tee",
        );
    }
    let divided_room =
        ROOM.replace("doors: Single", "doors: Straight").replace("designation: Start", "designation: Hub");
    let divided_room = divided_room.replace(
        "\"######...######\",\n        \"###############\"",
        "\"######...######\",\n        \"######+++######\"",
    );
    let divided_room = divided_room.replacen("\"##...........##\"", "\"##ooooooooooo##\"", 1);
    assert!(
        errors(&[("rooms/bad.ron", &divided_room)]).iter().any(|error| error.message.contains("doors do not connect"))
    );

    let level = include_str!("../../levels/prison.ron");
    let refused = |good, bad, cause| assert_refused("levels/prison.ron", level, good, bad, cause);
    refused("Hub: \"prison/hubs\"", "Hub: \"prison/halls\"", "`prison/halls` has no Hub with Cross doors");
    refused("rooms: [Hub]),", "rooms: [BigHall]),", "a hall never locks");
    refused("amount: 7,", "amount: 700,", " short");
    let nested = "{\n\"a\": (collections: {\"b\": 1}),\n\"b\": (),\n}";
    assert_refused("rooms/collections/more.ron", nested, "()", "(collections: {\"a\": 1})", "contains itself");
    assert_refused(
        "assets/collections/more.ron",
        "{\"a\": (mix: {\"rat\": 1})}",
        ")",
        ", least: {\"rat\": 2})",
        "a group of one",
    );
    assert!(
        errors(&[("levels/prison.ron", &level.replace("\"weak\"", "\"feeble\""))])[0]
            .message
            .contains("no group `weak`")
    );
    assert!(errors(&[("assets/amounts/more.ron", r#"{"few": (2, 99)}"#)])[0].message.contains("up to 99"));
}

#[test]
fn content_that_nothing_uses_is_a_warning() {
    let unused = ROOM.replace("prison/first", "prison/hubs");
    let content = Sources::built_in()
        .with_files([("rooms/idle.ron", unused.as_str()), ("assets/loot/idle.ron", r#"{"idle": {Nothing: 1}}"#)])
        .load()
        .unwrap();
    let warnings: Vec<_> = content.warnings().iter().map(|warning| warning.message.as_str()).collect();
    assert_eq!(warnings, ["nothing uses the loot table `idle`", "nothing uses the room `idle`"]);
}

#[test]
fn a_mod_of_one_file_adds_a_room_an_enemy_or_an_item_to_a_collection() {
    let room = include_str!("../../rooms/prison/bridge.ron");
    let mob = MOBS.replace("\"rat\": (", "\"mouse\": (joins: {\"rat_pack\": 1},");
    let weapon = WEAPONS.replace("\"rifle\": (", "\"carbine\": (").replace("\"weapons\": 4", "\"lying_about\": 9");
    let pickup = r#"{"gem": (name: "Gem", about: "Five coins.", sprite: "items/coin", effects: [Coins(5)], joins: {"lying_about": 9})}"#;
    for (path, text, name) in [
        ("rooms/mine/ford.ron", room, "mine/ford"),
        ("assets/mobs/mine.ron", &mob, "mouse"),
        ("assets/items/weapons/mine.ron", &weapon, "carbine"),
        ("assets/items/pickups/mine.ron", pickup, "gem"),
    ] {
        let content = Sources::built_in().with_files([(path, text)]).load().unwrap();
        let floor = |seed| generate(&content, "prison", &Seed::from(seed)).unwrap().to_json(&content);
        assert!((0..30).any(|seed| floor(seed).contains(&format!("\"{name}\""))), "no floor has {name}");
        assert_eq!(content.warnings(), []);
    }
}

#[test]
fn names_match_whatever_their_unicode_form() {
    let sprite = include_str!("../../assets/sprites/items/coin.svg");
    for (defined_as, used_as) in [("cafe\u{301}", "caf\u{e9}"), ("caf\u{e9}", "cafe\u{301}")] {
        let path = format!("assets/sprites/{defined_as}.svg");
        let table = format!(r#"{{"{defined_as}": {{Nothing: 1}}}}"#);
        let gem = format!(
            r#"{{"gem": (name: "Gem", about: "", sprite: "{used_as}", effects: [], joins: {{"{used_as}": 1}})}}"#
        );
        let files = [(&*path, sprite), ("assets/loot/a.ron", &*table), ("assets/items/pickups/a.ron", &*gem)];
        assert_eq!(Sources::built_in().with_files(files).load().unwrap().warnings(), []);
    }
}

#[test]
fn extensions_that_a_file_enables_hold_throughout_it() {
    const HEADER: &str = "#![enable(unwrap_variant_newtypes)]\n";
    let path = "assets/mobs/mine.ron";
    let mob = |steer: &str, effect: &str| {
        let start = MOBS.find("behaviour: {").unwrap() + "behaviour: {".len();
        let attack = format!("Some(range: 9, windup: 0.6, effects: [{effect}], recover: 0.7)");
        format!("{HEADER}{}\"new\": (steer: {steer}, opening: {attack}),{}", &MOBS[..start], &MOBS[start..])
    };
    let text = mob("KeepAway(6, 9)", r#"Shoot(shot: "grave_bolt", count: 3)"#);
    Sources::built_in().with_files([(path, &*text)]).load().unwrap_or_else(|errors| panic!("{errors}"));
    assert_refused(path, &text, "KeepAway(6, 9)", "KeepAway(6, 900)", "from 0 to 60");

    let long_form = format!("{HEADER}{}", include_str!("../../assets/mobs/crypt.ron"));
    Sources::built_in().with_files([(path, &*long_form)]).load().unwrap_or_else(|errors| panic!("{errors}"));
}

#[test]
fn two_unlocks_may_not_share_a_letter() {
    let unlock = "{\n\"mine\": (letter: 'z', feat: Runs(1), items: []),\n}";
    assert_refused("assets/unlocks/mine.ron", unlock, "'z'", "'a'", "`first_steps` and `mine` both have the letter");
}

#[test]
fn an_enemy_collection_may_be_filled_by_joins_alone_but_may_not_stay_empty() {
    let mob = MOBS.replace("\"rat\": (", "\"rat\": (joins: {\"rat_pack\": 1},");
    for body in ["()", "(mix: {})", "(mix: {\"guard\": 0})", "(fixed: {\"guard\": 1})"] {
        let collection = format!("{{\"rat_pack\": {body}}}");
        let collection = ("assets/collections/mine.ron", &*collection);
        let content = Sources::built_in().with_files([collection, ("assets/mobs/mine.ron", &*mob)]).load().unwrap();
        generate(&content, "prison", &Seed::from(1)).unwrap();
        assert!(errors(&[collection])[0].message.contains("`rat_pack` has no mob to draw"), "{body}");
    }
}

#[test]
fn all_missing_fields_are_reported_at_once() {
    for (path, text, fields) in [
        ("assets/mobs/a.ron", r#"{"a": (health: 1)}"#, "`name`, `sprite`, `colour`, `death_sound`, `build` and `behav"),
        ("assets/music/a.ron", r#"{"a": (key: 1)}"#, "`tempo`, `scale`, `chords`, `calm` and `fight` are missing"),
        ("assets/residents/a.ron", r#"{"a": ()}"#, "`name`, `prop` and `farewell` are missing"),
        ("assets/unlocks/a.ron", r#"{"a": (letter: 'z', items: [])}"#, "the field `feat` is missing"),
    ] {
        let errors = errors(&[(path, text)]);
        assert!(errors.len() == 1 && errors[0].message.contains(fields), "{errors:#?}");
    }
}

#[test]
fn a_syntax_error_says_what_belongs_there() {
    let refused = |good, bad, cause| assert_refused("assets/mobs/prison.ron", MOBS, good, bad, cause);
    refused("Swarm", "\"Swarm\"", "KeepAway");
    refused("health: 7", "\"health\": 7", "the name of a field, without quotes");
    refused("\"mobs/rat\"", "rat", "text in double quotes");
    refused("\"mobs/rat\"", "“mobs/rat”", "curly quote");
    assert!(errors(&[("rooms/deep.ron", &"[".repeat(1000))])[0].message.contains("nested too deeply"));
}

#[test]
fn thousands_of_unknown_names_on_one_line_each_get_their_column_and_a_short_excerpt() {
    let tables: String = (0..4000).map(|index| format!(r#""t{index:04}": {{Table("t{index:04}x"): 1}},"#)).collect();
    let text = format!("{{{tables}}}");
    let failure = Sources::built_in().with_files([("assets/loot/a.ron", &*text)]).load().unwrap_err();
    let last = &failure.errors[3999];
    assert_eq!((last.line, last.column), (1, text.find("\"t3999x").unwrap() + 1));
    assert!(last.message.ends_with("did you mean `t3999`?"), "{}", last.message);
    assert!(format!("{failure:?}").len() < 4000 * 2000);
}
