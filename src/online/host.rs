//! The peer that lets guests in, gives out the seats, and whose state is the true one.

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use bevy::prelude::*;

use super::message::{
    self, Delivery, Epoch, GuestMessage, HashReport, Hello, HostMessage, JoinSecret, SessionStart, WireMessage,
};
use super::{Disconnect, IntentReader, OnlineRun, OnlineStatus, Packet, Peer, PeerId};
use crate::content::defs::CharacterDef;
use crate::dungeon::GenerateError;
use crate::sim::RunConfig;
use crate::sim::state::{MAX_PLAYERS, Run};

/// How long the game waits for a guest's input before it goes on without them.
const INPUT_TIMEOUT: Duration = Duration::from_secs(2);
/// The same at the start of a session, when a guest has a snapshot to fetch and load.
const FIRST_INPUT_TIMEOUT: Duration = Duration::from_secs(5);
/// A guest may send this many messages at once, and then one for each tick.
const MESSAGE_BURST: u32 = 16;
/// A guest whose state diverges more often than this is removed.
const MAX_DESYNCS: u32 = 5;
/// How many of its own hashes the host keeps, to compare with those of guests.
const KEPT_HASHES: usize = 16;

#[derive(Default)]
struct GuestRecord {
    recent_messages: u32,
    desyncs: u32,
}

pub(super) struct Host {
    run: OnlineRun,
    secret: JoinSecret,
    content_hash: u64,
    config: RunConfig,
    /// The number of players at which the run begins.
    players: usize,
    /// Who has each seat, and the name of its character.
    seats: Vec<(Option<PeerId>, String)>,
    guests: BTreeMap<PeerId, GuestRecord>,
    hashes: VecDeque<HashReport>,
    needs_restart: bool,
}

impl Host {
    /// `config` names the characters of the players on this machine.
    pub fn new(run: OnlineRun, secret: JoinSecret, config: RunConfig, players: usize) -> Result<Self, GenerateError> {
        let checked = Run::new(run.content(), config.clone())?;
        let seats: Vec<_> = checked.config.characters().map(|name| (Some(run.me), name.clone())).collect();
        if players > MAX_PLAYERS {
            return Err(GenerateError::TooManyPlayers(MAX_PLAYERS));
        }
        let (content_hash, players) = (message::content_hash(run.content()), players.max(seats.len()));
        Ok(Self {
            run,
            secret,
            content_hash,
            config,
            players,
            seats,
            guests: default(),
            hashes: default(),
            needs_restart: false,
        })
    }

    fn admit(&mut self, peer: PeerId, hello: Hello) -> Result<(), Disconnect> {
        let content = self.run.content();
        let require = |holds: bool, otherwise: Disconnect| if holds { Ok(()) } else { Err(otherwise) };
        require(hello.secret == self.secret, Disconnect::WrongCode)?;
        require(hello.version == message::VERSION, Disconnect::OtherVersion(message::VERSION.into()))?;
        require(hello.content_hash == self.content_hash, Disconnect::OtherContent(content.mod_names()))?;
        require(!self.run.is_over(), Disconnect::Over)?;
        let is_known = |name: &String| content.id_of::<CharacterDef>(name).is_some();
        require(!hello.characters.is_empty() && hello.characters.iter().all(is_known), Disconnect::UnknownCharacter)?;
        let taken = self.seats.iter().filter(|(player, _)| player.is_some()).count();
        require(taken + hello.characters.len() <= self.players, Disconnect::Full)?;
        for character in hello.characters {
            // In a run, a guest gets back the character that it asks for, or else another that nobody plays.
            match self
                .seats
                .iter_mut()
                .filter(|(player, _)| player.is_none())
                .min_by_key(|(_, other)| *other != character)
            {
                Some((player, _)) => *player = Some(peer),
                None => self.seats.push((Some(peer), character)),
            }
        }
        self.guests.insert(peer, default());
        self.needs_restart = self.run.state().is_some();
        Ok(())
    }

    fn disconnect(&mut self, peer: PeerId, reason: Disconnect) {
        self.run.outgoing.push(HostMessage::Goodbye(reason).packet(peer));
        self.lose(peer);
    }

    /// Whether `report` differs from the host's confirmed run.
    fn is_desync(&self, report: &HashReport) -> bool {
        let own = self.hashes.iter().find(|own| (own.epoch, own.frames) == (report.epoch, report.frames));
        own.is_some_and(|own| report.hashes != [own.hashes[1]; 2])
    }

