//! Tiles that change: tides, falling floors, growth, glass and molten metal.

use super::*;

#[test]
fn a_tide_wets_the_floor_then_drowns_walkers_and_sinks_what_does_not_float_and_then_ebbs() {
    let more = [('c', "crate/#test_dry"), ('b', "test_buoy/#test_dry"), ('e', "test_eel/#test_dry")];
    let mut scene = changing_room(&["@.=.~Dcbe"], &more);
    scene.until(idle(), |scene| scene.tiles('~') == ["test_wet"]);
    assert_eq!(scene.surfaces('~'), ["water"]);
    scene.until(idle(), |scene| scene.tiles('~') == ["test_deep"]);
    scene.hold(idle(), 5);
    assert!(scene.has_mask('~', Mask::PIT) && scene.surfaces('~') == [""]);
    assert_eq!([scene.all("crate").len(), scene.all("test_buoy").len()], [0, 1]);
    assert_eq!(scene.simulation.report().room_kills_by, [("test_deep".into(), 1)].into());
    assert_eq!(scene.health_lost_by_all("test_eel"), 0);
    scene.until(idle(), |scene| !scene.has_mask('~', Mask::PIT));
}

#[test]
fn a_switch_starts_a_change_early_and_no_tile_changes_in_a_room_that_has_not_been_entered() {
    let mut scene = changing_room(&["@.V.~"], &[]);
    assert!(scene.until(fire(Vec2::X), |scene| scene.tiles('~') == ["test_wet"]) < 30);

    let rows = ["#######", "#..+..#", "#@.+.~#", "#..+..#", "#######"];
    let mut scene = super::scene(&rows, &LEGEND);
    scene.hold(idle(), 300);
    assert_eq!(scene.tiles('~'), ["test_dry"]);
}

#[test]
fn boards_fall_after_a_step_and_whoever_falls_is_put_back_on_lasting_floor() {
    let mut scene = changing_room(&["@_____"], &[]);
    scene.until(walk(Vec2::X), |scene| scene.player_position().x > 4.4);
    scene.until(idle(), |scene| scene.health_lost(scene.player()) == 1);
    assert_eq!(Tile::at(scene.player_position()), scene.marked_tile('@'));
    assert_eq!(scene.tiles('_')[4], "test_boards");
}

#[test]
fn a_hedge_spreads_hurts_and_shoves_what_it_grows_under_blocks_shots_and_burns_away() {
    let mut scene = changing_room(&["@....", ".E,,h"], &[('E', "dummy/#test_soil")]);
    let dummy = scene.one("dummy");
    let took = scene.until(idle(), |scene| scene.has_mask('E', Mask::SOLID));
    assert!((90..=96).contains(&took) && scene.has_mask('E', Mask::BLOCKS_SHOTS), "{took}");
    assert!(scene.health_lost(dummy) == 7 && Tile::at(scene.at(dummy)) != scene.marked_tile('E'), "\n{scene}");
    scene.strike_with_element("fire", scene.marked_tile('h').centre() - Vec2::Y, 0.5, 0, 0.0);
    assert_eq!(scene.tiles('h'), ["floor"]);
}

#[test]
fn a_shot_breaks_a_pane_whose_water_sets_the_metal_beside_it() {
    let mut scene = changing_room(&["@..|.mm"], &[]);
    scene.until(fire(Vec2::X), |scene| scene.tiles('|') == ["floor"]);
    scene.spill("water", scene.marked_tile('m').step(crate::grid::Direction::Left));
    scene.hold(idle(), 3);
    assert_eq!(scene.tiles('m'), ["floor", "test_melt"]);
    assert!(scene.has_mask('m', Mask::UNSTABLE), "ground that was once a pit could be an island");
}

#[test]
fn loot_never_lands_on_floor_that_moves_or_may_give_way() {
    let mut scene = changing_room(&["@.~~~~~", "..)))))"], &[]);
    let (table, at) = (CONTENT.find("armour").unwrap(), Vec2::new(6.0, 2.0));
    (0..10).for_each(|_| scene.send(Reward { table, at, room: RoomId::default() }));
    scene.tick(idle());
    let items = scene.all("armour");
    assert!(items.len() == 10 && items.into_iter().all(|item| scene.at(item).x < 3.0), "\n{scene}");
}

#[test]
fn tiles_that_would_be_unfair_or_could_close_a_way_are_errors() {
    let error = |path: &str, text: &str| {
        let files = FIXTURES.into_iter().chain([(path, text)]);
        Sources::built_in().with_files(files).load().err().map(|errors| errors.to_string()).unwrap_or_default()
    };
    for (change, message) in [
        (r#"(on: Step, delay: 0.1, to: "pit")"#, "needs a `delay` of at least 0.35"),
        (r#"(on: Step, delay: 1, to: "wall")"#, "must open again"),
        (r#"(on: Step, delay: 1, to: "door")"#, "only a `Floor`, a `Wall` and a `Pit`"),
    ] {
        let found = error("assets/tiles/bad.ron", &format!(r#"{{"bad": (does: Floor, changes: [{change}])}}"#));
        assert!(found.contains(message) && found.contains("bad.ron:1:"), "{found}");
    }
    for (row, message) in [(7, "the doors do not connect"), (2, "rows inside a door")] {
        let mut rows = ["#.............#"; 15];
        (rows[0], rows[14], rows[row]) = ("######+++######", "######+++######", "#~~~~~~~~~~~~~#");
        let room =
            format!(r#"(designation: Hub, doors: Straight, legend: {{'~': Tile("test_dry")}}, tiles: {rows:?})"#);
        let found = error("rooms/bad.ron", &room);
        assert!(found.contains(message), "{found}");
    }
}
