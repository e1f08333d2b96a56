//! Tests of the bot in small scenarios, and tests of the simulation that need the bot to play.

mod challenges;
mod changing;
mod checkpoints;
mod limits;
mod weapons;

use bevy::prelude::default;

use super::Bot;
use crate::content::Content;
use crate::content::defs::MobDef;
use crate::content::testing::{BUILT_IN, built_in_with};
use crate::dungeon::Seed;
use crate::sim::Outcome;
use crate::sim::run::content_reload::swap_content;
use crate::sim::state::{CurrentFloor, InRoom, Inventory, Player};
use crate::sim::tests::{CONTENT, room};
use crate::sim::{RunConfig, Scenario, Simulation};

#[test]
fn the_bot_goes_round_hazards_and_sets_one_off_beside_enemies() {
    let mut scene = room(&["..........d.", "@........k.d", "..........d."], &[]);
    let mut bot = Bot::new(&mut scene.simulation);
    bot.play(&mut scene.simulation, Some(100));
    assert!(
        scene.all("powder_keg").is_empty()
            && scene.all("dummy").into_iter().all(|dummy| scene.health_lost(dummy) >= 20),
        "\n{scene}"
    );

    let mut scene = room(&["@..x.l..s", "...x.l...", "........."], &[('s', "rifle")]);
    scene.touch("fire", 'l');
    Bot::new(&mut scene.simulation).play(&mut scene.simulation, Some(200));
    assert_eq!((scene.in_hand(), scene.health_lost(scene.player())), ("rifle", 0), "\n{scene}");
}

/// State that is left out of the snapshot may matter for only one tick, so this test restores on every tick.
#[test]
fn a_fight_restored_on_every_tick_goes_as_the_original_does() {
    let open = "#.............#";
    let picture = [
        "###############",
        "#c..r..r...g..#",
        open,
        "#@.k..oo...W..#",
        "#.....oo......#",
        "#b..n...z...m.#",
        "#s.....h....e.#",
        "###############",
    ];
    let legend = [
        ('c', "treasure_chest"),
        ('r', "rat"),
        ('g', "guard"),
        ('W', "warden"),
        ('h', "hound"),
        ('e', "egg"),
        ('k', "keeper"),
        ('s', "shotgun"),
        ('b', "bomber"),
        ('n', "necromancer"),
        ('z', "skeleton"),
        ('m', "small_spider"),
    ];
    let mut scene = Scenario::new(&CONTENT, &picture, &legend, true);
    ["prism", "yo_yo", "live_coal", "soul_jar", "lead_boots", "winter_horn"]
        .into_iter()
        .for_each(|relic| scene.give(relic));
    scene.tick(default());
    let mut original = scene.simulation;
    let mut bot = Bot::new(&mut original);
    for tick in 0..700 {
        let mut restored = Simulation::restore(&CONTENT, &original.snapshot()).unwrap();
        let intent = bot.carried_to(&mut restored).intent(&restored);
        assert_eq!(bot.intent(&original), intent);
        original.tick(&[intent]);
        restored.tick(&[intent]);
        assert_eq!(restored.snapshot(), original.snapshot(), "after tick {tick}");
    }
    assert!(original.report().kills >= 3);
}

#[test]
fn a_run_continues_under_new_content_unless_it_uses_a_missing_definition() {
    let mobs = include_str!("../../../assets/mobs/prison.ron");
    let new_mob = mobs.replace("\"rat\": (", "\"aardvark\": (joins: {\"rat_pack\": 100},");
    let load = |files: &[(&str, &str)]| built_in_with(files.iter().copied());
    let config = || RunConfig { invulnerable: true, ..RunConfig::new(Seed::from(1)) };
    let play = |simulation: &mut Simulation, ticks| Bot::new(simulation).play(simulation, Some(ticks));

    // A new mob that nothing uses changes every id, and nothing else.
    let [mut unchanged, mut swapped] = [(); 2].map(|()| Simulation::new(&load(&[]), config()).unwrap());
    play(&mut swapped, 600);
    let unused = load(&[("assets/mobs/new.ron", &mobs.replace("\"rat\": (", "\"aardvark\": ("))]);
    swap_content(swapped.app.world_mut(), &unused).unwrap();
    play(&mut unchanged, 600);
    assert_eq!(play(&mut swapped, 600), play(&mut unchanged, 600));

    let mut modded = Simulation::new(&load(&[("assets/mobs/new.ron", &new_mob)]), config()).unwrap();
    let error = swap_content(modded.app.world_mut(), &load(&[])).unwrap_err();
    assert!(error.to_string().contains("no mob called `aardvark`"));
    assert!(modded.world().resource::<Content>().find::<MobDef>("aardvark").is_ok());
    assert_eq!(play(&mut modded, 60).ticks, 60);
}

