//! From floor to floor: what is carried down, rising difficulty, and the portal.

use super::*;
use crate::content::defs::{Designation, Effect, LevelDef, Stat};
use crate::sim::Simulation;

fn cause(scene: &mut Scenario, effect: Effect) {
    let origin = scene.origin_at_player();
    scene.apply(effect, origin);
    scene.hold(idle(), 3);
}

#[test]
fn health_and_items_are_carried_down_to_tougher_enemies_and_the_last_stairs_win() {
    let mut scene = room(&["@r"], &[('r', "rifle")]);
    scene.give("prism");
    scene.set_wallet(12, 2);
    scene.limit_health(scene.player(), 3);
    scene.tap(press(Button::Use), 1);
    let mut elites = 0.0;
    for floor in 1..5 {
        cause(&mut scene, Effect::Descend);
        assert_eq!((scene.run().floor, scene.in_hand(), scene.relics()), (floor, "rifle", vec!["prism"]));
        assert_eq!((scene.health_lost(scene.player()), scene.wallet().coins, scene.wallet().keys), (3, 12, 2));
        let level: &LevelDef = &CONTENT[scene.run().level()];
        assert_eq!(Stat::Harm.factor_from(&level.difficulty), 1.0, "no level hides extra health in a factor");
        assert!(level.elites.0 > std::mem::replace(&mut elites, level.elites.0));
    }
    cause(&mut scene, Effect::Descend);
    assert_eq!(scene.outcome(), Some(Outcome::Won));
}

#[test]
fn mobs_have_the_difficulty_modifiers_of_their_level() {
    let config = RunConfig { level: Some("ruins".into()), ..RunConfig::new(1.into()) };
    let mut simulation = Simulation::new(&CONTENT, config).unwrap();
    let world = simulation.app.world_mut();
    let difficulty = &CONTENT[world.resource::<Run>().level()].difficulty;
    let mut awake = world.query_filtered::<(&Kind, &Modifiers), With<Active>>();
    let borne: Vec<_> = awake
        .iter(world)
        .map(|(kind, modifiers)| (matches!(kind, Kind::Mob(_)), modifiers.has(difficulty[0].clone())))
        .collect();
    assert!(borne.len() > 1 && borne.iter().all(|(is_mob, bears)| is_mob == bears), "{borne:?}");
}

#[test]
fn the_portal_leads_to_the_goal_room_but_never_out_of_a_fight() {
    let mut scene = room(&["@"], &[]);
    let designation = |scene: &Scenario| {
        scene.world().resource::<CurrentFloor>().room(scene.get::<InRoom>(scene.player()).0).designation
    };
    // The tomb holds the first room's doors.
    scene.simulation = Simulation::new(&CONTENT, RunConfig::new(crate::dungeon::Seed::new("1~+first_day"))).unwrap();
    scene.tick(idle());
    cause(&mut scene, Effect::Portal);
    assert_eq!(designation(&scene), Designation::Start);
    scene.strike(scene.one("tomb"), 100);
    scene.until(idle(), |scene| !scene.is_locked());
    cause(&mut scene, Effect::Portal);
    assert_eq!(designation(&scene), Designation::Goal);
}

#[test]
fn a_deep_level_that_is_played_alone_comes_with_the_relics_of_the_floors_above() {
    let relics = ["prison", "library"].map(|level| {
        let config = RunConfig { level: Some(level.into()), ..RunConfig::new(1.into()) };
        Simulation::new(&CONTENT, config).unwrap().report().items.len() - 1
    });
    assert_eq!(relics, [0, 8]);
}
