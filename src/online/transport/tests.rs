//! The transport on real sockets of the loopback interface.

use super::*;
use crate::online::Admission;

fn loopback() -> NetworkOptions {
    NetworkOptions { bind: Some(([127, 0, 0, 1], 0).into()), relay: String::new() }
}

fn packet(peer: PeerId, delivery: Delivery, bytes: &[u8]) -> Packet {
    Packet { peer, delivery, bytes: bytes.into() }
}

/// Repeats `step` until it holds, for as long as the slowest machine could need.
fn wait_until(what: &str, mut step: impl FnMut() -> bool) {
    let has_held = (0..6000).any(|_| {
        std::thread::sleep(Duration::from_millis(10));
        step()
    });
    assert!(has_held, "{what}");
}

fn has_received(transport: &mut Transport, from: PeerId, bytes: &[u8]) -> bool {
    let is_it = |event: &TransportEvent| matches!(event, TransportEvent::Received(packet) if packet.peer == from && packet.bytes == bytes);
    transport.poll().iter().any(is_it)
}

fn join(host: &mut Transport) -> Transport {
    let mut guest = Transport::connect(&loopback(), host.address()).unwrap();
    guest.send(packet(host.me(), Delivery::Reliable, b"hello"));
    wait_until("the guest is heard", || has_received(host, guest.me(), b"hello"));
    guest
}

#[test]
fn guests_reach_each_other_through_the_host_and_then_directly() {
    let mut host = Transport::listen(&loopback()).unwrap();
    let (mut one, mut other) = (join(&mut host), join(&mut host));
    host.introduced = vec![one.me(), other.me()];
    wait_until("a datagram is passed on", || {
        one.send(packet(other.me(), Delivery::Datagram, b"passed on"));
        host.poll().is_empty() && has_received(&mut other, one.me(), b"passed on")
    });
    let entry =
        |peer| RosterEntry { peer, name: Default::default(), characters: Vec::new(), admission: Admission::Waiting };
    host.introduced.clear();
    host.apply_roster(&[host.me(), one.me(), other.me()].map(entry));
    // The host is not polled, so it passes nothing on.
    wait_until("a datagram goes directly", || {
        one.poll();
        one.send(packet(other.me(), Delivery::Datagram, b"direct"));
        has_received(&mut other, one.me(), b"direct")
    });
}

#[test]
fn the_last_message_arrives_although_its_sender_closes_at_once() {
    let mut host = Transport::listen(&loopback()).unwrap();
    let (mut guest, host_id, large) = (join(&mut host), host.me(), vec![7; 100_000]);
    host.send(packet(guest.me(), Delivery::Reliable, &large));
    drop(host);
    wait_until("it arrives", || has_received(&mut guest, host_id, &large));
}

#[test]
fn a_flood_is_taken_a_little_at_a_time_and_an_oversized_message_ends_the_connection() {
    let mut host = Transport::listen(&loopback()).unwrap();
    let mut guest = join(&mut host);
    for round in 0..50 {
        guest.send(packet(host.me(), Delivery::Reliable, b"flood"));
        (0..100).for_each(|_| guest.send(packet(host.me(), Delivery::Datagram, b"flood")));
        std::thread::sleep(Duration::from_millis(2));
        assert!(round % 10 != 9 || host.poll().len() <= 36);
    }
    guest.send(packet(host.me(), Delivery::Reliable, &[0; GuestMessage::MAX_BYTES + 1]));
    wait_until("it is dropped", || host.poll().iter().any(|event| matches!(event, TransportEvent::Lost(_))));
}

#[test]
fn a_guest_cannot_send_as_another_and_a_stranger_is_dropped() {
    let mut host = Transport::listen(&loopback()).unwrap();
    let (mut one, other) = (join(&mut host), join(&mut host));
    wait_until("both strangers are dropped", || {
        one.forward(Some(host.me()), other.me(), b"forged");
        assert!(!has_received(&mut host, other.me(), b"forged"));
        host.apply_roster(&[]);
        one.poll().iter().any(|event| matches!(event, TransportEvent::Lost(_)))
    });
}
