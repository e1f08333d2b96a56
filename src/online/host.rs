//! The peer that gives out the seats, and whose state is the true one.

use std::collections::VecDeque;
use std::time::Duration;

use bevy::prelude::*;

use super::lobby::Lobby;
use super::message::{
    self, Delivery, Epoch, GuestMessage, HashReport, HostMessage, JoinSecret, SessionStart, WireMessage,
};
use super::{
    Admission, Decision, Disconnect, IntentReader, OnlineRun, OnlineStatus, Packet, Peer, PeerId, PlayerName,
    RosterEntry,
};
use crate::content::units::{TICK_RATE, Ticks};
use crate::dungeon::{GenerateError, Seed};
use crate::records::SavedRun;
use crate::sim::state::{MAX_PLAYERS, Rooms, Run};
use crate::sim::{RunConfig, Simulation};

/// How long the game waits for a guest's input before it goes on without them.
const INPUT_TIMEOUT: Duration = Duration::from_secs(2);
/// The same in the first second of a session, when a guest has a snapshot to fetch, load and draw.
const FIRST_INPUT_TIMEOUT: Duration = Duration::from_secs(5);
/// A guest may send this many messages at once, and then one for each tick.
const MESSAGE_BURST: u32 = 16;
/// A guest whose state diverges more often than this is removed.
const MAX_DESYNCS: u32 = 5;
/// How many of its own hashes the host keeps, to compare with those of guests.
const KEPT_HASHES: usize = 16;

pub(crate) struct HostSetup {
    /// It names the characters of the players on this machine.
    pub config: RunConfig,
    /// The run to go on with, in place of the first new one.
    pub save: Option<SavedRun>,
    pub max_players: usize,
    /// If not, the run waits for [`Decision::Start`].
    pub starts_when_full: bool,
    /// The run is stopped after this many ticks.
    pub tick_limit: Option<Ticks>,
}

pub(super) struct Host {
    run: OnlineRun,
    setup: HostSetup,
    lobby: Lobby,
    /// Who has each seat in the next session.
    seats: Vec<Option<PeerId>>,
    /// The characters that have been added since the last session.
    joined: Vec<String>,
    hashes: VecDeque<HashReport>,
    stops_at: Ticks,
    needs_restart: bool,
}

impl Host {
    pub fn new(run: OnlineRun, secret: JoinSecret, name: PlayerName, setup: HostSetup) -> Result<Self, GenerateError> {
        if setup.max_players > MAX_PLAYERS {
            return Err(GenerateError::TooManyPlayers(MAX_PLAYERS));
        }
        let trial = Simulation::new(run.content(), setup.config.clone())?;
        let characters = trial.world().resource::<Run>().config.characters().cloned().collect();
        let entry = RosterEntry { peer: run.me, name, characters, admission: Admission::Waiting };
        let lobby = Lobby::new(entry, setup.max_players, secret, run.content());
        let (seats, joined, hashes) = default();
        Ok(Self { run, setup, lobby, seats, joined, hashes, stops_at: Ticks::ZERO, needs_restart: false })
    }

    fn is_playing(&self) -> bool {
        !self.seats.is_empty()
    }

    fn ticks(&self) -> Ticks {
        self.run.state().map_or(Ticks::ZERO, |run| run.ticks)
    }

    fn begin(&mut self, seed: Seed) {
        let characters = self.lobby.members().flat_map(|member| member.characters.clone());
        let config = RunConfig { seed, ..self.setup.config.clone() }.with_characters(characters);
        if let Some(save) = self.setup.save.take() {
            self.run.resume(save);
        } else if let Err(error) = self.run.begin(config) {
            self.run.recorder.add_notice(error.to_string());
            return;
        }
        self.seats = vec![None; self.run.state().map_or(0, |run| run.characters.len())];
        self.stops_at = Ticks(self.ticks().0.saturating_add(self.setup.tick_limit.map_or(u32::MAX, |limit| limit.0)));
        self.lobby.host.admission = Admission::Playing;
        self.seat(&self.lobby.host.clone());
        self.seat_waiting_guests(true);
    }

