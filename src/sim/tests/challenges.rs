//! Challenges, the Repairs, and the seeds that carry them.

use super::*;
use crate::content::defs::{ChallengeDef, Designation, ItemId, Modifier, Stat, TileKind};
use crate::content::testing::built_in_with;
use crate::content::units::{Count, Factor};
use crate::dungeon::floor::SpawnKind;
use crate::dungeon::{self, GenerateError, Seed};
use crate::sim::Simulation;

pub(crate) fn start(config: RunConfig) -> Scenario {
    Scenario { simulation: Simulation::new(&CONTENT, config).unwrap(), glyphs: default() }
}

pub(crate) fn seeded(text: &str) -> RunConfig {
    RunConfig::new(Seed::new(text))
}

pub(crate) fn on_level(level: &str, seed: &str) -> Scenario {
    start(RunConfig { level: Some(level.into()), ..seeded(seed) })
}

impl Scenario {
    fn kinds(&self) -> Vec<Kind> {
        self.entities().into_iter().map(|entity| *self.get(entity)).collect()
    }
}

#[test]
fn a_seed_that_names_an_unknown_challenge_or_rung_is_refused() {
    for (seed, cause) in [("7~+no_gnus", "`no_gnus`"), ("7~+13", "12 rungs")] {
        let Err(GenerateError::UnknownRules(message)) = Simulation::new(&CONTENT, seeded(seed)) else {
            panic!("{seed}")
        };
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_rung_brings_every_rung_before_it() {
    let rungs = |scene: Scenario| {
        let mut rungs: Vec<_> = scene.run().challenge_defs(&CONTENT).filter_map(ChallengeDef::rung).collect();
        rungs.sort();
        rungs
    };
    assert_eq!([rungs(start(seeded("1"))), rungs(start(seeded("1~+3")))], [vec![], vec![1, 2, 3]]);
}

#[test]
fn players_enemies_and_bosses_each_gain_their_own_abilities() {
    let challenge = r#"{"test": (
        players: (triggers: [(on: Fight, effects: [Coins(7)])]),
        enemies: (modifiers: [Steady]),
        bosses: (modifiers: [Hobnailed, Times(Speed, 0.123)]),
    )}"#;
    let content = built_in_with([("assets/challenges/test.ron", challenge)]);
    let marks = [Modifier::Steady, Modifier::Times(Stat::Speed, Factor(0.123))];
    for (room, expected) in [("prison/lamp_store", [true, false]), ("boss", [false, true])] {
        let config = RunConfig { level: Some("prison".into()), room: Some(room.into()), ..seeded("1~+test") };
        let mut scene = Scenario { simulation: Simulation::new(&content, config).unwrap(), glyphs: default() };
        scene.hold(idle(), 5);
        assert!(scene.wallet().coins >= 7);
        let world = scene.simulation.app.world_mut();
        let mut mobs = world.query_filtered::<(&Kind, &Modifiers), (With<Ai>, With<Active>)>();
        let (_, modifiers) = mobs.iter(world).find(|(kind, _)| kind.is_boss(&content) == expected[1]).unwrap();
        assert!(marks.iter().zip(expected).all(|(mark, is_wanted)| !is_wanted || modifiers.has(mark.clone())));
        assert_eq!(modifiers.has(marks[1].clone()), expected[1]);
        assert!(marks.iter().all(|mark| !scene.get::<Modifiers>(scene.player()).has(mark.clone())));
    }
}

#[test]
fn withheld_items_are_on_no_floor_and_in_no_loot() {
    let weapons = |mut scene: Scenario| {
        let room = scene.get::<InRoom>(scene.player()).0;
        let drop = Effect::Choice(CONTENT.find("weapons").unwrap(), Count(3));
        scene.apply(drop, Origin::at(scene.player_position(), room, Cause::Player));
        scene.hold(idle(), 2);
        scene.kinds().into_iter().filter(|kind| matches!(kind, Kind::Item(ItemId::Weapon(_)))).count()
    };
    for level in CONTENT.levels() {
        assert_eq!(weapons(on_level(level, "1~+no_guns")), 0, "{level}");
    }
    let party =
        |partner: &str| RunConfig { character: Some("porter".into()), partner: Some(partner.into()), ..seeded("1") };
    assert!(weapons(start(party("porter"))) == 0 && weapons(start(party("gunner"))) >= 3);
}

