//! Decides when the view rebuilds its terrain, and when it drops its transient state.
//!
//! Restoring a stored state of the same floor, as a seek in a replay does, may take the simulation backwards. The
//! terrain meshes are kept then, but particles, animations and easing belong to the old moment and are reset.

use super::prelude::*;
use crate::content::units::Ticks;
use crate::sim::state::{CurrentFloor, Run};

/// The most that one frame of play can advance a run, with a margin. The longest frame at 8 times speed is one second.
const MAX_FRAME_ADVANCE: Ticks = Ticks::from_secs(1.25);

/// A run condition: whether the floor or the content has changed.
pub(super) fn terrain_changed(floor: Res<CurrentFloor>, content: Res<Content>) -> bool {
    floor.is_changed() || content.is_changed()
}

/// A run condition: whether the terrain has changed, or the run's tick has jumped back or far ahead.
pub(crate) fn needs_reset(
    floor: Res<CurrentFloor>,
    content: Res<Content>,
    run: Res<Run>,
    mut last_tick: Local<Ticks>,
) -> bool {
    let previous = std::mem::replace(&mut *last_tick, run.ticks);
    let has_jumped = run.ticks.0.checked_sub(previous.0).is_none_or(|advance| advance > MAX_FRAME_ADVANCE.0);
    has_jumped || terrain_changed(floor, content)
}
