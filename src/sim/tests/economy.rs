//! Shops, keys, offers, armour, and what a boss leaves.

use super::*;
use crate::content::defs::RelicDef;
use crate::content::testing::built_in_with;

fn take(scene: &mut Scenario) {
    scene.tap(press(Button::Use), 3);
}

fn relics_lying(scene: &Scenario) -> Vec<Entity> {
    CONTENT.all::<RelicDef>().flat_map(|(id, _)| scene.all(CONTENT.name(id))).collect()
}

fn stand_at(scene: &mut Scenario, thing: Entity) {
    scene.teleport(scene.player(), scene.at(thing));
    scene.hold(idle(), 2);
}

#[test]
fn an_item_for_sale_is_not_taken_by_touch_or_without_its_price() {
    let mut scene = room(&["@a.$"], &[('a', "armour")]);
    scene.set_wallet(9, 0);
    scene.hold(walk(Vec2::X), 10);
    take(&mut scene);
    assert_eq!((scene.all("armour").len(), scene.wallet().coins), (1, 9));
    scene.set_wallet(11, 0);
    take(&mut scene);
    assert_eq!(
        (scene.all("armour").len(), scene.wallet().coins, scene.get::<Health>(scene.player()).armour),
        (0, 1, 1)
    );
}

#[test]
fn a_heart_is_not_sold_to_the_unhurt_and_what_is_traded_in_is_not_for_sale() {
    let mut scene = room(&["@h.$"], &[('h', "heart")]);
    scene.set_wallet(50, 0);
    take(&mut scene);
    assert_eq!(scene.wallet().coins, 50);

    let mut scene = room(&["r@s$"], &[('r', "rifle"), ('s', "shotgun")]);
    scene.set_wallet(48, 0);
    for _ in 0..3 {
        scene.tap(press(Button::Use), 40);
    }
    assert_eq!((scene.in_hand(), scene.wallet().coins), ("rifle", 0));
}

#[test]
fn the_merchant_buys_a_spare_weapon_for_half_and_never_the_last() {
    let mut scene = room(&["r@..m"], &[('r', "rifle"), ('m', "merchant")]);
    take(&mut scene);
    scene.hold(walk(Vec2::X).pressing(Button::Use), 40);
    assert_eq!(
        (scene.in_hand(), scene.get::<Weapons>(scene.player()).spare.is_none(), scene.wallet().coins),
        ("rifle", true, 6)
    );
}

#[test]
fn a_locked_chest_takes_one_key_once() {
    let mut scene = room(&["@c.."], &[('c', "locked_chest")]);
    take(&mut scene);
    assert!(scene.all("open_chest").is_empty());
    scene.set_wallet(0, 3);
    scene.hold(press(Button::Use), 5);
    assert_eq!((scene.all("open_chest").len(), scene.wallet().keys), (1, 2));
}

#[test]
fn each_theme_has_someone_with_an_offer_that_is_taken_once() {
    for npc in ["prisoner", "miner", "librarian", "hermit", "gravedigger"] {
        let mut scene = room(&["...", "@n.", "..."], &[('n', npc)]);
        scene.set_wallet(100, 5);
        scene.limit_health(scene.player(), 5);
        let state = |scene: &Scenario| (scene.wallet().coins, scene.wallet().keys, scene.health_lost(scene.player()));
        let gains = |scene: &Scenario| {
            let health = scene.get::<Health>(scene.player());
            scene.entities().len() as u32 + health.armour + u32::from(health.points == 6)
        };
        let (before, had) = (state(&scene), gains(&scene));
        take(&mut scene);
        let after = state(&scene);
        assert!(after != before && gains(&scene) > had, "{npc}");
        (0..5).for_each(|_| take(&mut scene));
        assert_eq!(state(&scene), after, "{npc}");
    }
}

#[test]
fn nobody_pays_with_their_last_health() {
    let mut scene = room(&["@n"], &[('n', "gravedigger")]);
    scene.limit_health(scene.player(), 2);
    take(&mut scene);
    assert!(scene.health_lost(scene.player()) == 4 && relics_lying(&scene).is_empty());
}

