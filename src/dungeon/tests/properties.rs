//! Property tests of the built-in levels and of random levels.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use super::*;
use crate::content::Diagnostic;
use crate::content::defs::{LevelDef, RoomSize, Template};

/// A test runner with a fixed seed, so that every run tries the same cases.
fn runner(cases: u32) -> TestRunner {
    TestRunner::new(Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 200,
        ..Config::default()
    })
}

#[test]
fn any_seed_gives_a_valid_floor_on_the_built_in_levels_and_the_same_one_twice() {
    let property = |(level, text): (&str, String)| {
        let floor = generate(&BUILT_IN, level, &Seed::new(&text)).unwrap();
        prop_assert_eq!(crate::dungeon::verify(&BUILT_IN, &floor), Ok(()));
        prop_assert!(floor == generate(&BUILT_IN, level, &Seed::new(&text)).unwrap());
        Ok(())
    };
    runner(300).run(&(select(BUILT_IN.levels()), ".*"), property).unwrap();
}

#[test]
fn the_built_in_levels_use_every_step_and_most_of_their_floors_have_a_loop() {
    let steps = BUILT_IN.all::<LevelDef>().flat_map(|(_, level)| level.steps.iter());
    let names: BTreeSet<_> = steps.flat_map(|step| step.parts().iter().chain([step])).map(|step| step.name()).collect();
    assert_eq!(names.len(), 15, "{names:?}");
    for level in BUILT_IN.levels() {
        assert!(
            floors_of(&BUILT_IN, level).iter().filter(|floor| floor.loops() > 0).count() > SEEDS as usize / 2,
            "{level}"
        );
    }
}

/// Two hubs count as alike if, turned and mirrored to match best, under a tenth of their tiles differ.
#[test]
fn each_theme_has_fifteen_hubs_and_no_two_hubs_are_alike() {
    let is_small_hub = |room: &Template| room.designation == Designation::Hub && room.shape.size == RoomSize::OneCell;
    let hubs: Vec<_> = BUILT_IN.all::<Template>().filter(|(_, room)| is_small_hub(room)).collect();
    let themes = count_each(hubs.iter().map(|&(id, _)| BUILT_IN.name(id).split('/').next().unwrap()));
    assert!(BUILT_IN.levels().iter().all(|level| themes[level] >= 15), "{themes:?}");
    let wall = *BUILT_IN.rules().masonry.wall;
    for (index, (first, a)) in hubs.iter().enumerate() {
        for (second, b) in &hubs[..index] {
            let differing_tiles = |pose| {
                a.tile_variants[0]
                    .iter()
                    .filter(|&(at, tile)| {
                        tile.unwrap_or(wall) != b.tile_variants[0][a.posed_offset(at, pose).into()].unwrap_or(wall)
                    })
                    .count()
            };
            assert!(
                crate::grid::Pose::all().all(|pose| differing_tiles(pose) > 22),
                "{} is like {}",
                BUILT_IN.name(*first),
                BUILT_IN.name(*second)
            );
        }
    }
}

