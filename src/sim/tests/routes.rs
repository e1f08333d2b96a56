//! Routes: the stairs of each floor, the choice in the first room, levels that need something, and seepage.

use std::collections::BTreeSet;

use super::*;
use crate::content::defs::{Designation, LevelDef, Role};
use crate::content::testing::built_in_with;
use crate::dungeon::GenerateError;
use crate::dungeon::floor::SpawnKind;
use crate::sim::Simulation;

fn start(content: &Content, seed: u64, route: &[&str]) -> Result<Scenario, GenerateError> {
    let config = RunConfig { route: route.iter().map(|&level| level.into()).collect(), ..RunConfig::new(seed.into()) };
    Ok(Scenario { simulation: Simulation::new(content, config)?, glyphs: default() })
}

impl Scenario {
    /// The name of the level behind each stair, where the way out is "out".
    pub(crate) fn exits(&self) -> Vec<&str> {
        let content = self.world().resource::<Content>();
        self.world().resource::<Exits>().0.iter().map(|exit| exit.to.map_or("out", |to| content.name(to))).collect()
    }

    pub(crate) fn take_stairs(&mut self, name: &str) {
        let index = self.exits().iter().position(|&exit| exit == name).unwrap_or_else(|| panic!("no stairs to {name}"));
        let at = self.world().resource::<Exits>().0[index].at.centre();
        self.apply(Effect::Descend, Origin::at(at, RoomId::default(), Cause::Player));
        self.hold(idle(), 2);
    }

    pub(super) fn route(&self) -> Vec<String> {
        self.simulation.report().route
    }
}

#[test]
fn each_floor_has_a_stair_for_each_level_of_the_next_depth_and_the_last_has_a_way_out() {
    let mut scene = start(&CONTENT, 1, &[]).unwrap();
    let choices: [(&[&str], &str); 6] = [
        (&["caves", "railhead", "sluice"], "sluice"),
        (&["caves", "railhead"], "railhead"),
        (&["foundry", "hothouse", "library"], "hothouse"),
        (&["belfry", "ruins"], "ruins"),
        (&["crypt", "orrery"], "orrery"),
        (&["keystone", "out"], "out"),
    ];
    for (exits, taken) in choices {
        assert_eq!(scene.exits(), exits);
        scene.take_stairs(taken);
    }
    assert_eq!(scene.outcome(), Some(Outcome::Won));
    assert_eq!(scene.route(), ["sluice", "railhead", "hothouse", "ruins", "orrery"]);
}

#[test]
fn every_exit_has_stairs_of_its_own_on_a_floor_that_is_still_valid() {
    for seed in 0..6 {
        let mut scene = start(&CONTENT, seed, &[]).unwrap();
        while scene.outcome().is_none() {
            let floor = scene.world().resource::<CurrentFloor>();
            let is_stairs = |kind| matches!(kind, SpawnKind::Prop(prop) if CONTENT[prop].role == Role::Stairs);
            let stairs: BTreeSet<_> =
                floor.spawns.iter().filter(|spawn| is_stairs(spawn.kind)).map(|spawn| spawn.tile).collect();
            let exits = &scene.world().resource::<Exits>().0;
            assert!(stairs.len() == exits.len() && exits.iter().all(|exit| stairs.contains(&exit.at)), "seed {seed}");
            assert_eq!(crate::dungeon::verify(&CONTENT, floor), Ok(()));
            let open: Vec<String> =
                scene.exits().into_iter().filter(|&exit| exit != "keystone").map(Into::into).collect();
            scene.take_stairs(&open[seed as usize % open.len()]);
        }
    }
}

#[test]
fn the_stairs_of_the_first_room_are_gone_once_it_has_been_left() {
    let mut scene = start(&CONTENT, 1, &[]).unwrap();
    assert_eq!(scene.all("stairs").len(), 1);
    scene.apply(Effect::Portal, scene.origin_at_player());
    scene.hold(idle(), 4);
    assert!(scene.all("stairs").is_empty() && scene.exits() == ["caves", "railhead"]);
}

#[test]
fn the_keystone_opens_only_to_three_seals_and_the_run_is_won_below_it() {
    let mut scene = start(&CONTENT, 1, &["prison", "caves", "library", "ruins", "crypt"]).unwrap();
    for level in ["caves", "library", "ruins", "crypt"] {
        assert_eq!(scene.exits(), [level], "a route leaves only its own stairs");
        scene.take_stairs(level);
    }
    for (seals, floors) in [(2, 5), (3, 6)] {
        scene.simulation.app.world_mut().resource_mut::<Counters>().set(CounterOwner::default(), "run.seals", seals);
        scene.take_stairs("keystone");
        assert_eq!((scene.route().len(), scene.outcome()), (floors, None));
    }
    scene.take_stairs("out");
    assert_eq!(scene.outcome(), Some(Outcome::Won));
}

#[test]
fn a_mods_level_is_one_more_stair_or_a_floor_after_the_last() {
    let caves = include_str!("../../../levels/caves.ron");
    let [first, last] = ["depth: 1", "depth: 6"].map(|depth| caves.replace("depth: 2", depth));
    let files = [("levels/mines.ron", caves), ("levels/cellar.ron", &first), ("levels/roots.ron", &last)];
    let content = built_in_with(files);
    let mut scene = start(&content, 1, &[]).unwrap();
    assert_eq!(scene.exits(), ["caves", "mines", "railhead", "cellar", "sluice"]);
    ["mines", "library", "ruins", "crypt"].into_iter().for_each(|level| scene.take_stairs(level));
    assert_eq!(scene.exits(), ["keystone", "roots"]);
    let seconds: BTreeSet<_> = (0..20).map(|seed| content.name(campaign(&content, &seed.into())[1])).collect();
    assert_eq!(seconds, ["caves", "mines", "railhead"].into());
}

#[test]
fn a_route_must_name_levels_in_order_of_depth() {
    assert!(matches!(start(&CONTENT, 1, &["caves", "sluice"]), Err(GenerateError::RouteOutOfOrder(..))));
    assert!(
        matches!(start(&CONTENT, 1, &["sluce"]), Err(GenerateError::UnknownLevel(message)) if message.contains("sluice"))
    );
}

#[test]
fn each_floor_seeps_into_a_quarter_of_the_fights_below_it_and_changes_nothing_else() {
    for (above, def) in CONTENT.campaign_levels() {
        for (below, _) in CONTENT.all::<LevelDef>().filter(|(_, other)| other.depth.0 == def.depth.0 + 1) {
            let plain = crate::dungeon::generate(&CONTENT, CONTENT.name(below), &3.into()).unwrap();
            let mut floor = plain.clone();
            floor.add_seepage(&CONTENT, above);
            let (old, new) = floor.spawns.split_at(plain.spawns.len());
            let has_fight =
                |&room: &RoomId| old.iter().any(|spawn| spawn.room == room && matches!(spawn.kind, SpawnKind::Mob(_)));
            let fights = floor.rooms_with(Designation::Hub).filter(has_fight).count();
            let seeped: BTreeSet<_> = new.iter().map(|spawn| spawn.room).collect();
            assert_eq!(seeped.len(), fights.div_ceil(4), "{} into {}", def.name, CONTENT.name(below));
            assert!(old == plain.spawns && floor.tiles == plain.tiles);
        }
    }
}
