//! Things that move: on tracks, swings and circles, and on belts.

use super::*;

fn tile_of(scene: &Scenario, name: &str) -> Tile {
    Tile::at(scene.at(scene.one(name)))
}

#[test]
fn a_kicked_cart_follows_a_bend_hits_an_enemy_once_and_crashes_where_the_track_ends() {
    let mut scene = changing_room(&["@C---", "....X", "....-", "....e"], &[('e', "#test_rail")]);
    scene.tap(idle().aiming(Vec2::X).pressing(Button::Kick), 1);
    scene.until(idle(), |scene| tile_of(scene, "test_cart") == scene.marked_tile('e'));
    assert_eq!(scene.health_lost_by_all("dummy"), 30);
    scene.until(idle(), |scene| scene.get::<Mover>(scene.one("test_cart")).speed == 0.0);
    assert_eq!(scene.world().resource::<Counters>().get(CounterOwner::default(), "run.crashes"), 1);
    let rest = scene.at(scene.one("test_cart"));
    assert!(rest == Tile::at(rest).centre() && scene.world().resource::<Terrain>().is(Tile::at(rest), Mask::PROP));
}

#[test]
fn points_send_a_tram_straight_on_until_they_are_switched() {
    let more = [('a', "#test_rail"), ('b', "#test_rail")];
    let mut scene = changing_room(&["R--Y-a", "...-..", "...b..", "@.V..."], &more);
    for _ in 0..200 {
        scene.tick(idle());
        assert_eq!(tile_of(&scene, "test_tram").xy().y, 1);
    }
    scene.tap(fire(Vec2::X), 1);
    scene.until(idle(), |scene| tile_of(scene, "test_tram") == scene.marked_tile('b'));
}

#[test]
fn a_pendulum_swings_along_the_room_and_a_planet_circles_it_and_both_hurt_anyone() {
    let mut scene = changing_room(&[".@.s.d....."], &[]);
    scene.hold(idle(), 120);
    assert!(scene.health_lost_by_all("dummy") >= 30 && scene.health_lost(scene.player()) == 1, "\n{scene}");

    let mut rows = ["............."; 13];
    (rows[0], rows[2], rows[6]) = ("@............", "......Q......", "..........d..");
    let mut scene = changing_room(&rows, &[]);
    let took = scene.until(idle(), |scene| scene.health_lost_by_all("dummy") > 0);
    assert!((45..60).contains(&took), "{took}");
}

#[test]
fn a_belt_carries_walkers_and_loose_props_round_a_corner_and_into_a_pit_but_not_shots() {
    let more = [('K', "crate/#test_belt_right"), ('E', "dummy/#test_belt_right")];
    let mut scene = changing_room(&["K)E)u.", "....u.", "....o.", "@....."], &more);
    scene.until(idle(), |scene| scene.all("crate").is_empty() && scene.score().room_kills == 1);

    let mut scene = changing_room(&["@uuuuu..", "........"], &[]);
    scene.tap(fire(Vec2::X), 10);
    assert!(scene.world().resource::<Shots>().0[0].heading.y.abs() < 0.1);
}

#[test]
fn props_queue_on_a_belt_that_ends_at_a_wall_and_rest_on_the_middles_of_tiles() {
    let mut scene = changing_room(&["K)K))", "@...."], &[('K', "crate/#test_belt_right")]);
    scene.hold(idle(), 200);
    let places: Vec<_> = scene.all("crate").into_iter().map(|prop| scene.at(prop)).collect();
    assert_eq!(places, [Vec2::new(4.5, 1.5), Vec2::new(5.5, 1.5)]);
}

#[test]
fn a_revolving_floor_carries_a_walker_clockwise_round_the_middle_of_the_room() {
    let mut rows = ["*************"; 13];
    rows[2] = "******@******";
    let mut scene = changing_room(&rows, &[('@', "#test_ring")]);
    scene.hold(idle(), 120);
    assert!(scene.player_position().distance(Vec2::new(11.5, 7.5)) < 0.6, "{}", scene.player_position());
}

#[test]
fn a_boss_on_a_track_runs_a_player_down_and_the_end_of_the_track_breaks_its_poise() {
    let mut scene = changing_room(&["E---@---", "........"], &[('E', "test_engine/#test_rail"), ('@', "#test_rail")]);
    scene.until(idle(), |scene| scene.simulation.report().poise_breaks == 1);
    assert_eq!([scene.health_lost(scene.player()), scene.health_lost_by_all("test_engine")], [1, 60]);
}

#[test]
fn a_prop_without_health_can_perish_and_its_tile_is_free_again() {
    let mut scene = changing_room(&["@.P."], &[('P', "test_stop_block")]);
    scene.hold(idle(), 2);
    assert!(scene.has_mask('P', Mask::PROP));
    scene.until(idle(), |scene| scene.all("test_stop_block").is_empty() && !scene.has_mask('P', Mask::PROP));
}
