//! Runs each mob's `Behaviour`: waking, steering, winding up, attacking and changing state. The only writer of [`Ai`].

mod decide;
mod flow;
mod steering;
mod targets;

use crate::sim::state::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.register_component::<Ai>("ai");
    app.register_unsaved_resource::<targets::Targets>().register_unsaved_resource::<flow::FlowFields>();
    let systems = (targets::list_targets, flow::refresh, decide::choose_transitions.pipe(decide::update_mobs));
    app.add_systems(Tick, systems.chain().in_set(SimSet::Ai));
}
