//! Who is let into a game, and what the others are told.

use super::*;
use crate::content::{Content, Sources};
use crate::online::message::{self, Hello, JoinSecret};

#[test]
fn each_refusal_comes_within_ten_seconds_and_leaves_the_game_open() {
    let mut game = lobby(2, NetworkConditions::POOR);
    let good = game.hello(&["knight"]);
    let cases = [
        (Hello { version: "0.0.1".into(), ..good.clone() }, Some(Disconnect::OtherVersion(message::VERSION.into()))),
        (Hello { secret: Some(JoinSecret(1)), ..good.clone() }, Some(Disconnect::WrongCode)),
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
    game.play_until(10, "no answer", |game| game.status(7) == OnlineStatus::Disconnected(Disconnect::NoAnswer));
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
        message.len() < 600 && !message.contains(char::is_control) && message.contains("and 91 more."),
        "{message}"
    );
}

/// A host with a mod, which is in the folder that is returned too.
fn modded_lobby() -> (SimulatedGame, tempfile::TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("Big rats/assets/mobs/a.ron");
    crate::storage::replace(&file, br#"{"rat": Patch(health: 30)}"#).unwrap();
    let content = Sources::built_in().with_mods(folder.path()).reload(&CONTENT).unwrap();
    (SimulatedGame::new(&content, config(), 2, NetworkConditions::POOR, 1).unwrap(), folder)
}

#[test]
fn a_guest_is_offered_the_host_s_mods_and_plays_with_them_once_it_accepts() {
    let (mut game, _folder) = modded_lobby();
    game.join_with(Hello { content_hash: message::content_hash(&CONTENT), ..game.hello(&["knight"]) }, default());
    game.machines[1].peer.run().confirmed.app.insert_resource(CONTENT.clone());
    game.play(9);
    let OnlineStatus::OfferedMods(offer) = game.status(1) else { panic!("{:?}", game.status(1)) };
    assert_eq!(offer.to_string(), "Your mods differ from the host's, who plays with these mods: “Big rats” (1 kB).");
    game.machines[1].peer.decide(Decision::AcceptMods);
    game.play(4);
    assert_eq!((game.status(1), game.stats(0).desyncs), (OnlineStatus::Playing, 0));
    assert_eq!(game.machines[1].shown.world().resource::<Content>().mod_names(), ["Big rats"]);
}

#[test]
fn mods_that_do_not_give_the_host_s_content_are_refused() {
    let (mut game, folder) = modded_lobby();
    std::fs::write(folder.path().join("Big rats/assets/mobs/a.ron"), "{broken").unwrap();
    game.join_with(Hello { content_hash: 1, ..game.hello(&["knight"]) }, default());
    game.play(1);
    game.machines[1].peer.decide(Decision::AcceptMods);
    game.play(1);
    assert_eq!(game.status(1), OnlineStatus::Disconnected(Disconnect::OtherContent(vec!["Big rats".into()])));
}

#[test]
fn without_the_secret_or_after_a_removal_only_the_host_s_consent_lets_anybody_in() {
    let mut game = lobby(2, default());
    let decide = |game: &mut SimulatedGame, machine: usize, decision| {
        game.machines[machine].peer.decide(decision);
        game.play(1);
    };
    game.join_with(Hello { secret: None, ..game.hello(&["knight"]) }, default());
    game.play(9);
    decide(&mut game, 1, Decision::Admit(peer_id(1)));
    assert_eq!([game.status(0), game.status(1)], [OnlineStatus::InLobby, OnlineStatus::AwaitingConsent]);
    decide(&mut game, 0, Decision::Admit(peer_id(1)));
    assert_eq!(game.status(1), OnlineStatus::Playing);
    decide(&mut game, 0, Decision::Remove(peer_id(1)));
    game.join("knight");
    game.play(1);
    assert_eq!(
        [game.status(1), game.status(2)],
        [OnlineStatus::Disconnected(Disconnect::Removed), OnlineStatus::AwaitingConsent]
    );
}

#[test]
fn a_name_is_short_and_stays_text() {
    let name: PlayerName = serde_json::from_str(r#"" \u001b[2JÁda\u202e\n of the long name""#).unwrap();
    assert_eq!(name.to_string(), "[2JÁda of the lo");
}
