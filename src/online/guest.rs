//! A peer that has joined another's game. It confirms no tick before the host does, so the host can restart from its own.

use std::time::Duration;

use bevy::prelude::*;

use super::message::{Delivery, GuestMessage, Hello, HostMessage, WireMessage};
use super::{Disconnect, IntentReader, OnlineRun, OnlineStatus, Packet, Peer, PeerId};

/// How long a guest waits for an answer, or for a tick to be confirmed. It is longer than a host waits for another guest.
const HOST_TIMEOUT: Duration = Duration::from_secs(8);

pub(super) struct Guest {
    run: OnlineRun,
    host: PeerId,
    status: OnlineStatus,
    /// How many frames of the rollback session the host has confirmed.
    host_confirmed: u32,
}

impl Guest {
    pub fn new(mut run: OnlineRun, now: Duration, host: PeerId, hello: Hello) -> Self {
        run.progress_at = now;
        run.outgoing.push(GuestMessage::Hello(hello).packet(host));
        Self { run, host, status: OnlineStatus::Joining, host_confirmed: 0 }
    }

    fn is_connected(&self) -> bool {
        !matches!(self.status, OnlineStatus::Finished | OnlineStatus::Disconnected(_))
    }

    fn disconnect(&mut self, reason: Disconnect) {
        self.run.leave();
        self.status = OnlineStatus::Disconnected(reason);
    }
}

impl Peer for Guest {
    fn receive(&mut self, now: Duration, packet: &Packet, world: &mut World) {
        let is_from_host = packet.peer == self.host;
        if packet.delivery == Delivery::Datagram {
            let confirmed = self.run.receive_datagram(packet).filter(|_| is_from_host);
            self.host_confirmed = self.host_confirmed.max(confirmed.unwrap_or_default());
            return;
        }
        if !is_from_host || !self.is_connected() {
            return;
        }
        match HostMessage::decode(&packet.bytes) {
            Some(HostMessage::Welcome) if self.status == OnlineStatus::Joining => self.status = OnlineStatus::InLobby,
            Some(HostMessage::Goodbye(reason)) => self.disconnect(reason),
            Some(HostMessage::Start(start)) if self.run.restart(now, &start, world).is_some() => {
                self.host_confirmed = 0;
                self.status = if self.run.is_over() { OnlineStatus::Finished } else { OnlineStatus::Playing };
            }
            _ => self.disconnect(Disconnect::BrokenProtocol),
        }
    }

    fn lose(&mut self, peer: PeerId) {
        if peer == self.host && self.is_connected() {
            self.disconnect(if self.status == OnlineStatus::Joining {
                Disconnect::NoAnswer
            } else {
                Disconnect::HostLeft
            });
        }
    }

    fn update(&mut self, now: Duration, world: &mut World, read_intents: IntentReader) -> Vec<Packet> {
        for report in self.run.advance(now, world, read_intents, self.host_confirmed) {
            self.run.outgoing.push(GuestMessage::Hashes(report).packet(self.host));
        }
        if self.status != OnlineStatus::InLobby && now > self.run.progress_at + HOST_TIMEOUT {
            self.lose(self.host);
        }
        std::mem::take(&mut self.run.outgoing)
    }

    fn status(&self) -> OnlineStatus {
        self.status.clone()
    }

    fn run(&mut self) -> &mut OnlineRun {
        &mut self.run
    }
}
