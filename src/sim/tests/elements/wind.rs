//! What gusts and the wind of tiles carry: fire, bodies and shots.

use super::*;

#[test]
fn wind_drives_fire_over_bare_floor_whether_it_is_a_gust_or_a_tile() {
    let mut gust = room(&["@.1l2"], &[]);
    gust.touch("fire", 'l');
    gust.strike_with_element("wind", gust.marked_tile('1').centre(), 1.2, 0, 0.0);
    assert_eq!([gust.surfaces('1'), gust.surfaces('2')], [[""], ["oil_fire"]]);

    let mut eddy = room(&["@.1>>>g", "...>v..", "...^<.."], &[]);
    eddy.spill("oil_fire", eddy.marked_tile('>'));
    eddy.until(idle(), |scene| scene.surfaces('g') == ["brush_fire"]);
    assert_eq!(eddy.surfaces('1'), [""]);
    eddy.spill("oil_fire", eddy.marked_tile('v'));
    eddy.hold(idle(), 400);
    assert_eq!(eddy.surfaces('v'), [""]);
}

#[test]
fn blasts_and_gusts_push_into_pits_and_spikes_and_the_kills_are_the_rooms() {
    let mut scene = room(&["@.....1dooo", "......2r.x."], &[]);
    scene.strike_with_element("wind", scene.marked_tile('2').centre(), 1.2, 0, 9.0);
    scene.strike_with_element("blast", scene.marked_tile('1').centre(), 1.2, 1, 17.0);
    scene.until(idle(), |scene| !scene.is_locked());
    assert!((scene.score().kills, scene.score().room_kills) == (2, 2), "\n{scene}");
}

#[test]
fn the_wind_of_a_tile_carries_bodies_and_bends_shots() {
    let mut scene = room(&["@vvvvvv..", ".>>>>....", "........."], &[]);
    scene.tap(fire(Vec2::X), 12);
    assert!(scene.world().resource::<Shots>().0[0].heading.y > 0.1);
    scene.until(walk(Vec2::X), |scene| scene.player_position().x > 2.2);
    scene.hold(idle(), 240);
    assert_eq!(Tile::at(scene.player_position()), Tile::new(6, 2), "\n{scene}");
}
