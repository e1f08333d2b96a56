//! What counts as a link of a chain, and what a chain pays.

use super::*;

/// A room with a dummy, in which each draw for a kill by the room gives one coin.
fn paying_room() -> Scenario {
    static PAYING: LazyLock<Content> = LazyLock::new(|| {
        let sure = [("assets/loot/sure.ron", r#"{"room_kill": {Pickup("coin"): 1}}"#)];
        Sources::built_in().with_files(FIXTURES).with_files(sure).load().unwrap()
    });
    let mut scene = unplayed_room_with(&PAYING, &["@........d.", "..........P"], &[], false);
    scene.tick(idle());
    scene
}

#[test]
fn only_different_things_during_a_fight_are_links() {
    for (row, length) in [("@..P", 2), ("@...", 0)] {
        let mut scene = room(&[row], &[]);
        for link in [Link::Kick, Link::Crush, Link::Kick] {
            scene.send(Linked { link, at: Vec2::ONE });
            scene.tick(idle());
        }
        assert_eq!(scene.world().resource::<Chain>().length(), length, "\n{scene}");
    }
}

#[test]
fn a_kill_by_the_room_pays_more_in_a_longer_chain() {
    for (links, coins) in [(0, 1), (3, 2), (40, 5)] {
        let mut scene = paying_room();
        for id in 0..links {
            scene.send(Linked { link: Link::Fall(SimId(id)), at: Vec2::ONE });
        }
        scene.send(Hit::deadly(scene.one("dummy"), Cause::Slam));
        scene.hold(idle(), 3);
        assert_eq!(scene.all("coin").len(), coins + 1, "the dummy drops one of its own");
    }
}

#[test]
fn a_summoned_enemy_pays_nothing_when_the_room_kills_it() {
    let mut scene = paying_room();
    let dummy = scene.one("dummy");
    scene.simulation.app.world_mut().entity_mut(dummy).insert(Summoned(None));
    scene.send(Hit::deadly(dummy, Cause::Slam));
    scene.hold(idle(), 3);
    assert_eq!((scene.score().room_kills, scene.all("coin").len()), (1, 0));
}
