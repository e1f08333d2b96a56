//! The socket that ggrs sees. It turns ggrs's messages into one small datagram for each peer, and checks those that arrive.
//!
//! ggrs trusts its peers and reads the real clock. So only its inputs cross the network: its handshake is answered here,
//! and resending and keeping in step are counted in ticks.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use bevy::math::Vec2;
use bincode::Options;
use ggrs::{Frame, NULL_FRAME};
use serde::{Deserialize, Serialize};

use super::message::{Delivery, Epoch, Packet, PeerId};
use crate::sim::state::IntentBytes;

pub(super) const MAX_DATAGRAM_BYTES: usize = 1_200;
/// How far a peer's inputs may be ahead of our frame, and how many of ours may be unacknowledged.
const MAX_FRAMES_APART: Frame = 32;
/// The weight of each datagram in the estimate of how far ahead we are.
const SKEW_SMOOTHING: f32 = 0.03;
/// The fewest frames between two waits for a peer to catch up.
const WAIT_SPACING: Frame = 10;

/// The layout of a `ggrs::Message`, whose own fields are private. The later variants are of no use here.
#[derive(Serialize, Deserialize)]
enum GgrsBody {
    SyncRequest(u32),
    SyncReply(u32),
    Input { statuses: Vec<(bool, Frame)>, disconnects: bool, first_frame: Frame, ack: Frame, inputs: Vec<u8> },
    InputAck(Frame),
}

impl GgrsBody {
    const MAGIC: u16 = 1;

    fn input(players: usize, first_frame: Frame, ack: Frame, inputs: Vec<u8>) -> Self {
        Self::Input { statuses: vec![(false, NULL_FRAME); players], disconnects: false, first_frame, ack, inputs }
    }

    fn of(message: &ggrs::Message) -> Option<Self> {
        bincode::deserialize::<(u16, Self)>(&bincode::serialize(message).ok()?).ok().map(|(_, body)| body)
    }

    fn message(self) -> ggrs::Message {
        let bytes = bincode::serialize(&(Self::MAGIC, self));
        bytes.and_then(|bytes| bincode::deserialize(&bytes)).expect("the layout is that of the pinned version of ggrs")
    }
}

/// What the players at a peer are doing outside the simulation. Every datagram repeats it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Presence {
    /// Whether a menu or the map is open.
    pub wants_pause: bool,
    /// The place that they point at.
    pub ping: Option<Vec2>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct InputDatagram {
    pub epoch: Epoch,
    pub presence: Presence,
    /// How many frames the sender has confirmed.
    pub confirmed: Frame,
    /// The sender's frame, less the last one of ours that it has.
    pub lead: i8,
    /// The last frame of ours that the sender has.
    pub ack: Frame,
    pub first_frame: Frame,
    /// The unacknowledged inputs, as ggrs compresses them.
    pub inputs: Vec<u8>,
}

impl InputDatagram {
    pub fn decode(bytes: &[u8]) -> Option<Self> {
        if bytes.len() > MAX_DATAGRAM_BYTES {
            return None;
        }
        bincode::options().deserialize(bytes).ok().map(Self::relative_to_first_frame)
    }

    pub fn packet(self, peer: PeerId) -> Packet {
        let bytes = bincode::options().serialize(&self.relative_to_first_frame()).expect("a datagram can be written");
        Packet { peer, delivery: Delivery::Datagram, bytes }
    }

    /// Makes the other frame numbers small, so that each takes one byte. Doing it again undoes it.
    fn relative_to_first_frame(self) -> Self {
        let confirmed = self.first_frame.wrapping_sub(self.confirmed);
        Self { ack: self.first_frame.wrapping_sub(self.ack), confirmed, ..self }
    }

    /// The length of the inputs once their runs are expanded, or `None` if ggrs would panic at them.
    fn expanded_length(&self) -> Option<usize> {
        let (mut rest, mut length) = (&self.inputs[..], 0);
        while !rest.is_empty() {
            // A header is a varint: a length, and in its lowest bit whether that is of a run or of literal bytes.
            let (header, after) = match *rest {
                [low @ 0..0x80, ref after @ ..] => (usize::from(low), after),
                [low, high @ 0..0x80, ref after @ ..] => (usize::from(low & 0x7f) | usize::from(high) << 7, after),
                _ => return None,
            };
            let is_run = header & 1 == 1;
            length += header >> if is_run { 2 } else { 1 };
            rest = if is_run { after } else { after.get(header >> 1..)? };
        }
        Some(length)
    }
}

struct PeerLink {
    seats: usize,
    /// The first frame and the bytes of our inputs that the peer lacks.
    unacknowledged: Option<(Frame, Vec<u8>)>,
    /// The last frame of the peer's that we have, and the last of ours that it has.
    received: Frame,
    acknowledged: Frame,
    /// By how many frames we are ahead of the peer.
    skew: f32,
    presence: Presence,
}

#[derive(Default)]
struct LinkState {
    players: usize,
    links: BTreeMap<PeerId, PeerLink>,
    for_ggrs: Vec<(PeerId, ggrs::Message)>,
    /// The last frame at which we waited for a peer to catch up.
    waited_at: Frame,
}

#[derive(Clone)]
pub(super) struct PeerLinks(Rc<RefCell<LinkState>>);