    /// The seat that nobody plays, and that has `character`.
    fn seat_left_by(&self, character: &str) -> Option<usize> {
        let characters = self.run.state()?.config.characters();
        characters.zip(&self.seats).position(|(name, player)| name == character && player.is_none())
    }

    /// Each player gets back the character that they ask for, or else a new one, or else any that nobody plays.
    fn seat(&mut self, member: &RosterEntry) {
        for character in &member.characters {
            let seat = self.seat_left_by(character).or_else(|| {
                (self.seats.len() < self.lobby.max_players).then(|| {
                    self.run.add_player(character);
                    self.joined.push(character.clone());
                    self.seats.push(None);
                    self.seats.len() - 1
                })
            });
            let seat = seat.or_else(|| self.seats.iter().position(Option::is_none)).expect("the lobby counts places");
            self.seats[seat] = Some(member.peer);
        }
        self.needs_restart = true;
    }

    /// Seats the guests that wait. Unless it `admits_newcomers`, it seats only those who return to their own characters.
    fn seat_waiting_guests(&mut self, admits_newcomers: bool) {
        for index in 0..self.lobby.guests.len() {
            let entry = &self.lobby.guests[index].entry;
            let is_back = || entry.characters.iter().all(|character| self.seat_left_by(character).is_some());
            if entry.admission == Admission::Waiting && (admits_newcomers || is_back()) {
                self.seat(&entry.clone());
                self.lobby.guests[index].entry.admission = Admission::Playing;
            }
        }
    }

    fn handle(&mut self, peer: PeerId, message: Option<GuestMessage>) -> Result<(), Disconnect> {
        let Some(guest) = self.lobby.guest(peer) else {
            return match message {
                Some(GuestMessage::Hello(hello)) => self.lobby.receive_hello(peer, hello),
                // A guest that was sent away may have messages on the way.
                Some(_) => Ok(()),
                None => Err(Disconnect::OtherVersion(message::VERSION.into())),
            };
        };
        guest.recent_messages += 1;
        if guest.recent_messages > MESSAGE_BURST {
            return Err(Disconnect::BrokenProtocol);
        }
        match (message, guest.entry.admission) {
            (Some(GuestMessage::AcceptMods), Admission::OfferedMods) => self.lobby.send_mods(peer),
            (Some(GuestMessage::Hello(hello)), Admission::LoadingMods) => {
                self.lobby.let_in(peer, hello.content_hash)?
            }
            (Some(GuestMessage::Hashes(report)), Admission::Playing | Admission::Waiting) => {
                if is_desync(&self.hashes, &report) {
                    guest.desyncs += 1;
                    if guest.desyncs > MAX_DESYNCS {
                        return Err(Disconnect::BrokenProtocol);
                    }
                    self.note_desync();
                }
            }
            _ => return Err(Disconnect::BrokenProtocol),
        }
        Ok(())
    }

    fn disconnect(&mut self, peer: PeerId, reason: Disconnect) {
        self.run.outgoing.push(HostMessage::Goodbye(reason).packet(peer));
        self.connection_lost(peer);
    }

    fn note_desync(&mut self) {
        self.run.stats.desyncs += 1;
        self.hashes.clear();
        self.needs_restart = true;
    }

    fn play(&mut self, now: Duration, world: &mut World, read_intents: IntentReader) {
        let Some(confirmed) = self.run.rollback.as_ref().map(|rollback| rollback.confirmed) else { return };
        let limit = confirmed.saturating_add(self.stops_at.0 - self.ticks().0);
        for report in self.run.advance(now, world, read_intents, limit) {
            self.hashes.truncate(KEPT_HASHES - 1);
            self.hashes.push_front(report);
            if is_desync(&self.hashes, &report) {
                self.note_desync();
            }
        }
        let timeout = if confirmed < TICK_RATE { FIRST_INPUT_TIMEOUT } else { INPUT_TIMEOUT };
        if now > self.run.progress_at + timeout
            && let Some(peer) = self.run.rollback.as_ref().and_then(|rollback| rollback.links.slowest())
        {
            self.disconnect(peer, Disconnect::TooSlow);
        }
    }

