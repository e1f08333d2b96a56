//! Damaged, oversized, replayed and out-of-turn packets.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::online::links::InputDatagram;
use crate::online::message::{
    Delivery, Epoch, GuestMessage, HashReport, Hello, HostMessage, SessionStart, WireMessage,
};

impl SimulatedGame {
    /// Hands `packet` to machine `to`, as if from machine `from`.
    fn inject(&mut self, from: usize, to: usize, packet: &Packet) {
        let machine = &mut self.machines[to];
        machine.peer.receive(
            self.now,
            &Packet { peer: peer_id(from), ..packet.clone() },
            machine.shown.app.world_mut(),
        );
    }

    /// The datagrams that `machine` would send now.
    fn datagrams(&mut self, machine: usize) -> Vec<Packet> {
        let run = self.machines[machine].peer.run();
        run.rollback
            .iter()
            .flat_map(|rollback| rollback.links.datagrams(run.epoch, run.presence, rollback.frame(), 0))
            .collect()
    }

    fn session_start(&mut self) -> SessionStart {
        let run = self.machines[0].peer.run();
        let (epoch, snapshot) = (Epoch(run.epoch.0 + 1), run.confirmed.snapshot());
        SessionStart {
            epoch,
            seats: vec![Some(peer_id(0)), Some(peer_id(1))],
            snapshot,
            recent: Vec::new(),
            joined: Vec::new(),
            desyncs: 0,
            is_last: false,
        }
    }
}

fn damaged(packet: &Packet, rng: &mut ChaCha8Rng) -> Packet {
    let mut bytes = packet.bytes.clone();
    let index = rng.random_range(0..bytes.len());
    match rng.random_range(0..5) {
        0 => bytes.truncate(index),
        1 => bytes.resize(rng.random_range(1_000..100_000), rng.random()),
        2 => {}
        _ => bytes[index] = [0, 127, 255, rng.random()][rng.random_range(0..4)],
    }
    Packet { bytes, ..packet.clone() }
}

/// A datagram that is well formed, with one field that lies.
fn forged(packet: &Packet, rng: &mut ChaCha8Rng) -> Packet {
    let mut datagram = InputDatagram::decode(&packet.bytes).unwrap();
    let near = datagram.first_frame + rng.random_range(-40..40);
    let frame = [i32::MIN, -1, 0, i32::MAX, near, near][rng.random_range(0..6)];
    match rng.random_range(0..6) {
        0 => datagram.first_frame = frame,
        1 => datagram.ack = frame,
        2 => (datagram.lead, datagram.confirmed) = (rng.random(), rng.random()),
        3 => datagram.inputs = datagram.inputs.repeat(rng.random_range(0..9)),
        4 => {
            datagram.inputs =
                (0..rng.random_range(1..12)).map(|_| [255, 129, rng.random()][rng.random_range(0..3)]).collect()
        }
        _ => datagram.inputs.iter_mut().for_each(|byte| *byte ^= rng.random::<u8>() * u8::from(rng.random_bool(0.05))),
    }
    datagram.packet(packet.peer)
}

#[test]
fn no_datagram_of_a_guest_causes_a_panic_or_moves_another_s_character() {
    for seed in 0..4 {
        let (mut game, mut rng) = (game(3, NetworkConditions::POOR), ChaCha8Rng::seed_from_u64(seed));
        let mut seen = Vec::new();
        game.play_until(2, "the run begins", |game| game.status(1) == OnlineStatus::Playing);
        let seat = game.seat_of("knight");
        for _ in 0..6 * TICK_RATE {
            game.step_with(|machine, own| if machine == 1 { own } else { Vec::new() });
            seen.extend(game.datagrams(1));
            for _ in 0..seen.len().min(10) {
                let oldest = if rng.random() { seen.len() } else { seen.len().min(4) };
                let age = rng.random_range(0..oldest);
                let change = if rng.random() { damaged } else { forged };
                let packet = change(&seen[seen.len() - 1 - age], &mut rng);
                game.inject([1, 1, 9][rng.random_range(0..3)], [0, 2][rng.random_range(0..2)], &packet);
            }
            for machine in [0, 2] {
                let recent = &game.machines[machine].peer.run().recent;
                let mut others =
                    recent.iter().flat_map(|tick| tick.iter().enumerate()).filter(|&(other, _)| other != seat);
                assert!(recent.len() <= 180 && others.all(|(_, &intent)| intent == default()));
            }
        }
        game.stop(1, true);
        let before = game.confirmed_ticks(0);
        game.play_until(3, "the host goes on", |game| game.confirmed_ticks(0) > before + TICK_RATE);
    }
}

