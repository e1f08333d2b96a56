//! Carries packets between peers over iroh's encrypted QUIC.
//!
//! Messages go between the host and each guest. Datagrams go between any two peers: the host tells its guests where the
//! others are, and passes datagrams on for two guests that have no connection.

mod code;
mod congestion;
mod connection;
mod discovery;
mod endpoint;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use iroh::endpoint::Connection;
use iroh::{Endpoint, EndpointAddr, EndpointId, RelayUrl};
use serde::{Deserialize, Serialize};
use tokio::sync::mpsc;

pub(crate) use code::GameCode;
pub(super) use discovery::Announcement;
#[cfg(feature = "window")]
pub(crate) use discovery::{FoundGame, GameBrowser};
pub(crate) use endpoint::NetworkOptions;

use super::message::{Delivery, GuestMessage, HostMessage, WireMessage};
use super::{OnlineError, Packet, PeerId, RosterEntry};
use crate::sim::state::MAX_PLAYERS;
use connection::PeerConnection;
use endpoint::{ALPN, EndpointThread};

const MAX_CONNECTIONS: usize = 16;
/// The least time between two connections that are accepted.
const ACCEPT_INTERVAL: Duration = Duration::from_millis(50);
/// A connection to a peer that is not in the roster lasts this long.
const STRANGER_TIMEOUT: Duration = Duration::from_secs(5);

/// What is sent in a stream or as a datagram.
#[derive(Serialize, Deserialize)]
enum Envelope<'a> {
    Direct(&'a [u8]),
    /// A datagram between two guests. It names the receiver on its way to the host, and the sender after that.
    Forwarded(PeerId, &'a [u8]),
    /// Where the guests are.
    Addresses(Vec<EndpointAddr>),
}

impl Envelope<'_> {
    fn bytes(&self) -> Vec<u8> {
        postcard::to_stdvec(self).expect("an envelope can be written")
    }
}

pub(super) enum TransportEvent {
    Received(Packet),
    Lost(PeerId),
}

impl From<EndpointId> for PeerId {
    fn from(id: EndpointId) -> Self {
        Self(*id.as_bytes())
    }
}

pub(super) struct Transport {
    /// `None` on the host.
    host: Option<PeerId>,
    relay: Option<RelayUrl>,
    connections: BTreeMap<PeerId, PeerConnection>,
    accepted: mpsc::Receiver<Connection>,
    /// The guests that have been told of each other.
    introduced: Vec<PeerId>,
    /// It is dropped last, since it waits for the connections to close.
    thread: EndpointThread,
}

impl Transport {
    pub fn listen(options: &NetworkOptions) -> Result<Self, OnlineError> {
        Self::open(options, options.relay_url()?, None)
    }

    /// Uses the relay in the `host`'s address, if there is one.
    pub fn connect(options: &NetworkOptions, host: EndpointAddr) -> Result<Self, OnlineError> {
        let mut transport = Self::open(options, host.relay_urls().next().cloned(), Some(host.id.into()))?;
        transport.dial(host, HostMessage::MAX_BYTES);
        Ok(transport)
    }

    fn open(options: &NetworkOptions, relay: Option<RelayUrl>, host: Option<PeerId>) -> Result<Self, OnlineError> {
        let relay = relay.filter(|_| !options.is_loopback());
        let thread = EndpointThread::start(options.bind, relay.clone())?;
        let (queue, accepted) = mpsc::channel(MAX_CONNECTIONS);
        thread.runtime.spawn(accept(thread.endpoint.clone(), queue));
        Ok(Self { host, relay, connections: BTreeMap::new(), accepted, introduced: Vec::new(), thread })
    }

    pub fn me(&self) -> PeerId {
        self.thread.endpoint.id().into()
    }

    pub fn address(&self) -> EndpointAddr {
        self.relay.clone().into_iter().fold(self.thread.endpoint.addr(), EndpointAddr::with_relay_url)
    }

    fn dial(&mut self, address: EndpointAddr, max_message_bytes: usize) {
        let (peer, endpoint) = (address.id.into(), self.thread.endpoint.clone());
        self.add(peer, async move { endpoint.connect(address, ALPN).await.ok() }, max_message_bytes);
    }

    fn add(
        &mut self,
        peer: PeerId,
        connecting: impl Future<Output = Option<Connection>> + Send + 'static,
        max_message_bytes: usize,
    ) {
        if !self.connections.contains_key(&peer) && self.connections.len() < MAX_CONNECTIONS {
            let (connection, task) = PeerConnection::new(connecting, max_message_bytes);
            self.thread.spawn(task);
            self.connections.insert(peer, connection);
        }
    }

