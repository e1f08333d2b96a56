//! What may never pass through what.

use proptest::prelude::{ProptestConfig, prop, prop_assert, proptest};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::grid::Bounds;

/// The player's side is shut by walls that meet only at their corners.
const DIAGONAL: [&str; 7] = [
    "#######", //
    "#...#.#", "#@.#..#", "#.#.d.#", "##....#", "#.....#", "#######",
];

fn overlaps_a_wall(scene: &Scenario, entity: Entity) -> bool {
    let half = scene.get::<Kind>(entity).build(&CONTENT).unwrap().width.0 / 2.0;
    let covered = Bounds::under(scene.at(entity), half);
    covered.tiles().any(|tile| scene.world().resource::<Terrain>().is(tile, Mask::SOLID))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: proptest::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..default() })]

    #[test]
    fn no_knockback_carries_a_body_through_walls_that_meet_diagonally(forced_moves in prop::collection::vec((0.0..6.3_f32, 1.0..5000.0_f32), 30)) {
        let mut scene = scene(&DIAGONAL, &[]);
        for (angle, strength) in forced_moves {
            scene.shove(scene.player(), Vec2::from_angle(angle) * strength);
            scene.hold(walk(Vec2::from_angle(angle)).pressing(Button::Roll), 6);
            prop_assert!(scene.player_position().element_sum() < 5.5 && !overlaps_a_wall(&scene, scene.player()), "\n{scene}");
        }
    }
}

#[test]
fn no_shot_passes_where_two_walls_meet_diagonally() {
    let mut scene = scene(&DIAGONAL, &[]);
    scene.equip("railgun");
    for step in 0..720 {
        scene.tick(fire(Vec2::from_angle(step as f32 / 720.0 * std::f32::consts::TAU)));
        assert!(scene.world().resource::<Shots>().0.iter().all(|shot| shot.at.element_sum() < 6.0), "\n{scene}");
    }
}

#[test]
fn the_fastest_shot_hits_the_thinnest_target() {
    let mut scene = scene(&["###########", "#@......w.#", "###########"], &[('w', "wire")]);
    scene.equip("railgun");
    scene.tap(fire(Vec2::X), 10);
    assert_eq!(scene.health_lost(scene.one("wire")), 1);
}

#[test]
fn a_gun_held_against_a_wall_hits_nothing_beyond_it() {
    for target in ["dummy", "blimp"] {
        let mut scene = scene(&["#######", "#@#d..#", "#######"], &[('d', target)]);
        scene.equip("railgun");
        scene.hold(fire(Vec2::X).walking(Vec2::X), 30);
        assert_eq!((scene.health_lost(scene.one(target)), scene.shots()), (0, 0), "\n{scene}");
    }
}

#[test]
fn a_shot_hits_the_part_of_a_body_that_shows_round_a_corner() {
    let mut scene = scene(&["#####", "#.d.#", "#.#.#", "#@..#", "#####"], &[('d', "dummy")]);
    let dummy = scene.one("dummy");
    scene.edit(dummy, |body: &mut Body| body.at = Vec2::new(2.74, 1.69));
    let origin = Origin::at(Vec2::new(3.15, 2.06), RoomId::default(), Cause::Player).aimed(Vec2::NEG_X);
    let mut shot = Shot::new(&CONTENT, CONTENT.find("bolt").unwrap(), &origin, 5.0, &[]);
    shot.size = 3.2;
    scene.simulation.app.world_mut().resource_mut::<Shots>().0.push(shot);
    scene.hold(idle(), 2);
    assert_eq!(scene.health_lost(dummy), 1, "\n{scene}");
}

#[test]
fn an_enemy_between_hand_and_muzzle_is_hit() {
    let mut scene = scene(&["#########", "#@d.....#", "#########"], &[('d', "dummy")]);
    scene.equip("railgun");
    scene.tick(fire(Vec2::X));
    assert_eq!(scene.health_lost(scene.one("dummy")), 1);
}