#[test]
fn no_message_of_a_stranger_or_another_guest_changes_the_game() {
    let (mut game, mut rng) = (game(2, default()), ChaCha8Rng::seed_from_u64(1));
    game.play(2);
    let hashes = HashReport { epoch: Epoch(1), frames: TICK_RATE, hashes: [1, 2] };
    let packets = [
        GuestMessage::Hello(game.hello(&["knight"])).packet(peer_id(0)),
        GuestMessage::Hello(game.hello(&[&"long".repeat(1_000_000)])).packet(peer_id(0)),
        GuestMessage::Hashes(hashes).packet(peer_id(0)),
        HostMessage::Goodbye(Disconnect::Full).packet(peer_id(0)),
        HostMessage::Start(game.session_start()).packet(peer_id(0)),
    ];
    for _ in 0..1000 {
        let index = rng.random_range(0..packets.len());
        let packet = damaged(&packets[index], &mut rng);
        let delivery = if rng.random_bool(0.8) { Delivery::Reliable } else { Delivery::Datagram };
        game.inject(rng.random_range(2..200), rng.random_range(0..2), &Packet { delivery, ..packet });
    }
    game.play(2);
    assert_eq!((game.machines[0].peer.run().epoch, game.status(1)), (Epoch(1), OnlineStatus::Playing));
}

#[test]
fn a_guest_that_floods_or_speaks_out_of_turn_is_sent_away() {
    for floods in [true, false] {
        let mut game = game(2, default());
        game.play(1);
        let hashes = GuestMessage::Hashes(HashReport { epoch: Epoch(0), frames: 0, hashes: [0; 2] });
        let (message, count) = if floods { (hashes, 100) } else { (GuestMessage::Hello(game.hello(&["knight"])), 1) };
        (0..count).for_each(|_| game.inject(1, 0, &message.packet(peer_id(0))));
        game.play(1);
        assert_eq!(game.status(1), OnlineStatus::Disconnected(Disconnect::BrokenProtocol));
        assert!(game.confirmed_ticks(0) > 100);
    }
}

#[test]
fn a_guest_refuses_a_start_that_makes_no_sense_and_keeps_its_run() {
    let changes: [fn(&mut SessionStart); 5] = [
        |start| start.epoch = Epoch(1),
        |start| start.seats = vec![Some(peer_id(1)); 9],
        |start| start.seats = vec![None; 2],
        |start| start.snapshot.state.truncate(500),
        |start| start.snapshot.state = start.snapshot.state.replace(r#""seat":1"#, r#""seat":7"#),
    ];
    for change in changes {
        let mut game = game(2, default());
        game.play(1);
        let (mut start, hash) = (game.session_start(), game.machines[1].peer.run().confirmed.hash());
        change(&mut start);
        game.inject(0, 1, &HostMessage::Start(start).packet(peer_id(1)));
        let result = game.take_result(1).unwrap();
        assert_eq!((result.status, result.report.hash), (OnlineStatus::Disconnected(Disconnect::BrokenProtocol), hash));
    }
}

/// The game is paused, so nothing takes what the packets leave behind, and no tick allocates.
#[test]
fn a_flood_of_bad_packets_takes_no_memory() {
    let (mut game, mut rng) = (game(3, default()), ChaCha8Rng::seed_from_u64(2));
    game.play(1);
    game.machines.iter_mut().for_each(|machine| machine.peer.run().presence.wants_pause = true);
    game.play(1);
    let datagram = game.datagrams(1).remove(0);
    let hello = GuestMessage::Hello(Hello { secret: None, ..game.hello(&[]) }).packet(peer_id(0));
    let mut flood = |game: &mut SimulatedGame| {
        for round in 0..5_000 {
            let change = if rng.random() { damaged } else { forged };
            game.inject(1, [0, 2][round % 2], &change(&datagram, &mut rng));
            game.inject(rng.random_range(3..256), 0, &damaged(&hello, &mut rng));
            if round % 50 == 0 {
                game.step();
            }
        }
        game.play(1);
        allocations::live_bytes()
    };
    let (first, _, third) = (flood(&mut game), flood(&mut game), flood(&mut game));
    assert!(third - first < 20_000 && game.machines[0].peer.run().advanced.is_paused, "{}", third - first);
}
