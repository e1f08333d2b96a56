//! Runs that begin, grow, pause and end at the players' word.

use super::*;
use crate::content::units::Ticks;

/// A game of up to four that waits for the host to start it.
fn open_game(save: Option<crate::records::SavedRun>, tick_limit: Option<Ticks>) -> SimulatedGame {
    let setup = HostSetup { config: config(), save, max_players: 4, starts_when_full: false, tick_limit };
    let mut game = SimulatedGame::hosting(&CONTENT, setup, NetworkConditions::POOR, 1).unwrap();
    game.join("knight");
    game.play(1);
    assert_eq!(game.status(1), OnlineStatus::InLobby);
    game.machines[0].peer.decide(Decision::Start(1.into()));
    game
}

fn is_fighting(game: &mut SimulatedGame) -> bool {
    game.machines[0].peer.run().confirmed.world().resource::<Rooms>().is_any_locked()
}

#[test]
fn a_newcomer_gets_a_new_character_after_the_fight_and_every_recording_verifies() {
    let mut game = open_game(None, None);
    game.play_to_a_fight();
    game.join("porter");
    game.play_until(60, "the fight ends", |game| {
        assert_ne!(game.status(2), OnlineStatus::Playing);
        !is_fighting(game)
    });
    game.play(4);
    assert_eq!(game.seat_of("porter"), 2);
    assert_eq!(game.machines[1].peer.run().recorder.last_recording(&CONTENT).unwrap().start.0, 0);
    for result in [0, 1, 2].map(|machine| game.take_result(machine).unwrap()) {
        assert!(result.recording_verifies && result.stats.desyncs == 0 && result.status == OnlineStatus::Playing);
    }
}

#[test]
fn the_game_pauses_only_while_everybody_wants_that_and_a_ping_reaches_the_others() {
    let mut game = open_game(None, None);
    game.play(1);
    let mut ticks_played = |menus: [bool; 2], secs| {
        for (machine, wants_pause) in menus.into_iter().enumerate() {
            game.machines[machine].peer.run().presence = Presence { wants_pause, ping: Some(Vec2::X) };
        }
        game.play(1);
        let before = game.confirmed_ticks(1);
        game.play(secs);
        game.confirmed_ticks(1) - before
    };
    assert!(ticks_played([true, false], 1) > 50);
    assert_eq!(ticks_played([true, true], 20), 0);
    assert!(ticks_played([false, true], 1) > 50);
    let presences = game.machines[0].peer.run().rollback.as_ref().unwrap().links.presences();
    assert_eq!(presences, [(peer_id(1), Presence { wants_pause: true, ping: Some(Vec2::X) })]);
}

#[test]
fn a_run_stops_on_its_last_tick_for_all_and_the_host_starts_another() {
    let mut game = open_game(None, Some(Ticks(100)));
    let mut hashes = Vec::new();
    for seed in [2, 3] {
        game.play(4);
        let [host, guest] = [0, 1].map(|machine| game.take_result(machine).unwrap());
        assert!(host.recording_verifies && guest.recording_verifies && guest.status == OnlineStatus::Finished);
        assert_eq!((guest.report.ticks, &guest.report.hash), (100, &host.report.hash));
        hashes.push(host.report.hash);
        game.machines[0].peer.decide(Decision::Start(seed.into()));
    }
    assert_ne!(hashes[0], hashes[1]);
}

#[test]
fn a_saved_run_is_hosted_and_each_gets_their_character_back() {
    let folder = tempfile::tempdir().unwrap();
    let (mut recorder, store) = RunRecorder::open(folder.path(), &CONTENT).unwrap();
    let mut alone =
        Simulation::new(&CONTENT, config().with_characters(["knight", "gunner"].map(String::from))).unwrap();
    (0..500).for_each(|_| alone.tick(&[]));
    alone.app.insert_resource(store);
    alone.frame(|world| recorder.begin(world, Session::Playing, None));
    recorder.flush().unwrap();

    let mut game = open_game(recorder.read_save(&CONTENT), None);
    game.play(2);
    assert!(game.confirmed_ticks(1) > 560);
    assert_eq!(game.machines[1].peer.run().seats, [Some(peer_id(1)), Some(peer_id(0))]);
}
