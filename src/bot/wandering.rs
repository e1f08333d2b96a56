//! Walks to arbitrary places in the room, to find an enemy or to get out of a deadlock.

use bevy::prelude::*;

use super::inputs::{BotInputs, BotPlayer};
use super::skill::hash_noise;
use crate::content::units::Ticks;

/// How long the bot heads for one place.
const WAYPOINT_TIME: Ticks = Ticks(220);
/// A stalled bot wanders for one in this many of those times.
const DETOUR_SPACING: u32 = 3;

pub(super) fn direction(inputs: &BotInputs, me: &BotPlayer) -> Vec2 {
    let period = u64::from(inputs.run.ticks.0 / WAYPOINT_TIME.0);
    let waypoint =
        me.bounds.centre() + Vec2::new(hash_noise(period), hash_noise(!period)) * me.bounds.size.as_vec2() * 0.4;
    inputs.direction_to(me, inputs.terrain.nearest_ground(me.bounds, waypoint))
}

/// The direction of a detour, if it is time for a stalled bot to take one. The shortest path can fail for ever: it may lead
/// up a belt that is too fast, or round a railing on the other side from an enemy that is also coming round it.
pub(super) fn detour(inputs: &BotInputs, me: &BotPlayer) -> Option<Vec2> {
    (inputs.run.ticks.0 / WAYPOINT_TIME.0).is_multiple_of(DETOUR_SPACING).then(|| direction(inputs, me))
}
