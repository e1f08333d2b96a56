//! Which gamepad is whose.

use bevy::prelude::*;

use super::Pad;
use crate::sim::state::{MAX_PLAYERS, Player};

/// One player has them all. Of two, each keeps their own, even while it is unplugged.
#[derive(Resource, Default, PartialEq)]
pub(in crate::ui) struct Seating {
    pub is_shared: bool,
    pads: [Option<Entity>; MAX_PLAYERS],
    /// Whether the second player has nothing to play with.
    pub is_short: bool,
}

impl Seating {
    pub fn seats(&self) -> std::ops::Range<usize> {
        0..if self.is_shared { MAX_PLAYERS } else { 1 }
    }

    pub fn gives(&self, seat: usize, pad: Entity) -> bool {
        !self.is_shared || self.pads[seat] == Some(pad)
    }
}

/// A gamepad that is nobody's goes to a player who lacks one: first to the second, who has no keyboard.
pub(super) fn seat(players: Query<(), With<Player>>, pads: Query<(Entity, &Pad)>, mut seating: ResMut<Seating>) {
    if players.count() < MAX_PLAYERS {
        *seating = default();
        return;
    }
    let pads: Vec<_> = pads.iter().filter(|(_, pad)| !pad.is_ignored).map(|(entity, _)| entity).collect();
    let mut spare: Vec<_> = pads.iter().copied().filter(|&pad| !seating.pads.contains(&Some(pad))).collect();
    spare.sort_by_key(|pad| pad.index());
    for claim in seating.pads.iter_mut().rev().filter(|claim| claim.is_none_or(|pad| !pads.contains(&pad))) {
        *claim = spare.pop().or(*claim);
    }
    (seating.is_shared, seating.is_short) = (true, seating.pads[1].is_none_or(|pad| !pads.contains(&pad)));
}
