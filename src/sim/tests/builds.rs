//! Offers, pairs, trades, hits that scale, gas, holes, elites and challenges.

use super::*;
use crate::content::defs::{ItemId, MobDef};
use crate::content::testing::{BUILT_IN, built_in_with};
use crate::dungeon::Seed;
use crate::dungeon::floor::SpawnKind;
use crate::sim::state::SpawnLog;
use crate::sim::{RunConfig, Simulation};

const FILES: [(&str, &str); 6] = [
    (
        "assets/tags/test.ron",
        r##"{"red": (name: "", about: "", colour: "#ff0000"), "blue": (name: "", about: "", colour: "#0000ff")}"##,
    ),
    ("assets/loot/test.ron", r#"{"test": {}}"#),
    (
        "assets/items/relics/test.ron",
        r#"{
        "red_1": (name: "", about: "", sprite: "items/coin", tags: ["red"]),
        "red_2": (name: "", about: "", sprite: "items/coin", tags: ["red"]),
        "red_3": (name: "", about: "", sprite: "items/coin", tags: ["red"]),
        "red_top": (name: "", about: "", sprite: "items/coin", tags: ["red"], class: Capstone, joins: {"test": 9999}),
        "blue_1": (name: "", about: "", sprite: "items/coin", tags: ["blue"], joins: {"test": 1}),
        "blue_2": (name: "", about: "", sprite: "items/coin", tags: ["blue"], joins: {"test": 1}),
        "tally": (name: "", about: "", sprite: "items/coin", triggers: [(on: Wound, chance: 0.2, effects: [Coins(1)]), (on: Reload, effects: [Keys(1)])]),
        "choosy": (name: "", about: "", sprite: "items/coin", triggers: [(on: Take, when: Floor(2), effects: [Coins(50)]), (on: Take, delay: 1, effects: [Coins(3)])]),
        "once": (name: "", about: "", sprite: "items/coin", class: Contract, triggers: [(on: Fire, effects: [Coins(7), Discard])]),
        }"#,
    ),
    (
        "assets/pairs/test.ron",
        r#"{"purple": (name: "", about: "", items: (Relic("red_1"), Relic("blue_1")), triggers: [(on: Fire, effects: [Coins(1)])])}"#,
    ),
    (
        "assets/gases/test.ron",
        r##"{"fumes": (colour: "#00ff00", lasts: 5, gives: "chilled", spares_players: true, reactions: {"fire": [Strike(radius: 1.5, damage: 9, element: "fire")]})}"##,
    ),
    ("assets/surfaces/test.ron", r#"{"gap": (look: (), pit: true, lasts: 2)}"#),
];

/// The test content, with a prop `machine` that has these triggers.
fn content_with_machine(triggers: &str) -> Content {
    let prop = format!(r#"{{"machine": (sprite: "tiles/bars", triggers: [{triggers}])}}"#);
    let files = FIXTURES.into_iter().chain(FILES).chain([("assets/decorators/test.ron", prop.as_str())]);
    built_in_with(files)
}

/// A walled room whose player holds `relics`, and has a prop `u` to the right whose use runs `effects`.
fn with_prop(rows: &[&str], relics: &[&str], effects: &str) -> Scenario {
    let content = content_with_machine(&format!(r#"(on: Use(""), effects: [{effects}])"#));
    let mut scene = unplayed_room_with(&content, rows, &[('u', "machine")], false);
    let relics = relics.iter().map(|relic| content.find::<RelicDef>(relic).unwrap());
    scene.edit(scene.player(), |inventory: &mut Inventory| inventory.relics.extend(relics));
    scene.hold(idle(), 2);
    scene
}

/// The names of the relics on the floor, and of those that the player holds.
fn relics_on_floor_and_held(scene: &Scenario) -> [Vec<&str>; 2] {
    let content = scene.world().resource::<Content>();
    let entities = scene.entities().into_iter().map(|entity| *scene.get::<Kind>(entity));
    let mut on_floor: Vec<_> =
        entities.filter(|kind| matches!(kind, Kind::Item(ItemId::Relic(_)))).map(|kind| kind.id(content)).collect();
    on_floor.sort();
    [on_floor, scene.get::<Inventory>(scene.player()).relics.iter().map(|&relic| content.name(relic)).collect()]
}

#[test]
fn a_capstone_is_offered_only_once_three_of_its_tag_are_held() {
    for (held, is_offered) in [(&["red_1", "red_2"][..], false), (&["red_1", "red_2", "red_3"], true)] {
        let mut scene = with_prop(&["@u......"], held, r#"Choice("test", 2)"#);
        scene.tap(press(Button::Use), 5);
        assert_eq!(relics_on_floor_and_held(&scene)[0].contains(&"red_top"), is_offered);
    }
}

#[test]
fn two_choices_in_one_room_are_taken_separately_and_each_counts() {
    let mut scene =
        with_prop(&["@u.......", ".........", "........."], &[], r#"Choice("relics", 2), Choice("relics", 2)"#);
    scene.tap(press(Button::Use), 40);
    for expected in [2, 0] {
        let first =
            scene.entities().into_iter().find(|&entity| matches!(scene.get(entity), Kind::Item(ItemId::Relic(_))));
        scene.teleport(scene.player(), scene.at(first.unwrap()));
        scene.hold(idle(), 2);
        scene.tap(press(Button::Use), 2);
        assert_eq!(relics_on_floor_and_held(&scene)[0].len(), expected);
    }
    assert_eq!(scene.score().choices, 2);
}

#[test]
fn a_pair_works_only_while_both_halves_are_held_and_a_contract_removes_itself() {
    for (held, coins, pairs) in [(&["red_1"][..], 0, 0), (&["red_1", "blue_1"], 2, 1), (&["once"], 7, 0)] {
        let mut scene = with_prop(&["@......"], held, "");
        (0..2).for_each(|_| scene.tap(fire(Vec2::X), 20));
        assert_eq!((scene.wallet().coins, scene.simulation.report().pairs.len()), (coins, pairs));
    }
}

#[test]
fn fusing_and_pawning_take_what_their_prompts_name() {
    let mut scene = with_prop(&["@u......"], &["red_1", "blue_1", "red_2", "red_3", "red_1"], "Fuse");
    (0..2).for_each(|_| scene.tap(press(Button::Use), 60));
    assert_eq!(relics_on_floor_and_held(&scene), [vec![], vec!["blue_1", "red_3", "red_1", "red_top"]]);
    let capstone = ItemId::Relic(scene.simulation.world().resource::<Content>().id_of("red_top").unwrap());
    assert!(
        scene.simulation.world().resource::<SpawnLog>().appeared_items.contains(&capstone),
        "it is not offered again"
    );
    let mut scene = with_prop(&["@u......"], &["red_1", "red_2", "red_3"], r#"Pawn("test")"#);
    scene.tap(press(Button::Use), 5);
    assert_eq!(relics_on_floor_and_held(&scene), [["blue_1", "blue_2"], ["red_1", "red_2"]]);
}

#[test]
fn an_offer_of_a_trade_that_cannot_be_made_takes_no_coins_and_stays_open() {
    for trade in ["Sell", "Fuse", r#"Pawn("test")"#] {
        let trigger = format!(r#"(on: Offer("", Coins(8)), effects: [{trade}])"#);
        let mut scene = unplayed_room_with(&content_with_machine(&trigger), &["@u......"], &[('u', "machine")], false);
        scene.edit(scene.player(), |wallet: &mut Wallet| wallet.coins = 8);
        scene.hold(idle(), 2);
        scene.tap(press(Button::Use), 5);
        assert_eq!(scene.wallet().coins, 8, "{trade}");
        let machine = scene.world().resource::<SimEntities>().get(scene.get::<UseTarget>(scene.player()).0).unwrap();
        assert!(!scene.get::<PropState>(machine).has_used(0), "{trade}");
    }
}

#[test]
fn a_relic_that_a_run_starts_with_keeps_the_conditions_and_delays_of_its_take_triggers() {
    let config = RunConfig { items: vec!["choosy".into()], ..RunConfig::new(Seed::from(1)) };
    let mut simulation = Simulation::new(&content_with_machine(""), config).unwrap();
    let coins = [10, 60].map(|ticks| {
        (0..ticks).for_each(|_| simulation.tick(&[idle()]));
        simulation.report().coins_left
    });
    assert_eq!(coins, [0, 3]);
}

#[test]
fn a_dipped_weapon_gives_its_element() {
    let mut scene = with_prop(&["@...P", "u...."], &[], r#"Dip("frost")"#);
    scene.tap(press(Button::Use), 5);
    scene.tap(fire(Vec2::X), 20);
    assert_eq!(scene.get::<Statuses>(scene.one("post")).0.len(), 1);
}

#[test]
fn effects_on_a_hit_follow_the_damage_dealt_and_not_the_number_of_shots() {
    let coins_for_damage = |weapon: &str| {
        let mut scene = with_prop(&["@..P"], &["tally"], "");
        scene.equip(weapon);
        scene.hold(fire(Vec2::X).pressing(Button::HoldFire), 3000);
        scene.wallet().coins as f32 / scene.score().floors[0].fights.dealt as f32
    };
    let ratio = coins_for_damage("hose") / coins_for_damage("harpoon");
    assert!((0.5..2.0).contains(&ratio), "{ratio}");
}

#[test]
fn a_refill_counts_as_a_reload_unless_the_magazine_was_full() {
    let mut scene = with_prop(&["@u......"], &["tally"], "Refill");
    scene.tap(press(Button::Use), 5);
    scene.tap(fire(Vec2::X), 5);
    scene.tap(press(Button::Use), 5);
    assert_eq!(scene.wallet().keys, 1);
}

#[test]
fn gas_spreads_round_walls_but_not_through_them_and_a_flame_runs_through_all_of_it() {
    let mut scene = with_prop(&["@u..P", ".####", ".#P.."], &[], r#"Release("fumes", 4)"#);
    scene.tap(press(Button::Use), 60);
    let status_counts = |scene: &Scenario| {
        scene
            .all("post")
            .into_iter()
            .chain([scene.player()])
            .map(|entity| scene.get::<Statuses>(entity).0.len())
            .collect::<Vec<_>>()
    };
    assert_eq!(status_counts(&scene), [1, 0, 0], "\n{scene}");
    scene.touch("fire", 'P');
    scene.hold(idle(), 30);
    assert!(scene.world().resource::<Gases>().0.is_empty() && scene.health_lost(scene.player()) == 1);
}

#[test]
fn gas_reaches_its_radius_along_an_open_room() {
    let mut scene = with_prop(&["...........", "@u.........", "..........."], &[], r#"Release("fumes", 7)"#);
    scene.tap(press(Button::Use), 60);
    let has_gas =
        |x| scene.world().resource::<Gases>().0.contains_key(&scene.marked_tile('u').offset(IVec2::new(x, 0)));
    assert!(has_gas(7) && !has_gas(8));
}

#[test]
fn a_hole_swallows_an_enemy_and_closes_again() {
    let mut scene = with_prop(&["@u..d", "....P"], &[], r#"From(Nearest(Mob("dummy"), 9), [Spill("gap", 0.5)])"#);
    scene.tap(press(Button::Use), 5);
    let is_ground = |scene: &Scenario| scene.world().resource::<Terrain>().is_ground(scene.marked_tile('d'));
    assert!(!is_ground(&scene) && scene.score().room_kills == 1);
    scene.hold(idle(), 130);
    assert!(is_ground(&scene));
}

#[test]
fn bare_rooms_have_the_same_enemies_and_loot_but_nothing_that_harms_or_moves() {
    let content = BUILT_IN.clone();
    for level in content.levels() {
        let [full, bare] = [Vec::new(), vec!["bare_rooms".into()]].map(|rules| {
            let config = RunConfig { rules, level: Some(level.into()), ..RunConfig::new(Seed::from(1)) };
            Simulation::new(&content, config).unwrap().world().resource::<CurrentFloor>().clone()
        });
        let is_usable = |kind| matches!(kind, SpawnKind::Prop(prop) if content[prop].is_kickable() || content[prop].can_harm(&content));
        let others: Vec<_> = full.spawns.iter().filter(|spawn| !is_usable(spawn.kind)).cloned().collect();
        assert!(others == bare.spawns && others.len() < full.spawns.len(), "{level}");
        assert!(bare.surfaces.iter().all(|&(_, surface)| content[surface].gives.is_none()), "{level}");
        // A track over a pit stays, for what rides on it.
        let is_pit = |tile: &crate::content::defs::TileDef| {
            tile.kind == crate::content::defs::TileKind::Pit && tile.track.is_none()
        };
        assert!(!bare.tiles.iter().any(|(_, &tile)| is_pit(&content[tile])), "{level}");
    }
}

#[test]
fn some_ordinary_enemies_are_elites_with_their_usual_health_and_no_boss_is() {
    let content = BUILT_IN.clone();
    let config = RunConfig { level: Some("crypt".into()), ..RunConfig::new(Seed::from(1)) };
    let mut simulation = Simulation::new(&content, config).unwrap();
    let world = simulation.app.world_mut();
    let elites: Vec<(&MobDef, u32)> = world
        .query_filtered::<(&Kind, &Health), With<Elite>>()
        .iter(world)
        .map(|(kind, health)| (kind.mob(&content).unwrap(), health.points))
        .collect();
    assert!(elites.len() > 3 && elites.iter().all(|&(mob, points)| !mob.is_boss() && points == mob.health.0));
}
