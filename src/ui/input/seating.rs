//! Assigns gamepads to players. A player's seat is their index in the list of players, from 0.

use bevy::prelude::*;

use super::{LOCAL_SEATS, Pad};
use crate::sim::state::Player;

/// A single player uses every gamepad. With two players, each keeps their own gamepad, even while it is unplugged.
#[derive(Resource, Default, PartialEq)]
pub(in crate::ui) struct Seating {
    pub is_co_op: bool,
    /// The gamepad of each seat.
    pads: [Option<Entity>; LOCAL_SEATS],
    /// Whether the second player has no gamepad.
    pub lacks_gamepad: bool,
}

impl Seating {
    pub fn seats(&self) -> std::ops::Range<usize> {
        0..if self.is_co_op { LOCAL_SEATS } else { 1 }
    }

    pub fn is_assigned(&self, seat: usize, pad: Entity) -> bool {
        !self.is_co_op || self.pads[seat] == Some(pad)
    }
}

/// Gives each unassigned gamepad to a player who lacks one, starting with the second player, who has no keyboard.
pub(super) fn assign_pads(players: Query<(), With<Player>>, pads: Query<(Entity, &Pad)>, mut seating: ResMut<Seating>) {
    if players.count() < LOCAL_SEATS {
        *seating = default();
        return;
    }
    let pads: Vec<_> = pads.iter().filter(|(_, pad)| !pad.is_ignored).map(|(entity, _)| entity).collect();
    let mut unassigned: Vec<_> = pads.iter().copied().filter(|&pad| !seating.pads.contains(&Some(pad))).collect();
    unassigned.sort_by_key(|pad| pad.index());
    for assigned in seating.pads.iter_mut().rev().filter(|assigned| assigned.is_none_or(|pad| !pads.contains(&pad))) {
        *assigned = unassigned.pop().or(*assigned);
    }
    seating.is_co_op = true;
    seating.lacks_gamepad = seating.pads[1].is_none_or(|pad| !pads.contains(&pad));
}
