//! Sessions whose datagrams are lost in bursts, which is worse than the simulated network's even loss.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::online::links::InputDatagram;
use crate::online::message::{Epoch, Packet};
use crate::online::rollback::RollbackSession;
use crate::sim::scenario::Scenario;

struct SessionPeer {
    session: RollbackSession,
    scenario: Scenario,
}

impl SessionPeer {
    fn new(me: usize, seats: &[usize]) -> Self {
        let seats: Vec<_> = seats.iter().map(|&machine| Some(peer_id(machine))).collect();
        let scenario = Scenario::new(&CONTENT, &["###", "#@#", "###"], &[], true);
        Self { session: RollbackSession::new(peer_id(me), &seats), scenario }
    }

    /// Tries to play a tick. Returns the datagrams to send.
    fn tick(&mut self) -> Vec<Packet> {
        let Self { session, scenario } = self;
        let aim = Intent::default().aiming(Vec2::from_angle(session.frame() as f32));
        session.advance(scenario.simulation.app.world_mut(), &mut |_, _| vec![aim; 4]);
        while session.confirm_next(u32::MAX).is_some() {}
        session.links.datagrams(Epoch::default(), default(), session.frame(), session.confirmed)
    }

    fn receive(&mut self, from: usize, packet: &Packet) {
        self.session.receive(peer_id(from), InputDatagram::decode(&packet.bytes).unwrap()).unwrap();
    }
}

#[test]
fn peers_who_got_only_each_other_s_first_datagram_go_on_with_the_next_that_arrives() {
    for seats in [&[0, 1][..], &[0, 1, 1, 1]] {
        let mut peers = [0, 1].map(|me| SessionPeer::new(me, seats));
        // Both play until they must wait, and neither hears of the other.
        let sent = peers.each_mut().map(|peer| (0..20).flat_map(|_| peer.tick()).collect::<Vec<_>>());
        for (peer, from) in peers.iter_mut().zip([1, 0]) {
            [&sent[from][0], &sent[from][19]].into_iter().for_each(|packet| peer.receive(from, packet));
            let waited_at = peer.session.frame();
            (0..20).for_each(|_| _ = peer.tick());
            assert!(peer.session.frame() >= waited_at + 8, "from {waited_at} to {}", peer.session.frame());
        }
    }
}

#[test]
fn after_any_burst_of_loss_all_go_on_at_once() {
    for seed in 0..30 {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let mut peers = [0, 1, 2].map(|me| SessionPeer::new(me, &[0, 1, 2]));
        // Plays `ticks`, in which each direction of each link loses its own share. Returns the lowest frame.
        let mut play = |ticks: usize, losses: [[f64; 3]; 3], rng: &mut ChaCha8Rng| {
            for from in (0..3).cycle().take(3 * ticks) {
                for packet in peers[from].tick() {
                    let to = (0..3).find(|&machine| peer_id(machine) == packet.peer).unwrap();
                    if !rng.random_bool(losses[from][to]) {
                        peers[to].receive(from, &packet);
                    }
                }
            }
            peers.iter().map(|peer| peer.session.frame()).min().unwrap()
        };
        for burst in 0..4 {
            let losses = [(); 3].map(|()| [(); 3].map(|()| [0.0, 0.9, 1.0][rng.random_range(0..3)]));
            let before = play(rng.random_range(5..50), losses, rng);
            assert!(play(6, default(), rng) >= before + 3, "seed {seed}, burst {burst}");
        }
    }
}
