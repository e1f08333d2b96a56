//! Takes effects from the queue and routes each to its handler. A handler lives in the module that owns the state it
//! changes.

mod backlog;
mod compose;
mod router;
mod strike;

#[cfg(test)]
pub(super) use router::route_one;

use crate::sim::state::prelude::*;

/// The most effects that leave the queue in one tick. The rest wait, so a chain reaction spreads over several ticks and
/// cannot hang one.
const MAX_EFFECTS_PER_TICK: usize = 24;

pub(super) fn plugin(app: &mut App) {
    app.register_resource::<EffectQueue>("effects").register_unsaved_resource::<RoutedEffects>();
    app.add_systems(BuildFloor, (|mut queue: ResMut<EffectQueue>| *queue = default()).in_set(BuildSet::Reset));
    app.add_systems(
        Tick,
        (backlog::manage, router::route_due, handle_effects(SimSet::Effects)).chain().in_set(SimSet::Effects),
    );
}