impl PeerLinks {
    /// `players` has the peer of each player.
    pub fn new(me: PeerId, players: &[PeerId]) -> Self {
        let link = |&peer: &PeerId| {
            let seats = players.iter().filter(|&&other| other == peer).count();
            (
                peer,
                PeerLink {
                    seats,
                    unacknowledged: None,
                    received: NULL_FRAME,
                    acknowledged: NULL_FRAME,
                    skew: 0.0,
                    presence: Presence::default(),
                },
            )
        };
        let links = players.iter().filter(|&&peer| peer != me).map(link).collect();
        Self(Rc::new(RefCell::new(LinkState { players: players.len(), links, ..Default::default() })))
    }

    /// Gives ggrs every peer's first `frames`, which are blank and are never sent. ggrs decodes a datagram against the
    /// frame before its first, so without them it could read only one of those that a peer sends before our first ack.
    pub fn receive_blank_frames(&self, frames: usize) {
        let LinkState { players, links, for_ggrs, .. } = &mut *self.0.borrow_mut();
        for (&peer, link) in links {
            let length = (link.seats * size_of::<IntentBytes>()) as u8;
            // One run of literal bytes: its header, the frame's length, and the inputs.
            let blank = [vec![(2 + length) << 1, length, 0], vec![0; length.into()]].concat();
            let message = |frame| GgrsBody::input(*players, frame, NULL_FRAME, blank.clone()).message();
            for_ggrs.extend((0..).take(frames).map(|frame| (peer, message(frame))));
        }
    }

    /// Passes `datagram` on to ggrs, which is at `frame`. Returns `None` if it is refused.
    pub fn receive(&self, from: PeerId, datagram: InputDatagram, frame: Frame) -> Option<()> {
        let state = &mut *self.0.borrow_mut();
        let link = state.links.get_mut(&from)?;
        // ggrs puts two bytes of length before the inputs of each frame.
        let frames = datagram.expanded_length()? / (2 + link.seats * size_of::<IntentBytes>());
        let InputDatagram { presence, lead, ack, first_frame, inputs, .. } = datagram;
        if !(0..=frame + MAX_FRAMES_APART - Frame::try_from(frames).ok()?).contains(&first_frame) {
            return None;
        }
        link.presence = Presence { ping: presence.ping.filter(|at| at.is_finite()), ..presence };
        link.acknowledged = link.acknowledged.max(ack.min(frame + MAX_FRAMES_APART));
        link.skew += SKEW_SMOOTHING * ((frame - link.received - Frame::from(lead)) as f32 / 2.0 - link.skew);
        state.for_ggrs.push((from, GgrsBody::input(state.players, first_frame, ack, inputs).message()));
        Some(())
    }

    pub fn datagrams(&self, epoch: Epoch, presence: Presence, frame: Frame, confirmed: u32) -> Vec<Packet> {
        let packet = |(&peer, link): (&PeerId, &PeerLink)| {
            let ((first_frame, inputs), ack) = (link.unacknowledged.clone()?, link.received);
            let lead = (frame - ack).clamp(-MAX_FRAMES_APART, MAX_FRAMES_APART) as i8;
            Some(
                InputDatagram { epoch, presence, confirmed: confirmed.cast_signed(), lead, ack, first_frame, inputs }
                    .packet(peer),
            )
        };
        self.0.borrow().links.iter().filter_map(packet).collect()
    }

    pub fn presences(&self) -> Vec<(PeerId, Presence)> {
        self.0.borrow().links.iter().map(|(&peer, link)| (peer, link.presence)).collect()
    }

    /// Whether to wait for a tick at `frame`, so that a peer who is behind catches up.
    pub fn should_wait(&self, frame: Frame) -> bool {
        let LinkState { links, waited_at, .. } = &mut *self.0.borrow_mut();
        let is_ahead = frame >= *waited_at + WAIT_SPACING && links.values().any(|link| link.skew > 1.0);
        if is_ahead {
            *waited_at = frame;
            links.values_mut().for_each(|link| link.skew -= 1.0);
        }
        is_ahead || links.values().any(|link| frame - link.acknowledged > MAX_FRAMES_APART)
    }

    /// The peer that is furthest behind in sending or in acknowledging.
    pub fn slowest(&self) -> Option<PeerId> {
        let links = &self.0.borrow().links;
        links
            .iter()
            .min_by_key(|(_, link)| link.received.min(link.acknowledged + MAX_FRAMES_APART))
            .map(|(&peer, _)| peer)
    }
}

impl ggrs::NonBlockingSocket<PeerId> for PeerLinks {
    fn send_to(&mut self, message: &ggrs::Message, peer: &PeerId) {
        let state = &mut *self.0.borrow_mut();
        let Some(link) = state.links.get_mut(peer) else { return };
        match GgrsBody::of(message) {
            Some(GgrsBody::SyncRequest(number)) => state.for_ggrs.push((*peer, GgrsBody::SyncReply(number).message())),
            Some(GgrsBody::Input { first_frame, inputs, .. }) => link.unacknowledged = Some((first_frame, inputs)),
            Some(GgrsBody::InputAck(frame)) => link.received = frame,
            Some(GgrsBody::SyncReply(_)) | None => {}
        }
    }

    fn receive_all_messages(&mut self) -> Vec<(PeerId, ggrs::Message)> {
        std::mem::take(&mut self.0.borrow_mut().for_ggrs)
    }
}
