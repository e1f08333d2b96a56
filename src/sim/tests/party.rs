//! Two players.

use super::*;

const PAIR: [(char, &str); 2] = [('1', "gunner"), ('2', "knight")];

fn pair(picture: &[&str], legend: &[(char, &str)]) -> (Scenario, [Entity; 2]) {
    let scene = scene(picture, &[&PAIR, legend].concat());
    let players = ["gunner", "knight"].map(|name| scene.one(name));
    (scene, players)
}

impl Scenario {
    fn put(&mut self, entity: Entity, at: Vec2) {
        self.edit(entity, |body: &mut Body| *body = Body::new(at));
    }

    fn hold_both(&mut self, intents: [Intent; 2], ticks: u32) {
        (0..ticks).for_each(|_| self.simulation.tick(&intents));
    }

    fn is_up(&self, player: Entity) -> bool {
        self.get::<Health>(player).is_alive()
    }
}

const TWO_ROOMS: [&str; 7] = [
    "###############",
    "#......#......#",
    "#......+......#",
    "#.a..@.+..d..b#",
    "#......+......#",
    "#......#......#",
    "###############",
];

#[test]
fn each_walks_by_their_own_intent_and_neither_can_hurt_or_block_the_other() {
    let (mut scene, [first, second]) = pair(&TWO_ROOMS, &[]);
    scene.put(second, scene.marked_tile('a').centre());
    scene.hold_both([fire(Vec2::NEG_X), idle()], 60);
    scene.hold_both([idle(), walk(Vec2::X)], 40);
    assert!(scene.at(second).x > scene.at(first).x + 0.5, "{scene}");
    scene.hold_both([walk(Vec2::NEG_Y), walk(Vec2::Y)], 30);
    assert!(scene.at(second).y - scene.at(first).y > 3.0 && scene.health_lost(second) == 0, "{scene}");
}

#[test]
fn a_lock_brings_the_other_in_from_the_next_room_or_the_door_and_even_if_fallen() {
    for (offset, falls) in [(0.0, false), (5.0, false), (0.0, true)] {
        let (mut scene, [first, second]) = pair(&TWO_ROOMS, &[('b', "dummy")]);
        scene.put(second, scene.marked_tile('a').centre() + Vec2::new(offset, 1.0));
        if falls {
            scene.send(Hit::deadly(second, Cause::Pit));
            scene.edit(second, |health: &mut Health| health.armour = 0);
        }
        scene.until(walk(Vec2::X), Scenario::is_locked);
        scene.hold(idle(), 20);
        assert!(
            scene.get::<InRoom>(first) == scene.get(second)
                && scene.at(second).x > scene.marked_tile('+').centre().x + 0.7,
            "{scene}"
        );
    }
}

#[test]
fn two_who_step_into_two_fights_on_one_tick_are_both_in_one() {
    let (mut scene, [first, second]) = pair(&TWO_ROOMS, &[('a', "dummy"), ('b', "dummy")]);
    scene.put(second, scene.marked_tile('d').centre());
    scene.hold(idle(), 5);
    assert_eq!(
        (scene.world().resource::<Rooms>().locked().count(), scene.get::<InRoom>(first)),
        (1, scene.get(second))
    );
}

#[test]
fn in_a_fight_the_fallen_get_up_only_with_help_and_the_run_ends_only_when_both_are_down() {
    let (mut scene, [first, second]) = pair(&TWO_ROOMS, &[('a', "dummy")]);
    scene.put(second, scene.at(first) + Vec2::new(-2.5, 2.0));
    scene.strike(first, 99);
    scene.hold_both([fire(Vec2::X), idle()], 400);
    assert!(!scene.is_up(first) && scene.outcome().is_none() && scene.shots() == 0);

    scene.put(second, scene.at(first) + Vec2::Y);
    assert!((115..125).contains(&scene.until(idle(), |scene| scene.is_up(first))));
    assert_eq!(scene.get::<Health>(first).points, 2);

    scene.hold(idle(), 130);
    scene.edit(second, |health: &mut Health| health.armour = 0);
    [first, second].into_iter().for_each(|player| scene.strike(player, 99));
    scene.hold(idle(), 2);
    assert_eq!(scene.outcome(), Some(Outcome::Died));
}

