//! What the Porter, the Undine and the Surveyor do that no other character does.

use super::*;

#[test]
fn the_porter_lifts_a_keg_in_a_fight_and_throws_it() {
    let mut scene = room(&["@k.........d"], &[('P', "porter")]);
    let load = |scene: &Scenario| scene.get::<Inventory>(scene.player()).load.len();
    scene.until(idle(), |scene| load(scene) == 1);
    assert!(scene.all("powder_keg").is_empty(), "\n{scene}");

    let dummy = scene.one("dummy");
    scene.tap(idle().aiming_at(scene.at(dummy) - scene.player_position()).pressing(Button::Fire), 120);
    assert!(load(&scene) == 0 && scene.health_lost(dummy) >= 30 && scene.health_lost(scene.player()) == 0, "\n{scene}");
}

#[test]
fn the_undine_dives_to_the_pool_that_she_aims_at_only_when_she_rolls_on_the_spot() {
    for (walk, dives) in [(Vec2::ZERO, true), (Vec2::X, false)] {
        let mut scene =
            room(&["@W........W", "...........", "d.........."], &[('U', "undine"), ('W', "water"), ('@', "water")]);
        let start = scene.player_position();
        scene.tap(idle().walking(walk).aiming_at(Vec2::X * 10.0).pressing(Button::Roll), 40);
        assert_eq!(scene.player_position().x - start.x > 9.0, dives, "\n{scene}");
    }
}

#[test]
fn the_surveyors_first_three_shots_of_a_fight_each_place_a_prop() {
    let mut scene =
        room(&["............", "............", "@...........", "............", "...........d"], &[('S', "surveyor")]);
    scene.until(idle(), Scenario::is_locked);
    let props = |scene: &Scenario| {
        let entities = scene.entities().into_iter();
        entities.filter(|&entity| scene.get::<Kind>(entity).prop(&CONTENT).is_some_and(|prop| !prop.is_inert())).count()
    };
    let counts = [(8.0, -2.0), (8.0, 0.0), (6.0, 2.0), (2.0, -2.0)].map(|(x, y)| {
        scene.hold(idle(), 5);
        scene.tap(idle().aiming_at(Vec2::new(x, y)).pressing(Button::Fire), 60);
        props(&scene)
    });
    assert_eq!(counts, [1, 2, 3, 3], "\n{scene}");
}
