//! No content can trap a run: fights end, effects get their turn, and the way stays open.

use super::*;
use crate::content::defs::{Modifier, Stat};
use crate::content::testing::{BUILT_IN, built_in_with};
use crate::content::units::Factor;
use crate::sim::{Simulation, Snapshot};

const ARENA: [&str; 7] = ["#########", "#.......#", "#.......#", "#.@...e.#", "#.......#", "#.......#", "#########"];

fn with(path: &str, text: &str) -> Content {
    built_in_with([(path, text)])
}

/// A fight with one mob that stands still, and has `more` in its definition.
fn fight(more: &str) -> Scenario {
    let mob = format!(
        r##"{{"foe": (name: "Foe", sprite: "mobs/rat", colour: "#ffffff", death_sound: "hit", {more}
        build: (speed: 1, width: 0.6, hurt_width: 4, mass: 1000), behaviour: {{"stand": (steer: Stand)}})}}"##
    );
    let mut scene = Scenario::new(&with("assets/mobs/foe.ron", &mob), &ARENA, &[('e', "foe")], true);
    scene.tick(idle());
    assert!(scene.is_locked());
    scene
}

fn notices(scene: &Scenario) -> &[ProgressNotice] {
    &scene.world().resource::<Progress>().notices
}

#[test]
fn a_fight_that_cannot_be_won_ends_with_a_notice_and_does_not_start_again() {
    for more in [
        "health: 9, modifiers: [Phased],",
        "health: 9, modifiers: [Times(Harm, 0)],",
        "health: 9, modifiers: [Shield(360)],",
        "health: 100000, modifiers: [Times(Harm, 0.01)],",
        r#"health: 1, triggers: [(on: End, effects: [Summon(mob: "foe", count: 1)])],"#,
        r#"health: 1, triggers: [(on: End, delay: 600, effects: [Summon(mob: "foe", count: 1)])],"#,
    ] {
        let mut scene = fight(more);
        for _ in 0..40 {
            if scene.is_locked() {
                scene.hold(fire(Vec2::X), 10 * 60);
            }
        }
        scene.hold(idle(), 10 * 60);
        assert!(!scene.is_locked() && notices(&scene).len() == 1, "{more}\n{scene}");
    }
}

#[test]
fn waiting_does_not_end_a_fight_that_could_be_won_and_nor_does_slow_progress() {
    for intent in [idle(), fire(Vec2::X)] {
        let mut scene = fight("health: 20000,");
        scene.hold(intent, 200 * 60);
        assert!(scene.is_locked() && notices(&scene).is_empty());
    }
}

#[test]
fn a_loop_of_effects_stays_small_and_holds_up_no_other() {
    for delay in [0, 3] {
        let props = format!(
            r#"{{"bell": (sprite: "tiles/bars", triggers: [
                (on: After(0), effects: [Signal(60)]), (on: Signal, delay: {delay}, effects: [Signal(60), Signal(60)]),
            ]),
            "egg": (sprite: "tiles/bars", triggers: [(on: After(15), effects: [Become("rubble")])])}}"#
        );
        let picture = ["#########", "#bbbbbbb#", "#bbbbbbb#", "#.@...e.#", "#bbbbbbb#", "#########"];
        let content = with("assets/decorators/loop.ron", &props);
        let mut scene = Scenario::new(&content, &picture, &[('b', "bell"), ('e', "egg")], true);
        scene.hold(idle(), 15 * 60 + 5);
        assert_eq!(scene.count_props("egg"), 0);
        assert!(scene.world().resource::<EffectQueue>().waiting().count() < if delay == 0 { 2500 } else { 7000 });
    }
}

