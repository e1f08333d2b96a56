//! Who is let into a game, and what the others are told.

use super::*;
use crate::content::Sources;
use crate::online::message::{self, Hello, JoinSecret};

#[test]
fn each_refusal_comes_within_ten_seconds_and_leaves_the_game_open() {
    let modded = Sources::built_in().with_files([("assets/mobs/a.ron", r#"{"rat": Patch(health: 30)}"#)]);
    let other_content = message::content_hash(&modded.reload(&CONTENT).unwrap());
    let mut game = lobby(2, NetworkConditions::POOR);
    let good = game.hello(&["knight"]);
    let cases = [
        (Hello { version: "0.0.1".into(), ..good.clone() }, Some(Disconnect::OtherVersion(message::VERSION.into()))),
        (Hello { secret: JoinSecret(1), ..good.clone() }, Some(Disconnect::WrongCode)),
        (Hello { content_hash: other_content, ..good.clone() }, Some(Disconnect::OtherContent(Vec::new()))),
        (game.hello(&["nobody"]), Some(Disconnect::UnknownCharacter)),
        (game.hello(&["knight", "knight"]), Some(Disconnect::Full)),
        (good.clone(), None),
        (good.clone(), Some(Disconnect::Full)),
    ];
    for (machine, (hello, refusal)) in (1..).zip(cases) {
        game.join_with(hello, default());
        let expected = refusal.map_or(OnlineStatus::Playing, OnlineStatus::Disconnected);
        game.play_until(10, &format!("{expected:?}"), |game| game.status(machine) == expected);
    }
    game.stop(0, false);
    game.join_with(good, default());
    game.play_until(10, "no answer", |game| game.status(8) == OnlineStatus::Disconnected(Disconnect::NoAnswer));
}

#[test]
fn a_guest_who_leaves_the_lobby_frees_a_seat_and_one_machine_can_have_two() {
    let mut game = lobby(3, default());
    game.join("porter");
    game.play(10);
    assert_eq!([game.status(0), game.status(1)], [OnlineStatus::InLobby, OnlineStatus::InLobby]);
    game.stop(1, true);
    game.join_with(game.hello(&["knight", "pyromancer"]), default());
    let walk = Intent::default().walking(Vec2::X);
    (0..TICK_RATE).for_each(|_| game.step_with(|machine, _| vec![walk; 2 * machine]));
    assert_eq!([game.seat_of("knight"), game.seat_of("pyromancer")], [1, 2]);
    assert_eq!(game.machines[0].peer.run().confirmed.world().resource::<Intents>().0, [Intent::default(), walk, walk]);
}

#[test]
fn the_host_s_text_is_shortened_and_stays_text() {
    let message = Disconnect::OtherContent(vec![format!("\u{1b}[2J\n{}", "long".repeat(99)); 99]).to_string();
    assert!(
        message.len() < 600 && !message.contains(char::is_control) && message.ends_with("and 91 more."),
        "{message}"
    );
}