    fn note_desync(&mut self) {
        self.run.stats.desyncs += 1;
        self.hashes.clear();
        self.needs_restart = true;
    }

    /// Starts a session from the last confirmed state.
    fn restart(&mut self, now: Duration, world: &mut World) {
        self.hashes.clear();
        let start = SessionStart {
            epoch: Epoch(self.run.epoch.0 + 1),
            seats: self.seats.iter().map(|&(player, _)| player).collect(),
            snapshot: self.run.confirmed.snapshot(),
            recent: self.run.recent.iter().copied().collect(),
            desyncs: self.run.stats.desyncs,
        };
        self.run.restart(now, &start, world).expect("the host's own start is valid");
        let packet = HostMessage::Start(start).packet(self.run.me);
        self.run.outgoing.extend(self.guests.keys().map(|&peer| Packet { peer, ..packet.clone() }));
    }
}

impl Peer for Host {
    fn receive(&mut self, _: Duration, packet: &Packet, _: &mut World) {
        let peer = packet.peer;
        if packet.delivery == Delivery::Datagram {
            self.run.receive_datagram(packet);
            return;
        }
        let recent_messages = self.guests.get_mut(&peer).map(|guest| {
            guest.recent_messages += 1;
            guest.recent_messages
        });
        match (GuestMessage::decode(&packet.bytes), recent_messages) {
            (Some(GuestMessage::Hello(hello)), None) => match self.admit(peer, hello) {
                Ok(()) => self.run.outgoing.push(HostMessage::Welcome.packet(peer)),
                Err(reason) => self.disconnect(peer, reason),
            },
            // A guest that was sent away may have hashes on the way.
            (Some(GuestMessage::Hashes(_)), None) => {}
            (None, None) => self.disconnect(peer, Disconnect::OtherVersion(message::VERSION.into())),
            (Some(GuestMessage::Hashes(report)), Some(..=MESSAGE_BURST)) if !self.is_desync(&report) => {}
            (Some(GuestMessage::Hashes(_)), Some(..=MESSAGE_BURST)) if self.guests[&peer].desyncs < MAX_DESYNCS => {
                self.guests.entry(peer).and_modify(|guest| guest.desyncs += 1);
                self.note_desync();
            }
            (_, Some(_)) => self.disconnect(peer, Disconnect::BrokenProtocol),
        }
    }

    fn lose(&mut self, peer: PeerId) {
        if self.guests.remove(&peer).is_none() {
            return;
        }
        if self.run.state().is_some() {
            self.seats.iter_mut().for_each(|(player, _)| _ = player.take_if(|player| *player == peer));
            self.needs_restart = true;
        } else {
            self.seats.retain(|&(player, _)| player != Some(peer));
        }
    }

    fn update(&mut self, now: Duration, world: &mut World, read_intents: IntentReader) -> Vec<Packet> {
        self.guests.values_mut().for_each(|guest| guest.recent_messages = guest.recent_messages.saturating_sub(1));
        if self.run.state().is_none() && self.seats.len() == self.players {
            let config = self.config.clone().with_characters(self.seats.iter().map(|(_, name)| name.clone()));
            self.run.begin(config).expect("the config and the characters were checked");
            self.needs_restart = true;
        }
        for report in self.run.advance(now, world, read_intents, u32::MAX) {
            self.hashes.truncate(KEPT_HASHES - 1);
            self.hashes.push_front(report);
            if self.is_desync(&report) {
                self.note_desync();
            }
        }
        if let Some(rollback) = &self.run.rollback {
            let timeout = if rollback.confirmed == 0 { FIRST_INPUT_TIMEOUT } else { INPUT_TIMEOUT };
            if let Some(peer) = rollback.links.slowest().filter(|_| now > self.run.progress_at + timeout) {
                self.disconnect(peer, Disconnect::TooSlow);
            }
            self.needs_restart |= self.run.is_over();
        }
        if std::mem::take(&mut self.needs_restart) && self.status() != OnlineStatus::Finished {
            self.restart(now, world);
        }
        std::mem::take(&mut self.run.outgoing)
    }

    fn status(&self) -> OnlineStatus {
        match self.run.state() {
            None => OnlineStatus::InLobby,
            Some(_) if self.run.is_over() && self.run.rollback.is_none() => OnlineStatus::Finished,
            Some(_) => OnlineStatus::Playing,
        }
    }

    fn run(&mut self) -> &mut OnlineRun {
        &mut self.run
    }
}
