//! What the generator's floors ask of play: waves, secret doors, and travel by the map.

use super::locks::two_rooms;
use super::*;
use crate::content::testing::built_in_with;
use crate::sim::Simulation;

fn room_of(scene: &Scenario) -> usize {
    scene.get::<InRoom>(scene.player()).0.index()
}

fn announced(scene: &Scenario) -> usize {
    scene.world().resource::<Waves>().incoming(scene.world().resource::<CurrentFloor>()).count()
}

fn slay(scene: &mut Scenario, name: &str) {
    scene.all(name).into_iter().for_each(|mob| scene.strike(mob, 10_000));
}

#[test]
fn each_wave_is_announced_before_it_comes_and_the_doors_stay_locked_between() {
    let mut scene = two_rooms("#.@..+...dd.rr.g.#", &[('d', "dummy"), ('r', "rat@2"), ('g', "guard@3")]);
    scene.until(walk(Vec2::X), Scenario::is_locked);
    scene.hold(idle(), 100);
    assert_eq!((announced(&scene), scene.all("rat").len()), (0, 0));
    for (beaten, next, count) in [("dummy", "rat", 2), ("rat", "guard", 1)] {
        slay(&mut scene, beaten);
        scene.until(idle(), |scene| announced(scene) == count);
        let warning = scene.until(idle(), |scene| !scene.is_locked() || scene.all(next).len() == count);
        assert!(scene.is_locked() && warning >= 50, "{warning}\n{scene}");
    }
    slay(&mut scene, "guard");
    scene.until(idle(), |scene| !scene.is_locked());
}

#[test]
fn the_stairs_wait_for_a_boss_that_has_yet_to_come() {
    let mut scene = two_rooms("#s@..+...W.....X.#", &[('s', "sealed_stairs"), ('W', "warden"), ('X', "warden@2")]);
    slay(&mut scene, "warden");
    scene.hold(idle(), 10);
    assert!(scene.all("stairs").is_empty());
}

fn secret(middle: &str, legend: &[(char, &str)]) -> Scenario {
    scene(
        &["############", "#....#.....#", "#..../.....#", middle, "#..../.....#", "#....#.....#", "############"],
        legend,
    )
}

#[test]
fn a_secret_door_is_a_wall_until_it_is_shot_open() {
    let mut scene = secret("#.@../.....#", &[]);
    scene.hold(walk(Vec2::X).pressing(Button::Roll), 90);
    scene.tap(fire(Vec2::X), 20);
    scene.hold(walk(Vec2::X), 30);
    assert!(room_of(&scene) == 0 && !scene.world().resource::<VisitedRooms>().contains(RoomId::new(1)), "\n{scene}");
    scene.until(fire(Vec2::X).walking(Vec2::X), |scene| room_of(scene) == 1);

    scene.simulation = Simulation::restore(&CONTENT, &scene.simulation.snapshot()).unwrap();
    scene.until(walk(-Vec2::X), |scene| room_of(scene) == 0);
}

#[test]
fn a_secret_door_that_is_broken_in_a_fight_is_no_way_out_of_it() {
    let mut scene = secret("#d.@./.....#", &[('d', "dummy")]);
    scene.hold(fire(Vec2::X).walking(Vec2::X), 240);
    assert!(scene.is_locked() && room_of(&scene) == 0);
    slay(&mut scene, "dummy");
    scene.until(walk(Vec2::X), |scene| room_of(scene) == 1);
}

#[test]
fn travel_never_leaves_a_fight_or_skips_a_lock() {
    let mut scene = two_rooms("#.@..+.......d...#", &[('d', "dummy")]);
    for nowhere in [1, 2, 65_536, usize::MAX] {
        scene.tap(idle().travelling(nowhere), 2);
        assert_eq!(scene.player_position(), scene.marked_tile('@').centre());
    }
    // Peering in from the door is not entering.
    scene.until(walk(Vec2::X * 0.3), |scene| room_of(scene) == 1);
    scene.tap(idle().travelling(0), 2);
    scene.tap(idle().travelling(1), 2);
    assert_eq!(room_of(&scene), 0);

    scene.until(walk(Vec2::X), Scenario::is_locked);
    scene.hold(idle().travelling(0), 5);
    assert_eq!(room_of(&scene), 1);
    slay(&mut scene, "dummy");
    scene.until(idle().travelling(0), |scene| room_of(scene) == 0);
    assert!(!scene.is_locked());
    scene.tap(idle().travelling(1), 2);
    assert_eq!(room_of(&scene), 1);
}

#[test]
fn a_run_on_a_level_that_cannot_be_built_goes_on_with_a_notice() {
    let broken =
        include_str!("../../../levels/caves.ron").replace("(step: Boss)", "(step: Boss, limits: (distance: 0))");
    let content = built_in_with([("levels/caves.ron", broken.as_str())]);
    let config = RunConfig { level: Some("caves".into()), ..RunConfig::new(1.into()) };
    let notices = Simulation::new(&content, config).unwrap().report().notices;
    assert!(
        notices[0].contains("boss: restriction `distance`") && notices[0].contains("built-in Caves"),
        "{notices:?}"
    );
}
