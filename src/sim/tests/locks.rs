//! Doors that lock for a fight, and the ends of a run.

use super::*;

pub(super) fn two_rooms(middle: &str, legend: &[(char, &str)]) -> Scenario {
    let rows = [
        "##################",
        "#....#...........#",
        "#....+...........#",
        middle,
        "#....+...........#",
        "#....#...........#",
        "##################",
    ];
    scene(&rows, legend)
}

fn door(scene: &Scenario) -> f32 {
    scene.marked_tile('+').centre().x
}

#[test]
fn doors_lock_only_once_the_player_is_well_inside_and_then_hold() {
    let mut scene = two_rooms("#.@..+.......d...#", &[('d', "dummy")]);
    scene.until(walk(Vec2::X), Scenario::is_locked);
    assert!(scene.player_position().x - 0.3 > door(&scene) + 0.9, "\n{scene}");
    scene.hold(walk(-Vec2::X).pressing(Button::Roll), 120);
    assert!(scene.player_position().x > door(&scene) + 0.5, "\n{scene}");
}

#[test]
fn creeping_along_the_wall_locks_the_doors_too() {
    let mut scene = scene(
        &[
            "##########",
            "#..#....d#",
            "#..#.....#",
            "#..#.....#",
            "#..+.....#",
            "#@.+.....#",
            "#..+.....#",
            "##########",
        ],
        &[('d', "dummy")],
    );
    scene.until(walk(Vec2::X * 0.3), |scene| scene.player_position().x > door(scene) + 0.85);
    assert!(!scene.is_locked());
    scene.until(walk(-Vec2::Y), Scenario::is_locked);
}

#[test]
fn a_room_with_no_enemies_never_locks() {
    let mut scene = two_rooms("#.@..+...........#", &[]);
    scene.hold(walk(Vec2::X), 120);
    assert_eq!(scene.score().fight_ticks(), 0);
}

#[test]
fn no_room_is_cleared_from_outside_or_from_its_doorway() {
    let mut scene = two_rooms("#.@..+....d......#", &[('d', "dummy")]);
    scene.equip("railgun");
    scene.until(fire(Vec2::X).walking(Vec2::X * 0.3), |scene| scene.player_position().x > door(scene) + 1.2);
    assert_eq!((scene.is_locked(), scene.health_lost(scene.one("dummy"))), (false, 0), "\n{scene}");
}

#[test]
fn enemies_wake_a_moment_after_the_doors_lock() {
    let mut scene = two_rooms("#.@..+.......r...#", &[('r', "rat")]);
    let bed = scene.at(scene.one("rat"));
    scene.until(walk(Vec2::X), Scenario::is_locked);
    let asleep = scene.until(idle(), |scene| scene.at(scene.one("rat")) != bed);
    assert!((36..=40).contains(&asleep), "{asleep}");
}

#[test]
fn a_room_clears_when_its_enemy_is_shot_into_a_pit() {
    let mut scene = two_rooms("#.@..+....dooo...#", &[('d', "dummy")]);
    scene.equip("shotgun");
    scene.until(walk(Vec2::X), |scene| scene.player_position().x > door(scene) + 3.0);
    scene.tick(fire(Vec2::X));
    scene.until(idle(), |scene| !scene.is_locked());
    assert_eq!((scene.score().kills, scene.score().room_kills), (1, 1));
    let terrain = scene.world().resource::<Terrain>();
    assert!(
        scene.all("coin").len() >= 2
            && scene.all("coin").iter().all(|&coin| terrain.is_ground(Tile::at(scene.at(coin)))),
        "\n{scene}"
    );
}

#[test]
fn no_push_takes_an_enemy_out_of_a_locked_room() {
    let mut scene = two_rooms("#.@..+.......d...#", &[('d', "dummy")]);
    scene.until(walk(Vec2::X), Scenario::is_locked);
    for _ in 0..120 {
        scene.shove(scene.one("dummy"), Vec2::X * -1000.0);
        scene.tick(walk(Vec2::Y));
    }
    assert!(scene.at(scene.one("dummy")).x > door(&scene) + 0.5, "\n{scene}");
}

#[test]
fn nobody_is_left_in_a_closing_door() {
    let mut scene = two_rooms("#.@..+.......d..d#", &[('d', "dummy")]);
    let (dummy, doorway) = (scene.one("dummy"), scene.marked_tile('+').centre());
    scene.edit(dummy, |body: &mut Body| *body = Body::new(doorway));
    scene.until(walk(Vec2::X), Scenario::is_locked);
    assert!(scene.at(dummy).x >= door(&scene) + 1.0, "\n{scene}");
}

#[test]
fn a_room_stays_locked_for_an_enemy_that_hatches_late_and_then_clears() {
    let mut scene = two_rooms("#.@..+.......e...#", &[('e', "egg")]);
    scene.until(walk(Vec2::X), Scenario::is_locked);
    scene.strike(scene.one("egg"), 1);
    for _ in 0..120 {
        scene.tick(idle());
        assert!(scene.is_locked());
    }
    scene.strike(scene.one("dummy"), 100);
    scene.until(idle(), |scene| !scene.is_locked());
}

#[test]
fn a_fall_never_returns_the_player_to_the_far_side_of_a_locked_door() {
    let mut scene = two_rooms("#...@+oooo......d#", &[('d', "dummy")]);
    scene.tap(walk(Vec2::X).pressing(Button::Roll), 40);
    assert!(
        scene.is_locked() && scene.health_lost(scene.player()) == 1 && scene.player_position().x > door(&scene) + 0.5,
        "\n{scene}"
    );
}

#[test]
fn the_tomb_holds_the_door_until_it_is_shot() {
    let mut scene = two_rooms("#t.@.+...........#", &[('t', "tomb")]);
    scene.hold(idle(), 30);
    assert!(scene.is_locked());
    scene.until(fire(-Vec2::X), |scene| !scene.is_locked());
    scene.hold(idle(), 5);
    assert_eq!((scene.all("tomb").len(), scene.all("broken_tomb").len()), (0, 1));
}

#[test]
fn the_stairs_are_sealed_until_the_boss_dies() {
    let mut scene = two_rooms("#s@..+.......W...#", &[('s', "sealed_stairs"), ('W', "warden")]);
    scene.hold(press(Button::Use), 30);
    assert_eq!((scene.outcome(), scene.run().floor), (None, 0));
    scene.strike(scene.one("warden"), 10_000);
    scene.until(press(Button::Use), |scene| scene.outcome() == Some(Outcome::Won) || scene.run().floor == 1);
}

#[test]
fn dying_on_the_tick_of_the_boss_or_of_the_stairs_is_a_death() {
    let mut with_boss = two_rooms("#.@..+.......W...#", &[('W', "warden")]);
    with_boss.strike(with_boss.one("warden"), 10_000);
    let mut on_stairs = two_rooms("#s@..+...........#", &[('s', "stairs")]);
    on_stairs.tick(idle());
    for mut scene in [with_boss, on_stairs] {
        scene.strike(scene.player(), 6);
        scene.tick(press(Button::Use));
        assert_eq!((scene.outcome(), scene.run().floor), (Some(Outcome::Died), 0));
    }
}
