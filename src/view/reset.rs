//! Decides when the view drops its transient state.
//!
//! Restoring a stored state, as a seek in a replay does, may take the simulation backwards. Particles, animations and
//! easing belong to the old moment then, and are reset.

use super::prelude::*;
use crate::content::units::Ticks;
use crate::sim::state::{CurrentFloor, Run};

/// The most that one frame of play can advance a run, with a margin. The longest frame at 8 times speed is one second.
const MAX_FRAME_ADVANCE: Ticks = Ticks::from_secs(1.25);

/// A run condition: whether the floor or the content has changed, or the run's tick has jumped back or far ahead.
pub(crate) fn needs_reset(
    floor: Res<CurrentFloor>,
    content: Res<Content>,
    run: Res<Run>,
    mut last_tick: Local<Ticks>,
) -> bool {
    let previous = std::mem::replace(&mut *last_tick, run.ticks);
    let has_jumped = run.ticks.0.checked_sub(previous.0).is_none_or(|advance| advance > MAX_FRAME_ADVANCE.0);
    has_jumped || floor.is_changed() || content.is_changed()
}