#[test]
fn a_strike_stops_at_walls() {
    for (row, lost) in [("#@..s#", 1), ("#@.#s#", 0)] {
        let mut scene = scene(&["######", row, "######"], &[('s', "sweeper")]);
        scene.hold(idle(), 90);
        assert_eq!(scene.health_lost(scene.player()), lost, "\n{scene}");
    }
}

#[test]
fn shots_pass_bars_and_pits_and_bodies_do_not_pass_bars() {
    let mut scene = scene(&["########", "#@.=o.d#", "########"], &[('d', "dummy")]);
    scene.tick(fire(Vec2::X));
    scene.hold(walk(Vec2::X).pressing(Button::Roll), 60);
    assert!(scene.health_lost(scene.one("dummy")) == 5 && scene.player_position().x < 3.0, "\n{scene}");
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
    scene.equip("lance");
    scene.tap(fire(Vec2::X), 200);
    assert_eq!(scene.all("dummy").into_iter().map(|dummy| scene.health_lost(dummy)).collect::<Vec<_>>(), [1, 1, 1, 0]);
}

#[test]
fn two_lethal_hits_on_one_tick_pay_out_once() {
    let mut scene = scene(&["#########", "#@.d...w#", "#########"], &[('d', "dummy"), ('w', "wire")]);
    scene.strike(scene.one("dummy"), 100);
    scene.strike(scene.one("dummy"), 100);
    scene.hold(idle(), 120);
    assert_eq!((scene.score().kills, scene.all("coin").len() as u32 + scene.wallet().coins), (1, 1));
}

#[test]
fn a_living_mob_blocks_the_player_and_its_corpse_does_not() {
    let mut scene = scene(&["#######", "#@.w..#", "#######"], &[('w', "wire")]);
    scene.hold(walk(Vec2::X), 60);
    assert!(scene.player_position().x < scene.at(scene.one("wire")).x, "\n{scene}");
    scene.strike(scene.one("wire"), 100);
    scene.hold(walk(Vec2::X), 60);
    assert!(scene.player_position().x > 5.0 && scene.get::<Health>(scene.one("wire")).is_dead(), "\n{scene}");
}

#[test]
fn a_solid_prop_stops_walking_rolling_and_knockback() {
    let mut scene = scene(&["#######", "#@.t..#", "#######"], &[('t', "tomb")]);
    for _ in 0..120 {
        scene.shove(scene.player(), Vec2::X * 1000.0);
        scene.tick(walk(Vec2::X).pressing(Button::Roll));
    }
    assert!(scene.player_position().x < 3.0, "\n{scene}");
}

#[test]
fn a_shot_breaks_a_candle_that_stops_neither_walkers_nor_shots() {
    let mut scene = scene(&["#########", "#@.c.c.d#", "#########"], &[('c', "candle"), ('d', "dummy")]);
    scene.until(walk(Vec2::X), |scene| scene.player_position().x > 4.2);
    scene.tap(fire(Vec2::X), 30);
    assert_eq!((scene.all("candle").len(), scene.health_lost(scene.one("dummy"))), (1, 5), "\n{scene}");
}

#[test]
fn enemy_shots_pass_through_enemies() {
    let mut scene = scene(&["#########", "#@..d..g#", "#########"], &[('d', "dummy"), ('g', "guard")]);
    scene.until(idle(), |scene| scene.health_lost(scene.player()) > 0);
    assert_eq!(scene.health_lost(scene.one("dummy")), 0);
}

#[test]
fn a_chain_reaction_with_no_end_stays_within_bounds() {
    let mut scene = scene(&["#######", "#.fff.#", "#.fff.#", "###.###", "#@#.###", "#######"], &[('f', "fuse")]);
    scene.strike(scene.one("fuse"), 1);
    scene.hold(idle(), 300);
    assert!((1..=20_000).contains(&scene.shots()) && scene.all("fuse").len() == 6, "{} shots\n{scene}", scene.shots());
}

