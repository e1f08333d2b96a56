//! What holds of every enemy and boss, and the trick of each that has one.

use super::enemies::{is_winding_up, yard};
use super::*;
use crate::content::defs::{Faction, Flight, MobDef, ShotDef};
use crate::content::testing::BUILT_IN;

/// The game's own enemies that attack, without the tests' fixtures.
pub(crate) fn bestiary() -> Vec<&'static str> {
    let is_own = |(id, mob): &(Id<MobDef>, &MobDef)| CONTENT.name(mob.sprite) == format!("mobs/{}", CONTENT.name(*id));
    CONTENT
        .all()
        .filter(is_own)
        .filter(|(_, mob)| {
            mob.faction != Faction::Players && mob.behaviour.states.iter().any(|state| !state.attacks.is_empty())
        })
        .map(|(id, _)| CONTENT.name(id))
        .collect()
}

fn shelter(scene: &mut Scenario) {
    scene.edit(scene.player(), |health: &mut Health| health.invulnerable_for = Ticks(100_000));
}

fn living(scene: &Scenario, name: &str) -> usize {
    scene.all(name).into_iter().filter(|&mob| scene.get::<Health>(mob).is_alive()).count()
}

#[test]
fn every_enemy_has_its_own_sprite_and_warns_before_it_hurts_one_who_stands_still() {
    assert!(bestiary().len() >= 35);
    for enemy in bestiary() {
        let mut scene = yard(enemy);
        let mob = scene.one(enemy);
        scene.until(idle(), |scene| is_winding_up(scene, mob));
        scene.hold(idle(), 20);
        assert!(is_winding_up(&scene, mob) && scene.health_lost(scene.player()) == 0, "{enemy}");
        scene.until(idle(), |scene| scene.health_lost(scene.player()) > 0);
    }
}

#[test]
fn enemy_shots_are_slow_enough_to_dodge_and_the_players_are_fast() {
    let built_in = BUILT_IN.clone();
    for (id, shot) in built_in.all::<ShotDef>().filter(|(_, shot)| shot.flight != Flight::Beam) {
        let speeds = if shot.glow.0 == [0xff, 0x2e, 0x88] { 5.0..=9.0 } else { 14.0..=22.0 };
        assert!(speeds.contains(&shot.speed.0), "{}", built_in.name(id));
    }
}

#[test]
fn every_boss_goes_through_its_phases_and_its_room_clears_when_it_dies() {
    for boss in ["warden", "broodmother", "archivist", "dragon", "lich"] {
        let mut scene = yard(boss);
        let (mob, def) = (scene.one(boss), &CONTENT[CONTENT.find::<MobDef>(boss).unwrap()]);
        shelter(&mut scene);
        let phases = def.behaviour.states.len();
        assert!((2..=3).contains(&phases));
        for phase in 0..phases {
            scene.limit_health(mob, def.health.0 * (phases - phase) as u32 * 8 / (phases as u32 * 10));
            scene.until(idle(), |scene| scene.get::<Ai>(mob).state == phase);
            scene.hold(idle(), 500);
        }
        scene.strike(mob, 10_000);
        scene.hold(idle(), 2);
        // What hatched from her eggs is its own.
        ["cocoon", "small_spider"]
            .map(|brood| scene.all(brood))
            .concat()
            .into_iter()
            .for_each(|mob| scene.strike(mob, 1000));
        assert!(scene.until(idle(), |scene| !scene.is_locked()) < 200, "{boss}");
    }
}

#[test]
fn a_shield_stops_shots_from_the_front_but_not_from_behind_nor_one_that_pierces() {
    for (relic, behind, is_hurt) in [(None, false, false), (None, true, true), (Some("awl"), false, true)] {
        let mut scene = room(&["@...s..."], &[('s', "shield_guard")]);
        relic.into_iter().for_each(|relic| scene.give(relic));
        scene.hold(idle(), 2);
        if behind {
            scene.teleport(scene.player(), Vec2::new(8.5, 1.5));
            scene.tick(idle());
        }
        scene.tap(fire(if behind { -Vec2::X } else { Vec2::X }), 20);
        assert_eq!(scene.health_lost_by_all("shield_guard") > 0, is_hurt);
    }
}

#[test]
fn a_cocoon_hatches_unless_it_is_killed_first_and_the_room_waits_for_it() {
    for (is_killed, spiders) in [(false, 3), (true, 0)] {
        let mut scene = yard("cocoon");
        scene.strike(scene.one("cocoon"), if is_killed { 100 } else { 0 });
        scene.hold(idle(), 460);
        assert_eq!(
            (living(&scene, "small_spider"), scene.is_locked(), scene.score().kills),
            (spiders, !is_killed, u32::from(is_killed))
        );
    }
}

#[test]
fn a_slime_splits_and_a_room_waits_for_what_comes_of_it() {
    let mut scene = yard("slime");
    scene.strike(scene.one("slime"), 100);
    scene.hold(idle(), 60);
    assert!(living(&scene, "slimelet") == 2 && scene.is_locked());
    scene.until(idle(), |scene| !scene.is_locked());
}

