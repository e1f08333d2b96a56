//! Assigns gamepads to players. A player's seat is their index in the list of players, from 0.

use bevy::prelude::*;

use super::Pad;
use crate::sim::state::{MAX_PLAYERS, Player};
use crate::view::remote::LocalPlayer;

/// A single player uses every gamepad. In co-op each keeps their own gamepad, even while it is unplugged.
#[derive(Resource, Default, PartialEq)]
pub(in crate::ui) struct Seating {
    /// The seats that are played at this machine, in order.
    seats: Vec<usize>,
    /// The gamepad of each seat.
    pads: [Option<Entity>; MAX_PLAYERS],
    /// The gamepads that are plugged in and not ignored.
    connected: Vec<Entity>,
}

impl Seating {
    pub fn is_co_op(&self) -> bool {
        self.seats.len() > 1
    }

    pub fn seats(&self) -> Vec<usize> {
        if self.is_co_op() { self.seats.clone() } else { vec![self.first_seat()] }
    }

    /// The seat of the player who has the keyboard.
    pub fn first_seat(&self) -> usize {
        self.seats.first().copied().unwrap_or_default()
    }

    pub fn is_assigned(&self, seat: usize, pad: Entity) -> bool {
        !self.is_co_op() || self.pads[seat] == Some(pad)
    }

    /// Whether the player in `seat` has nothing to play with. The first always has the keyboard.
    pub fn lacks_gamepad(&self, seat: usize) -> bool {
        seat != self.first_seat() && !self.has_gamepad(seat)
    }

    fn has_gamepad(&self, seat: usize) -> bool {
        self.pads[seat].is_some_and(|pad| self.connected.contains(&pad))
    }
}

/// Gives each unassigned gamepad to a player who lacks one, in the order in which they were plugged in. The first
/// player has the keyboard, and so gets one only if it is left over.
pub(super) fn assign_pads(
    players: Query<&Player, LocalPlayer>,
    pads: Query<(Entity, &Pad)>,
    mut seating: ResMut<Seating>,
) {
    let mut seats: Vec<usize> = players.iter().map(|player| player.seat.into()).collect();
    seats.sort_unstable();
    if seating.seats != seats {
        *seating = Seating { seats: seats.clone(), ..default() };
    }
    seating.connected = pads.iter().filter(|(_, pad)| !pad.is_ignored).map(|(entity, _)| entity).collect();
    seating.connected.sort_by_key(|pad| pad.index());
    let unassigned: Vec<_> =
        seating.connected.iter().copied().filter(|&pad| !seating.pads.contains(&Some(pad))).collect();
    seats.retain(|&seat| !seating.has_gamepad(seat));
    if unassigned.len() < seats.len() {
        seats.retain(|&seat| seat != seating.first_seat());
    }
    for (seat, pad) in seats.into_iter().zip(unassigned) {
        seating.pads[seat] = Some(pad);
    }
}
