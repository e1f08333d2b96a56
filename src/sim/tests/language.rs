//! Things that are written in RON alone, from selectors, conditions, counters, factions and parts.

use super::*;
use crate::content::defs::ItemId;

const FIELD: [&str; 7] = [
    "...............",
    "...............",
    "...............",
    "..@.....P......",
    "...............",
    "...............",
    "...............",
];

/// Fires one shot to the right and waits for it to end. Gives the damage that the posts took.
fn damage_of_a_shot(scene: &mut Scenario) -> u32 {
    let before = scene.health_lost_by_all("post");
    scene.tap(fire(Vec2::X), 45);
    scene.health_lost_by_all("post") - before
}

fn wait_until_vulnerable(scene: &mut Scenario) {
    scene.until(idle(), |scene| scene.get::<Health>(scene.player()).invulnerable_for.is_zero());
}

#[test]
fn every_third_shot_explodes() {
    let mut scene = room(&FIELD, &[]);
    let plain = damage_of_a_shot(&mut scene);
    scene.give("third_time");
    let damages = [(); 6].map(|()| damage_of_a_shot(&mut scene));
    assert_eq!(damages, [plain, plain, plain + 10, plain, plain, plain + 10]);
}

#[test]
fn a_pet_fights_enemies_spares_the_player_and_holds_no_doors() {
    let mut scene = room(&FIELD, &[('P', "dummy")]);
    scene.give("dog_whistle");
    scene.until(idle(), Scenario::is_locked);
    scene.until(idle(), |scene| !scene.is_locked());
    assert_eq!((scene.score().kills, scene.score().room_kills, scene.health_lost(scene.player())), (1, 0, 0));

    let hound = scene.one("pet_hound");
    scene.hold(idle(), 120);
    assert!(scene.at(hound).distance(scene.player_position()) < 2.5, "it comes back\n{scene}");
    scene.tap(fire(scene.at(hound) - scene.player_position()), 30);
    assert_eq!(scene.health_lost(hound), 0);
}

#[test]
fn a_pet_follows_the_player_to_the_next_floor() {
    let mut scene = room(&["..@.."], &[]);
    scene.give("dog_whistle");
    scene.hold(idle(), 10);
    scene.apply(Effect::Descend, scene.origin_at_player());
    scene.hold(idle(), 10);
    assert_eq!(scene.run().floor, 1);
    assert!(scene.at(scene.one("pet_hound")).distance(scene.player_position()) < 3.0);
}

#[test]
fn an_orbiting_shield_circles_the_player_and_stops_shots() {
    let mut rows = FIELD;
    rows[3] = "......@........";
    let mut scene = room(&rows, &[]);
    scene.give("small_moon");
    scene.hold(idle(), 180);
    let shield = scene.one("orbiting_shield");
    let offset = |scene: &Scenario| scene.at(shield) - scene.player_position();
    let first = offset(&scene);
    scene.hold(idle(), 60);
    assert!((offset(&scene).length() - 1.5).abs() < 0.1, "{}", offset(&scene));
    assert!((first.angle_to(offset(&scene)) - std::f32::consts::FRAC_PI_2).abs() < 0.1);

    scene.shoot_at_player(offset(&scene) * 1.4);
    scene.hold(idle(), 60);
    assert_eq!((scene.shots(), scene.health_lost(scene.player()), scene.health_lost(shield)), (0, 0, 0));
    scene.shoot_at_player(offset(&scene) * -0.7);
    scene.hold(idle(), 60);
    assert!(scene.health_lost(scene.player()) > 0, "the other side is open");
}

#[test]
fn damage_grows_with_each_burning_enemy() {
    for (burning, factor) in [(0, 1.0), (1, 1.5), (2, 2.0)] {
        let mut scene = room(&["d.......d......", "...............", "..@.....P......"], &[]);
        let plain = damage_of_a_shot(&mut scene);
        scene.give("bellows_charm");
        for dummy in scene.all("dummy").into_iter().take(burning) {
            scene.strike_with_element("fire", scene.at(dummy), 0.4, 0, 0.0);
        }
        scene.tick(idle());
        assert_eq!(damage_of_a_shot(&mut scene), (plain as f32 * factor) as u32, "{burning} burning");
    }
}

#[test]
fn death_is_survived_once() {
    let mut scene = room(&FIELD, &[]);
    let player = scene.player();
    scene.give("spare_life");
    scene.strike(player, 1);
    scene.tick(idle());
    assert_eq!(scene.health_lost(player), 1, "a hit that does not kill spends nothing");

    wait_until_vulnerable(&mut scene);
    scene.strike(player, 100);
    scene.hold(idle(), 5);
    assert_eq!((scene.outcome(), scene.get::<Health>(player).points), (None, 2));
    let relic = ItemId::Relic(CONTENT.find("spare_life").unwrap());
    assert_eq!(scene.world().resource::<Counters>().shown(*scene.get(player), relic), Some(1));

    wait_until_vulnerable(&mut scene);
    scene.strike(player, 100);
    scene.hold(idle(), 5);
    assert_eq!(scene.outcome(), Some(Outcome::Died));
}