#[test]
fn two_bots_finish_a_floor_and_one_who_stays_behind_is_never_more_than_a_door_away() {
    for players in [2, 1] {
        let config = RunConfig {
            invulnerable: true,
            level: Some("prison".into()),
            partner: Some("pyromancer".into()),
            ..RunConfig::new(Seed::from(3))
        };
        let mut simulation = Simulation::new(&BUILT_IN, config).unwrap();
        let mut apart = 0;
        let played = Bot::new(&mut simulation).play_through(&mut simulation, None, |world, intents, _| {
            crate::sim::run::play_tick(world, &intents[..players]);
            let rooms: Vec<_> =
                world.query_filtered::<&InRoom, bevy::prelude::With<Player>>().iter(world).map(|room| room.0).collect();
            let doors = &world.resource::<CurrentFloor>().room(rooms[0]).doors;
            // A player's room is updated one tick after the player is teleported to the other.
            apart = if rooms[0] == rooms[1] || doors.iter().any(|door| door.to == rooms[1]) { 0 } else { apart + 1 };
            if apart > 1 { Err(rooms) } else { Ok(()) }
        });
        assert_eq!(played.unwrap().outcome, Outcome::Won);
    }
}

#[test]
fn four_bots_share_out_relics_in_two_rooms_without_travelling_back_and_forth() {
    let picture =
        ["#############", "#a.b.c#d.e.f#", "#.....+.....#", "#..@..+.....#", "#.....+.....#", "#############"];
    let party = ['1', '2', '3', '4'].map(|glyph| (glyph, "gunner"));
    let relics = ["prism", "yo_yo", "live_coal", "soul_jar", "lead_boots", "winter_horn"];
    let legend: Vec<_> = party.into_iter().chain(('a'..).zip(relics)).collect();
    let mut scene = Scenario::new(&CONTENT, &picture, &legend, true);
    scene.give("awl");
    scene.give("leech");
    let mut bot = Bot::new(&mut scene.simulation);
    let mut trips = 0;
    for _ in 0..6000 {
        let intents = bot.intents(&scene.simulation);
        trips += intents.iter().filter(|intent| intent.destination().is_some()).count();
        scene.simulation.tick(&intents);
    }
    let world = scene.simulation.app.world_mut();
    let fewest = world.query::<&Inventory>().iter(world).map(|inventory| inventory.relics.len()).min();
    assert!(trips <= 10 && fewest >= Some(3), "{trips} trips, {fewest:?} relics\n{scene}");
}

#[test]
fn the_bot_shoots_through_props_that_block_the_way_to_the_last_enemy() {
    let picture = ["#########", "#d......#", "#######.#", "#######k#", "#@......#", "#########"];
    for prop in ["powder_keg", "crate"] {
        let mut scene = Scenario::new(&CONTENT, &picture, &[('d', "bone_turret"), ('k', prop)], true);
        assert_eq!(Bot::new(&mut scene.simulation).play(&mut scene.simulation, Some(3000)).kills, 1, "{prop}\n{scene}");
    }
}

#[test]
fn the_bot_shoots_its_way_out_when_two_props_close_a_passage_diagonally() {
    let picture = ["#######", "#@....#", "##.a###", "##b.###", "#....s#", "#######"];
    for [a, b] in [["boulder", "stalagmite"], ["stalagmite", "crate"], ["crate", "boulder"]] {
        let mut scene = Scenario::new(&CONTENT, &picture, &[('a', a), ('b', b), ('s', "rifle")], true);
        Bot::new(&mut scene.simulation).play(&mut scene.simulation, Some(3000));
        assert_eq!(scene.in_hand(), "rifle", "{a}, {b}\n{scene}");
    }
}

#[test]
fn a_bot_whose_shortest_way_leads_up_a_belt_that_is_too_fast_finds_the_long_way_round() {
    let belts = [("Up", "Right"), ("Right", "Down"), ("Down", "Left"), ("Left", "Up")].map(|(way, next)| {
        format!(r#""{way}": (does: Floor, look: Paved("tiles/foundry_belt"), points: (way: {way}, carries: 15, turned: "{next}"))"#)
    });
    let belts = format!("{{{}}}", belts.join(", "));
    let content = built_in_with([("assets/tiles/fast_belts.ron", belts.as_str())]);
    let picture = ["#########", "#@.bbb.s#", "#..###..#", "#.......#", "#.......#", "#########"];
    let mut scene = Scenario::new(&content, &picture, &[('b', "#Left"), ('s', "lead_boots")], true);
    let mut bot = Bot::new(&mut scene.simulation);
    bot.play(&mut scene.simulation, Some(30 * 60));
    assert_eq!(scene.all("lead_boots").len(), 1, "the belt holds the bot back\n{scene}");
    bot.play(&mut scene.simulation, Some(90 * 60));
    assert!(scene.all("lead_boots").is_empty(), "\n{scene}");
}

#[test]
fn a_bot_that_a_pit_has_cut_off_rolls_over_it() {
    let picture = ["##########", "#@.o.....#", "#..o....s#", "#..o.....#", "##########"];
    let mut scene = Scenario::new(&CONTENT, &picture, &[('s', "lead_boots")], true);
    Bot::new(&mut scene.simulation).play(&mut scene.simulation, Some(90 * 60));
    assert!(scene.all("lead_boots").is_empty(), "\n{scene}");
}
