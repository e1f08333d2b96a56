//! A seeded stand-in for the network, which delays, reorders and loses packets.

use std::collections::BTreeMap;
use std::time::Duration;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::message::{Delivery, Packet, PeerId};

/// An estimate of the bytes that QUIC, UDP and IPv4 add to a packet.
const PACKET_OVERHEAD: usize = 60;
/// The time that each byte of a reliable message takes, at 8 Mbit/s.
const BYTE_TIME: Duration = Duration::from_micros(1);

/// How bad a simulated network is.
#[derive(Clone, Copy, Debug, Default)]
pub struct NetworkConditions {
    /// The mean time there and back.
    pub round_trip: Duration,
    /// Each packet is up to this much early or late.
    pub jitter: Duration,
    /// The chance that a packet is lost. A reliable one is then a round trip late.
    pub loss: f64,
}

impl NetworkConditions {
    /// The worst that a game should play well on.
    pub const POOR: Self =
        Self { round_trip: Duration::from_millis(150), jitter: Duration::from_millis(30), loss: 0.05 };
}

pub(super) struct SimulatedNetwork {
    conditions: NetworkConditions,
    rng: ChaCha8Rng,
    /// Each receiver and its packet, by the time of arrival and then the order of sending.
    in_flight: BTreeMap<(Duration, u64), (PeerId, Packet)>,
    packets_sent: u64,
    /// When the last reliable packet from one peer to another arrives.
    last_arrivals: BTreeMap<(PeerId, PeerId), Duration>,
    pub bytes_sent: BTreeMap<PeerId, usize>,
}

impl SimulatedNetwork {
    pub fn new(conditions: NetworkConditions, seed: u64) -> Self {
        Self {
            conditions,
            rng: ChaCha8Rng::seed_from_u64(seed),
            in_flight: BTreeMap::new(),
            packets_sent: 0,
            last_arrivals: BTreeMap::new(),
            bytes_sent: BTreeMap::new(),
        }
    }

    pub fn send(&mut self, now: Duration, from: PeerId, packet: Packet) {
        let NetworkConditions { round_trip, jitter, loss } = self.conditions;
        *self.bytes_sent.entry(from).or_default() += packet.bytes.len() + PACKET_OVERHEAD;
        let mut arrival =
            now + (round_trip / 2).saturating_sub(jitter) + jitter.mul_f64(self.rng.random_range(0.0..2.0));
        let is_lost = self.rng.random_bool(loss);
        if packet.delivery == Delivery::Reliable {
            let last = self.last_arrivals.entry((from, packet.peer)).or_default();
            arrival = (arrival + round_trip * u32::from(is_lost)).max(*last) + BYTE_TIME * packet.bytes.len() as u32;
            *last = arrival;
        } else if is_lost {
            return;
        }
        self.packets_sent += 1;
        self.in_flight.insert((arrival, self.packets_sent), (packet.peer, Packet { peer: from, ..packet }));
    }

    /// Takes the next packet that has arrived by `now`, with its receiver.
    pub fn next_arrival(&mut self, now: Duration) -> Option<(PeerId, Packet)> {
        self.in_flight.first_entry().filter(|entry| entry.key().0 <= now).map(|entry| entry.remove())
    }
}
