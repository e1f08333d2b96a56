//! One ggrs session, which predicts the other players and plays ticks again when it was wrong. Its players never change.

use std::collections::VecDeque;
use std::time::Duration;

use bevy::prelude::*;
use ggrs::{Frame, GgrsRequest, P2PSession, PlayerType, SessionBuilder, SessionState};

use super::IntentReader;
use super::links::{InputDatagram, PeerLinks};
use super::message::{PeerId, TickIntents};
use crate::content::units::TICK_RATE;
use crate::sim::state::IntentBytes;
use crate::sim::{Checkpoint, Intent, StateHash, run};

/// The ticks after which a player's own input is played.
pub(super) const INPUT_DELAY: usize = 2;
const MAX_PREDICTION: usize = 8;
/// The most frames that are kept for the confirmed run. With more, the game waits.
const MAX_UNCONFIRMED: usize = 2 * TICK_RATE as usize;

struct GgrsConfig;

impl ggrs::Config for GgrsConfig {
    type Input = IntentBytes;
    type InputPredictor = Self;
    type State = Checkpoint;
    type Address = PeerId;
}

impl ggrs::InputPredictor<IntentBytes> for GgrsConfig {
    fn predict(previous: IntentBytes) -> IntentBytes {
        Intent::from(previous).held().into()
    }
}

pub(super) struct PlayedFrame {
    pub intents: TickIntents,
    /// The hash after this frame, once a second.
    pub hash: Option<StateHash>,
}

pub(super) struct RollbackSession {
    ggrs: P2PSession<GgrsConfig>,
    pub links: PeerLinks,
    /// The seat of each of ggrs's players.
    seats: Vec<usize>,
    /// How many frames have been taken as confirmed. `played` has those after them.
    pub confirmed: u32,
    played: VecDeque<PlayedFrame>,
    /// How many frames were last played with everybody's real input.
    certain: u32,
    /// How many of the next frames are confirmed already. A rollback goes to the last checkpoint, which may be before them.
    replayed: u32,
    /// The frame for which the local players' input was last read.
    read_for: Option<Frame>,
}

/// What the last update of a peer did.
#[derive(Clone, Copy, Default)]
pub(crate) struct Advanced {
    pub has_ticked: bool,
    pub has_rolled_back: bool,
    /// Whether every peer has a menu open.
    pub is_paused: bool,
}

impl RollbackSession {
    /// `me` must have one of the `seats`.
    pub fn new(me: PeerId, seats: &[Option<PeerId>]) -> Self {
        let (seats, peers): (Vec<_>, Vec<_>) =
            seats.iter().enumerate().filter_map(|(seat, &peer)| Some((seat, peer?))).unzip();
        let links = PeerLinks::new(me, &peers);
        let builder = SessionBuilder::new()
            .with_input_delay(INPUT_DELAY)
            .with_max_prediction_window(MAX_PREDICTION)
            .with_sparse_saving_mode(true)
            // ggrs can panic when it drops a player, so the host does that, by starting another session.
            .with_disconnect_timeout(Duration::from_secs(u32::MAX.into()));
        let add_player = |builder: SessionBuilder<_>, (handle, &peer): (usize, &PeerId)| {
            builder.add_player(if peer == me { PlayerType::Local } else { PlayerType::Remote(peer) }, handle)
        };
        let builder = builder.with_num_players(peers.len());
        let builder = builder.and_then(|builder| peers.iter().enumerate().try_fold(builder, add_player));
        let mut ggrs = builder.and_then(|builder| builder.start_p2p_session(links.clone())).expect("there is a player");
        while ggrs.current_state() != SessionState::Running {
            ggrs.poll_remote_clients();
        }
        links.receive_blank_frames(INPUT_DELAY);
        ggrs.poll_remote_clients();
        Self { ggrs, links, seats, confirmed: 0, played: VecDeque::new(), certain: 0, replayed: 0, read_for: None }
    }

    pub fn frame(&self) -> Frame {
        self.ggrs.current_frame()
    }

    /// Returns `None` if the datagram is refused.
    pub fn receive(&mut self, from: PeerId, datagram: InputDatagram) -> Option<()> {
        self.links.receive(from, datagram, self.frame())?;
        self.ggrs.poll_remote_clients();
        Some(())
    }

    pub fn advance(&mut self, world: &mut World, read_intents: IntentReader) -> Advanced {
        let start = self.frame();
        if self.played.len() >= MAX_UNCONFIRMED || self.links.should_wait(start) {
            return Advanced::default();
        }
        // ggrs wants an input on every try, and keeps only the first for each frame.
        let handles = self.ggrs.local_player_handles();
        let seats: Vec<_> = handles.iter().map(|&handle| self.seats[handle]).collect();
        let intents =
            if self.read_for.replace(start) == Some(start) { Vec::new() } else { read_intents(world, &seats) };
        for (handle, seat) in handles.into_iter().zip(seats) {
            let intent = intents.get(seat).copied().unwrap_or_default();
            self.ggrs.add_local_input(handle, intent.into()).expect("the player is local");
        }
        let mut has_rolled_back = false;
        for request in self.ggrs.advance_frame().expect("the session is running, and has its inputs") {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => cell.save(frame, Some(Checkpoint::save(world)), None),
                GgrsRequest::LoadGameState { cell, frame } => {
                    cell.data().expect("ggrs loads only what it had saved").restore(world);
                    self.rewind_to(frame as u32);
                    has_rolled_back = true;
                }
                GgrsRequest::AdvanceFrame { inputs } => self.play(world, inputs.into_iter().map(|(input, _)| input)),
            }
        }
        self.certain = (self.ggrs.confirmed_frame() + 1).min(self.frame()) as u32;
        Advanced { has_ticked: self.frame() > start, has_rolled_back, is_paused: false }
    }

    /// Forgets the frames from `frame` on, which are about to be played again.
    fn rewind_to(&mut self, frame: u32) {
        self.played.truncate(frame.saturating_sub(self.confirmed) as usize);
        self.replayed = self.confirmed.saturating_sub(frame);
    }

    fn play(&mut self, world: &mut World, inputs: impl Iterator<Item = IntentBytes>) {
        let mut intents = TickIntents::default();
        self.seats.iter().zip(inputs).for_each(|(&seat, input)| intents[seat] = input);
        run::play_tick(world, &intents.map(Intent::from));
        if self.replayed > 0 {
            self.replayed -= 1;
            return;
        }
        let frames = self.confirmed + self.played.len() as u32 + 1;
        self.played
            .push_back(PlayedFrame { intents, hash: frames.is_multiple_of(TICK_RATE).then(|| StateHash::of(world)) });
    }

    /// Takes the next frame, if its inputs are certain and it is one of the first `limit`.
    pub fn confirm_next(&mut self, limit: u32) -> Option<PlayedFrame> {
        (self.confirmed < self.certain.min(limit)).then(|| {
            self.confirmed += 1;
            self.played.pop_front()
        })?
    }
}
