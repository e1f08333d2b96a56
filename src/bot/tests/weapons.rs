//! Every weapon against every enemy, alone and with random sets of relics.

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use crate::bot::Bot;
use crate::content::defs::{RelicDef, WeaponDef};
use crate::sim::Scenario;
use crate::sim::state::{EffectQueue, SimEntities};
use crate::sim::tests::{CONTENT, bestiary, unplayed_room};

/// A fight that takes more ticks than this has hung.
const MAX_FIGHT_TICKS: u32 = 60 * 60;
/// Enemies start with at most this much health, so that a boss is a short fight too.
const MAX_HEALTH: u32 = 60;

const OPEN: &[&str] =
    &["...........", "...........", "...........", ".@......e..", "...........", "...........", "..........."];
/// Pits to hover over and bars to stand behind.
const PITS_AND_BARS: &[&str] = &[
    ".......=.....",
    "..ooo..=..e..",
    ".ooooo.=.....",
    ".ooooo.====..",
    ".ooooo.......",
    "..ooo...ooooo",
    ".@......ooooo",
    "........ooooo",
];
const WITH_PROPS: &[&str] = &[
    ".c..k....O..S",
    "......1..ll..",
    "..ww.....ll2.",
    ".@ww..H......",
    "......H..3...",
    "..oo.......4.",
    "T.oo..gg..x..",
];

fn weapons() -> Vec<&'static str> {
    CONTENT.all::<WeaponDef>().filter(|(_, weapon)| weapon.price.0 > 0).map(|(id, _)| CONTENT.name(id)).collect()
}

/// Has an invulnerable bot clear the room, calling `each` after every tick. Returns a description if the bot fails.
fn fight(
    rows: &[&str],
    enemies: &[(char, &str)],
    weapon: &str,
    relics: &[&str],
    mut each: impl FnMut(&Scenario),
) -> Option<String> {
    let mut scene = unplayed_room(rows, enemies, true);
    scene.equip(weapon);
    relics.iter().for_each(|relic| scene.give(relic));
    for mob in enemies.iter().flat_map(|(_, name)| scene.all(name)).collect::<Vec<_>>() {
        scene.limit_health(mob, MAX_HEALTH);
    }
    let mut bot = Bot::new(&mut scene.simulation);
    let is_cleared = (0..MAX_FIGHT_TICKS).any(|_| {
        let intent = bot.intent(&scene.simulation);
        scene.tick(intent);
        each(&scene);
        !scene.is_locked()
    });
    (!is_cleared).then(|| format!("{weapon} with {relics:?} does not beat {enemies:?}\n{scene}"))
}

/// Each weapon fights one enemy in `step`. The next weapon starts one enemy further on, so all enemies are met.
fn assert_beats(rows: &[&str], weapons: &[&str], step: usize) {
    let enemies_of = |index: usize| bestiary().into_iter().skip(index % step).step_by(step);
    let pairs: Vec<_> = weapons
        .iter()
        .enumerate()
        .flat_map(|(index, &weapon)| enemies_of(index).map(move |enemy| (weapon, enemy)))
        .collect();
    let failures: Vec<_> =
        pairs.into_par_iter().filter_map(|(weapon, enemy)| fight(rows, &[('e', enemy)], weapon, &[], |_| {})).collect();
    assert!(failures.is_empty(), "{}", failures.concat());
}

#[test]
fn every_weapon_kills_a_tenth_of_the_enemies() {
    assert!(weapons().len() >= 24);
    assert_beats(OPEN, &weapons(), 10);
}

#[test]
#[ignore = "thousands of fights: `scripts/soak weapons` runs it"]
fn every_weapon_kills_every_enemy() {
    assert_beats(OPEN, &weapons(), 1);
}

#[test]
fn no_enemy_stays_out_of_reach_of_the_shortest_weapons_over_a_pit_or_behind_bars() {
    assert_beats(PITS_AND_BARS, &["sword", "hammer", "flamethrower"], 1);
}

#[test]
fn any_set_of_relics_on_any_weapon_wins_its_fight_within_bounds() {
    let relics: Vec<_> = CONTENT.all::<RelicDef>().map(|(id, _)| CONTENT.name(id)).collect();
    let enemies = bestiary();
    let cases: Vec<_> =
        weapons().into_iter().flat_map(|weapon| [3, 8, 20, relics.len()].map(|size| (weapon, size))).collect();
    let failures = cases.into_par_iter().enumerate().filter_map(|(seed, (weapon, size))| {
        let mut rng = ChaCha8Rng::seed_from_u64(seed as u64);
        let held: Vec<_> = relics.sample(&mut rng, size).copied().collect();
        let mobs: Vec<_> = "1234".chars().zip(enemies.sample(&mut rng, 4).copied()).collect();
        fight(WITH_PROPS, &mobs, weapon, &held, |scene| {
            let world = scene.simulation.world();
            let sizes = [
                scene.shots(),
                world.resource::<EffectQueue>().waiting().count(),
                world.resource::<SimEntities>().entities().len(),
            ];
            assert!(sizes.iter().all(|&size| size < 1000), "{weapon} with {held:?}: {sizes:?}");
        })
    });
    let failures: Vec<_> = failures.collect();
    assert!(failures.is_empty(), "{}", failures.concat());
}
