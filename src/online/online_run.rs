//! What a host and a guest have in common: the confirmed run, its recorder, and the rollback session that feeds it.

use std::collections::VecDeque;
use std::time::Duration;

use bevy::prelude::*;

use super::links::{InputDatagram, Presence};
use super::message::{Epoch, HashReport, Packet, PeerId, SessionStart, TickIntents};
use super::rollback::{Advanced, RollbackSession};
use super::{IntentReader, TICK_TIME};
use crate::bot::BotMemory;
use crate::content::Content;
use crate::content::units::TICK_RATE;
use crate::dungeon::GenerateError;
use crate::records::{ProfileStore, RunRecorder, SavedRun, Session};
use crate::sim::state::Run;
use crate::sim::{Intent, RunConfig, Simulation, StateHash, run};

/// How many confirmed ticks are kept for a guest that is behind. No guest that still plays is further behind than this.
const RECENT_TICKS: usize = 3 * TICK_RATE as usize;
/// Of this many ticks, one sends no datagrams, which keeps four players under 20 kB a second each.
const SEND_CYCLE: ggrs::Frame = 3;

/// Counts of one peer's ticks.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct OnlineStats {
    /// Ticks of time since the run began.
    pub ticks: u32,
    /// Those on which the game stood still.
    pub waits: u32,
    /// Those on which earlier ticks were played again.
    pub rollbacks: u32,
    /// How often the host has had to replace a state that diverged.
    pub desyncs: u32,
}

pub(super) struct OnlineRun {
    pub me: PeerId,
    pub confirmed: Simulation,
    pub recorder: RunRecorder,
    session: Session,
    pub epoch: Epoch,
    /// `None` before the run and after it.
    pub rollback: Option<RollbackSession>,
    /// Who plays each seat.
    pub seats: Vec<Option<PeerId>>,
    pub presence: Presence,
    pub advanced: Advanced,
    /// When datagrams were last sent, unless there has been a tick since.
    sent_at: Option<Duration>,
    pub recent: VecDeque<TickIntents>,
    /// When a tick was last confirmed, or a session began.
    pub progress_at: Duration,
    pub stats: OnlineStats,
    pub outgoing: Vec<Packet>,
}

impl OnlineRun {
    /// `session` decides whether `recorder` saves the run, and whether it counts in the profile.
    pub fn new(
        me: PeerId,
        content: &Content,
        (recorder, store): (RunRecorder, ProfileStore),
        session: Session,
    ) -> Self {
        let mut confirmed = Simulation::empty(content);
        confirmed.app.insert_resource(store);
        Self {
            me,
            confirmed,
            recorder,
            session,
            epoch: default(),
            rollback: None,
            seats: default(),
            presence: default(),
            advanced: default(),
            sent_at: None,
            recent: default(),
            progress_at: default(),
            stats: default(),
            outgoing: default(),
        }
    }

    pub fn content(&self) -> &Content {
        self.confirmed.world().resource()
    }

    /// `None` before the run begins.
    pub fn state(&self) -> Option<&Run> {
        self.confirmed.world().get_resource()
    }

    pub fn is_over(&self) -> bool {
        self.state().is_some_and(|run| run.outcome.is_some())
    }

    /// Whether a run has been played to its end, and no other has begun.
    pub fn is_finished(&self) -> bool {
        self.epoch > Epoch::default() && self.rollback.is_none()
    }

    /// A save that holds a bot's memory is not kept in the history when another replaces it.
    fn bot_memory(&self) -> Option<BotMemory> {
        (!self.session.is_player_controlled()).then(default)
    }

    fn begin_recording(&mut self) {
        let (session, bot_memory) = (self.session.clone(), self.bot_memory());
        self.confirmed.frame(|world| self.recorder.begin(world, session, bot_memory.as_ref()));
    }

    pub fn begin(&mut self, config: RunConfig) -> Result<(), GenerateError> {
        self.confirmed.frame(|world| run::start(world, config))?;
        self.recent.clear();
        self.begin_recording();
        Ok(())
    }

    pub fn resume(&mut self, save: SavedRun) {
        self.confirmed.frame(|world| self.recorder.resume(world, save, self.session.clone()));
    }

    pub fn add_player(&mut self, character: &str) {
        self.confirmed.frame(|world| self.recorder.add_player(world, character));
    }