#[test]
fn armour_takes_one_hit_a_point() {
    let mut scene = room(&["@"], &[('@', "knight")]);
    let losses = [3, 1, 1].map(|damage| {
        scene.strike(scene.player(), damage);
        scene.hold(idle(), 70);
        scene.health_lost(scene.player())
    });
    assert_eq!(losses, [0, 0, 1]);
}

#[test]
fn a_boss_leaves_a_portal_and_three_relics_in_reach_of_which_one_can_be_taken() {
    let rows = ["...........", "...ooooo...", "@..ooAoo...", "...ooooo...", "..........."];
    let mut scene = room(&rows, &[('A', "archivist")]);
    scene.teleport(scene.one("archivist"), Vec2::new(5.5, 2.5));
    scene.tick(idle());
    scene.strike(scene.one("archivist"), 10_000);
    scene.hold(idle(), 120);
    let (relics, terrain) = (relics_lying(&scene), scene.world().resource::<Terrain>());
    let rewards = || relics.iter().copied().chain([scene.one("portal")]).map(|reward| scene.at(reward));
    assert!(relics.len() == 3 && rewards().all(|at| terrain.is_ground(Tile::at(at))), "\n{scene}");
    assert!(rewards().all(|at| rewards().filter(|other| other.distance(at) < 1.9).count() == 1), "\n{scene}");
    stand_at(&mut scene, relics[1]);
    take(&mut scene);
    assert_eq!((scene.relics().len(), relics_lying(&scene).len()), (1, 0));
}

#[test]
fn no_relic_is_offered_twice_and_when_they_run_out_something_else_comes() {
    let is_ordinary = |relic: &RelicDef| !relic.artefact && relic.class == crate::content::defs::RelicClass::Ordinary;
    let relics = shipped_relics().iter().filter(|(_, relic)| is_ordinary(relic)).count();
    let (chests, aisle) = ("c".repeat(relics + 5), ".".repeat(relics + 4));
    let mut scene = room(&[&chests, &format!("@{aisle}")], &[('c', "treasure_chest")]);
    scene.until(walk(Vec2::X), |scene| scene.all("treasure_chest").is_empty());
    let lying = relics_lying(&scene);
    let kinds: std::collections::BTreeSet<_> =
        lying.iter().map(|&relic| scene.get::<Kind>(relic).id(&CONTENT)).collect();
    assert_eq!((lying.len(), kinds.len()), (relics, relics));
}

#[test]
fn an_artefact_is_shut_away_until_the_fight_is_won() {
    let mut scene = room(&["@R..d"], &[('R', "reliquary")]);
    scene.hold(fire(Vec2::X).pressing(Button::Use), 30);
    assert!(relics_lying(&scene).is_empty());
    scene.strike(scene.one("dummy"), 100);
    scene.until(idle(), |scene| relics_lying(scene).len() == 2);
}

#[test]
fn keys_and_rewards_never_burn_or_go_into_a_pit() {
    let mut scene =
        room(&["@.......P", "....lLo..", "....YZo.."], &[('L', "key/oil"), ('Y', "prism/oil"), ('Z', "rifle/oil")]);
    let places = |scene: &Scenario| ["prism", "rifle"].map(|item| scene.at(scene.one(item)));
    let before = places(&scene);
    scene.touch("fire", 'l');
    scene.strike_with_element("blast", scene.marked_tile('l').centre(), 2.0, 100, 50.0);
    scene.hold(idle(), 400);
    assert_eq!((places(&scene), scene.all("key").len() + scene.wallet().keys as usize), (before, 1));
}

#[test]
fn a_level_can_name_its_own_room_reward() {
    let level = include_str!("../../../levels/prison.ron").replace("depth: 1,", "depth: 1, room_reward: \"keg_only\",");
    let files =
        [("levels/prison.ron", level.as_str()), ("assets/loot/keg.ron", r#"{"keg_only": {Prop("powder_keg"): 1}}"#)];
    let content = built_in_with(files);
    let mut scene = Scenario::new(&content, &["#######", "#@...r#", "#######"], &[('r', "rat")], true);
    scene.until(idle(), Scenario::is_locked);
    let entities = scene.entities();
    scene.strike(entities.into_iter().find(|&entity| entity != scene.player()).unwrap(), 1000);
    scene.until(idle(), |scene| !scene.is_locked());
    assert_eq!(scene.count_props("powder_keg"), 1);
}
