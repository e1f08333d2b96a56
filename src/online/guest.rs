//! A peer that has joined another's game. It confirms no tick before the host does, so the host can restart from its own.

use std::time::Duration;

use bevy::prelude::*;

use super::message::{self, Delivery, GuestMessage, Hello, HostMessage, WireMessage};
use super::mod_offer::{self, ZippedMod};
use super::{Decision, Disconnect, IntentReader, OnlineRun, OnlineStatus, Packet, Peer, PeerId, RosterEntry};
use crate::content::Sources;
use crate::sim::state::MAX_PLAYERS;

/// How long a guest waits for an answer, or for a tick to be confirmed. It is longer than a host waits for another guest.
const HOST_TIMEOUT: Duration = Duration::from_secs(7);

pub(super) struct Guest {
    run: OnlineRun,
    host: PeerId,
    hello: Hello,
    /// The game's own files, over which the host's mods are loaded.
    base: Sources,
    status: OnlineStatus,
    roster: Vec<RosterEntry>,
    /// How many frames of the rollback session the host has confirmed.
    host_confirmed: u32,
}

impl Guest {
    pub fn new(mut run: OnlineRun, now: Duration, host: PeerId, hello: Hello, base: Sources) -> Self {
        run.progress_at = now;
        run.outgoing.push(GuestMessage::Hello(hello.clone()).packet(host));
        Self { run, host, hello, base, status: OnlineStatus::Joining, roster: Vec::new(), host_confirmed: 0 }
    }

    fn disconnect(&mut self, reason: Disconnect) -> OnlineStatus {
        self.run.leave();
        self.roster.clear();
        OnlineStatus::Disconnected(reason)
    }

    /// Tells the host what the content now is. If the mods do not load, the host refuses it again.
    fn borrow_mods(&mut self, mods: &[ZippedMod]) {
        if let Some(content) = mod_offer::load(self.base.clone(), mods) {
            self.hello.content_hash = message::content_hash(&content);
            self.run.confirmed.app.insert_resource(content);
        }
        self.run.outgoing.push(GuestMessage::Hello(self.hello.clone()).packet(self.host));
    }

    /// Acts on `message`, and returns the new status.
    fn handle(&mut self, now: Duration, message: Option<HostMessage>, world: &mut World) -> OnlineStatus {
        use OnlineStatus::*;

        match (message, self.status.clone()) {
            (_, status @ Disconnected(_)) => status,
            (Some(HostMessage::Goodbye(reason)), _) => self.disconnect(reason),
            (Some(HostMessage::AwaitConsent), Joining) => AwaitingConsent,
            (Some(HostMessage::Offer(offer)), Joining | AwaitingConsent) => OfferedMods(offer),
            (Some(HostMessage::Mods(mods)), FetchingMods) => {
                self.borrow_mods(&mods);
                InLobby
            }
            (Some(HostMessage::Roster(roster)), status) if roster.len() <= MAX_PLAYERS => {
                self.roster = roster;
                if matches!(status, Playing | Finished) { status } else { InLobby }
            }
            (Some(HostMessage::Start(start)), InLobby | Playing | Finished)
                if self.run.restart(now, &start, world).is_some() =>
            {
                self.host_confirmed = 0;
                if self.run.is_finished() { Finished } else { Playing }
            }
            _ => self.disconnect(Disconnect::BrokenProtocol),
        }
    }
}

impl Peer for Guest {
    fn receive(&mut self, now: Duration, packet: &Packet, world: &mut World) {
        let is_from_host = packet.peer == self.host;
        if packet.delivery == Delivery::Datagram {
            let confirmed = self.run.receive_datagram(packet).filter(|_| is_from_host);
            self.host_confirmed = self.host_confirmed.max(confirmed.unwrap_or_default());
        } else if is_from_host {
            self.status = self.handle(now, HostMessage::decode(&packet.bytes), world);
        }
    }

    fn connection_lost(&mut self, peer: PeerId) {
        match self.status {
            _ if peer != self.host => {}
            OnlineStatus::Finished | OnlineStatus::Disconnected(_) => self.roster.clear(),
            OnlineStatus::Joining => self.status = self.disconnect(Disconnect::NoAnswer),
            _ => self.status = self.disconnect(Disconnect::HostLeft),
        }
    }

    fn decide(&mut self, decision: Decision) {
        if let (Decision::AcceptMods, OnlineStatus::OfferedMods(_)) = (decision, &self.status) {
            self.run.outgoing.push(GuestMessage::AcceptMods.packet(self.host));
            self.status = OnlineStatus::FetchingMods;
        }
    }

    fn update(&mut self, now: Duration, world: &mut World, read_intents: IntentReader) -> Vec<Packet> {
        for report in self.run.advance(now, world, read_intents, self.host_confirmed) {
            self.run.outgoing.push(GuestMessage::Hashes(report).packet(self.host));
        }
        let awaits_host = matches!(self.status, OnlineStatus::Joining | OnlineStatus::Playing);
        if awaits_host && now > self.run.progress_at + HOST_TIMEOUT {
            self.connection_lost(self.host);
        }
        std::mem::take(&mut self.run.outgoing)
    }

    fn status(&self) -> OnlineStatus {
        self.status.clone()
    }

    fn roster(&self) -> Vec<RosterEntry> {
        self.roster.clone()
    }

    fn run(&mut self) -> &mut OnlineRun {
        &mut self.run
    }
}
