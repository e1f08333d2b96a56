//! The packets between peers, and the messages between a host and a guest, which are compressed JSON.

use std::io::{BufReader, Read};

use flate2::read::{DeflateDecoder, DeflateEncoder};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3;

use super::mod_offer::ZippedMod;
use super::{Disconnect, ModOffer, PlayerName, RosterEntry};
use crate::content::Content;
use crate::sim::Snapshot;
use crate::sim::state::{IntentBytes, MAX_PLAYERS};

pub(super) const VERSION: &str = env!("CARGO_PKG_VERSION");

/// The public key of a machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct PeerId(pub [u8; 32]);

/// The part of a game's code that lets a guest in.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct JoinSecret(pub u64);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Delivery {
    /// Whole, once and in order. It holds a message.
    Reliable,
    /// Perhaps late, twice or never. It holds inputs.
    Datagram,
}

#[derive(Clone, Debug)]
pub(super) struct Packet {
    /// The receiver of a packet that is sent, and the sender of one that is received.
    pub peer: PeerId,
    pub delivery: Delivery,
    pub bytes: Vec<u8>,
}

/// Counts the rollback sessions of a run, so that packets of an earlier one are told apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd, Serialize, Deserialize)]
pub(super) struct Epoch(pub u32);

/// The intents of one tick, by seat.
pub(super) type TickIntents = [IntentBytes; MAX_PLAYERS];

#[derive(Debug, Serialize, Deserialize)]
pub(super) enum GuestMessage {
    /// The first message, and the answer to `Mods`.
    Hello(Hello),
    AcceptMods,
    Hashes(HashReport),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Hello {
    pub version: String,
    /// `None` asks for the host's consent.
    pub secret: Option<JoinSecret>,
    pub name: PlayerName,
    pub content_hash: u64,
    /// The character of each player on the guest's machine.
    pub characters: Vec<String>,
}

/// The hashes of a peer's shown world and of its confirmed run, once both have played `frames` of the session.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct HashReport {
    pub epoch: Epoch,
    pub frames: u32,
    pub hashes: [u64; 2],
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) enum HostMessage {
    AwaitConsent,
    Offer(ModOffer),
    Mods(Vec<ZippedMod>),
    /// Tells a guest that it is in, and is sent again whenever it changes.
    Roster(Vec<RosterEntry>),
    Goodbye(Disconnect),
    Start(SessionStart),
}

/// Begins a rollback session: at the start, when a guest comes or goes, after a desync, and to confirm the end.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct SessionStart {
    pub epoch: Epoch,
    /// Who plays each seat. The character of an empty one stands still.
    pub seats: Vec<Option<PeerId>>,
    pub snapshot: Snapshot,
    /// The last ticks before the snapshot, with which a guest completes its recording.
    pub recent: Vec<TickIntents>,
    /// The characters that were added after those ticks.
    pub joined: Vec<String>,
    /// How many desyncs the run has had.
    pub desyncs: u32,
    /// Whether the run ends here.
    pub is_last: bool,
}

pub(super) trait WireMessage: Serialize + DeserializeOwned {
    /// The limit on its bytes, both before and after they are decompressed.
    const MAX_BYTES: usize;

    fn packet(&self, peer: PeerId) -> Packet {
        let (json, mut bytes) = (serde_json::to_vec(self).expect("a message can be written as JSON"), Vec::new());
        DeflateEncoder::new(&json[..], flate2::Compression::fast()).read_to_end(&mut bytes).expect("it is in memory");
        Packet { peer, delivery: Delivery::Reliable, bytes }
    }

    /// `None` if the message is damaged or too large.
    fn decode(bytes: &[u8]) -> Option<Self> {
        let json = DeflateDecoder::new(bytes.get(..Self::MAX_BYTES).unwrap_or(bytes)).take(Self::MAX_BYTES as u64);
        serde_json::from_reader(BufReader::new(json)).ok()
    }
}

impl WireMessage for GuestMessage {
    const MAX_BYTES: usize = 2_000;
}

impl WireMessage for HostMessage {
    const MAX_BYTES: usize = 16_000_000;
}

/// Equal for two machines whose definitions are the same, whatever their line endings.
pub(super) fn content_hash(content: &Content) -> u64 {
    let mut hasher = Xxh3::new();
    for def in content.def_names() {
        for line in [def.kind, &def.name].into_iter().chain(content.text_of(&def).unwrap_or_default().lines()) {
            hasher.update(line.as_bytes());
            hasher.update(b"\n");
        }
    }
    hasher.digest()
}