/// Against squares that are tried at many points of the way, from anywhere that is clear and in any direction.
#[test]
fn a_cast_stops_where_its_square_first_meets_a_wall() {
    let scene = scene(&DIAGONAL, &[]);
    let (terrain, mut rng) = (scene.world().resource::<Terrain>(), ChaCha8Rng::seed_from_u64(1));
    let is_clear = |at: Vec2, half: f32| Bounds::under(at, half).tiles().all(|tile| !terrain.is(tile, Mask::SOLID));
    let mut stopped = 0;
    for round in 0..20_000 {
        let (from, half) = (Vec2::new(rng.random(), rng.random()) * 7.0, rng.random_range(0.05..0.7));
        let axes = [Vec2::ONE, Vec2::ONE, Vec2::X, Vec2::Y][round % 4];
        let step = (Vec2::new(rng.random(), rng.random()) - 0.5) * axes * 6.0;
        if is_clear(from, half) {
            let part = terrain.cast(from, half, step, Mask::SOLID);
            let way = step * part.unwrap_or(1.0);
            assert!((0..=50).all(|at| is_clear(from + way * at as f32 / 50.0, half - 0.0001)), "{from} {half} {step}");
            // It keeps its distance on one axis, which is a long way short if it comes at the wall aslant.
            let mut beyond = (0..=200).map(|at| from + way.lerp(step, at as f32 / 200.0)).chain([from + way]);
            assert!(part.is_none() || beyond.any(|at| !is_clear(at, half + 0.003)), "{from} {half} {step}");
            stopped += u32::from(part.is_some());
        }
    }
    assert!(stopped > 1000);
}

#[test]
fn the_grid_finds_each_body_that_touches_a_box_exactly_once() {
    let picture = ["###########", "#@.d.b..dd#", "#d...b....#", "#..dd..b.d#", "#b.......d#", "###########"];
    let mut scene = scene(&picture, &[('d', "dummy"), ('b', "blimp")]);
    scene.hold(idle(), 5);
    let (grid, mut rng) = (scene.world().resource::<ColliderGrid>(), ChaCha8Rng::seed_from_u64(1));
    for round in 0..5000 {
        let centre = Vec2::new(rng.random(), rng.random()) * 16.0 - 3.0;
        let extent = Vec2::new(rng.random(), rng.random()) * [0.0, 0.3, 1.0, 6.0][round % 4];
        let mut visits = vec![0; grid.entries().len()];
        grid.visit(centre, extent, |index, _| visits[index] += 1);
        for (entry, visits) in grid.entries().iter().zip(visits) {
            let gap = ((entry.at - centre).abs() - extent).max_element() - entry.half.max(entry.hurt_half);
            assert!(visits == u32::from(gap <= 0.0) || visits == 1 && gap < 0.002, "{centre} {extent} {entry:?}");
        }
    }
}

#[test]
fn the_fast_path_moves_a_shot_exactly_as_the_full_path_does() {
    let picture = ["###########", "#@...>>..d#", "#..#.>>#..#", "#.b..d....#", "#....#..d.#", "###########"];
    let [mut fast, mut full] = [(); 2].map(|()| scene(&picture, &[('d', "dummy"), ('b', "blimp")]));
    let course = |scene: &Scenario| -> Vec<_> {
        let shots = scene.world().resource::<Shots>().0.iter();
        shots.map(|shot| (shot.at, shot.heading, shot.range, shot.age)).collect()
    };
    for _ in 0..120 {
        for (scene, shot) in [(&mut fast, "bead"), (&mut full, "watched_bead")] {
            scene.fill_with_shots(shot, 300, 1.0..50.0);
            scene.tick(idle());
        }
        assert_eq!(
            (course(&fast), fast.health_lost_by_all("dummy")),
            (course(&full), full.health_lost_by_all("dummy"))
        );
    }
    assert!(fast.score().kills > 0, "the shots have met bodies\n{fast}");
}
