//! What the parts of a decorator do in play, and how enemies and the bot deal with a furnished room.

use super::*;
use crate::content::defs::PropDef;

#[test]
fn a_prop_shows_its_frames_in_turn_or_keeps_to_one_variant() {
    let [rattling, rubble] = ["rising_spikes", "rubble"].map(|name| &CONTENT[CONTENT.find::<PropDef>(name).unwrap()]);
    let frames = [0.01, 0.07, 0.13].map(|secs| rattling.sprite_at(1, secs));
    assert!(frames[0] != frames[1] && frames[0] == frames[2]);
    assert!((0..9).all(|serial| rubble.sprite_at(serial, 0.0) == rubble.sprite_at(serial, 5.0)));
    assert!((0..9).any(|serial| rubble.sprite_at(serial, 0.0) != rubble.sprite_at(0, 0.0)));
}

#[test]
fn a_prop_is_walked_through_slowly_or_not_at_all() {
    let walked =
        ["blood_pool", "straw", "crate"].map(|prop| room(&["@_____"], &[('_', prop)]).walk_and_slide_distances().0);
    assert!(walked[0] > 2.9 && (1.5..2.2).contains(&walked[1]) && walked[2] < 0.4, "{walked:?}");
}

#[test]
fn shots_pass_over_a_prop_stop_at_it_or_come_back_and_hurt_anyone() {
    for (prop, expected) in [("pages", [0, 5]), ("toadstools", [0, 5]), ("crate", [0, 0]), ("mirror", [1, 0])] {
        let mut scene = room(&["@..?..d"], &[('?', prop)]);
        scene.tap(fire(Vec2::X), 40);
        assert_eq!([scene.player(), scene.one("dummy")].map(|who| scene.health_lost(who)), expected, "{prop}");
    }
}

#[test]
fn a_prop_blocks_sight_or_hides_who_stands_in_it() {
    for (row, prop, is_struck) in
        [("@...?..s", "curtain", false), ("@...?..s", "bush", true), ("@?.....s", "bush", false)]
    {
        let mut scene = room(&[row], &[('?', prop), ('s', "sentry")]);
        scene.until(walk(Vec2::X), |scene| scene.player_position().x > 2.2);
        scene.hold(idle(), 200);
        assert_eq!(scene.health_lost(scene.player()) > 0, is_struck, "{row} {prop}");
    }
}

#[test]
fn what_breaks_becomes_debris_drops_its_loot_and_opens_the_way() {
    let mut scene = room(&["@.m."], &[('m', "mine_cart")]);
    scene.until(fire(Vec2::X), |scene| scene.all("mine_cart").is_empty());
    scene.hold(idle(), 2);
    assert!(scene.all("rubble").len() == 1 && !scene.all("coin").is_empty());
    scene.until(walk(Vec2::X), |scene| scene.player_position().x > 4.0);
}

#[test]
fn props_answer_to_a_touch_a_hit_burning_and_the_end_of_a_fight() {
    let mut scene = room(&["@u......id", ".a......O."], &[('u', "puffball"), ('i', "gust_idol"), ('a', "altar")]);
    scene.until(walk(Vec2::X), |scene| !scene.all("swollen_puffball").is_empty());
    scene.strike(scene.one("gust_idol"), 1);
    scene.until(idle(), |scene| scene.at(scene.one("dummy")).x > 10.6);
    scene.touch("fire", 'O');
    scene.until(idle(), |scene| scene.world().resource::<Terrain>().is(scene.marked_tile('O'), Mask::HAZARD));

    let mut scene = room(&["@.......a.x..r"], &[('a', "altar")]);
    scene.hold(idle(), 5);
    assert!(scene.all("coin").is_empty());
    scene.strike(scene.one("rat"), 100);
    scene.until(idle(), |scene| scene.all("coin").len() >= 2 && !scene.all("sunk_spikes").is_empty());
}

