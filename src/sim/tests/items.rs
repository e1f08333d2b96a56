//! Weapons, chests, pickups and dialogue.

use super::*;

const RANGE: [&str; 3] = ["###############", "#@............#", "###############"];

fn rounds(scene: &Scenario) -> u32 {
    scene.get::<Weapons>(scene.player()).hand.rounds
}

#[test]
fn a_pistol_fires_once_for_each_pull_and_a_rifle_while_it_is_held() {
    for (weapon, fired) in [("pistol", 1), ("rifle", 10)] {
        let mut scene = scene(&RANGE, &[]);
        scene.equip(weapon);
        let full = rounds(&scene);
        scene.tick(fire(Vec2::X).pressing(Button::HoldFire));
        scene.hold(press(Button::HoldFire), 59);
        assert_eq!(full - rounds(&scene), fired, "{weapon}");
    }
}

#[test]
fn a_shotgun_fires_all_its_pellets_for_one_round() {
    let mut scene = scene(&["#######", "#.....#", "#@....#", "#.....#", "#######"], &[]);
    scene.equip("shotgun");
    scene.tick(fire(Vec2::X));
    assert_eq!((scene.shots(), rounds(&scene)), (7, 3));
}

#[test]
fn an_empty_magazine_reloads_by_itself_and_a_part_full_one_on_request() {
    let mut scene = scene(&RANGE, &[]);
    scene.until(fire(Vec2::X), |scene| rounds(scene) == 0);
    assert_eq!(scene.until(idle(), |scene| rounds(scene) == 8), 49);
    scene.tap(fire(Vec2::X), 100);
    assert_eq!(rounds(&scene), 7);
    scene.tap(press(Button::Reload), 48);
    assert_eq!(rounds(&scene), 8);
}

#[test]
fn grabbing_fills_the_second_slot_and_then_leaves_the_old_weapon_where_the_new_one_lay() {
    let mut scene = scene(&["######", "#r@.s#", "######"], &[('r', "rifle"), ('s', "shotgun")]);
    scene.hold(idle(), 1);
    scene.tap(press(Button::Use), 1);
    assert_eq!((scene.in_hand(), scene.all("rifle").len(), scene.all("pistol").len()), ("rifle", 0, 0));
    scene.tap(fire(Vec2::Y), 1);
    scene.hold(walk(Vec2::X), 12);
    scene.tap(press(Button::Use), 40);
    assert_eq!((scene.in_hand(), Tile::at(scene.at(scene.one("rifle")))), ("shotgun", scene.marked_tile('s')));
    scene.tap(press(Button::Use), 1);
    assert_eq!((scene.in_hand(), rounds(&scene)), ("rifle", 23), "a dropped weapon keeps its rounds");
    scene.tick(press(Button::Swap));
    assert_eq!(scene.in_hand(), "pistol");
}

#[test]
fn a_dropped_weapon_lands_on_ground_and_the_last_one_is_never_dropped() {
    for aim in crate::grid::Direction::ALL.map(|side| side.vector()) {
        let mut scene = scene(&["#####", "#r@o#", "#ooo#", "#####"], &[('r', "rifle")]);
        scene.hold(idle(), 1);
        scene.tap(press(Button::Use), 1);
        scene.hold(press(Button::Drop).aiming(aim), 5);
        let placement = Tile::at(scene.at(scene.one("rifle")));
        assert!(scene.world().resource::<Terrain>().is_ground(placement) && scene.in_hand() == "pistol", "\n{scene}");
        assert!(scene.all("pistol").is_empty());
    }
}

#[test]
fn a_chest_becomes_an_open_chest_and_lays_out_its_choice_once() {
    let mut scene = scene(&["########", "#@...c.#", "########"], &[('c', "armoury_chest")]);
    for way in [1.0, -1.0, 1.0] {
        scene.hold(walk(Vec2::X * way), 60);
    }
    let weapons = weapons_lying(&scene).len();
    assert_eq!((scene.all("armoury_chest").len(), scene.all("open_chest").len(), weapons), (0, 1, 2));
}

fn weapons_lying(scene: &Scenario) -> Vec<&'static str> {
    let names = CONTENT.all::<crate::content::defs::WeaponDef>().map(|(id, _)| CONTENT.name(id));
    names.flat_map(|name| scene.all(name).into_iter().map(move |_| name)).collect()
}

#[test]
fn chests_offer_no_weapon_twice_while_there_are_others() {
    let mut scene = room(&["@cccccccccc..........", "....................."], &[('c', "armoury_chest")]);
    scene.hold(walk(Vec2::Y), 15);
    scene.hold(walk(Vec2::X), 240);
    let mut weapons = weapons_lying(&scene);
    weapons.dedup();
    assert!(weapons.len() == 20 && !weapons.contains(&"pistol"), "{weapons:?}");
}

#[test]
fn coins_are_taken_by_touch_and_a_heart_only_by_the_hurt() {
    let mut scene = scene(&["#######", "#@.c.h#", "#######"], &[('c', "coin"), ('h', "heart")]);
    scene.hold(walk(Vec2::X), 60);
    assert_eq!((scene.wallet().coins, scene.all("heart").len()), (1, 1));
    scene.strike(scene.player(), 3);
    scene.hold(idle(), 5);
    assert_eq!((scene.health_lost(scene.player()), scene.all("heart").len()), (1, 0));
}

#[test]
fn the_fountain_heals_once() {
    let mut scene = scene(&["####", "#@f#", "####"], &[('f', "fountain")]);
    scene.strike(scene.player(), 5);
    scene.hold(press(Button::Use), 30);
    assert_eq!(scene.health_lost(scene.player()), 1);
}

#[test]
fn the_keeper_speaks_first_and_use_turns_the_pages() {
    let mut scene = scene(&["#####", "#.@k#", "#####"], &[('k', "keeper")]);
    let line = |scene: &Scenario| scene.get::<ActiveDialogue>(scene.player()).0.as_ref().map(|page| page.line);
    let lines = [idle(), press(Button::Use), press(Button::Use), press(Button::Use)].map(|intent| {
        scene.tap(intent, 5);
        line(&scene)
    });
    // The greeting has one line, and the advice that follows has several.
    assert_eq!(lines, [Some(0), None, Some(0), Some(1)]);
}
