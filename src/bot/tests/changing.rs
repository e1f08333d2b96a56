//! The bot in rooms that change.

use crate::bot::Bot;
use crate::content::defs::{Designation, Template};
use crate::sim::tests::{CONTENT, changing_room};
use crate::sim::{RunConfig, Scenario, Simulation};

/// Lets the bot play until the room is clear, or for this many ticks.
fn play(scene: &mut Scenario, ticks: u32) {
    let mut bot = Bot::new(&mut scene.simulation);
    for _ in 0..ticks {
        if scene.is_locked() {
            let intent = bot.intent(&scene.simulation);
            scene.tick(intent);
        }
    }
}

#[test]
fn the_bot_keeps_off_a_rising_tide_and_out_of_the_way_of_a_tram_and_a_beam() {
    let tide = ["~~~~~~..=..", "~~~~~~..=..", "~~@~~~..=.P", "~~~~~~..=..", "~~~~~~..=.."];
    let tram = ["............", "R-----@---=P", "............"];
    let beam = ["............", "l.....@...=P", "............"];
    for (rows, under) in [(&tide[..], "#test_dry"), (&tram, "#test_rail"), (&beam, "#floor")] {
        let mut scene = changing_room(rows, &[('@', under)]);
        play(&mut scene, 900);
        assert_eq!(scene.health_lost(scene.player()), 0, "\n{scene}");
    }
}

#[test]
fn the_bot_shoots_a_valve_or_a_cart_that_would_kill_an_enemy() {
    for (rows, cause) in [
        (["........H..", "@...V...HB.", "..........."], "test_deep"),
        (["........H..", "@..C-----X-", "........H.."], "test_cart"),
    ] {
        let mut scene = changing_room(&rows, &[]);
        scene.limit_health(scene.all("dummy")[0], 30);
        play(&mut scene, 300);
        assert_eq!(scene.simulation.report().room_kills_by, [(cause.into(), 1)].into(), "\n{scene}");
    }
}

#[test]
fn the_bot_breaks_the_poise_of_every_boss_in_its_own_room_within_a_minute() {
    let rooms = CONTENT.all::<Template>().filter(|(_, room)| room.designation == Designation::Boss);
    let is_broken = |&room: &&str| {
        let level = room.split('/').next().map(Into::into);
        let config = RunConfig { level, room: Some(room.into()), invulnerable: true, ..RunConfig::new(1.into()) };
        let mut simulation = Simulation::new(&CONTENT, config).unwrap();
        let mut bot = Bot::new(&mut simulation);
        (0..60).any(|_| bot.play(&mut simulation, Some(60)).poise_breaks > 0)
    };
    let (broken, unbroken): (Vec<_>, Vec<_>) = rooms.map(|(id, _)| CONTENT.name(id)).partition(is_broken);
    assert!(broken.len() >= 17 && unbroken.is_empty(), "{unbroken:?}");
}
