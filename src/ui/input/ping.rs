//! The ping, with which a player in an online game points at a place.

use bevy::prelude::*;

use super::{Controls, Devices};
use crate::records::Session;
use crate::settings::InputAction;
use crate::sim::state::{Body, Player};
use crate::view::remote::LocalPlayer;
use crate::view::screen::Screen;

const PING_SECS: f32 = 3.0;

/// The last ping that was made at this machine.
#[derive(Resource, Default)]
pub(crate) struct OwnPing {
    at: Vec2,
    /// The time for which it still shows.
    secs_left: f32,
}

impl OwnPing {
    pub fn place(&self) -> Option<Vec2> {
        (self.secs_left > 0.0).then_some(self.at)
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
    ping.secs_left -= time.delta_secs();
    if !session.is_online() || *screen.get() != Screen::Playing {
        return;
    }
    for (player, body) in &players {
        devices.select_seat(Some(player.seat.into()));
        if devices.action_just_pressed(InputAction::Ping) {
            *ping = OwnPing { at: body.at + controls.0[usize::from(player.seat)].aim, secs_left: PING_SECS };
        }
    }
}
