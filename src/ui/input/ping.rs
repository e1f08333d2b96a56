//! The ping, with which a player in an online game points at a place.

use bevy::prelude::*;

use super::{Controls, Devices};
use crate::records::Session;
use crate::settings::InputAction;
use crate::sim::state::{Body, Player};
use crate::view::remote::LocalPlayer;
use crate::view::screen::Screen;

const PING_SECS: f32 = 3.0;

/// The place that was last pinged at this machine, and the seconds for which it still shows.
#[derive(Resource, Default)]
pub(crate) struct OwnPing(Vec2, f32);

impl OwnPing {
    pub fn place(&self) -> Option<Vec2> {
        (self.1 > 0.0).then_some(self.0)
    }
}

pub(super) fn read(
    time: Res<Time<Real>>,
    session: Res<Session>,
    screen: Res<State<Screen>>,
    controls: Res<Controls>,
    players: Query<(&Player, &Body), LocalPlayer>,
    mut devices: Devices,
    mut ping: ResMut<OwnPing>,
) {
    ping.1 -= time.delta_secs();
    for (player, body) in players.iter().filter(|_| session.is_online() && *screen.get() == Screen::Playing) {
        devices.select_seat(Some(player.seat.into()));
        if devices.action_just_pressed(InputAction::Ping) {
            *ping = OwnPing(body.at + controls.0[usize::from(player.seat)].aim, PING_SECS);
        }
    }
}