#[test]
fn a_skeleton_rises_once_unless_it_burnt_or_fell_and_the_room_clears_either_way() {
    let mut scene = yard("skeleton");
    scene.strike(scene.one("skeleton"), 100);
    scene.tick(idle());
    scene.until(idle(), |scene| living(scene, "skeleton") == 1 || !scene.is_locked());
    scene.hold(idle(), 2);
    assert!(scene.is_locked());
    scene.strike(scene.one("skeleton"), 100);
    assert!(scene.until(idle(), |scene| !scene.is_locked()) < 40);

    let (mut burnt, mut fallen) = (yard("skeleton"), room(&["@.....eo"], &[('e', "skeleton")]));
    burnt.touch("fire", 'e');
    burnt.strike(burnt.one("skeleton"), 100);
    fallen.shove(fallen.one("skeleton"), Vec2::X * 10.0);
    for mut scene in [burnt, fallen] {
        assert!(scene.until(idle(), |scene| !scene.is_locked()) < 60);
        scene.hold(idle(), 300);
        assert_eq!(living(&scene, "skeleton"), 0);
    }
}

#[test]
fn a_necromancer_raises_the_dead_and_they_fall_with_him() {
    let mut scene = room(&["@....G..n"], &[('n', "necromancer")]);
    shelter(&mut scene);
    scene.strike(scene.one("guard"), 100);
    scene.tick(idle());
    scene.until(idle(), |scene| living(scene, "guard") == 1);
    scene.strike(scene.one("necromancer"), 1000);
    scene.until(idle(), |scene| !scene.is_locked());
}

#[test]
fn a_dormant_mimic_never_holds_a_room_for_long() {
    let mut scene = room(&["@.....m..m..d"], &[('m', "mimic")]);
    let dormant =
        |scene: &Scenario| scene.all("mimic").into_iter().filter(|&mimic| scene.get::<Ai>(mimic).state == 0).count();
    shelter(&mut scene);
    scene.hold(idle(), 300);
    assert_eq!(dormant(&scene), 2);
    scene.strike(scene.one("dummy"), 100);
    assert!(scene.until(idle(), |scene| dormant(scene) == 0) < 5);
}

#[test]
fn a_ghost_is_seen_only_from_near_or_when_an_element_is_on_it_and_the_lich_hides_all() {
    let is_unseen = |scene: &Scenario, name| scene.get::<Modifiers>(scene.one(name)).is_unseen;
    let mut scene = yard("ghost");
    scene.tick(idle());
    assert!(is_unseen(&scene, "ghost"));
    scene.touch("water", 'e');
    assert!(!is_unseen(&scene, "ghost"));
    let mut scene = yard("ghost");
    scene.until(idle(), |scene| !is_unseen(scene, "ghost"));
    assert!((3.5..4.1).contains(&scene.at(scene.one("ghost")).distance(scene.player_position())));

    let mut scene = room(&["@.....L......P"], &[('L', "lich")]);
    shelter(&mut scene);
    assert!(!is_unseen(&scene, "post"));
    scene.limit_health(scene.one("lich"), 10);
    scene.until(idle(), |scene| is_unseen(scene, "post"));
}

#[test]
fn a_bat_crosses_a_pit_and_drops_if_it_is_stunned_over_it() {
    let mut scene = room(&["@.oooooooob"], &[('b', "bat")]);
    let bat = scene.one("bat");
    scene.until(idle(), |scene| scene.at(bat).x < 9.0);
    scene.strike_with_element("spark", scene.at(bat), 0.5, 0, 0.0);
    scene.hold(idle(), 3);
    assert_eq!(scene.score().room_kills, 1);
}

#[test]
fn a_boar_charges_through_furniture() {
    let mut scene = room(&["@..t...B"], &[('B', "boar"), ('t', "cot")]);
    scene.until(idle(), |scene| scene.all("cot").is_empty());
    scene.until(idle(), |scene| scene.health_lost(scene.player()) > 0);
}

#[test]
fn a_leap_comes_down_where_its_target_stood_and_a_boss_never_falls() {
    let mut scene = room(&["@..ooo..B"], &[('B', "great_ooze")]);
    let ooze = scene.one("great_ooze");
    shelter(&mut scene);
    scene.until(idle(), |scene| scene.at(ooze).distance(scene.player_position()) < 1.0);
    scene.teleport(ooze, Vec2::new(5.5, 1.5));
    scene.hold(idle(), 10);
    assert_eq!(scene.health_lost(ooze), 0);
}

#[test]
fn every_enemy_has_a_trait_that_concerns_an_element() {
    use crate::content::defs::{Condition, Footing, Modifier};
    for name in bestiary() {
        let mob = &CONTENT[CONTENT.find::<MobDef>(name).unwrap()];
        let by_nature = mob.modifiers.iter().any(|modifier| {
            matches!(
                modifier,
                Modifier::Immune(_)
                    | Modifier::Frail(..)
                    | Modifier::Unseen(_)
                    | Modifier::Hobnailed
                    | Modifier::Steady
            )
        });
        let by_trigger = mob.triggers.iter().any(|trigger| {
            matches!(trigger.on, On::Suffer(_))
                || trigger.condition.as_ref().is_some_and(|condition| {
                    condition.contains(&|part| matches!(part, crate::content::defs::Condition::Has(_)))
                })
        });
        let by_mood = mob
            .behaviour
            .states
            .iter()
            .flat_map(|state| &state.next)
            .any(|next| matches!(next.when, Condition::Has(_)));
        assert!(by_nature || by_trigger || by_mood || mob.build.footing == Footing::Flies, "{name}");
    }
    for (name, element, more) in [("tome", "fire", true), ("wisp", "water", true), ("wisp", "fire", false)] {
        let mut scene = yard(name);
        scene.touch(element, 'e');
        scene.strike(scene.one(name), 2);
        scene.tick(idle());
        assert_eq!(scene.health_lost_by_all(name) > 2, more, "{name}");
    }
}
