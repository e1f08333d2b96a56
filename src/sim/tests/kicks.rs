//! Kicks, slams and poise.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::content::testing::built_in_with;

fn kick(direction: Vec2) -> Intent {
    idle().aiming(direction).pressing(Button::Kick)
}

#[test]
fn a_kicked_crate_slides_along_the_aim_and_comes_to_rest_on_a_tile() {
    let mut scene = room(&["@c.............", "..............P"], &[]);
    scene.tap(kick(Vec2::X), 120);
    let at = scene.at(scene.one("crate"));
    assert!(at.x > 8.0 && at == Tile::at(at).centre() && at.y == 1.5, "\n{scene}");
    let terrain = scene.world().resource::<Terrain>();
    assert!(terrain.is(Tile::at(at), Mask::PROP) && terrain.is_ground(scene.marked_tile('c')));
    assert_eq!(scene.score().kicks, 1);
}

#[test]
fn a_kick_has_a_cooldown_and_misses_what_is_behind_or_out_of_reach() {
    let mut scene = room(&["c@..c........", "............P"], &[]);
    scene.tap(kick(Vec2::X), 1);
    scene.tap(kick(Vec2::NEG_X), 10);
    assert_eq!(scene.score().kicks, 0);
    scene.hold(idle(), 30);
    scene.tap(kick(Vec2::NEG_X), 1);
    assert_eq!(scene.score().kicks, 1);
}

#[test]
fn a_keg_kicked_into_a_group_explodes_there_and_makes_a_chain() {
    let mut scene = room(&[".......d..", "@k....d.d.", ".......d..", ".........P"], &[]);
    scene.tap(kick(Vec2::X), 150);
    assert!(scene.all("dummy").into_iter().all(|dummy| scene.health_lost(dummy) >= 20), "\n{scene}");
    assert!(scene.score().best_chain >= 4 && scene.health_lost(scene.player()) == 0, "{:?}", scene.score());
    scene.hold(idle(), 300);
    assert_eq!(scene.world().resource::<Chain>().length(), 0);
}

#[test]
fn a_guard_is_shoved_into_a_pit_and_a_heavy_enemy_is_not() {
    for (enemy, room_kills) in [("guard", 1), ("golem", 0)] {
        let mut scene = room(&["@e..oo..", ".......P"], &[('e', enemy)]);
        scene.tap(kick(Vec2::X), 30);
        assert_eq!(scene.score().room_kills, room_kills, "\n{scene}");
    }
}

#[test]
fn a_slam_hurts_both_bodies_passes_its_motion_on_and_a_wall_stuns() {
    let mut scene = room(&["@dd."], &[]);
    let [first, second] = scene.all("dummy")[..] else { panic!("there are two dummies") };
    scene.tick(kick(Vec2::X));
    scene.until(idle(), |scene| scene.is(second, "dazed"));
    assert!(scene.health_lost(first) > 0 && scene.health_lost(second) > scene.health_lost(first), "\n{scene}");
    assert!(!scene.is(first, "dazed") && scene.at(second).x > 4.0);
}

/// Flings the prop called `name` to the left, and plays until it has arrived.
fn fling_left(scene: &mut Scenario, name: &str, hurts_players: bool) {
    let who = *scene.get(scene.one(name));
    scene.send(Fling { who, flung: Flung { hurts_players, ..Flung::new(Vec2::NEG_X * 15.0) } });
    scene.hold(idle(), 30);
}

#[test]
fn a_flung_prop_hurts_a_player_only_if_an_enemy_sent_it() {
    for is_from_an_enemy in [false, true] {
        let mut scene = room(&["....@.c", "......P"], &[]);
        fling_left(&mut scene, "crate", is_from_an_enemy);
        assert_eq!(scene.health_lost(scene.player()) > 0, is_from_an_enemy, "\n{scene}");
    }
}

