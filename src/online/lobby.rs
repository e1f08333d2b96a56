//! The host's list of guests, and its rules for letting them in.

use std::cell::OnceCell;

use super::message::{self, Hello, HostMessage, JoinSecret, WireMessage};
use super::mod_offer::{self, ZippedMod};
use super::{Admission, Disconnect, ModOffer, Packet, PeerId, RosterEntry};
use crate::content::Content;
use crate::content::defs::CharacterDef;

/// The most machines that are on their way in at one time.
const MAX_APPLICANTS: usize = 3;

pub(super) struct GuestRecord {
    pub entry: RosterEntry,
    content_hash: u64,
    /// Rises with each of its messages, and falls with each tick.
    pub recent_messages: u32,
    pub desyncs: u32,
}

pub(super) struct Lobby {
    pub host: RosterEntry,
    /// In order of arrival.
    pub guests: Vec<GuestRecord>,
    pub max_players: usize,
    secret: JoinSecret,
    /// A guest that was removed still knows the secret, so from then on everybody needs the host's consent.
    trusts_secret: bool,
    content: Content,
    content_hash: u64,
    mods: OnceCell<Option<(ModOffer, Vec<ZippedMod>)>>,
    /// The roster that the guests were last sent.
    announced: Vec<RosterEntry>,
    outgoing: Vec<Packet>,
}

fn require(holds: bool, otherwise: Disconnect) -> Result<(), Disconnect> {
    if holds { Ok(()) } else { Err(otherwise) }
}

impl Lobby {
    pub fn new(host: RosterEntry, max_players: usize, secret: JoinSecret, content: &Content) -> Self {
        Self {
            max_players: max_players.max(host.characters.len()),
            host,
            guests: Vec::new(),
            secret,
            trusts_secret: true,
            content: content.clone(),
            content_hash: message::content_hash(content),
            mods: OnceCell::new(),
            announced: Vec::new(),
            outgoing: Vec::new(),
        }
    }

    pub fn guest(&mut self, peer: PeerId) -> Option<&mut GuestRecord> {
        self.guests.iter_mut().find(|guest| guest.entry.peer == peer)
    }

    /// The host and every guest, whether it is in or not.
    pub fn entries(&self) -> impl Iterator<Item = &RosterEntry> {
        [&self.host].into_iter().chain(self.guests.iter().map(|guest| &guest.entry))
    }

    pub fn members(&self) -> impl Iterator<Item = &RosterEntry> {
        self.entries().filter(|entry| entry.admission.is_in())
    }

    pub fn free_places(&self) -> usize {
        self.max_players - self.members().map(|member| member.characters.len()).sum::<usize>()
    }

    /// Handles the first message of a machine.
    pub fn receive_hello(&mut self, peer: PeerId, hello: Hello) -> Result<(), Disconnect> {
        require(hello.secret.is_none_or(|secret| secret == self.secret), Disconnect::WrongCode)?;
        require(hello.version == message::VERSION, Disconnect::OtherVersion(message::VERSION.into()))?;
        let applicants = self.entries().count() - self.members().count();
        require(hello.characters.len() <= self.free_places() && applicants < MAX_APPLICANTS, Disconnect::Full)?;
        let entry = RosterEntry { peer, name: hello.name, characters: hello.characters, admission: Admission::Asking };
        self.guests.push(GuestRecord { entry, content_hash: hello.content_hash, recent_messages: 0, desyncs: 0 });
        if hello.secret.is_some() && self.trusts_secret {
            return self.admit(peer);
        }
        self.outgoing.push(HostMessage::AwaitConsent.packet(peer));
        Ok(())
    }

    /// Lets in a guest that is asking, or offers it the mods first.
    pub fn admit(&mut self, peer: PeerId) -> Result<(), Disconnect> {
        let Some(guest) = self.guest(peer).filter(|guest| guest.entry.admission == Admission::Asking) else {
            return Ok(());
        };
        guest.entry.admission = Admission::OfferedMods;
        let content_hash = guest.content_hash;
        match (content_hash != self.content_hash).then(|| self.zipped_mods()).flatten() {
            Some((offer, _)) => self.outgoing.push(HostMessage::Offer(offer.clone()).packet(peer)),
            None => self.let_in(peer, content_hash)?,
        }
        Ok(())
    }

    fn zipped_mods(&self) -> Option<&(ModOffer, Vec<ZippedMod>)> {
        self.mods.get_or_init(|| mod_offer::zip_mods(&self.content)).as_ref()
    }

    pub fn send_mods(&mut self, peer: PeerId) {
        let mods = self.zipped_mods().map(|(_, mods)| mods.clone()).unwrap_or_default();
        self.outgoing.push(HostMessage::Mods(mods).packet(peer));
        if let Some(guest) = self.guest(peer) {
            guest.entry.admission = Admission::LoadingMods;
        }
    }

    /// The last step of the way in, for a guest whose content now has `content_hash`.
    pub fn let_in(&mut self, peer: PeerId, content_hash: u64) -> Result<(), Disconnect> {
        require(content_hash == self.content_hash, Disconnect::OtherContent(self.content.mod_names()))?;
        let (content, free_places) = (self.content.clone(), self.free_places());
        let Some(GuestRecord { entry, .. }) = self.guest(peer) else { return Ok(()) };
        let is_known = |name: &String| content.id_of::<CharacterDef>(name).is_some();
        require(!entry.characters.is_empty() && entry.characters.iter().all(is_known), Disconnect::UnknownCharacter)?;
        require(entry.characters.len() <= free_places, Disconnect::Full)?;
        entry.admission = Admission::Waiting;
        Ok(())
    }

    pub fn forget(&mut self, peer: PeerId) {
        self.guests.retain(|guest| guest.entry.peer != peer);
    }

    /// Call this before a guest is sent away by the host's own decision.
    pub fn distrust(&mut self, peer: PeerId) {
        self.trusts_secret &= self.guest(peer).is_none_or(|guest| guest.entry.admission == Admission::Asking);
    }

    /// A packet of `message` for each guest that `admission` is true of.
    pub fn packets_for(&self, message: &HostMessage, admission: impl Fn(Admission) -> bool) -> Vec<Packet> {
        let packet = message.packet(self.host.peer);
        let receivers = self.entries().skip(1).filter(|entry| admission(entry.admission));
        receivers.map(|entry| Packet { peer: entry.peer, ..packet.clone() }).collect()
    }

    /// The packets to send, with the roster if it has changed.
    pub fn take_packets(&mut self) -> Vec<Packet> {
        if !self.members().eq(&self.announced) {
            self.announced = self.members().cloned().collect();
            self.outgoing.extend(self.packets_for(&HostMessage::Roster(self.announced.clone()), Admission::is_in));
        }
        std::mem::take(&mut self.outgoing)
    }
}
