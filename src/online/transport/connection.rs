//! One QUIC connection, seen from the game's thread through queues of limited length.

use std::future::pending;
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use iroh::EndpointAddr;
use iroh::endpoint::{Connection, RecvStream, SendStream};
use tokio::sync::mpsc::{self, Receiver, Sender};

/// The most messages and datagrams that are taken from a connection for each tick. More messages wait in the sender,
/// and more datagrams are lost.
const MESSAGES_PER_TICK: usize = 4;
const DATAGRAMS_PER_TICK: usize = 32;
/// A peer that leaves this many messages unread is dropped.
const MAX_UNSENT_MESSAGES: usize = 64;
/// How long a closing connection waits for its last messages to be acknowledged.
const FLUSH_TIMEOUT: Duration = Duration::from_secs(2);

/// Dropping this closes the connection, after its last messages.
pub(super) struct PeerConnection {
    /// Empty until the handshake is done.
    quic: Arc<OnceLock<Connection>>,
    unsent: Sender<Vec<u8>>,
    messages: Receiver<Vec<u8>>,
    datagrams: Receiver<Vec<u8>>,
    /// When the game last had a use for this peer.
    pub wanted_at: Instant,
}

impl PeerConnection {
    /// Returns the connection, and the task that serves it. A message over `max_message_bytes` ends it.
    pub fn new(
        connecting: impl Future<Output = Option<Connection>>,
        max_message_bytes: usize,
    ) -> (Self, impl Future<Output = ()>) {
        let (unsent, to_send) = mpsc::channel(MAX_UNSENT_MESSAGES);
        let (message_queue, messages) = mpsc::channel(MESSAGES_PER_TICK);
        let (datagram_queue, datagrams) = mpsc::channel(DATAGRAMS_PER_TICK);
        let quic = Arc::<OnceLock<Connection>>::default();
        let connection = Self { quic: quic.clone(), unsent, messages, datagrams, wanted_at: Instant::now() };
        let task = async move {
            let connected = tokio::select! { connected = connecting => connected, () = message_queue.closed() => None };
            let Some(quic) = connected.map(|connected| quic.get_or_init(|| connected)) else { return };
            tokio::select! {
                _ = async { read_messages(quic.accept_uni().await.ok()?, max_message_bytes, &message_queue).await } => {}
                () = read_datagrams(quic, datagram_queue) => {}
                _ = async { write_messages(quic.open_uni().await.ok()?, to_send).await } => {}
                () = async { message_queue.closed().await; tokio::time::sleep(FLUSH_TIMEOUT).await } => {}
            }
            quic.close(0_u8.into(), b"");
        };
        (connection, task)
    }

    pub fn is_open(&self) -> bool {
        self.quic.get().is_some()
    }

    /// Whether the connection has ended, and all its messages have been taken.
    pub fn is_lost(&self) -> bool {
        self.messages.is_closed() && self.messages.is_empty()
    }

    /// Where the peer's packets come from.
    pub fn address(&self) -> Option<EndpointAddr> {
        let quic = self.quic.get()?;
        Some(EndpointAddr::from_parts(quic.remote_id(), quic.paths().iter().map(|path| path.remote_addr().clone())))
    }

    pub fn send_message(&mut self, bytes: Vec<u8>) {
        if self.unsent.try_send(bytes).is_err() {
            self.messages.close();
        }
    }

    pub fn send_datagram(&self, bytes: Vec<u8>) {
        _ = self.quic.get().map(|quic| quic.send_datagram(bytes.into()));
    }

    pub fn take_messages(&mut self) -> Vec<Vec<u8>> {
        (0..MESSAGES_PER_TICK).map_while(|_| self.messages.try_recv().ok()).collect()
    }

    pub fn take_datagrams(&mut self) -> Vec<Vec<u8>> {
        (0..DATAGRAMS_PER_TICK).map_while(|_| self.datagrams.try_recv().ok()).collect()
    }
}

/// Each message follows four bytes that give its length.
async fn read_messages(mut stream: RecvStream, max_bytes: usize, queue: &Sender<Vec<u8>>) -> Option<()> {
    loop {
        let mut length = [0; 4];
        stream.read_exact(&mut length).await.ok()?;
        let mut bytes = vec![0; Some(u32::from_be_bytes(length) as usize).filter(|&length| length <= max_bytes)?];
        stream.read_exact(&mut bytes).await.ok()?;
        // If nobody reads any more, the last messages the other way may still be on their way.
        _ = queue.send(bytes).await;
    }
}

/// Never ends, so that the messages of a connection that has closed are still read.
async fn read_datagrams(quic: &Connection, queue: Sender<Vec<u8>>) {
    while let Ok(bytes) = quic.read_datagram().await {
        _ = queue.try_send(bytes.into());
    }
    pending().await
}

/// Ends when the game has dropped the connection, and the peer has everything.
async fn write_messages(mut stream: SendStream, mut queue: Receiver<Vec<u8>>) -> Option<()> {
    while let Some(bytes) = queue.recv().await {
        _ = stream.write_all(&[&(bytes.len() as u32).to_be_bytes(), &bytes[..]].concat()).await;
    }
    stream.finish().ok()?;
    stream.stopped().await.ok().map(drop)
}
