//! Tests each scroll by playing a scene with and without reading it. Also tests carrying and recharging scrolls.

use super::*;
use crate::content::defs::ScrollDef;

const ROOM: &[&str] = &[".........", "@....P...", "....d...."];

/// For each scroll, a function that measures its effect. The result must be higher if the scroll has just been read.
const TRIALS: &[(&str, fn(&mut Scenario) -> f32)] = &[
    ("downpour", |scene| f32::from(scene.surfaces('P') == ["water"]) * scene.post_has_status("wet")),
    ("thunder", |scene| scene.post_has_status("shocked")),
    ("winter", |scene| scene.post_has_status("frozen")),
    ("gale", |scene| scene.dummy_x()),
    ("meteor", Scenario::wait_for_post_damage),
    ("ward", |scene| {
        scene.strike(scene.player(), 1);
        scene.tick(idle());
        scene.health()
    }),
    ("mending", |scene| scene.health()),
    ("frenzy", |scene| {
        scene.hold(fire(Vec2::X), 120);
        scene.wait_for_post_damage()
    }),
    ("powder", |scene| {
        scene.wait_for_post_damage();
        scene.all("powder_keg").len() as f32
    }),
];

fn read() -> Intent {
    press(Button::Scroll).aiming_at(Vec2::X * 5.0)
}

#[test]
fn every_scroll_does_what_it_says() {
    assert_eq!(TRIALS.len(), CONTENT.all::<ScrollDef>().count());
    for (scroll, trial) in TRIALS {
        let [unread, read] = [idle(), read()].map(|intent| {
            let mut scene = room(ROOM, &[]);
            scene.edit(scene.player(), |inventory: &mut Inventory| {
                *inventory = Inventory::new(CONTENT.find(scroll).ok())
            });
            scene.limit_health(scene.player(), 3);
            scene.tap(intent, 8);
            trial(&mut scene)
        });
        assert!(read > unread, "{scroll} scores {read} against {unread}");
    }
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