#[test]
fn a_heavier_prop_slams_harder_up_to_a_mass_of_four() {
    let weights =
        [1, 4, 16].map(|mass| format!(r#""weight_{mass}": (sprite: "props/crate", health: 999, mass: {mass}),"#));
    let weights = format!("{{{}}}", weights.concat());
    let sources = Sources::built_in().with_files(FIXTURES).with_files([("assets/decorators/weights.ron", &*weights)]);
    let content = sources.load().unwrap();
    let [light, heavy, heaviest] = ["weight_1", "weight_4", "weight_16"].map(|name| {
        let mut scene = unplayed_room_with(&content, &["P.w", "@.."], &[('w', name)], true);
        scene.tick(idle());
        fling_left(&mut scene, name, false);
        scene.health_lost(scene.one("post"))
    });
    assert!(light < heavy && heavy == heaviest, "{light} {heavy} {heaviest}");
}

#[test]
fn a_table_is_flipped_into_cover_and_a_brazier_is_tipped_into_a_line_of_fire() {
    let mut scene = room(&["@t......P"], &[('t', "table")]);
    scene.tap(fire(Vec2::X), 40);
    assert!(scene.health_lost_by_all("post") > 0, "shots fly over a standing table");
    scene.tap(kick(Vec2::X), 5);
    scene.shoot_at_player(Vec2::X * 4.0);
    scene.hold(idle(), 120);
    assert_eq!((scene.all("flipped_table").len(), scene.health_lost(scene.player())), (1, 0));

    let mut scene = room(&["........", "@z...P..", "........"], &[('z', "brazier")]);
    scene.tap(kick(Vec2::X), 30);
    assert!(scene.is(scene.one("post"), "burning") && !scene.is(scene.player(), "burning"), "\n{scene}");
}

#[test]
fn a_lobbed_bomb_is_kicked_back_at_its_thrower() {
    let mut scene = room(&["@......e"], &[('e', "bomber")]);
    let is_landing =
        |scene: &Scenario| scene.world().resource::<Shots>().0.first().is_some_and(|shot| shot.range < 2.0);
    scene.until(idle(), is_landing);
    scene.tap(kick(Vec2::X), 50);
    assert_eq!((scene.score().room_kills, scene.health_lost(scene.player())), (1, 0), "\n{scene}");
}

#[test]
fn an_enemy_kicks_a_crate_at_the_player_after_a_telegraph() {
    let mut scene = room(&["....o...", "@...oce.", "....o..."], &[('e', "shield_guard")]);
    let crate_prop = scene.one("crate");
    scene.until(idle(), |scene| matches!(scene.get::<Ai>(scene.one("shield_guard")).phase, AiPhase::WindingUp { .. }));
    let windup = scene.until(idle(), |scene| scene.world().get::<Flung>(crate_prop).is_some());
    scene.hold(idle(), 40);
    assert!(windup >= 21 && scene.health_lost(scene.player()) == 1, "\n{scene}");
}

#[test]
fn fire_does_the_same_whoever_lit_it() {
    let damage = |light: fn(&mut Scenario)| {
        let mut scene = room(&["@...P"], &[]);
        light(&mut scene);
        scene.until(idle(), |scene| scene.is(scene.one("post"), "burning"));
        scene.hold(idle(), 5);
        let before = scene.health_lost_by_all("post");
        scene.hold(idle(), 200);
        scene.health_lost_by_all("post") - before
    };
    let by_player = damage(|scene| {
        scene.give("live_coal");
        scene.hold(idle(), 2);
        scene.tick(fire(Vec2::X));
    });
    assert!(by_player > 0 && by_player.abs_diff(damage(|scene| scene.touch("fire", 'P'))) <= 1);
}

#[test]
fn only_the_room_breaks_poise_and_a_staggered_boss_stands_still_and_takes_double() {
    let mut scene = unplayed_room(&["@.......W..."], &[('W', "warden")], true);
    let warden = scene.one("warden");
    scene.hold(idle(), 200);
    scene.strike(warden, 200);
    scene.tick(idle());
    assert_eq!((scene.get::<Poise>(warden).lost, scene.simulation.report().poise_breaks), (0.0, 0));
    scene.send(Hit::new(warden, 100.0, Cause::Slam));
    scene.hold(idle(), 2);
    let before = scene.health_lost(warden);
    scene.strike(warden, 10);
    scene.tick(idle());
    assert!((20..=21).contains(&(scene.health_lost(warden) - before)) && scene.get::<Modifiers>(warden).is_stunned);
    assert_eq!(scene.simulation.report().poise_breaks, 1);
    scene.hold(idle(), 300);
    assert!(!scene.get::<Modifiers>(warden).is_stunned);
}

#[test]
fn a_boss_whose_room_has_no_fixed_hazard_restocks_it_with_something_to_kick() {
    let champions = ["headsman", "great_ooze", "censor", "minotaur", "bone_knight"];
    for boss in ["warden", "broodmother", "archivist", "dragon", "lich"].into_iter().chain(champions) {
        let rows = ["@..........", "...........", "...........", "........W..", "...........", "..........."];
        let mut scene = unplayed_room(&rows, &[('W', boss)], true);
        let is_kickable =
            |scene: &Scenario, entity| scene.get::<Kind>(entity).prop(&CONTENT).is_some_and(|prop| prop.is_kickable());
        let ticks = scene.until(idle(), |scene| scene.entities().into_iter().any(|entity| is_kickable(scene, entity)));
        assert!(ticks < 8 * 60, "{boss}");
    }
}

#[test]
fn each_stun_is_shorter_than_the_last_until_the_enemy_has_had_a_rest() {
    let mut scene = room(&["@...P"], &[]);
    let post = scene.one("post");
    let mut stun_time = |rest| {
        scene.hold(idle(), rest);
        scene.touch("spark", 'P');
        let ticks = scene.until(idle(), |scene| !scene.get::<Modifiers>(post).is_stunned);
        scene.until(idle(), |scene| !scene.is(post, "shocked"));
        ticks
    };
    let times = [5, 5, 5, 300].map(&mut stun_time);
    assert!(times[0] > times[1] && times[1] > times[2] && times[2] > 0 && times[3] == times[0], "{times:?}");
}

#[test]
fn nothing_is_flung_through_a_wall_or_into_a_doorway_at_any_speed() {
    let picture = [
        "###############",
        "#c.#d..#......#",
        "#..#.c.+......#",
        "#@.#...+..c...#",
        "#d.#.k.+......#",
        "#..#...#....P.#",
        "###############",
    ];
    let legend = [('c', "boulder"), ('k', "stool"), ('d', "post"), ('P', "post")];
    for seed in 0..20 {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let mut scene = Scenario::new(&CONTENT, &picture, &legend, true);
        let door = scene.marked_tile('+').centre().x;
        let section = |at: Vec2| [door - 4.0, door].iter().filter(|&&wall| at.x > wall).count();
        let bodies: Vec<_> = ["boulder", "stool", "post"]
            .iter()
            .flat_map(|name| scene.all(name))
            .map(|entity| (*scene.get::<SimId>(entity), section(scene.at(entity))))
            .collect();
        for tick in 0..400 {
            let (who, _) = bodies[rng.random_range(0..bodies.len())];
            if tick % 7 == 0 {
                let velocity = Vec2::from_angle(rng.random_range(0.0..6.3))
                    * rng.random_range(1.0..40.0_f32)
                    * rng.random_range(1.0..9.0_f32);
                scene.send(Fling { who, flung: Flung::new(velocity) });
            }
            scene.tick(idle());
            for &(id, first_section) in &bodies {
                let Some(entity) = scene.world().resource::<SimEntities>().get(id) else { continue };
                let (at, terrain) = (scene.at(entity), scene.world().resource::<Terrain>());
                let is_inside = terrain.room_at(Tile::at(at)).is_some() && !terrain.is(Tile::at(at), Mask::SOLID);
                assert!(is_inside && section(at) == first_section, "seed {seed}, tick {tick}\n{scene}");
            }
        }
    }
}

#[test]
fn an_unbreakable_obstacle_never_moves_and_a_jammed_prop_breaks_whatever_its_triggers() {
    let props = r#"{"rock": (sprite: "tiles/bars", pathing: BlocksAll, mass: 1),
        "safe": (sprite: "tiles/bars", pathing: BlocksAll, mass: 1, health: 9, triggers: [(on: BeforeHit, effects: [])])}"#;
    let content = built_in_with([("assets/decorators/jam.ron", props)]);
    for (prop, is_left) in [("rock", true), ("safe", false)] {
        let mut scene = Scenario::new(&content, &["######", "#@p..#", "####.#", "######"], &[('p', prop)], true);
        for _ in 0..3 {
            scene.hold(walk(Vec2::X), 30);
            scene.tap(kick(Vec2::X), 60);
        }
        assert_eq!(scene.count_props(prop) == 1, is_left, "\n{scene}");
        assert_eq!(scene.world().resource::<Terrain>().is(scene.marked_tile('p'), Mask::PROP), is_left);
    }
}
