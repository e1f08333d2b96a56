//! What sets each kind of weapon apart, and the characters who start with them.

use super::*;

fn armed(weapon: &str, rows: &[&str]) -> Scenario {
    let mut scene = room(rows, &[]);
    scene.equip(weapon);
    scene
}

fn throw(tiles: f32) -> Intent {
    press(Button::Fire).aiming_at(Vec2::X * tiles)
}

fn losses(scene: &Scenario) -> Vec<u32> {
    scene.all("post").into_iter().map(|post| scene.health_lost(post)).collect()
}

#[test]
fn a_bow_fires_when_it_is_let_go_and_harder_the_longer_it_was_drawn() {
    let [tapped, drawn] = [1, 45].map(|ticks| {
        let mut scene = armed("bow", &["@.P.P.P"]);
        scene.hold(press(Button::HoldFire), ticks);
        assert_eq!(scene.shots(), 0);
        scene.hold(idle(), 60);
        losses(&scene)
    });
    assert!(
        drawn.iter().all(|&lost| lost == drawn[0]) && drawn[0] > tapped[0] * 4 && tapped[0] > 0,
        "{tapped:?} {drawn:?}"
    );
}

#[test]
fn a_disc_banks_off_a_wall_and_round_cover() {
    let mut scene = armed("disc_thrower", &[".......", ".......", "@..H..P"]);
    scene.tap(fire(Vec2::new(3.0, -2.45)), 60);
    assert!(scene.health_lost_by_all("post") > 0, "\n{scene}");
}

#[test]
fn a_boomerang_hits_both_ways_and_is_ready_again_once_caught() {
    let mut scene = armed("boomerang", &["@..P....."]);
    scene.tap(fire(Vec2::X), 10);
    let out = scene.health_lost_by_all("post");
    let flight = scene.until(idle(), |scene| scene.get::<Weapons>(scene.player()).hand.rounds == 1);
    assert!(out > 0 && scene.health_lost_by_all("post") == out * 2 && flight < 50, "{out} {flight}");
}

#[test]
fn a_beam_hits_on_the_tick_that_it_is_fired() {
    let mut scene = armed("sun_lens", &["@.........P"]);
    scene.tick(fire(Vec2::X));
    assert!(scene.health_lost_by_all("post") > 0 && scene.shots() == 0);
}

#[test]
fn a_bomb_goes_over_heads_and_comes_down_where_it_is_aimed() {
    for (tiles, hurt) in [(4.0, [false, true, false]), (8.0, [false, false, true])] {
        let mut scene = armed("bomb_bag", &["@P..P...P"]);
        scene.tap(throw(tiles), 60);
        assert_eq!(losses(&scene).iter().map(|&lost| lost > 0).collect::<Vec<_>>(), hurt);
    }
}

#[test]
fn a_mine_lies_until_an_enemy_touches_it_and_spares_its_layer() {
    let mut scene = armed("mine_layer", &["@.....d"]);
    scene.tap(throw(3.0), 300);
    scene.hold(walk(Vec2::X), 30);
    assert_eq!((scene.shots(), scene.health_lost_by_all("dummy")), (1, 0));
    scene.teleport(scene.one("dummy"), Vec2::new(4.6, 1.5));
    scene.hold(idle(), 5);
    assert!(scene.shots() == 0 && scene.health_lost_by_all("dummy") > 20 && scene.health_lost(scene.player()) == 0);
}

#[test]
fn a_harpoon_drags_an_enemy_into_a_pit_and_a_wind_cannon_blows_one_in() {
    for (weapon, row) in [("harpoon", "@..ood.."), ("wind_cannon", "@..d.oo.")] {
        let mut scene = armed(weapon, &[row]);
        scene.tap(fire(Vec2::X), 60);
        assert_eq!(scene.score().room_kills, 1, "{weapon}\n{scene}");
    }
}

#[test]
fn a_sword_returns_a_shot_and_cuts_nothing_behind() {
    let mut scene = armed("sword", &["P@......P"]);
    scene.shoot_at_player(Vec2::X * 2.0);
    scene.tap(fire(Vec2::X), 60);
    assert!(
        scene.health_lost(scene.player()) == 0 && matches!(losses(&scene)[..], [0, 1..=50]),
        "{:?}",
        losses(&scene)
    );
}

#[test]
fn a_hammer_sends_a_keg_across_the_room_where_it_goes_off() {
    let mut scene = armed("hammer", &["@k......P.", ".........P"]);
    scene.tap(throw(8.0), 90);
    assert!(scene.all("powder_keg").is_empty() && scene.health_lost(scene.player()) == 0, "\n{scene}");
    assert!(losses(&scene).iter().all(|&lost| lost >= 20), "{:?}", losses(&scene));
}

#[test]
fn the_elemental_weapons_act_on_the_floor_and_on_each_other() {
    for (first, second, status) in
        [("oil_gun", "flamethrower", "ablaze"), ("hose", "frost_ray", "frozen"), ("hose", "spark_coil", "shocked")]
    {
        let mut scene = armed(first, &["@...P"]);
        scene.tap(fire(Vec2::X), 30);
        scene.equip(second);
        scene.tap(fire(Vec2::X), 20);
        assert!(scene.is(scene.one("post"), status), "{status}");
    }
    for (weapon, surface) in [("oil_gun", "oil"), ("web_gun", "web"), ("ember_wand", "brush_fire")] {
        let mut scene = armed(weapon, &["@..._"]);
        scene.tap(fire(Vec2::X), 30);
        assert_eq!(scene.surfaces('_'), [surface]);
    }
}

#[test]
fn a_kill_by_fire_is_the_rooms_whoever_lit_it() {
    for by_weapon in [true, false] {
        let mut scene = armed("flamethrower", &["@..d...."]);
        scene.limit_health(scene.one("dummy"), 7);
        if by_weapon {
            scene.tick(fire(Vec2::X))
        } else {
            scene.touch("fire", 'd')
        }
        scene.until(idle(), |scene| scene.score().kills == 1);
        assert_eq!(scene.score().room_kills, 1);
    }
}

#[test]
fn a_players_own_spark_costs_them_no_more_than_the_rooms_would() {
    let mut scene = room(&["@wwW"], &[('@', "water")]);
    scene.equip("spark_coil");
    scene.tap(fire(Vec2::X), 60);
    assert_eq!(scene.health_lost(scene.player()), 1);
}

#[test]
fn the_gunner_reloads_by_rolling_the_pyromancer_walks_through_fire_and_the_knight_shoves() {
    let roll = walk(Vec2::X).pressing(Button::Roll);
    let mut gunner = room(&["@....."], &[]);
    gunner.tick(fire(Vec2::X));
    gunner.tap(roll, 30);
    assert_eq!(gunner.get::<Weapons>(gunner.player()).hand.rounds, 8);

    for (character, lost, shoved) in [("gunner", 1, 0), ("pyromancer", 0, 0), ("knight", 1, 1)] {
        let mut scene = room(&["@llll"], &[('@', character)]);
        scene.edit(scene.player(), |health: &mut Health| health.armour = 0);
        scene.touch("fire", 'l');
        scene.hold(walk(Vec2::X), 70);
        assert_eq!(scene.health_lost(scene.player()), lost, "{character}");

        let mut scene = room(&["@..d.oo"], &[('@', character)]);
        scene.tap(roll, 40);
        assert_eq!(scene.score().kills, shoved, "{character}\n{scene}");
    }
}