#[test]
fn a_hit_is_cancelled_once_in_each_cooldown() {
    let mut scene = room(&FIELD, &[]);
    scene.give("parry_ring");
    let lost = [(); 4].map(|()| {
        scene.strike(scene.player(), 1);
        scene.hold(idle(), 160);
        scene.health_lost(scene.player())
    });
    assert_eq!(lost, [0, 1, 1, 2]);
}

#[test]
fn a_charmed_enemy_fights_the_others_and_turns_back_when_they_are_dead() {
    let mut scene = room(&["..@..s......d.."], &[('s', "sentry")]);
    let (sentry, dummy) = (scene.one("sentry"), scene.one("dummy"));
    scene.give("love_potion");
    scene.limit_health(dummy, 1);
    scene.tick(fire(Vec2::X));
    scene.until(idle(), |scene| scene.get::<Modifiers>(sentry).faction == Faction::Players);
    scene.until(idle(), |scene| !scene.get::<Health>(dummy).is_alive());
    assert_eq!((scene.health_lost(scene.player()), scene.score().kills), (0, 1));

    scene.hold(idle(), 2);
    assert_eq!(scene.get::<Modifiers>(sentry).faction, Faction::Enemies);
    assert!(scene.is_locked());
}

#[test]
fn a_worm_of_six_parts_moves_bleeds_and_dies_as_one() {
    let mut scene = room(&["@..............", "...............", "..............P"], &[('P', "worm")]);
    let (head, segments) = (scene.one("worm"), scene.all("worm_segment"));
    assert_eq!(segments.len(), 5);
    scene.until(idle(), |scene| scene.at(head).distance(scene.player_position()) < 4.0);
    let chain: Vec<_> = [head].iter().chain(&segments).map(|&part| scene.at(part)).collect();
    assert!(chain.windows(2).all(|pair| (0.7..0.85).contains(&pair[0].distance(pair[1]))), "{chain:?}");

    scene.strike(segments[4], 20);
    scene.tick(idle());
    assert_eq!((scene.health_lost(head), scene.health_lost_by_all("worm_segment")), (20, 0));
    scene.strike(segments[2], 40);
    scene.until(idle(), |scene| !scene.is_locked());
    assert!(segments.iter().all(|&segment| scene.get::<Health>(segment).is_dead()));
    assert_eq!(scene.score().kills, 1);
}

#[test]
fn a_boss_chooses_attacks_by_weight_and_makes_every_step_of_each() {
    let mut scene = unplayed_room(&FIELD, &[('P', "gambler")], true);
    let mut strikes_by_radius = [0; 5];
    while strikes_by_radius[2] + strikes_by_radius[4] < 300 {
        scene.tick(idle());
        for TimedCue { cue, .. } in scene.simulation.app.world_mut().resource_mut::<Messages<TimedCue>>().drain() {
            if let Cue::Struck { radius, .. } = cue {
                strikes_by_radius[radius as usize] += 1;
            }
        }
        assert!(scene.run().ticks.secs() < 600.0);
    }
    let [.., common, first_step, second_step] = strikes_by_radius;
    assert!((200..250).contains(&common), "{strikes_by_radius:?}");
    assert_eq!(first_step, second_step);
}

#[test]
fn a_body_wider_than_a_tile_gets_through_a_gap_of_one() {
    let rows = [".......#.......", ".......#....P..", "...............", ".......#.......", "@......#......."];
    let mut scene = unplayed_room(&rows, &[('P', "giant")], true);
    let boss = scene.one("giant");
    scene.until(idle(), |scene| scene.at(boss).distance(scene.player_position()) < 3.0);
}

#[test]
fn effects_repeat_wait_and_branch() {
    let mut scene = room(&FIELD, &[]);
    scene.give("savings_bond");
    let wallets = [5, 30, 30, 30, 30].map(|ticks| {
        scene.hold(idle(), ticks);
        (scene.wallet().coins, scene.wallet().keys)
    });
    assert_eq!(wallets, [(1, 0), (2, 0), (3, 0), (3, 0), (3, 1)]);
}

#[test]
fn a_selector_finds_only_the_nearest() {
    let mut scene = room(&["k.......@.........k"], &[]);
    let far = scene.all("powder_keg")[1];
    scene.give("detonator");
    scene.tap(press(Button::Roll), 120);
    assert_eq!(scene.all("powder_keg"), [far]);
}

#[test]
fn a_cure_ends_one_status_and_leaves_the_others() {
    let mut scene = room(&FIELD, &[]);
    let origin = scene.origin_at_player().with_target(*scene.get(scene.player()));
    let [oiled, chilled] = ["oiled", "chilled"].map(|name| CONTENT.find(name).unwrap());
    for effect in [Effect::Give(oiled), Effect::Give(chilled), Effect::Cure(oiled)] {
        scene.apply(effect, origin);
        scene.tick(idle());
    }
    let statuses = scene.get::<Statuses>(scene.player());
    assert!(!statuses.has(oiled) && statuses.has(chilled));
}