    /// Starts a session from the last confirmed state.
    fn restart(&mut self, now: Duration, world: &mut World, is_last: bool) {
        self.hashes.clear();
        let start = SessionStart {
            epoch: Epoch(self.run.epoch.0 + 1),
            seats: self.seats.clone(),
            snapshot: self.run.confirmed.snapshot(),
            recent: self.run.recent.iter().copied().collect(),
            joined: std::mem::take(&mut self.joined),
            desyncs: self.run.stats.desyncs,
            is_last,
        };
        self.run.restart(now, &start, world).expect("the host's own start is valid");
        let packets = self.lobby.packets_for(&HostMessage::Start(start), |admission| admission == Admission::Playing);
        self.run.outgoing.extend(self.lobby.take_packets().into_iter().chain(packets));
        if is_last {
            self.seats.clear();
            let entries = self.lobby.guests.iter_mut().map(|guest| &mut guest.entry).chain([&mut self.lobby.host]);
            entries.filter(|entry| entry.admission.is_in()).for_each(|entry| entry.admission = Admission::Waiting);
        }
    }
}

/// Whether `report` differs from the host's confirmed run, of which `hashes` are the latest.
fn is_desync(hashes: &VecDeque<HashReport>, report: &HashReport) -> bool {
    let own = hashes.iter().find(|own| (own.epoch, own.frames) == (report.epoch, report.frames));
    own.is_some_and(|own| report.hashes != [own.hashes[1]; 2])
}

impl Peer for Host {
    fn receive(&mut self, _: Duration, packet: &Packet, _: &mut World) {
        if packet.delivery == Delivery::Datagram {
            self.run.receive_datagram(packet);
        } else if let Err(reason) = self.handle(packet.peer, GuestMessage::decode(&packet.bytes)) {
            self.disconnect(packet.peer, reason);
        }
    }

    fn connection_lost(&mut self, peer: PeerId) {
        self.lobby.forget(peer);
        for player in &mut self.seats {
            self.needs_restart |= player.take_if(|player| *player == peer).is_some();
        }
    }

    fn decide(&mut self, decision: Decision) {
        match decision {
            Decision::Start(seed) if !self.is_playing() => self.begin(seed),
            Decision::Stop => self.stops_at = self.ticks(),
            Decision::Admit(peer) => self.lobby.admit(peer).unwrap_or_else(|reason| self.disconnect(peer, reason)),
            Decision::Remove(peer) if peer != self.run.me => {
                self.lobby.distrust(peer);
                self.disconnect(peer, Disconnect::Removed);
            }
            Decision::Start(_) | Decision::Remove(_) | Decision::AcceptMods => {}
        }
    }

    fn update(&mut self, now: Duration, world: &mut World, read_intents: IntentReader) -> Vec<Packet> {
        self.lobby.guests.iter_mut().for_each(|guest| guest.recent_messages = guest.recent_messages.saturating_sub(1));
        if self.setup.starts_when_full && self.run.state().is_none() && self.lobby.free_places() == 0 {
            self.begin(self.setup.config.seed.clone());
        }
        self.play(now, world, read_intents);
        if self.is_playing() {
            let is_last = self.run.is_over() || self.ticks() >= self.stops_at;
            if !is_last {
                self.seat_waiting_guests(!self.run.confirmed.world().resource::<Rooms>().is_any_locked());
            }
            if std::mem::take(&mut self.needs_restart) || is_last {
                self.restart(now, world, is_last);
            }
        }
        let mut packets = std::mem::take(&mut self.run.outgoing);
        packets.extend(self.lobby.take_packets());
        packets
    }

    fn status(&self) -> OnlineStatus {
        match self.run.rollback {
            Some(_) => OnlineStatus::Playing,
            None if self.run.is_finished() => OnlineStatus::Finished,
            None => OnlineStatus::InLobby,
        }
    }

    fn roster(&self) -> Vec<RosterEntry> {
        self.lobby.entries().cloned().collect()
    }

    fn run(&mut self) -> &mut OnlineRun {
        &mut self.run
    }
}