/// The text `field: value, ` with one of `values`, or else an empty string.
fn optional_field(field: &'static str, values: &'static [&'static str]) -> impl Strategy<Value = String> {
    proptest::option::weighted(0.3, select(values))
        .prop_map(move |value| value.map_or(String::new(), |value| format!("{field}: {value}, ")))
}

/// The fields that every step that adds rooms may have.
fn common_fields() -> impl Strategy<Value = String> {
    let from = optional_field(
        "from",
        &["Last", "AnyHub", "AnyRoom", "HallEnd", "Most(Beyond)", "Least(Connections)", "Most(FromStart)"],
    );
    let limits = optional_field(
        "limits",
        &["(neighbours: 0)", "(connections: 3)", "(clear: 1, apart: 2)", "(distance: (2, 6))"],
    );
    let purpose = optional_field("purpose", &["Near", "Section(\"den\")"]);
    (optional_field("count", &["0", "2", "(0, 4)"]), from, limits, purpose, optional_field("required", &["false"]))
        .prop_map(|(a, b, c, d, e)| a + &b + &c + &d + &e)
}

/// The text of a random step that adds rooms, which may be a `Branch` of such steps.
fn room_adding_step() -> impl Strategy<Value = String> {
    let shapes = select(
        &[
            "Straight(length: (1, 4)), lay: [BigHall, Hub]",
            "Straight(length: 2), lay: [SmallHall], end: BigHall",
            "Snake(segments: (1, 4), length: (1, 2)), lay: [SmallHall]",
            "Snake(segments: 2, length: 1), size: OneByTwo",
            "Circular(width: (2, 4), height: (2, 4)), lay: [BigHall, Hub]",
            "Area(rooms: (1, 9)), lay: [Hub, SmallHall]",
            "Area(rooms: 5)",
            "Single",
            "Single, end: Treasure",
            "Single, size: OneByTwo",
            "Arena",
            "Arena, size: OneByTwo",
        ][..],
    );
    let step = |(shape, common_fields)| format!("(step: {shape}, {common_fields})");
    (shapes.prop_map(String::from), common_fields()).prop_map(step).prop_recursive(2, 6, 3, move |parts| {
        (
            proptest::collection::vec(parts, 1..3).prop_map(|parts| format!("Branch([{}])", parts.join(", "))),
            common_fields(),
        )
            .prop_map(step)
    })
}

/// The text of a level with random steps and totals.
fn random_level() -> impl Strategy<Value = String> {
    let linking_kinds = select(
        &["Bridge(length: (1, 4))", "Bridge(length: (1, 3), across: 3), lay: [SecretHall]", "Secret(halls: (0, 2))"][..],
    );
    let whole_floor_steps = select(
        &["(step: Connect(chance: 0.5))", "(step: RemoveDeadEnds)", "(step: EndRooms(Shop), required: false)"][..],
    );
    let step = prop_oneof![
        5 => room_adding_step(),
        2 => (linking_kinds, common_fields()).prop_map(|(shape, common_fields)| format!("(step: {shape}, {common_fields})")),
        2 => whole_floor_steps.prop_map(String::from),
    ];
    let ending = select(
        &[
            "(step: RemoveDeadEnds), (step: Boss), (step: Goal), (step: Secret(halls: 0), required: false)",
            "(step: RemoveDeadEnds), (step: Goal), (step: Single), (step: Boss)",
            "(step: RemoveDeadEnds), (step: Goal)",
            "(step: Goal)",
        ][..],
    );
    let total = (
        optional_field("share", &["0", "0.5", "(0.3, 0.9)"]),
        optional_field("by_distance", &["3"]),
        optional_field("purpose", &["Far"]),
        0..40,
        0..4,
    );
    (proptest::collection::vec(step, 1..7), ending, total).prop_map(|(steps, ending, (share, weight, purpose, enemy_count, loot))| {
        let contents = format!(
            r#""foes": (of: Enemies({{"riot": 1}}), amount: {enemy_count}, rooms: [Hub, Arena], {share}{weight}{purpose}),
            "loot": (of: Loot("lying_about"), amount: {loot}, rooms: [Hub, Secret, Shop], {share})"#
        );
        let extra_fields = r#"handmade: 0.5, groups: {"weak": "riot", "strong": "riot", "flying": "riot"}, sections: {"den": (tileset: "caves")},
            furnish: {Hub: "crypt/fights", Arena: "library/fights", BigHall: "prison/fights", SmallHall: "caves/fights"},"#;
        level_text(&format!("{}, {ending}", steps.join(",\n")), &contents, extra_fields)
    })
}

#[test]
fn any_level_gives_a_valid_floor_or_a_clear_error() {
    let cases = std::env::var("MICROROGUE_RANDOM_LEVELS").map_or(24, |cases| cases.parse().unwrap());
    let floors_built = std::cell::Cell::new(0);
    let property = |text: String| {
        let content = match try_load(&text, &[]) {
            Ok(content) => content,
            Err(diagnostics) => {
                let is_clear = |error: &Diagnostic| error.file == "levels/test.ron" && error.message.contains(" short");
                prop_assert!(diagnostics.errors.iter().all(is_clear), "{}", diagnostics);
                return Ok(());
            }
        };
        for seed in 0..8 {
            match generate(&content, "test", &Seed::from(seed)) {
                Ok(floor) => {
                    prop_assert_eq!(crate::dungeon::verify(&content, &floor), Ok(()), "seed {}", seed);
                    floors_built.set(floors_built.get() + 1);
                }
                Err(error) => prop_assert!(
                    error.to_string().starts_with("levels/test.ron:") && error.to_string().contains("failed at")
                ),
            }
        }
        Ok(())
    };
    runner(cases).run(&random_level(), property).unwrap();
    assert!(floors_built.get() > cases * 3, "only {} floors were built", floors_built.get());
}
