//! What may never pass through what.

use proptest::prelude::*;

use super::*;
use crate::sim::tiles::{Mask, Terrain};

/// The player's side is shut by walls that meet only at their corners.
const DIAGONAL: [&str; 7] = [
    "#######", //
    "#...#.#", "#@.#..#", "#.#.d.#", "##....#", "#.....#", "#######",
];

fn overlaps_a_wall(scene: &Scenario, entity: Entity) -> bool {
    let half = scene.get::<Kind>(entity).build(&CONTENT).unwrap().width.0 / 2.0;
    let covered = crate::grid::Bounds::between(Tile::at(scene.at(entity) - half), Tile::at(scene.at(entity) + half));
    covered.tiles().any(|tile| scene.world().resource::<Terrain>().is(tile, Mask::SOLID))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: proptest::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..default() })]

    #[test]
    fn no_knockback_carries_a_body_through_walls_that_meet_diagonally(shoves in prop::collection::vec((0.0..6.3_f32, 1.0..5000.0_f32), 30)) {
        let mut scene = scene(&DIAGONAL, &[]);
        for (angle, strength) in shoves {
            scene.shove(scene.player(), Vec2::from_angle(angle) * strength);
            scene.hold(walk(Vec2::from_angle(angle)).pressing(Button::Roll), 6);
            prop_assert!(scene.here().element_sum() < 5.5 && !overlaps_a_wall(&scene, scene.player()), "\n{scene}");
        }
    }
}

#[test]
fn no_shot_passes_where_two_walls_meet_diagonally() {
    let mut scene = scene(&DIAGONAL, &[]);
    scene.arm("railgun");
    for step in 0..720 {
        scene.tick(fire(Vec2::from_angle(step as f32 / 720.0 * std::f32::consts::TAU)));
        assert!(scene.world().resource::<Shots>().0.iter().all(|shot| shot.at.element_sum() < 6.0), "\n{scene}");
    }
}

#[test]
fn the_fastest_shot_hits_the_thinnest_target() {
    let mut scene = scene(&["###########", "#@......w.#", "###########"], &[('w', "wire")]);
    scene.arm("railgun");
    scene.tap(fire(Vec2::X), 10);
    assert_eq!(scene.lost(scene.one("wire")), 1);
}

#[test]
fn a_gun_held_against_a_wall_hits_nothing_beyond_it() {
    for target in ["dummy", "blimp"] {
        let mut scene = scene(&["#######", "#@#d..#", "#######"], &[('d', target)]);
        scene.arm("railgun");
        scene.hold(fire(Vec2::X).walking(Vec2::X), 30);
        assert_eq!((scene.lost(scene.one(target)), scene.shots()), (0, 0), "\n{scene}");
    }
}

#[test]
fn an_enemy_between_hand_and_muzzle_is_hit() {
    let mut scene = scene(&["#########", "#@d.....#", "#########"], &[('d', "dummy")]);
    scene.arm("railgun");
    scene.tick(fire(Vec2::X));
    assert_eq!(scene.lost(scene.one("dummy")), 1);
}

#[test]
fn a_blow_stops_at_walls() {
    for (row, lost) in [("#@..s#", 1), ("#@.#s#", 0)] {
        let mut scene = scene(&["######", row, "######"], &[('s', "sweeper")]);
        scene.hold(idle(), 90);
        assert_eq!(scene.lost(scene.player()), lost, "\n{scene}");
    }
}

#[test]
fn shots_pass_bars_and_pits_and_bodies_do_not_pass_bars() {
    let mut scene = scene(&["########", "#@.=o.d#", "########"], &[('d', "dummy")]);
    scene.tick(fire(Vec2::X));
    scene.hold(walk(Vec2::X).pressing(Button::Roll), 60);
    assert!(scene.lost(scene.one("dummy")) == 5 && scene.here().x < 3.0, "\n{scene}");
}

#[test]
fn a_crowd_pushes_nobody_into_a_wall() {
    let mut scene = scene(&["########", "#@.ssss#", "#.sssss#", "#ssssss#", "########"], &[('s', "shover")]);
    for _ in 0..400 {
        scene.tick(idle());
        let mut everyone = scene.all("shover").into_iter().chain([scene.player()]);
        assert!(!everyone.any(|entity| overlaps_a_wall(&scene, entity)), "\n{scene}");
    }
}

#[test]
fn a_piercing_shot_hits_each_target_once_until_it_is_spent() {
    let mut scene = scene(&["###########", "#@.d.d.d.d#", "###########"], &[('d', "dummy")]);
    scene.arm("lance");
    scene.tap(fire(Vec2::X), 200);
    assert_eq!(scene.all("dummy").into_iter().map(|dummy| scene.lost(dummy)).collect::<Vec<_>>(), [1, 1, 1, 0]);
}

#[test]
fn two_lethal_hits_on_one_tick_pay_out_once() {
    let mut scene = scene(&["#########", "#@.d...w#", "#########"], &[('d', "dummy"), ('w', "wire")]);
    scene.strike(scene.one("dummy"), 100);
    scene.strike(scene.one("dummy"), 100);
    scene.hold(idle(), 120);
    assert_eq!((scene.score().kills, scene.all("coin").len() as u32 + scene.purse().coins), (1, 1));
}

#[test]
fn two_acceptances_block_and_a_corpse_refuses() {
    let mut scene = scene(&["#######", "#@.w..#", "#######"], &[('w', "wire")]);
    scene.hold(walk(Vec2::X), 60);
    assert!(scene.here().x < scene.at(scene.one("wire")).x, "\n{scene}");
    scene.strike(scene.one("wire"), 100);
    scene.hold(walk(Vec2::X), 60);
    assert!(scene.here().x > 5.0 && scene.get::<Health>(scene.one("wire")).is_dead(), "\n{scene}");
}

#[test]
fn a_solid_prop_stops_walking_rolling_and_knockback() {
    let mut scene = scene(&["#######", "#@.t..#", "#######"], &[('t', "tomb")]);
    for _ in 0..120 {
        scene.shove(scene.player(), Vec2::X * 1000.0);
        scene.tick(walk(Vec2::X).pressing(Button::Roll));
    }
    assert!(scene.here().x < 3.0, "\n{scene}");
}

#[test]
fn a_shot_forces_contact_with_a_candle_that_blocks_nothing() {
    let mut scene = scene(&["#########", "#@.c.c.d#", "#########"], &[('c', "candle"), ('d', "dummy")]);
    scene.until(walk(Vec2::X), |scene| scene.here().x > 4.2);
    scene.tap(fire(Vec2::X), 30);
    assert_eq!((scene.all("candle").len(), scene.lost(scene.one("dummy"))), (1, 5), "\n{scene}");
}

#[test]
fn enemy_shots_refuse_enemies() {
    let mut scene = scene(&["#########", "#@..d..g#", "#########"], &[('d', "dummy"), ('g', "guard")]);
    scene.until(idle(), |scene| scene.lost(scene.player()) > 0);
    assert_eq!(scene.lost(scene.one("dummy")), 0);
}

#[test]
fn a_chain_reaction_with_no_end_stays_within_bounds() {
    let mut scene = scene(&["#######", "#.fff.#", "#.fff.#", "###.###", "#@#.###", "#######"], &[('f', "fuse")]);
    scene.strike(scene.one("fuse"), 1);
    scene.hold(idle(), 300);
    assert!((1..=20_000).contains(&scene.shots()) && scene.all("fuse").len() == 6, "{} shots\n{scene}", scene.shots());
}
