//! How a level's totals of enemies and loot are divided among its rooms, and how enemies are drawn and split into
//! waves.

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::content::defs::{EnemyCollection, Purpose};
use crate::content::testing::built_in_with;

/// The steps of a level with a line of hubs and four arenas.
const ARENAS: &str = "(step: Straight(length: 11)), (step: Arena, count: 4), (step: Goal)";

/// The RON map entry for a minimal mob called `name`.
fn mob_entry(name: &str) -> String {
    let build = "build: (speed: 1, width: 0.5, hurt_width: 0.5, mass: 1), behaviour: {\"wait\": (steer: Stand)}";
    format!(
        r##""{name}": (name: "{name}", sprite: "mobs/rat", colour: "#ffffff", death_sound: "hit", health: 1, {build}),"##
    )
}

#[test]
fn totals_are_met_exactly_with_the_artefact_in_the_fourth_arena() {
    let contents = r#"
        "enemies": (of: Enemies({"patrol": 1}), amount: 60, rooms: [Hub]),
        "bosses": (of: Bosses({"warden": 1}), amount: 3, rooms: [Arena], pattern: OnePerRoom),
        "loot": (of: Loot("pocket"), amount: 20, rooms: [Hub]),
        "artefact": (of: Loot("heart"), amount: 1, rooms: [Arena], pattern: OnePerRoom),"#;
    for enemies in [60, 120] {
        let text = level_text(ARENAS, contents, "").replace("amount: 60", &format!("amount: {enemies}"));
        for floor in floors_of(&load(&text, &[]), "test") {
            let totals =
                ["enemies", "bosses", "loot", "artefact"].map(|name| floor.amounts(name).values().sum::<u32>());
            assert_eq!(totals, [enemies, 3, 20, 1]);
            let occupied_arenas =
                count_each(floor.amounts("bosses").into_keys().chain(floor.amounts("artefact").into_keys()));
            assert!(occupied_arenas.into_keys().eq(floor.rooms_with(Designation::Arena)));
        }
    }
}

#[test]
fn of_a_hundred_hubs_eighty_get_enemies_forty_loot_and_twenty_both() {
    let contents = r#""enemies": (of: Enemies({"patrol": 1}), amount: 300, rooms: [Hub], share: 0.8),
        "loot": (of: Loot("coin"), amount: 50, rooms: [Hub], share: (0.6, 1))"#;
    // Seven hubs do not divide evenly into these shares, and the rounded counts must still add up.
    for (hubs, expected) in [(100, [80, 40, 20]), (7, [6, 3, 2])] {
        let contents = if hubs == 7 { contents.replace("300", "30").replace("50", "3") } else { contents.into() };
        let steps = format!("(step: Area(rooms: {})), (step: Goal)", hubs - 1);
        for floor in floors_of(&load(&level_text(&steps, &contents, ""), &[]), "test") {
            let (enemies, loot) = (floor.amounts("enemies"), floor.amounts("loot"));
            assert_eq!(
                [enemies.len(), loot.len(), loot.keys().filter(|room| enemies.contains_key(room)).count()],
                expected
            );
        }
    }
}

#[test]
fn amounts_are_weighted_by_size_and_by_distance() {
    let total_with =
        |weight| format!(r#""foes": (of: Enemies({{"patrol": 1}}), amount: 36, rooms: [Hub, Arena], {weight})"#);
    for floor in floors_of(
        &load(&level_text("(step: Single), (step: Arena), (step: Goal)", &total_with("by_size: 1"), ""), &[]),
        "test",
    ) {
        assert!(floor.amounts("foes").into_values().eq([6, 6, 24]));
    }
    for floor in floors_of(
        &load(&level_text("(step: Straight(length: 3)), (step: Goal)", &total_with("by_distance: 4"), ""), &[]),
        "test",
    ) {
        assert!(floor.amounts("foes").into_values().is_sorted_by(|nearer, further| nearer < further));
    }
}

#[test]
fn an_enemy_collection_gives_its_fixed_counts_and_its_mix_and_respects_least_group_sizes() {
    let mobs = format!("{{{}}}", ["cocoon", "queen", "spider", "big_spider"].map(mob_entry).concat());
    let nest = r#"{"nest": (fixed: {"cocoon": 3, "queen": 1}, mix: {"spider": 70, "big_spider": 30},
        least: {"cocoon": 6, "queen": 5, "big_spider": 3})}"#;
    let content = Sources::built_in()
        .with_files([("assets/mobs/nest.ron", mobs.as_str()), ("assets/collections/nest.ron", nest)])
        .load()
        .unwrap();
    let nest = &content[content.find::<EnemyCollection>("nest").unwrap()];
    for seed in 0..SEEDS {
        let draw = |size| {
            count_each(nest.draw(size, &mut ChaCha8Rng::seed_from_u64(seed)).into_iter().map(|mob| content.name(mob)))
        };
        assert_eq!(draw(14), [("cocoon", 3), ("queen", 1), ("spider", 7), ("big_spider", 3)].into());
        assert_eq!(draw(2), [("spider", 2)].into());
        assert!((1..40).all(|size| draw(size).values().sum::<u32>() == size));
    }
}

