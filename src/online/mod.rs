//! Online games. A [`Host`] or a [`Guest`] holds the rules, with no socket or clock: it is given packets and the time, and
//! returns packets to send. An [`OnlineGame`] connects one to the network.
//!
//! Each peer keeps the run twice. The world that it shows is predicted and rolled back. The confirmed run is a few ticks
//! behind, and is the one that is recorded, saved and compared.

#![expect(clippy::disallowed_methods, reason = "the network runs on the real clock, and a secret is random")]

mod disconnect;
mod game;
mod guest;
mod host;
mod links;
mod lobby;
mod message;
mod mod_offer;
mod network;
mod online_run;
mod rollback;
mod roster;
mod simulated;
#[cfg(test)]
mod tests;
mod transport;

use std::time::Duration;

use bevy::prelude::*;

use crate::content::units::TICK_RATE;
use crate::dungeon::Seed;
use crate::sim::Intent;
pub(crate) use disconnect::Disconnect;
pub(crate) use game::{JoinSetup, OnlineError, OnlineGame, OnlineRole, PeerSetup};
use guest::Guest;
use host::Host;
pub(crate) use host::HostSetup;
pub(crate) use links::Presence;
use message::Packet;
pub(crate) use message::PeerId;
pub(crate) use mod_offer::ModOffer;
pub use network::NetworkConditions;
use online_run::OnlineRun;
pub(crate) use roster::{Admission, PlayerName, RosterEntry};
pub use simulated::SimulatedGame;
#[cfg(feature = "window")]
pub(crate) use transport::{FoundGame, GameBrowser};
pub(crate) use transport::{GameCode, NetworkOptions};

pub(crate) const TICK_TIME: Duration = Duration::from_nanos(1_000_000_000 / TICK_RATE as u64);

/// Is given this peer's seats, and gives the intents by seat. It is not called while the game waits.
type IntentReader<'a> = &'a mut dyn FnMut(&mut World, &[usize]) -> Vec<Intent>;

/// Where one peer is in a game.
#[derive(Clone, Debug, PartialEq)]
pub enum OnlineStatus {
    /// The host has not answered yet.
    Joining,
    /// This guest has no secret, and the host has to let it in.
    AwaitingConsent,
    /// This guest has to accept the host's mods, or leave.
    OfferedMods(ModOffer),
    /// The mods are on their way.
    FetchingMods,
    /// The run has not begun, or this guest waits for a fight to end.
    InLobby,
    /// The run is going on.
    Playing,
    /// The host has confirmed that the run is won, lost or stopped.
    Finished,
    /// This guest is out of the game.
    Disconnected(Disconnect),
}

/// What the person at a peer decides. A peer ignores those that are not its to make.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Decision {
    /// The host begins a run with those who are there.
    Start(Seed),
    /// The host ends the run for everybody.
    Stop,
    Admit(PeerId),
    /// The host refuses a guest, or sends one away.
    Remove(PeerId),
    AcceptMods,
}

/// One machine's part in an online game.
trait Peer {
    /// Handles a packet. The transport has authenticated its sender, but its bytes are untrusted.
    fn receive(&mut self, now: Duration, packet: &Packet, world: &mut World);

    /// Handles the end of the connection to `peer`.
    fn connection_lost(&mut self, peer: PeerId);

    fn decide(&mut self, decision: Decision);

    /// Plays the next tick in `world`, unless it must wait, and returns the packets to send. Call it once for each tick.
    fn update(&mut self, now: Duration, world: &mut World, read_intents: IntentReader) -> Vec<Packet>;

    fn status(&self) -> OnlineStatus;

    /// The host and its guests.
    fn roster(&self) -> Vec<RosterEntry>;

    fn run(&mut self) -> &mut OnlineRun;
}
