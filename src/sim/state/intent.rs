//! One player's input for one tick. Nothing else changes the simulation.

use std::f32::consts::TAU;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Assists, Player};
use crate::dungeon::floor::RoomId;

const WALK_STEPS: f32 = 127.0;
const AIM_STEPS: f32 = 65536.0;
/// Quantisation steps in one tile of aim distance.
const REACH_STEPS: f32 = 8.0;
/// A bit of `buttons` that no `Button` has.
const ROAMS: u16 = 1 << 15;

/// Something that a player presses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Button {
    /// The trigger was pulled since the last tick.
    Fire,
    /// The trigger is down. Unlike the other buttons, this is set on every tick for which it is held.
    HoldFire,
    /// Dodge roll.
    Roll,
    /// Grab, buy, talk or use.
    Use,
    /// Put down the weapon in hand.
    Drop,
    /// Change to the other weapon.
    Swap,
    /// Refill the magazine.
    Reload,
    /// Read the scroll.
    Scroll,
    /// Kick.
    Kick,
}

/// What one player wants to do in one tick, quantised so that it records exactly.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Intent {
    walk: [i8; 2],
    aim: u16,
    /// The quantised distance to the aim point, or zero if the aim is only a direction.
    reach: u8,
    buttons: u16,
    #[serde(rename = "destination")]
    request: Option<Request>,
}

/// What a player asks for from the map or a menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
enum Request {
    Travel(RoomId),
    Assists(Assists),
}

impl Intent {
    /// Walks towards `direction`, at full speed if its length is 1 or more. `y` is down.
    pub fn walking(self, direction: Vec2) -> Self {
        Self { walk: (direction.clamp_length_max(1.0) * WALK_STEPS).round().as_i8vec2().into(), ..self }
    }

    /// Aims towards `direction`.
    pub fn aiming(self, direction: Vec2) -> Self {
        Self { aim: (direction.to_angle() / TAU * AIM_STEPS).round() as i32 as u16, ..self }
    }

    /// Aims at the point `offset` tiles from the player, where thrown weapons land.
    pub fn aiming_at(self, offset: Vec2) -> Self {
        Self { reach: ((offset.length() * REACH_STEPS) as u8).max(1), ..self.aiming(offset) }
    }

    /// Also presses `button`.
    pub fn pressing(self, button: Button) -> Self {
        Self { buttons: self.buttons | (1 << button as u16), ..self }
    }

    /// Also asks to fast-travel to `room`, numbered as in a floor's JSON. The room must have been cleared.
    pub fn travelling(self, room: usize) -> Self {
        Self { request: u16::try_from(room).ok().map(|_| Request::Travel(RoomId::new(room))), ..self }
    }

    pub(crate) fn destination(self) -> Option<RoomId> {
        if let Some(Request::Travel(room)) = self.request { Some(room) } else { None }
    }

    /// Also asks for the run to have `assists` from now on, unless it already asks to travel.
    pub(crate) fn changing_assists(self, assists: Assists) -> Self {
        Self { request: self.request.or(Some(Request::Assists(assists))), ..self }
    }

    pub(crate) fn assists(self) -> Option<Assists> {
        if let Some(Request::Assists(assists)) = self.request { Some(assists) } else { None }
    }

    /// Also says that the player has a camera of their own, so that the players need not be kept together.
    pub(crate) fn roaming(self) -> Self {
        Self { buttons: self.buttons | ROAMS, ..self }
    }

    pub(crate) fn roams(self) -> bool {
        self.buttons & ROAMS != 0
    }

    /// This without its single presses: the walk, the aim and a held trigger.
    pub(crate) fn held(self) -> Self {
        Self { buttons: self.buttons & (1 << Button::HoldFire as u16 | ROAMS), request: None, ..self }
    }

    /// The direction to walk in, of length 1 at most.
    pub fn walk(self) -> Vec2 {
        (Vec2::from(self.walk.map(f32::from)) / WALK_STEPS).clamp_length_max(1.0)
    }

    /// The direction of aim, of length 1.
    pub fn aim(self) -> Vec2 {
        Vec2::from_angle(f32::from(self.aim) / AIM_STEPS * TAU)
    }

    /// The distance to the aim point in tiles, or `None` if the aim is only a direction.
    pub fn reach(self) -> Option<f32> {
        (self.reach > 0).then(|| f32::from(self.reach) / REACH_STEPS)
    }

    /// Whether `button` is pressed.
    pub fn presses(self, button: Button) -> bool {
        self.buttons & (1 << button as u16) != 0
    }
}

/// An [`Intent`] as a recording holds it: walk, aim, reach, buttons and request.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct PackedIntent(
    i8,
    i8,
    u16,
    u8,
    u16,
    #[serde(default, skip_serializing_if = "Option::is_none")] Option<Request>,
);

impl From<Intent> for PackedIntent {
    fn from(Intent { walk: [x, y], aim, reach, buttons, request }: Intent) -> Self {
        Self(x, y, aim, reach, buttons, request)
    }
}

impl PackedIntent {
    pub fn intent(self) -> Intent {
        let Self(x, y, aim, reach, buttons, request) = self;
        Intent { walk: [x, y], aim, reach, buttons, request }
    }
}

/// An [`Intent`] as it crosses the network, with what changes most often first. It cannot ask for assists.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct IntentBytes([u8; 9]);

impl From<Intent> for IntentBytes {
    fn from(intent: Intent) -> Self {
        let room = intent.destination().map_or(0, |room| (room.index() as u16).wrapping_add(1));
        let [[aim_0, aim_1], [buttons_0, buttons_1], [room_0, room_1]] =
            [intent.aim, intent.buttons, room].map(u16::to_le_bytes);
        let [x, y] = intent.walk.map(i8::cast_unsigned);
        Self([x, y, aim_0, aim_1, intent.reach, buttons_0, buttons_1, room_0, room_1])
    }
}

impl From<IntentBytes> for Intent {
    fn from(IntentBytes([x, y, aim_0, aim_1, reach, buttons_0, buttons_1, room_0, room_1]): IntentBytes) -> Self {
        let [aim, buttons, room] = [[aim_0, aim_1], [buttons_0, buttons_1], [room_0, room_1]].map(u16::from_le_bytes);
        let request = room.checked_sub(1).map(|room| Request::Travel(RoomId::new(room.into())));
        Self { walk: [x, y].map(u8::cast_signed), aim, reach, buttons, request }
    }
}

/// The intents of this tick, by player.
#[derive(Resource, Default)]
pub(crate) struct Intents(pub Vec<Intent>);

impl Intents {
    pub fn of(&self, player: &Player) -> Intent {
        self.0.get(usize::from(player.seat)).copied().unwrap_or_default()
    }
}
