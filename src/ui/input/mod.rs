//! Turns the keyboard, the mouse and gamepads into an [`Intent`] for each player.

mod aim;
mod brand;
mod cursor;
mod devices;
pub(crate) mod driver;
mod focus;
mod glyphs;
mod hand;
mod layout;
mod modifiers;
mod mouse;
mod pad;
mod rumble;
mod seating;
pub(crate) mod shortcuts;
#[cfg(test)]
mod tests;
mod typing;

use bevy::input::InputSystems;
use bevy::input::gamepad::GamepadConnectionEvent;
use bevy::prelude::*;
use bevy::window::WindowFocused;

pub(super) use cursor::Cursor;
pub(super) use devices::Devices;
pub(crate) use glyphs::Glyphs;
pub(super) use pad::Pad;
pub(super) use seating::Seating;
pub(super) use typing::{Edit, Typing};

use crate::records::Session;
use crate::settings::Action;
use crate::sim::Intent;
use crate::sim::state::MAX_PLAYERS;
use crate::view::screen::Screen;
use hand::Hand;
use modifiers::HeldModifiers;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Controls>().init_resource::<Glyphs>().init_resource::<Seating>();
    app.init_resource::<focus::Focus>().init_resource::<mouse::MouseActivity>();
    app.init_resource::<Cursor>().init_resource::<Typing>().init_resource::<Session>();
    let prepare = (
        focus::track,
        pad::connect,
        pad::update,
        mouse::track,
        cursor::confine,
        typing::read,
        layout::track,
        seating::seat,
        glyphs::follow,
    );
    app.add_systems(PreUpdate, prepare.chain().after(InputSystems));
    // The key or click that closed a menu belongs to that menu.
    let read = read.run_if(in_state(Screen::Playing)).run_if(not(state_changed::<Screen>));
    app.add_systems(RunFixedMainLoop, read.in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop));
    app.add_systems(Update, (pause, rumble::rumble.run_if(in_state(Screen::Playing).or_else(in_state(Screen::Ended)))));
    app.add_systems(OnExit(Screen::Playing), |mut controls: ResMut<Controls>| {
        controls.0.iter_mut().for_each(Hand::let_go)
    });
}

/// By seat.
#[derive(Resource, Default)]
pub(crate) struct Controls(pub(super) [Hand; MAX_PLAYERS]);

impl Controls {
    /// The intents of so many `players` for the next tick.
    pub fn take(&mut self, players: usize) -> Vec<Intent> {
        self.0.iter_mut().take(players).map(Hand::take).collect()
    }
}

fn read(
    real: Res<Time<Real>>,
    time: Res<Time>,
    glyphs: Res<Glyphs>,
    (mut devices, sights): (Devices, aim::Sights),
    mut controls: ResMut<Controls>,
) {
    for seat in devices.seating.seats() {
        devices.attend(Some(seat));
        let (hand, is_pad) = (&mut controls.0[seat], glyphs.is_on_a_pad(seat));
        hand.read_buttons(&devices, real.delta_secs());
        hand.read_trigger(&devices, is_pad, time.delta_secs());
        sights.aim(hand, &devices, seat, is_pad);
    }
}

/// Besides on request, when the window loses the focus or the gamepad in use is unplugged.
fn pause(
    devices: Devices,
    glyphs: Res<Glyphs>,
    mut focus: MessageReader<WindowFocused>,
    mut plugs: MessageReader<GamepadConnectionEvent>,
    mut had_focus: Local<bool>,
    session: Res<Session>,
    screen: Res<State<Screen>>,
    mut next: ResMut<NextState<Screen>>,
) {
    // A window may open without the focus, which is no reason to pause.
    let lost_focus =
        focus.read().filter(|change| std::mem::replace(&mut *had_focus, change.focused) && !change.focused).count() > 0;
    let lost_pad =
        plugs.read().filter(|plug| plug.disconnected()).count() > 0 && (glyphs.is_pad || devices.seating.is_shared);
    if session.can_pause()
        && *screen.get() == Screen::Playing
        && (devices.begins(Action::Pause) || lost_focus || lost_pad)
    {
        next.set(Screen::Paused);
    }
}
