//! Turns the keyboard, the mouse and gamepads into an [`Intent`] for each player: what they ask to do in one tick. A
//! player's seat is their index in the list of players, from 0.

mod aim;
mod brand;
mod cursor;
mod devices;
pub(crate) mod driver;
mod focus;
mod glyphs;
mod layout;
mod modifiers;
mod mouse;
mod pad;
mod ping;
mod rumble;
mod seat_input;
mod seating;
pub(crate) mod shortcuts;
#[cfg(test)]
mod tests;
mod typing;

use bevy::input::InputSystems;
use bevy::input::gamepad::GamepadConnectionEvent;
use bevy::prelude::*;
use bevy::window::WindowFocused;

pub(super) use cursor::GameCursor;
pub(super) use devices::Devices;
pub(crate) use glyphs::Glyphs;
pub(super) use pad::Pad;
pub(crate) use ping::OwnPing;
pub(super) use seating::Seating;
pub(super) use typing::{TypedEdit, Typing};

use crate::records::Session;
use crate::settings::InputAction;
use crate::sim::Intent;
use crate::sim::state::MAX_PLAYERS;
use crate::view::screen::Screen;
use modifiers::HeldModifiers;
use seat_input::SeatInput;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Controls>().init_resource::<Glyphs>().init_resource::<Seating>();
    app.init_resource::<focus::Focus>().init_resource::<mouse::MouseActivity>();
    app.init_resource::<GameCursor>().init_resource::<Typing>().init_resource::<Session>();
    let prepare = (
        focus::track,
        pad::connect,
        pad::update,
        mouse::track,
        cursor::confine,
        typing::read,
        layout::track,
        seating::assign_pads,
        glyphs::track_last_device,
    );
    app.add_systems(PreUpdate, prepare.chain().after(InputSystems));
    // The key or click that closed a menu belongs to that menu.
    let read = read.run_if(in_state(Screen::Playing)).run_if(not(state_changed::<Screen>));
    app.add_systems(RunFixedMainLoop, read.in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop));
    app.init_resource::<OwnPing>().add_systems(Update, ping::read);
    app.add_systems(Update, (pause, rumble::rumble.run_if(in_state(Screen::Playing).or_else(in_state(Screen::Ended)))));
    app.add_systems(OnExit(Screen::Playing), |mut controls: ResMut<Controls>| {
        controls.0.iter_mut().for_each(SeatInput::release_all);
    });
}

/// The input state of each seat.
#[derive(Resource, Default)]
pub(crate) struct Controls(pub(super) [SeatInput; MAX_PLAYERS]);

impl Controls {
    /// The intents of the first `players` players for the next tick.
    pub fn take(&mut self, players: usize) -> Vec<Intent> {
        self.0[..players].iter_mut().map(SeatInput::take).collect()
    }
}

fn read(
    real_time: Res<Time<Real>>,
    time: Res<Time>,
    glyphs: Res<Glyphs>,
    mut devices: Devices,
    aim_inputs: aim::AimInputs,
    mut controls: ResMut<Controls>,
) {
    for seat in devices.seating.seats() {
        devices.select_seat(Some(seat));
        let seat_input = &mut controls.0[seat];
        let is_pad = glyphs.uses_gamepad(seat);
        seat_input.read_buttons(&devices, real_time.delta_secs());
        seat_input.read_trigger(&devices, is_pad, time.delta_secs());
        aim_inputs.aim(seat_input, &devices, seat, is_pad);
    }
}

/// Pauses on request, when the window loses the focus, and when the gamepad in use is unplugged.
fn pause(
    devices: Devices,
    glyphs: Res<Glyphs>,
    mut focus: MessageReader<WindowFocused>,
    mut connections: MessageReader<GamepadConnectionEvent>,
    mut had_focus: Local<bool>,
    session: Res<Session>,
    screen: Res<State<Screen>>,
    mut next: ResMut<NextState<Screen>>,
) {
    // A window may open without the focus, which is no reason to pause.
    let lost_focus =
        focus.read().filter(|change| std::mem::replace(&mut *had_focus, change.focused) && !change.focused).count() > 0;
    let lost_pad = connections.read().filter(|connection| connection.disconnected()).count() > 0
        && (glyphs.is_pad || devices.seating.is_co_op());
    if session.can_pause()
        && *screen.get() == Screen::Playing
        && (devices.action_just_pressed(InputAction::Pause) || lost_focus || lost_pad)
    {
        next.set(Screen::Paused);
    }
}
