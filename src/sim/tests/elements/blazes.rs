//! Chain reactions: how they run, what stops them, and what they spare.

use super::*;
use crate::sim::Simulation;
use crate::sim::tests::walled_room::LEGEND;

#[test]
fn the_room_takes_from_a_player_one_point_at_a_time() {
    let mut scene = room(&["@kd"], &[]);
    scene.strike(scene.one("powder_keg"), 5);
    scene.hold(idle(), 30);
    assert_eq!((scene.health_lost(scene.player()), scene.health_lost(scene.one("dummy")) >= 20), (1, true));
}

fn chain() -> Scenario {
    room(&["........T...", "@......O..S2", "............"], &[('2', "powder_keg")])
}

#[test]
fn a_shot_barrel_spills_oil_a_torch_lights_it_the_shelf_burns_and_the_second_barrel_goes_off() {
    let mut scene = chain();
    let (shelf, pool) = (scene.one("bookshelf"), scene.marked_tile('O'));
    scene.tick(fire(Vec2::X));
    scene.until(idle(), |scene| scene.surface(pool) == "oil");
    scene.until(idle(), |scene| scene.surface(pool) == "oil_fire");
    scene.until(idle(), |scene| scene.is(shelf, "burning"));
    assert_eq!(scene.all("powder_keg").len(), 1);
    scene.until(idle(), |scene| !scene.all("lit_keg").is_empty());
    scene.until(idle(), |scene| scene.all("bookshelf").is_empty() && !scene.all("scorch").is_empty());
}

#[test]
fn a_snapshot_in_the_middle_of_a_blaze_restores_to_the_same_future() {
    let mut scene = room(&["....gggggT..rWw", "@......O..Skkpc", "..G.bb.llld..i."], &[]);
    scene.tick(fire(Vec2::X));
    for tick in 0..400 {
        let mut restored = Simulation::restore(&CONTENT, &scene.simulation.snapshot()).unwrap();
        scene.tick(idle());
        restored.tick(&[idle()]);
        assert_eq!(restored.snapshot(), scene.simulation.snapshot(), "after tick {tick}");
    }
    assert!(scene.all("powder_keg").is_empty() && scene.all("bookshelf").is_empty(), "\n{scene}");
}

#[test]
fn blasts_and_fire_stop_at_walls_and_at_the_threshold_of_a_room_that_nobody_has_entered() {
    let mut walled = room(&["@....lk#ld", ".......#c."], &[]);
    walled.strike(walled.one("powder_keg"), 5);
    walled.hold(idle(), 300);
    assert_eq!(
        (walled.surfaces('l'), walled.health_lost(walled.one("dummy")), walled.all("crate").len()),
        (vec!["", "oil"], 0, 1)
    );

    let picture = [
        "############",
        "#......#...#",
        "#......+...#",
        "#@...Ok+Ll.#",
        "#......+c..#",
        "#......#...#",
        "############",
    ];
    let mut outside = scene(&picture, &LEGEND);
    outside.strike(outside.one("powder_keg"), 5);
    outside.hold(idle(), 400);
    assert!(
        outside.all("oil_barrel").is_empty() && outside.surfaces('+') == [""; 3] && outside.surfaces('l') == ["oil"]
    );
    assert_eq!((outside.health_lost(outside.one("dummy")), outside.all("crate").len()), (0, 1));
}

#[test]
fn rewards_never_burn() {
    let mut scene = room(&["@......l123l"], &[('1', "heart/oil"), ('2', "rifle/oil"), ('3', "chest/oil")]);
    scene.touch("fire", 'l');
    scene.strike_with_element("blast", scene.marked_tile('2').centre(), 3.0, 100, 20.0);
    scene.hold(idle(), 400);
    assert!(["heart", "rifle", "chest"].iter().all(|name| scene.all(name).len() == 1) && scene.surfaces('2') == [""]);
}