#[test]
fn a_limit_on_health_holds_against_new_hearts_but_not_against_assists() {
    let mut scene = start(seeded("1~+one_heart"));
    let health = |scene: &Scenario| {
        let health = scene.get::<Health>(scene.player());
        (health.points, health.max_points(&CONTENT, *scene.get(scene.player())))
    };
    let origin = scene.origin_at_player();
    scene.apply(Effect::MaxHealth(Count(2)), origin.with_target(*scene.get(scene.player())));
    scene.hold(idle(), 2);
    assert_eq!(health(&scene), (2, 2));

    let helped = Assists { extra_hearts: 2, speed: 70 };
    scene.tick(idle().changing_assists(helped));
    assert_eq!((health(&scene), scene.run().config.assists), ((6, 6), helped));
    scene.tick(idle().changing_assists(default()));
    assert_eq!((health(&scene), scene.score().strongest_assists(scene.run().config.assists)), ((2, 2), helped));
}

#[test]
fn a_boss_rush_floor_leads_from_an_empty_room_only_to_its_boss_and_the_stairs() {
    for (level, seed) in
        CONTENT.levels().into_iter().flat_map(|level| [(level, "1~+boss_rush"), (level, "2~+boss_rush")])
    {
        let scene = on_level(level, seed);
        let floor = scene.world().resource::<CurrentFloor>();
        let doors = &floor.room(scene.get::<InRoom>(scene.player()).0).doors;
        let boss = doors.iter().find(|door| floor.room(door.to).designation == Designation::Boss).unwrap().to;
        let mut mobs = floor.spawns.iter().filter(|spawn| matches!(spawn.kind, SpawnKind::Mob(_))).peekable();
        assert!(doors.len() <= 2 && mobs.peek().is_some() && mobs.all(|spawn| spawn.room == boss), "{level}");
        assert!(!scene.exits().is_empty(), "{level}");
        assert_eq!(
            Simulation::restore(&CONTENT, &scene.simulation.snapshot()).unwrap().hash(),
            scene.simulation.hash()
        );
    }
}

#[test]
fn railings_stand_on_some_pits_and_leave_every_floor_valid() {
    let challenge = ChallengeDef { railings: CONTENT.find("bars").ok(), ..default() };
    let mut railings = 0;
    for level in CONTENT.levels() {
        let plain = dungeon::generate(&CONTENT, level, &Seed::from(1)).unwrap();
        let mut railed = plain.clone();
        railed.apply_challenge(&CONTENT, &challenge);
        assert_eq!(dungeon::verify(&CONTENT, &railed), Ok(()), "{level}");
        for (_, &old) in plain.tiles.iter().filter(|&(at, &old)| railed.tiles[at] != old) {
            assert_eq!(CONTENT[old].kind, TileKind::Pit);
            railings += 1;
        }
    }
    assert!(railings > 100);
}

#[test]
fn an_endless_run_goes_round_on_new_floors_with_more_repairs_until_it_is_left() {
    let mut scene = start(seeded("1~+endless"));
    let mut floors = Vec::new();
    for lap in 0..3 {
        let rungs = scene.run().challenge_defs(&CONTENT).filter_map(ChallengeDef::rung).count();
        assert_eq!((scene.run().laps(&CONTENT), rungs > 0), (lap, lap > 0));
        for level in ["caves", "library", "ruins", "crypt"] {
            scene.take_stairs(level);
            floors.push(scene.world().resource::<CurrentFloor>().hash);
        }
        assert_eq!(scene.run().levels.len() - scene.run().floor, if lap == 0 { 6 } else { 1 }, "two laps are planned");
        let exits: Vec<String> = scene.exits().into_iter().map(String::from).collect();
        assert_eq!((exits.len(), exits[2].as_str()), (3, "out"));
        scene.take_stairs(&exits[if lap < 2 { 1 } else { 2 }]);
    }
    floors.sort();
    floors.dedup();
    assert_eq!((scene.outcome(), scene.route().len(), floors.len()), (Some(Outcome::Won), 15, 12));
}

#[test]
fn the_first_floor_takes_the_place_of_the_prologue() {
    let mut scene = start(seeded("1~+first_day"));
    assert_eq!((scene.route(), scene.exits()), (vec!["approach".into()], vec!["prison", "sluice"]));
    scene.take_stairs("sluice");
    assert_eq!((scene.route(), scene.run().levels.len()), (vec!["sluice".into()], 5));
    assert_eq!(scene.exits(), ["caves", "railhead"]);
}
