//! Carrying and recharging scrolls. What each one does is shown by its trial, in `trials/`.

use super::*;

fn read() -> Intent {
    press(Button::Scroll)
}

#[test]
fn a_scroll_is_recharged_by_clearing_a_room_and_keeps_its_charge_on_the_floor() {
    let mut scene = room(&["s@.t.....d"], &[('s', "downpour"), ('t', "thunder")]);
    let held = |scene: &Scenario| {
        scene.get::<Inventory>(scene.player()).scroll.map(|held| (CONTENT.name(held.scroll), held.rooms_to_recharge))
    };
    scene.tap(press(Button::Use), 1);
    scene.tap(read(), 1);
    assert_eq!(held(&scene), Some(("downpour", 1)));
    scene.hold(walk(Vec2::X), 15);
    scene.tap(press(Button::Use), 40);
    assert_eq!(held(&scene), Some(("thunder", 0)));
    scene.tap(press(Button::Use), 1);
    assert_eq!(held(&scene), Some(("downpour", 1)));
    scene.strike(scene.one("dummy"), 100);
    scene.until(idle(), |scene| !scene.is_locked());
    assert_eq!(held(&scene), Some(("downpour", 0)));
}