    pub fn send(&mut self, Packet { peer, delivery, bytes }: Packet) {
        match (delivery, self.connections.get_mut(&peer)) {
            (Delivery::Reliable, Some(connection)) => connection.send_message(Envelope::Direct(&bytes).bytes()),
            (Delivery::Reliable, None) => {}
            (Delivery::Datagram, Some(connection)) if connection.is_open() => {
                connection.send_datagram(Envelope::Direct(&bytes).bytes());
            }
            (Delivery::Datagram, _) => self.forward(self.host, peer, &bytes),
        }
    }

    fn forward(&self, to: Option<PeerId>, named: PeerId, bytes: &[u8]) {
        if let Some(connection) = to.and_then(|to| self.connections.get(&to)) {
            connection.send_datagram(Envelope::Forwarded(named, bytes).bytes());
        }
    }

    /// Takes what has arrived, up to each connection's limits for a tick.
    pub fn poll(&mut self) -> Vec<TransportEvent> {
        while let Ok(quic) = self.accepted.try_recv() {
            self.add(quic.remote_id().into(), async { Some(quic) }, GuestMessage::MAX_BYTES);
        }
        let mut arrived = Vec::new();
        for (&peer, connection) in &mut self.connections {
            arrived.extend(connection.take_messages().into_iter().map(|bytes| (peer, Delivery::Reliable, bytes)));
            arrived.extend(connection.take_datagrams().into_iter().map(|bytes| (peer, Delivery::Datagram, bytes)));
        }
        let packets =
            arrived.into_iter().filter_map(|(peer, delivery, bytes)| self.open_envelope(peer, delivery, &bytes));
        let mut events: Vec<_> = packets.map(TransportEvent::Received).collect();
        let lost = self.connections.extract_if(.., |_, connection| connection.is_lost());
        events.extend(lost.map(|(peer, _)| TransportEvent::Lost(peer)));
        events
    }

    /// Returns the packet in an envelope from `peer`, if it is for the game.
    fn open_envelope(&mut self, peer: PeerId, delivery: Delivery, bytes: &[u8]) -> Option<Packet> {
        let is_from_host = self.host == Some(peer);
        match postcard::from_bytes(bytes).ok()? {
            Envelope::Direct(bytes) => return Some(Packet { peer, delivery, bytes: bytes.into() }),
            Envelope::Forwarded(peer, bytes) if is_from_host => {
                return Some(Packet { peer, delivery: Delivery::Datagram, bytes: bytes.into() });
            }
            Envelope::Forwarded(to, bytes) if [peer, to].iter().all(|guest| self.introduced.contains(guest)) => {
                self.forward(Some(to), peer, bytes);
            }
            Envelope::Addresses(guests) if is_from_host => {
                // Of two guests, the one with the lower id dials.
                let me = self.me();
                let others = guests.into_iter().take(MAX_PLAYERS).filter(|guest| me < guest.id.into());
                others.for_each(|guest| self.dial(guest, GuestMessage::MAX_BYTES));
            }
            Envelope::Forwarded(..) | Envelope::Addresses(_) => {}
        }
        None
    }

    /// Drops connections to peers that have been out of `roster` for too long. The host also sends its admitted guests
    /// each other's addresses.
    pub fn apply_roster(&mut self, roster: &[RosterEntry]) {
        self.connections.retain(|&peer, connection| {
            if self.host == Some(peer) || roster.iter().any(|entry| entry.peer == peer) {
                connection.wanted_at = Instant::now();
            }
            connection.wanted_at.elapsed() < STRANGER_TIMEOUT
        });
        let guests = roster.iter().skip(1).filter(|entry| entry.admission.is_in()).map(|entry| entry.peer);
        if self.host.is_none() && !guests.clone().eq(self.introduced.iter().copied()) {
            self.introduced = guests.collect();
            let addresses = self.introduced.iter().filter_map(|guest| self.connections.get(guest)?.address());
            let message = Envelope::Addresses(addresses.collect()).bytes();
            let receivers = self.connections.iter_mut().filter(|(peer, _)| self.introduced.contains(peer));
            receivers.for_each(|(_, connection)| connection.send_message(message.clone()));
        }
    }
}

async fn accept(endpoint: Endpoint, queue: mpsc::Sender<Connection>) {
    while let Some(incoming) = endpoint.accept().await {
        let Ok(place) = queue.clone().try_reserve_owned() else { continue };
        tokio::spawn(async move { _ = incoming.await.map(|connection| place.send(connection)) });
        tokio::time::sleep(ACCEPT_INTERVAL).await;
    }
}
