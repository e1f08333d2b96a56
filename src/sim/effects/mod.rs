//! Effects: where they come from and whom they are for. The plugin that owns what an effect changes acts on it.

use crate::sim::state::prelude::*;
mod events;
mod queue;
mod strike;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<ActiveEffect>().add_message::<GameEvent>().init_resource::<EffectQueue>();
    app.add_systems(BuildFloor, (|mut queue: ResMut<EffectQueue>| *queue = default()).in_set(BuildSet::Reset));
    app.add_systems(
        Tick,
        (events::keep_time, events::answer, queue::release, strike::strike).chain().in_set(SimSet::Effects),
    );
    app.add_systems(Tick, (events::credit_kills, events::answer).chain().in_set(SimSet::Events));
}
