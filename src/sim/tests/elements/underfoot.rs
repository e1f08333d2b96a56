//! What each surface does to one who walks on it.

use super::*;

fn stride_on(surface: &str) -> (Scenario, f32, f32) {
    let mut scene = room(&["@________________"], &[('@', surface), ('_', surface)]);
    let (walked, slid) = scene.walk_and_slide_distances();
    (scene, walked, slid)
}

#[test]
fn walking_on_oil_is_slippery_and_soaks_and_on_ice_it_slides_further() {
    let [(_, _, firm), (oiled, _, slippery), (_, _, sliding)] = ["grass", "oil", "ice"].map(stride_on);
    assert!(firm < 0.2 && slippery > 0.6 && sliding > slippery * 1.5, "{firm} {slippery} {sliding}");
    assert!(oiled.is(oiled.player(), "oiled"));
}

#[test]
fn walking_in_water_wets_and_puts_out_fire() {
    let mut scene = room(&["@.www"], &[]);
    scene.touch("fire", '@');
    assert!(scene.is(scene.player(), "burning"));
    scene.hold(walk(Vec2::X), 120);
    assert!(
        scene.is(scene.player(), "wet")
            && !scene.is(scene.player(), "burning")
            && scene.health_lost(scene.player()) == 0
    );
}

#[test]
fn web_slows_and_tall_grass_hides() {
    assert!(stride_on("web").1 < stride_on("grass").1 * 0.5);
    for (underfoot, is_shot_at) in [("grass", false), ("water", true)] {
        let mut scene = room(&["@.....=s"], &[('@', underfoot), ('s', "sentry")]);
        scene.hold(idle(), 200);
        assert_eq!(scene.health_lost(scene.player()) > 0, is_shot_at, "{underfoot}");
    }
}