#[test]
fn outside_a_fight_the_fallen_get_up_unaided() {
    let (mut scene, [first, second]) = pair(&TWO_ROOMS, &[]);
    scene.put(second, scene.marked_tile('b').centre());
    scene.strike(first, 99);
    scene.hold(idle(), 2);
    assert!(scene.until(idle(), |scene| scene.is_up(first)) > 120);
}

#[test]
fn each_player_deals_less_damage_and_gets_a_copy_of_a_free_relic() {
    let (mut scene, _) = pair(&TWO_ROOMS, &[('a', "dummy"), ('d', "whetstone")]);
    scene.strike(scene.one("dummy"), 10);
    scene.hold(idle(), 1);
    let items = scene.entities().into_iter().filter_map(|entity| scene.world().get::<GroundItem>(entity));
    assert_eq!((scene.health_lost_by_all("dummy"), items.count()), (6, 2));
}

#[test]
fn each_player_picks_one_item_of_the_choice_that_a_boss_leaves() {
    let (mut scene, [first, second]) = pair(&TWO_ROOMS, &[('a', "warden")]);
    scene.send(Hit::deadly(scene.one("warden"), Cause::Player));
    scene.hold(idle(), 300);
    let choice = |scene: &Scenario| -> Vec<Vec2> {
        let entities = scene.entities().into_iter();
        entities
            .filter(|&item| {
                scene
                    .world()
                    .get::<GroundItem>(item)
                    .is_some_and(|ground_item| ground_item.availability == Availability::Choice)
            })
            .map(|item| scene.at(item))
            .collect()
    };
    for (seat, player, left) in [(0, first, 3), (0, first, 3), (1, second, 0)] {
        let places = choice(&scene);
        scene.put(player, if seat == 0 { places[places.len() - 1] } else { places[0] });
        scene.hold(idle(), 2);
        scene.hold_both([0, 1].map(|other| if other == seat { press(Button::Use) } else { idle() }), 1);
        assert_eq!((choice(&scene).len(), scene.get::<Inventory>(player).relics.len()), (left, 1), "{scene}");
    }
}

#[test]
fn enemies_go_for_the_living_player_and_a_dead_one_cannot_drop_a_weapon() {
    let picture =
        ["#############", "#a..@.r#...b#", "#......#....#", "#......#....#", "#...........#", "#############"];
    let (mut scene, [first, second]) = pair(&picture, &[('r', "rat")]);
    scene.edit(first, |weapons: &mut Weapons| weapons.spare = Some(weapons.hand));
    scene.put(first, scene.marked_tile('a').centre());
    scene.put(second, scene.marked_tile('b').centre());
    scene.strike(first, 99);
    scene.hold(idle(), 2);
    scene.until(press(Button::Drop), |scene| scene.at(scene.one("rat")).x > scene.marked_tile('r').centre().x + 2.0);
    assert!(scene.get::<Weapons>(first).spare.is_some());
}

#[test]
fn players_are_kept_a_door_apart_unless_they_have_cameras_of_their_own() {
    let config = crate::sim::RunConfig { level: Some("prison".into()), ..crate::sim::RunConfig::new(1.into()) };
    for (intent, stays_away) in [(idle(), false), (idle().roaming(), true)] {
        let config = config.clone().with_characters(["gunner", "knight"].map(String::from));
        let mut simulation = crate::sim::Simulation::new(&CONTENT, config).unwrap();
        let world = simulation.app.world_mut();
        let floor = world.resource::<CurrentFloor>().clone();
        let goal = floor.rooms_with(crate::content::defs::Designation::Goal).next().unwrap();
        let bounds = floor.room(goal).bounds();
        let at = world.resource::<Terrain>().nearest_ground(bounds, bounds.centre());
        let mut players = world.query_filtered::<(Entity, &InRoom), With<Player>>();
        let second = players.iter(world).last().unwrap().0;
        world.entity_mut(second).insert((Body::new(at), InRoom(goal)));
        (0..5).for_each(|_| simulation.tick(&[idle(), intent]));
        let rooms: Vec<_> = players.iter(simulation.world()).map(|(_, room)| room.0).collect();
        assert_eq!(rooms[0] != rooms[1], stays_away);
    }
}