#[test]
fn a_prop_is_replaced_once_however_many_of_its_effects_wait() {
    let many = |effect: &str| vec![format!("(on: After(0), effects: [{effect}])"); 40].join(", ");
    let cases = [
        // More effects than one tick handles.
        many(r#"Become("rock")"#),
        many(r#"If(when: Chance(1), then: [Become("rock")])"#),
        r#"(on: After(0), effects: [Become("rock")]), (on: After(0), delay: 1, effects: [Become("rock")])"#.into(),
        r#"(on: After(0), effects: [Perish]), (on: End, effects: [Become("rock"), Become("rock")]),
            (on: End, delay: 1, effects: [Become("rock")])"#
            .into(),
    ];
    for triggers in cases {
        let props = format!(
            r#"{{"seed": (sprite: "tiles/bars", health: 5, triggers: [{triggers}]),
            "rock": (sprite: "tiles/bars", pathing: BlocksAll)}}"#
        );
        let picture = ["#########", "#.......#", "#.@...s.#", "#.......#", "#########"];
        let mut scene = Scenario::new(&with("assets/decorators/rock.ron", &props), &picture, &[('s', "seed")], true);
        scene.hold(idle(), 120);
        assert_eq!(["seed", "rock"].map(|prop| scene.count_props(prop)), [0, 1], "{triggers}");
        assert!(scene.world().resource::<EffectQueue>().replaced.is_empty());
    }
}

#[test]
fn a_prop_that_blocks_for_good_is_not_put_where_it_cuts_a_room_in_two() {
    let props = r#"{"seed": (sprite: "tiles/bars", triggers: [(on: After(0), effects: [Become("rock")])]),
        "rock": (sprite: "tiles/bars", pathing: BlocksAll)}"#;
    let picture = ["#########", "#...o...#", "#.@.s...#", "#...o...#", "#########"];
    let mut scene = Scenario::new(&with("assets/decorators/rock.ron", props), &picture, &[('s', "seed")], true);
    scene.hold(idle(), 5);
    let (terrain, bridge) = (scene.world().resource::<Terrain>(), scene.marked_tile('s'));
    assert!((-1..=1).all(|x| terrain.is_ground(bridge.offset(IVec2::new(x, 0)))), "\n{scene}");
    assert_eq!(scene.count_props("rock"), 1);
}

#[test]
fn neither_a_wide_unbreakable_prop_nor_a_wide_body_closes_a_gap_of_one_tile() {
    let gunner = include_str!("../../../assets/characters.ron");
    let wide_gunner = gunner.replacen("width: 0.6", "width: 3", 1);
    assert_ne!(gunner, wide_gunner);
    for (prop_width, characters) in [(4.0, gunner), (1.0, &wide_gunner)] {
        let rock = format!(r#"{{"rock": (sprite: "tiles/bars", pathing: BlocksAll, width: {prop_width})}}"#);
        let files = [("assets/decorators/rock.ron", rock.as_str()), ("assets/characters.ron", characters)];
        let content = built_in_with(files);
        let picture = ["###########", "#....r....#", "#@......x.#", "#....r....#", "###########"];
        let mut scene = Scenario::new(&content, &picture, &[('r', "rock")], true);
        scene.until(walk(Vec2::X), |scene| Tile::at(scene.player_position()) == scene.marked_tile('x'));
    }
}

#[test]
fn statuses_surfaces_shots_effects_and_counters_return_with_their_mod() {
    let files = [
        ("assets/surfaces/mod.ron", r#"{"goo": (look: (), lasts: 500)}"#),
        ("assets/statuses/mod.ron", r##"{"itch": (colour: "#ffffff", lasts: 600)}"##),
        (
            "assets/projectiles/mod.ron",
            r##"{"snail": (sprite: "items/coin", glow: "#ffffff", speed: 0.1, range: 9, width: 0.2, damage: 1)}"##,
        ),
        (
            "assets/items/relics/mod.ron",
            r#"{"charm": (name: "", about: "", sprite: "items/coin", triggers: [(on: Take, cooldown: 99, effects: [
                Spill("goo", 2), Give("itch"), Add("uses", 7), Shoot((shot: "snail")), After(9, [Coins(5)]),
            ])])}"#,
        ),
    ];
    let modded = built_in_with(files);
    let plain = BUILT_IN.clone();
    let mut scene = Scenario::new(&modded, &["########", "#@m....#", "########"], &[('m', "charm")], true);
    scene.tap(press(Button::Use), 1);
    scene.tap(press(Button::Use), 10);
    let original = scene.simulation.snapshot();
    let reopen = |snapshot: &Snapshot, content: &Content, ticks: u32| {
        let mut simulation = Simulation::empty(content);
        simulation.frame(|world| snapshot.read(content).unwrap().install(world));
        (0..ticks).for_each(|_| simulation.tick(&[idle()]));
        simulation
    };
    let without = reopen(&original, &plain, 0);
    assert!(without.world().resource::<Counters>().0.is_empty() && without.world().resource::<Shots>().0.is_empty());
    assert!(without.snapshot().read(&plain).unwrap().missing.is_empty(), "what is missing is reported once");
    let without_again = reopen(&without.snapshot(), &plain, 0);
    assert_eq!(reopen(&without_again.snapshot(), &modded, 0).snapshot(), original);

    let played_without = reopen(&original, &plain, 60).snapshot();
    let back = reopen(&played_without, &modded, 10 * 60).snapshot();
    for expected in [r#""goo""#, r#""itch""#, r#""uses":7"#, r#""coins":5"#] {
        assert!(back.state.contains(expected), "{expected}");
    }
    assert!(!back.state.contains("snail"), "a shot does not reappear after further play");
}

