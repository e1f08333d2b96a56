//! The rules of an online game, with no socket or clock: a [`Host`] or a [`Guest`] is given packets and the time, and
//! returns packets to send.
//!
//! Each peer keeps the run twice. The world that it shows is predicted and rolled back. The confirmed run is a few ticks
//! behind, and is the one that is recorded, saved and compared.

mod disconnect;
mod guest;
mod host;
mod links;
mod message;
mod network;
mod online_run;
mod rollback;
mod simulated;
#[cfg(test)]
mod tests;

use std::time::Duration;

use bevy::prelude::*;

use crate::sim::Intent;
use disconnect::Disconnect;
use guest::Guest;
use host::Host;
use message::{Packet, PeerId};
pub use network::NetworkConditions;
use online_run::OnlineRun;
pub use simulated::SimulatedGame;

/// Gives an intent for every seat, of which those of this peer's seats are used. It is not called while the game waits.
type IntentReader<'a> = &'a mut dyn FnMut(&World) -> Vec<Intent>;

/// Where one peer is in a game.
#[derive(Clone, Debug, PartialEq)]
pub enum OnlineStatus {
    /// The host has not answered yet.
    Joining,
    /// The host waits for more players.
    InLobby,
    /// The run is going on.
    Playing,
    /// The host has confirmed that the run is won or lost.
    Finished,
    /// This guest is out of the game.
    Disconnected(Disconnect),
}

/// One machine's part in an online game.
trait Peer {
    /// Takes in a packet. The transport vouches for its sender, and for nothing else.
    fn receive(&mut self, now: Duration, packet: &Packet, world: &mut World);

    /// Takes in that the transport has lost its connection to `peer`.
    fn lose(&mut self, peer: PeerId);

    /// Plays the next tick in `world`, unless it must wait, and returns the packets to send. Call it once for each tick.
    fn update(&mut self, now: Duration, world: &mut World, read_intents: IntentReader) -> Vec<Packet>;

    fn status(&self) -> OnlineStatus;

    fn run(&mut self) -> &mut OnlineRun;
}
