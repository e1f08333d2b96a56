//! Tests of the generator's rules, on floors generated from small levels.

mod decoration;
mod distribution;
mod layout;
mod properties;
mod rooms;
mod verify;

use std::collections::BTreeMap;
use std::sync::LazyLock;

use super::floor::{Room, RoomId, Spawn, SpawnKind};
use super::{Floor, Seed, generate};
use crate::content::defs::Designation;
use crate::content::testing::BUILT_IN;
use crate::content::{Content, Diagnostics, Sources};

/// How many floors [`floors_of`] generates.
const SEEDS: u64 = 30;

/// The text of a level that uses the built-in templates. `contents` is added after an entry for the player, and
/// `extra_fields` holds any other fields.
fn level_text(steps: &str, contents: &str, extra_fields: &str) -> String {
    format!(
        r#"(name: "Test", depth: 1, tileset: "prison", {extra_fields}
        rooms: {{
            Hub: "ruins/hubs", BigHall: "prison/halls", SmallHall: "prison/halls", SecretHall: "common/halls",
            Start: "crypt/special", Goal: "crypt/special", Arena: "test/arenas", Treasure: "crypt/special",
            Shop: "crypt/special", Secret: "crypt/special", Boss: "crypt/special",
        }},
        steps: [(step: Start), {steps}],
        contents: {{"player": (of: Player, amount: 1, rooms: [Start]), {contents}}})"#
    )
}

/// The built-in content with `level_text` as the level `test`.
fn sources(level_text: &str) -> Sources {
    let arenas = r#"{"test/arenas": (collections: {"crypt/special": 1, "prison/special": 1})}"#;
    Sources::built_in().with_files([("levels/test.ron", level_text), ("rooms/collections/test.ron", arenas)])
}

/// Loads [`sources`] with the extra `files`.
fn try_load(level: &str, files: &[(&str, &str)]) -> Result<Content, Diagnostics> {
    // It has the same names as most tests' content, so their rooms need not be read again.
    static SIMILAR: LazyLock<Content> = LazyLock::new(|| sources(&level_text("(step: Goal)", "", "")).load().unwrap());
    sources(level).with_files(files.iter().copied()).reload(&SIMILAR)
}

fn load(level_text: &str, files: &[(&str, &str)]) -> Content {
    try_load(level_text, files).unwrap_or_else(|errors| panic!("{errors}"))
}

/// Floors of the level called `name`, each verified.
fn floors_of(content: &Content, name: &str) -> Vec<Floor> {
    let floors =
        (0..SEEDS).map(|seed| generate(content, name, &Seed::from(seed)).unwrap_or_else(|error| panic!("{error}")));
    let checked =
        floors.inspect(|floor| assert_eq!(super::verify(content, floor), Ok(()), "\n{}", floor.to_text(content)));
    checked.collect()
}

/// Floors of a level with these steps, between a start and a goal.
fn layouts(steps: &str) -> Vec<Floor> {
    floors_of(&load(&level_text(&format!("{steps}, (step: Goal)"), "", ""), &[]), "test")
}

impl Floor {
    fn rooms_designated(&self, designation: Designation) -> Vec<&Room> {
        self.rooms_with(designation).map(|room| self.room(room)).collect()
    }

    /// For each room that has spawns of the `contents` entry called `name`, how many it has.
    fn amounts(&self, name: &str) -> BTreeMap<RoomId, u32> {
        count_each(
            self.spawns.iter().filter(|spawn| spawn.contents_entry.as_deref() == Some(name)).map(|spawn| spawn.room),
        )
    }

    /// Each mob's name and spawn.
    fn mobs<'a>(&'a self, content: &'a Content) -> impl Iterator<Item = (&'a str, &'a Spawn)> {
        self.spawns.iter().filter_map(|spawn| {
            if let SpawnKind::Mob(mob) = spawn.kind { Some((content.name(mob), spawn)) } else { None }
        })
    }
}

/// How often each item occurs.
fn count_each<T: Ord>(items: impl IntoIterator<Item = T>) -> BTreeMap<T, u32> {
    let mut counts = BTreeMap::new();
    for item in items {
        *counts.entry(item).or_default() += 1;
    }
    counts
}
