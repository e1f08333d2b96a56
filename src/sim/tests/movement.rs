//! Walking, rolling and pits.

use super::*;

const YARD: [&str; 11] = [
    "###############",
    "#.............#",
    "#.@...........#",
    "#.............#",
    "#.............#",
    "#.............#",
    "#.............#",
    "#.............#",
    "#.............#",
    "#.............#",
    "###############",
];

fn speed(scene: &Scenario) -> f32 {
    let body = scene.get::<Body>(scene.player());
    body.at.distance(body.previous) / TICK
}

#[test]
fn a_player_reaches_full_speed_in_five_ticks_and_stops_in_three() {
    let mut scene = scene(&YARD, &[]);
    assert_eq!(scene.until(walk(Vec2::X), |scene| speed(scene) > 6.49), 5);
    assert!(speed(&scene) < 6.51);
    assert_eq!(scene.until(idle(), |scene| speed(scene) < 0.01), 3);
}

#[test]
fn diagonal_walking_is_no_faster() {
    let mut scene = scene(&YARD, &[]);
    scene.hold(walk(Vec2::ONE), 30);
    assert!((speed(&scene) - 6.5).abs() < 0.02, "{}", speed(&scene));
}

#[test]
fn sliding_along_a_wall_never_snags_on_a_seam() {
    for along in [Vec2::X, Vec2::Y] {
        let mut scene = scene(&YARD, &[]);
        let slant = walk(along - along.yx());
        scene.hold(slant, 25);
        for _ in 0..50 {
            scene.tick(slant);
            assert!((speed(&scene) - 4.6).abs() < 0.05, "{}\n{scene}", speed(&scene));
        }
    }
}

#[test]
fn a_corner_that_is_barely_clipped_is_slipped_round_and_one_hit_squarely_is_not() {
    for (clip, passes) in [(0.2, true), (0.3, false)] {
        let mut scene = scene(&["#######", "#..#..#", "#@....#", "#######"], &[]);
        scene.edit(scene.player(), |body: &mut Body| body.at.y = 2.3 - clip);
        scene.hold(walk(Vec2::X), 60);
        assert_eq!(scene.player_position().x > 5.0, passes, "{clip}\n{scene}");
    }
}

#[test]
fn a_roll_covers_its_distance_and_allows_no_shot() {
    let mut scene = scene(&YARD, &[]);
    let start = scene.player_position();
    scene.tick(fire(Vec2::X).pressing(Button::Roll));
    scene.hold(fire(Vec2::X), 26);
    assert_eq!(scene.shots(), 0);
    assert!((scene.player_position().x - start.x - 3.6).abs() < 0.01, "{}", scene.player_position());
}

#[test]
fn a_roll_clears_a_pit_and_stops_at_the_wall() {
    let mut scene = scene(&["######", "#@oox#", "######"], &[]);
    scene.tap(walk(Vec2::X).pressing(Button::Roll), 40);
    assert_eq!(
        (Tile::at(scene.player_position()), scene.health_lost(scene.player())),
        (scene.marked_tile('x'), 0),
        "\n{scene}"
    );
}

#[test]
fn a_press_of_roll_counts_a_little_early_but_not_long_before() {
    for (early, rolls) in [(6, 2.0), (12, 1.0)] {
        let mut scene = scene(&YARD, &[]);
        let start = scene.player_position();
        scene.tap(press(Button::Roll), 41 - early);
        scene.tap(press(Button::Roll), 60);
        assert!((scene.player_position().x - start.x - 3.6 * rolls).abs() < 0.01, "{early}\n{scene}");
    }
}

#[test]
fn a_fall_costs_one_health_and_returns_the_player_to_the_edge() {
    let mut scene = scene(&["########", "#@.xoo.#", "########"], &[]);
    scene.until(walk(Vec2::X), |scene| scene.health_lost(scene.player()) > 0);
    assert_eq!(
        (Tile::at(scene.player_position()), scene.health_lost(scene.player())),
        (scene.marked_tile('x'), 1),
        "\n{scene}"
    );
}

#[test]
fn knockback_goes_by_mass() {
    let mut scene = scene(&["##########", "#@.......#", "#d.......#", "##########"], &[('d', "dummy")]);
    let bodies = [scene.player(), scene.one("dummy")];
    bodies.iter().for_each(|&body| scene.shove(body, Vec2::X * 12.0));
    scene.hold(idle(), 90);
    let [heavy, light] = bodies.map(|body| scene.at(body).x - 1.5);
    assert!((light / heavy - 1.5).abs() < 0.03, "{light} and {heavy}");
}

#[test]
fn a_key_that_is_still_held_after_a_fall_does_not_cost_a_second_one_at_once() {
    let mut scene = scene(&["######", "#@ooo#", "######"], &[]);
    scene.until(walk(Vec2::X), |scene| scene.health_lost(scene.player()) == 1);
    scene.hold(walk(Vec2::X), 55);
    assert_eq!(scene.health_lost(scene.player()), 1);
}
