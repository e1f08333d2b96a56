//! A host or a guest on the real network and the real clock.

use std::time::Instant;

use bevy::prelude::*;

use super::links::Presence;
use super::message::{self, Hello, JoinSecret};
use super::online_run::OnlineStats;
use super::rollback::Advanced;
use super::transport::{Announcement, Transport, TransportEvent};
use super::{
    Decision, GameCode, Guest, Host, HostSetup, IntentReader, NetworkOptions, OnlineRun, OnlineStatus, Peer, PeerId,
    PlayerName, RosterEntry,
};
use crate::content::{Content, Sources};
use crate::dungeon::GenerateError;
use crate::language::tr;
use crate::records::{ProfileStore, RunRecorder, Session};
use crate::sim::Simulation;

#[derive(Debug, thiserror::Error)]
pub(crate) enum OnlineError {
    #[error("{}", tr!("online-not-a-code"))]
    NotACode,
    #[error("{}", tr!("online-not-a-relay"))]
    NotARelay,
    #[error("{}", tr!("online-network-error", cause = _0))]
    Network(String),
    #[error(transparent)]
    Generate(#[from] GenerateError),
    #[error(transparent)]
    Records(#[from] crate::records::RecordsError),
}

pub(crate) struct PeerSetup {
    pub role: OnlineRole,
    pub network: NetworkOptions,
    pub name: PlayerName,
    /// Whether the bot plays this machine's characters.
    pub is_bot: bool,
}

pub(crate) enum OnlineRole {
    Host(Box<HostSetup>),
    Guest(JoinSetup),
}

#[derive(Clone)]
pub(crate) struct JoinSetup {
    pub code: GameCode,
    /// The character of each player on this machine.
    pub characters: Vec<String>,
    /// The game's own files, without mods.
    pub base: Sources,
}

/// The world that its methods are given must have a [`RunRecorder`] and a [`ProfileStore`]. They get the confirmed run.
pub(crate) struct OnlineGame {
    peer: Box<dyn Peer>,
    /// `None` for a guest.
    code: Option<GameCode>,
    opened_at: Instant,
    _announcement: Option<Announcement>,
    transport: Transport,
}

impl OnlineGame {
    pub fn open(content: &Content, PeerSetup { role, network, name, is_bot }: PeerSetup) -> Result<Self, OnlineError> {
        let transport = match &role {
            OnlineRole::Host(_) => Transport::listen(&network)?,
            OnlineRole::Guest(setup) => Transport::connect(&network, setup.code.address.clone())?,
        };
        let run = OnlineRun::new(transport.me(), content, default(), Session::Online { is_bot });
        let (peer, code, announcement): (Box<dyn Peer>, _, _) = match role {
            OnlineRole::Host(setup) => {
                let (secret, address) = (JoinSecret(rand::random()), transport.address());
                // Only a person can consent to someone who finds the game without its code.
                let is_listed = !is_bot && !network.is_loopback();
                let host = Host::new(run, secret, name.clone(), *setup)?;
                let announcement = is_listed.then(|| Announcement::new(&address, &name)).flatten();
                (Box::new(host), Some(GameCode { address, secret: Some(secret) }), announcement)
            }
            OnlineRole::Guest(JoinSetup { code, characters, base }) => {
                let (version, content_hash) = (message::VERSION.into(), message::content_hash(content));
                let hello = Hello { version, secret: code.secret, name, content_hash, characters };
                (Box::new(Guest::new(run, default(), code.address.id.into(), hello, base)), None, None)
            }
        };
        Ok(Self { peer, code, opened_at: Instant::now(), _announcement: announcement, transport })
    }

    /// Lends the recorder and the profile of `world` to the confirmed run, for as long as `action` takes.
    fn with_records(&mut self, world: &mut World, action: impl FnOnce(&mut Self, &mut World)) {
        let swap = |run: &mut OnlineRun, world: &mut World| {
            std::mem::swap(&mut run.recorder, &mut world.resource_mut::<RunRecorder>());
            let mut store = run.confirmed.app.world_mut().resource_mut::<ProfileStore>();
            std::mem::swap(&mut *store, &mut world.resource_mut());
        };
        swap(self.peer.run(), world);
        action(self, world);
        swap(self.peer.run(), world);
    }

    /// Handles what has arrived, plays the next tick in `world` unless it must wait, and sends what is due.
    pub fn update(&mut self, world: &mut World, presence: Presence, read_intents: IntentReader) {
        self.with_records(world, |Self { peer, transport, opened_at, .. }, world| {
            let now = opened_at.elapsed();
            for event in transport.poll() {
                match event {
                    TransportEvent::Received(packet) => peer.receive(now, &packet, world),
                    TransportEvent::Lost(other) => peer.connection_lost(other),
                }
            }
            peer.run().presence = presence;
            peer.update(now, world, read_intents).into_iter().for_each(|packet| transport.send(packet));
            transport.apply_roster(&peer.roster());
        });
    }

    pub fn decide(&mut self, world: &mut World, decision: Decision) {
        self.with_records(world, |game, _| game.peer.decide(decision));
    }

    /// Saves the run, unless it has ended, and closes the connections.
    pub fn close(mut self, world: &mut World) {
        self.with_records(world, |game, _| game.peer.run().leave());
    }

    /// The code with which others join. Only the host has it.
    pub fn code(&self) -> Option<&GameCode> {
        self.code.as_ref()
    }

    pub fn me(&self) -> PeerId {
        self.transport.me()
    }

    pub fn status(&self) -> OnlineStatus {
        self.peer.status()
    }

    pub fn roster(&self) -> Vec<RosterEntry> {
        self.peer.roster()
    }

    /// Who plays each seat.
    pub fn seats(&mut self) -> &[Option<PeerId>] {
        &self.peer.run().seats
    }

    pub fn presences(&mut self) -> Vec<(PeerId, Presence)> {
        self.peer.run().rollback.iter().flat_map(|rollback| rollback.links.presences()).collect()
    }

    pub fn advanced(&mut self) -> Advanced {
        self.peer.run().advanced
    }

    /// The confirmed run and its counts, once a run has begun.
    pub fn result(&mut self) -> Option<(&Simulation, OnlineStats)> {
        let run = &*self.peer.run();
        run.state().map(|_| (&run.confirmed, run.stats))
    }
}