#[test]
fn no_surface_holds_a_player_for_good() {
    for glue in [r#"gives: "frozen""#, "pace: 0"] {
        let content = with("assets/surfaces/glue.ron", &format!(r#"{{"glue": (look: (), {glue})}}"#));
        let mut scene = Scenario::new(&content, &["########", "#@g..x.#", "########"], &[('g', "glue")], true);
        scene.until(walk(Vec2::X), |scene| Tile::at(scene.player_position()) == scene.marked_tile('x'));
    }
}

#[test]
fn summoned_mobs_leave_nothing_when_the_room_kills_them() {
    let mut scene = room(&["@.......", "......e.", "........"], &[('e', "egg")]);
    let relics = CONTENT.all::<crate::content::defs::RelicDef>();
    let paying = relics.filter(|(_, relic)| relic.triggers.iter().any(|trigger| trigger.on == On::RoomKill));
    paying.for_each(|(relic, _)| scene.give(CONTENT.name(relic)));
    scene.strike(scene.one("egg"), 9);
    scene.until(idle(), |scene| !scene.all("dummy").is_empty());
    scene.send(Hit::deadly(scene.one("dummy"), Cause::Pit));
    scene.hold(idle(), 10);
    assert_eq!((scene.score().room_kills, scene.all("coin").len(), scene.wallet().coins), (1, 0, 0));
}

#[test]
fn the_order_of_factors_does_not_matter_even_at_the_cap() {
    let [big, small] = &[10.0, 0.1].map(|factor| Modifier::Times(Stat::Damage, Factor(factor)));
    for modifiers in [[big, big, small], [big, small, big], [small, big, big]] {
        assert_eq!(Stat::Damage.factor_from(modifiers), 10.0);
    }
}

#[test]
fn counts_stop_at_what_a_snapshot_can_hold_and_larger_ones_are_cut_down_to_that() {
    let relic = r#"{"mint": (name: "", about: "", sprite: "items/coin", triggers: [(on: Take, effects: [Coins(99), Keys(99)])])}"#;
    let content = with("assets/items/relics/mint.ron", relic);
    let mut scene = Scenario::new(&content, &["####", "#@m#", "####"], &[('m', "mint")], true);
    scene.set_wallet(999_999_990, 999_999_990);
    scene.hold(press(Button::Use), 5);
    assert_eq!((scene.wallet().coins, scene.wallet().keys), (1_000_000_000, 1_000_000_000));
    let capped = scene.simulation.snapshot();
    scene.set_wallet(u32::MAX, 1_000_000_001);
    assert_eq!(Simulation::restore(&content, &scene.simulation.snapshot()).unwrap().snapshot(), capped);
}