#[test]
fn a_golem_added_to_one_collection_appears_in_both_caves_and_ruins() {
    let golem = format!("{{{}}}", mob_entry("test_golem"));
    let collection = r#"{"deep_ones": (mix: {"guard": 1, "test_golem": 1})}"#;
    let files = [("assets/mobs/golem.ron", golem.as_str()), ("assets/collections/golem.ron", collection)];
    let content = built_in_with(files);
    let has_golems = |level| {
        floors_of(&content, level).iter().any(|floor| floor.mobs(&content).any(|(name, _)| name == "test_golem"))
    };
    assert_eq!(["prison", "caves", "ruins"].map(has_golems), [false, true, true]);
}

#[test]
fn rooms_near_the_start_have_only_weak_enemies() {
    for floor in BUILT_IN.levels().into_iter().flat_map(|level| floors_of(&BUILT_IN, level)) {
        let mut near = floor.mobs(&BUILT_IN).filter(|(_, spawn)| floor.room(spawn.room).purpose == Purpose::Near);
        assert!(near.all(|(_, spawn)| spawn.contents_entry.as_deref() == Some("trash")));
        assert_eq!(floor.rooms[1].purpose, Purpose::Near);
    }
}

#[test]
fn editing_a_loot_table_or_an_enemy_collection_moves_no_wall() {
    let edits = [
        ("assets/loot/edit.ron", r#"{"lying_about": {Table("pocket"): 3, Prop("chest"): 9, Nothing: 5}}"#),
        ("assets/collections/edit.ron", r#"{"rat_pack": (fixed: {"guard": 1}, mix: {"hound": 1, "rat": 3})}"#),
    ];
    let edited = built_in_with(edits);
    for level in BUILT_IN.levels() {
        for (before, after) in floors_of(&BUILT_IN, level).into_iter().zip(floors_of(&edited, level)) {
            assert!(before.tiles == after.tiles && before.rooms == after.rooms && before.spawns != after.spawns);
        }
    }
}

#[test]
fn a_large_group_comes_in_up_to_three_even_waves_with_its_boss_in_the_last() {
    for (amount, waves) in [(12, vec![12]), (13, vec![7, 6]), (25, vec![9, 8, 8]), (45, vec![15, 15, 15])] {
        let contents = format!(
            r#""foes": (of: Enemies({{"patrol": 1}}), amount: {amount}, rooms: [Arena]), "boss": (of: Bosses({{"warden": 1}}), amount: 1, rooms: [Arena])"#
        );
        let content = load(&level_text("(step: Arena), (step: Goal)", &contents, ""), &[]);
        for floor in floors_of(&content, "test") {
            let (bosses, enemies): (Vec<_>, Vec<_>) = floor.mobs(&content).partition(|(name, _)| *name == "warden");
            assert!(count_each(enemies.iter().map(|(_, spawn)| spawn.wave)).into_values().eq(waves.iter().copied()));
            assert_eq!(count_each(enemies.iter().map(|(_, spawn)| (spawn.wave, spawn.tile))).len(), amount);
            assert_eq!(usize::from(bosses[0].1.wave), waves.len());
        }
    }
}

#[test]
fn a_total_that_cannot_fit_names_the_collection_the_door_layout_and_the_shortfall() {
    let text = |contents| level_text("(step: Single), (step: Goal)", contents, "");
    let error = try_load(&text(r#""gold": (of: Loot("coin"), amount: 50, rooms: [Hub])"#), &[])
        .unwrap_err()
        .errors
        .remove(0)
        .message;
    assert!(["`ruins/hubs`", " doors (", "loot spots", " short"].iter().all(|part| error.contains(part)), "{error}");

    // Either total would fit without the other.
    let both = text(
        r#""gold": (of: Loot("coin"), amount: 4, rooms: [Hub]), "more": (of: Loot("coin"), amount: 4, rooms: [Hub])"#,
    );
    let error = generate(&load(&both, &[]), "test", &Seed::from(1)).unwrap_err().to_string();
    assert!(["`more`", "`ruins/hubs`", " doors (", " short"].iter().all(|part| error.contains(part)), "{error}");
}