    /// Brings `world` and the confirmed run to the state of `start`, and begins its session. Returns `None` if `start`
    /// is not valid.
    pub fn restart(&mut self, now: Duration, start: &SessionStart, world: &mut World) -> Option<()> {
        if start.epoch <= self.epoch || !start.seats.contains(&Some(self.me)) {
            return None;
        }
        let wanted = start.snapshot.read(self.content()).and_then(|loaded| loaded.require(|_| true)).ok()?;
        let (ticks, is_over) = (wanted.run().ticks, wanted.run().outcome.is_some());
        if wanted.run().characters.len() != start.seats.len() {
            return None;
        }
        wanted.install(world);
        let behind = self.state().filter(|_| self.rollback.is_some()).and_then(|own| ticks.0.checked_sub(own.ticks.0));
        if let Some(first) = behind.and_then(|behind| start.recent.len().checked_sub(behind as usize)) {
            start.recent[first..].iter().for_each(|&intents| self.confirm(intents));
            let missing = start.seats.len().saturating_sub(self.state().map_or(0, |own| own.characters.len()));
            start.joined.iter().take(missing).for_each(|character| self.add_player(character));
        }
        if self.state().is_none() || self.confirmed.hash() != StateHash::of(world) {
            // The run so far is kept as a recording of its own.
            self.leave();
            self.confirmed.frame(|world| start.snapshot.restore(world)).ok()?;
            if !is_over {
                self.begin_recording();
            }
        }
        (self.epoch, self.progress_at, self.stats.desyncs) = (start.epoch, now, start.desyncs);
        self.seats.clone_from(&start.seats);
        self.rollback = Some(RollbackSession::new(self.me, &start.seats));
        if start.is_last || is_over {
            self.leave();
        }
        Some(())
    }

    /// Stops playing, and saves the confirmed run.
    pub fn leave(&mut self) {
        if self.rollback.take().is_some() {
            let bot_memory = self.bot_memory();
            self.recorder.leave(self.confirmed.world(), bot_memory.as_ref());
        }
    }

    /// Returns how many frames the sender has confirmed, or `None` if the datagram is refused.
    pub fn receive_datagram(&mut self, packet: &Packet) -> Option<u32> {
        let datagram = InputDatagram::decode(&packet.bytes).filter(|datagram| datagram.epoch == self.epoch)?;
        let confirmed = datagram.confirmed.try_into().ok()?;
        self.rollback.as_mut()?.receive(packet.peer, datagram).map(|()| confirmed)
    }

    /// Plays a tick in `world`, and confirms what it can of the session's first `limit` frames. Returns their hashes.
    pub fn advance(
        &mut self,
        now: Duration,
        world: &mut World,
        read_intents: IntentReader,
        limit: u32,
    ) -> Vec<HashReport> {
        let Some(mut rollback) = self.rollback.take() else { return Vec::new() };
        let others = rollback.links.presences();
        if self.presence.wants_pause && others.iter().all(|(_, presence)| presence.wants_pause) {
            (self.advanced, self.progress_at) = (Advanced { is_paused: true, ..default() }, now);
        } else {
            self.advanced = rollback.advance(world, read_intents);
            self.stats.ticks += 1;
            self.stats.waits += u32::from(!self.advanced.has_ticked);
            self.stats.rollbacks += u32::from(self.advanced.has_rolled_back);
        }
        let mut reports = Vec::new();
        while let Some(frame) = rollback.confirm_next(limit) {
            self.confirm(frame.intents);
            self.progress_at = now;
            let hashes = frame.hash.map(|shown| [shown.0, self.confirmed.hash().0]);
            reports.extend(hashes.map(|hashes| HashReport { epoch: self.epoch, frames: rollback.confirmed, hashes }));
        }
        let should_send = if self.advanced.has_ticked {
            self.sent_at = None;
            rollback.frame() % SEND_CYCLE != 0
        } else {
            self.sent_at.is_none_or(|sent_at| now >= sent_at + TICK_TIME)
        };
        if should_send {
            self.sent_at = Some(now);
            self.outgoing.extend(rollback.links.datagrams(
                self.epoch,
                self.presence,
                rollback.frame(),
                rollback.confirmed,
            ));
        }
        self.rollback = Some(rollback);
        reports
    }

    fn confirm(&mut self, intents: TickIntents) {
        let Some(players) = self.state().filter(|run| run.outcome.is_none()).map(|run| run.characters.len()) else {
            return;
        };
        let (played, bot_memory) = (intents.map(Intent::from), self.bot_memory());
        self.confirmed.frame(|world| self.recorder.play_tick(world, &played[..players], bot_memory.as_ref()));
        if self.recent.len() == RECENT_TICKS {
            self.recent.pop_front();
        }
        self.recent.push_back(intents);
    }
}
