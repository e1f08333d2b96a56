//! A whole online game in one process, played by bots on a simulated network and clock.

use std::sync::Arc;
use std::time::Duration;

use super::message::{self, Hello, JoinSecret};
use super::network::SimulatedNetwork;
use super::online_run::OnlineStats;
use super::{
    Guest, Host, HostSetup, IntentReader, NetworkConditions, OnlineRun, OnlineStatus, Peer, PeerId, TICK_TIME,
};
use crate::bot::Bot;
use crate::content::units::TICK_RATE;
use crate::content::{Content, Sources};
use crate::dungeon::GenerateError;
use crate::records::{ProfileStore, RunRecorder, Session, playback};
use crate::sim::{Intent, Report, RunConfig, Simulation};

const SECRET: JoinSecret = JoinSecret(0x5ec2e7);

pub(super) fn peer_id(machine: usize) -> PeerId {
    PeerId([machine as u8; 32])
}

pub(super) struct Machine {
    pub peer: Box<dyn Peer>,
    pub shown: Simulation,
    bot: Bot,
    pub is_on: bool,
}

/// A host, which is machine 0, and its guests.
pub struct SimulatedGame {
    content: Content,
    network: SimulatedNetwork,
    pub(super) machines: Vec<Machine>,
    pub(super) now: Duration,
}

/// How one machine fared.
pub struct MachineResult {
    /// Where it is in the game.
    pub status: OnlineStatus,
    /// The summary of its confirmed run.
    pub report: Report,
    /// Its waits, rollbacks and desyncs.
    pub stats: OnlineStats,
    /// What it has sent, with the headers of packets.
    pub bytes_a_second: f32,
    /// Whether its recording plays back to the same state.
    pub recording_verifies: bool,
}

impl SimulatedGame {
    /// A host that waits for `players`, itself included.
    ///
    /// # Errors
    /// If `config` names something unknown, or there are too many players.
    pub fn new(
        content: &Content,
        config: RunConfig,
        players: usize,
        conditions: NetworkConditions,
        seed: u64,
    ) -> Result<Self, GenerateError> {
        let setup = HostSetup { config, save: None, max_players: players, starts_when_full: true, tick_limit: None };
        Self::hosting(content, setup, conditions, seed)
    }

    pub(super) fn hosting(
        content: &Content,
        setup: HostSetup,
        conditions: NetworkConditions,
        seed: u64,
    ) -> Result<Self, GenerateError> {
        let network = SimulatedNetwork::new(conditions, seed);
        let mut game = Self { content: content.clone(), network, machines: Vec::new(), now: Duration::ZERO };
        let host = Host::new(game.next_run(Default::default()), SECRET, Default::default(), setup)?;
        game.add(Box::new(host));
        Ok(game)
    }

    /// Adds a machine whose one player asks for `character`.
    pub fn join(&mut self, character: &str) {
        self.join_with(self.hello(&[character]), Default::default());
    }

    pub(super) fn hello(&self, characters: &[&str]) -> Hello {
        Hello {
            version: message::VERSION.into(),
            secret: Some(SECRET),
            name: Default::default(),
            content_hash: message::content_hash(&self.content),
            characters: characters.iter().map(|&name| name.into()).collect(),
        }
    }

    pub(super) fn join_with(&mut self, hello: Hello, records: (RunRecorder, ProfileStore)) {
        self.add(Box::new(Guest::new(self.next_run(records), self.now, peer_id(0), hello, Sources::built_in())));
    }

    fn next_run(&self, records: (RunRecorder, ProfileStore)) -> OnlineRun {
        OnlineRun::new(peer_id(self.machines.len()), &self.content, records, Session::Online { is_bot: true })
    }

    fn add(&mut self, peer: Box<dyn Peer>) {
        let mut shown = Simulation::empty(&self.content);
        self.machines.push(Machine { peer, bot: Bot::new(&mut shown), shown, is_on: true });
    }

    /// Stops a machine. If it `closes` its connections, the others know at once.
    pub fn stop(&mut self, machine: usize, closes: bool) {
        self.machines[machine].is_on = false;
        self.machines
            .iter_mut()
            .filter(|other| closes && other.is_on)
            .for_each(|other| other.peer.connection_lost(peer_id(machine)));
    }

    /// Lets one tick of time pass.
    pub fn step(&mut self) {
        self.step_with(|_, intents| intents);
    }

    /// Like `step`, with each machine's intents passed through `change`.
    pub(super) fn step_with(&mut self, mut change: impl FnMut(usize, Vec<Intent>) -> Vec<Intent>) {
        self.now += TICK_TIME;
        let now = self.now;
        while let Some((to, packet)) = self.network.next_arrival(now) {
            let receiver =
                self.machines.iter_mut().enumerate().find(|(index, other)| other.is_on && peer_id(*index) == to);
            if let Some((_, Machine { peer, shown, .. })) = receiver {
                peer.receive(now, &packet, shown.app.world_mut());
            }
        }
        for (index, Machine { peer, shown, bot, .. }) in
            self.machines.iter_mut().enumerate().filter(|(_, one)| one.is_on)
        {
            let read_intents: IntentReader = &mut |world, seats| change(index, bot.intents_for(world, seats));
            for packet in shown.frame(|world| peer.update(now, world, read_intents)) {
                self.network.send(now, peer_id(index), packet);
            }
        }
    }

    /// Whether every machine has finished, been disconnected or been stopped.
    pub fn is_over(&self) -> bool {
        let is_done = |status| matches!(status, OnlineStatus::Finished | OnlineStatus::Disconnected(_));
        self.machines.iter().all(|machine| !machine.is_on || is_done(machine.peer.status()))
    }

    /// Has `machine` leave the game, and says how it fared. `None` if it never had a run.
    pub fn take_result(&mut self, machine: usize) -> Option<MachineResult> {
        let peer = &mut self.machines[machine].peer;
        let (status, run) = (peer.status(), peer.run());
        run.state()?;
        run.leave();
        let (report, stats) = (run.confirmed.report(), run.stats);
        let played_back =
            run.recorder.last_recording(&self.content).map(|recording| playback::verify(Arc::new(recording)));
        let recording_verifies =
            played_back.is_ok_and(|(again, diverged)| diverged.is_none() && again.hash == report.hash);
        let bytes = self.network.bytes_sent.get(&peer_id(machine)).copied().unwrap_or_default();
        let bytes_a_second = bytes as f32 * TICK_RATE as f32 / stats.ticks.max(1) as f32;
        Some(MachineResult { status, report, stats, bytes_a_second, recording_verifies })
    }
}