#[test]
fn every_trap_hurts_players_and_enemies_alike_and_those_that_spring_give_warning() {
    let traps = [("spikes", 0), ("spike_trap", 21), ("pressure_plate", 21), ("flame_jet", 21)];
    for (trap, warning) in traps {
        for is_player in [true, false] {
            let mut scene = room(&["D....", ".....", ".....", "?...@", "....d"], &[('D', "dart_hole"), ('?', trap)]);
            let (who, at) =
                (if is_player { scene.player() } else { scene.one("dummy") }, scene.marked_tile('?').centre());
            scene.edit(who, |body: &mut Body| *body = Body::new(at));
            assert!(scene.until(idle(), |scene| scene.health_lost(who) > 0) >= warning, "{trap}");
        }
    }
}

#[test]
fn a_trap_in_a_room_that_nobody_has_entered_lies_still() {
    let mut scene = super::locks::two_rooms("#.@..+......jr...#", &[('j', "flame_jet"), ('r', "rat")]);
    scene.hold(idle(), 600);
    assert_eq!(scene.health_lost(scene.one("rat")), 0);
}

#[test]
fn enemies_go_round_props_spikes_and_fire() {
    for barrier in ["crate", "spikes", "oil"] {
        let mut scene = room(&["@..?..r", "...?...", "...?...", ".......", "......."], &[('?', barrier)]);
        scene.touch("fire", if barrier == "oil" { '?' } else { '.' });
        let rat = scene.one("rat");
        scene.until(idle(), |scene| scene.at(rat).distance(scene.player_position()) < 2.0);
        assert!(scene.health_lost(rat) == 0 && !scene.is(rat, "burning"), "{barrier}\n{scene}");
    }
}

#[test]
fn the_flow_field_follows_what_is_destroyed() {
    let mut scene = room(&["@.#..r", "..#...", "..c...", "..#..."], &[]);
    scene.hold(idle(), 240);
    assert!(scene.at(scene.one("rat")).x > 4.0);
    scene.strike(scene.one("crate"), 100);
    scene.until(idle(), |scene| scene.at(scene.one("rat")).x < 3.0);
}

#[test]
fn a_guard_ducks_behind_cover_between_its_attacks_and_comes_out_to_fire() {
    let mut scene =
        room(&["..........", "..........", "@.....?...", ".......G..", ".........."], &[('?', "sarcophagus")]);
    let is_covered = |scene: &Scenario| {
        !scene.world().resource::<Terrain>().has_line_of_fire(scene.player_position(), scene.at(scene.one("guard")))
    };
    scene.until(idle(), is_covered);
    scene.until(idle(), |scene| scene.shots() > 0);
    assert!(!is_covered(&scene));
    assert!(scene.until(idle(), is_covered) < 180);
}

#[test]
fn no_prop_or_side_wind_keeps_an_enemy_from_its_target() {
    let pictures = [
        [".......", "@..?m..", ".......", "......."],
        ["..>>m>.", "....?..", "..?....", "..H@..."],
        ["...m...", "..???..", ".......", "...@..."],
    ];
    for picture in pictures {
        for (mob, prop) in ["rat", "guard", "hound"].into_iter().flat_map(|mob| [(mob, "sarcophagus"), (mob, "crate")])
        {
            let mut scene = room(&picture, &[('?', prop), ('m', mob)]);
            let ticks = scene.until(idle(), |scene| scene.shots() > 0 || scene.health_lost(scene.player()) > 0);
            assert!(ticks < 600, "{mob} behind {prop}: {ticks}\n{scene}");
        }
    }
}

#[test]
fn a_hound_can_be_lured_into_a_lunge_through_fire() {
    let mut scene = room(&["@.l.h"], &[('h', "hound")]);
    scene.touch("fire", 'l');
    scene.until(idle(), |scene| scene.is(scene.one("hound"), "burning"));
}

#[test]
fn a_prop_that_spawns_itself_for_ever_is_bounded() {
    let mut scene = room(&["@..........y"], &[('y', "hydra")]);
    scene.hold(idle(), 1500);
    assert!(scene.entities().len() < 2100);
}
