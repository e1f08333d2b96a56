//! Props and mobs that follow a path, and loose props that belts and currents carry. The only writer of [`Mover`].

mod carry;
mod paths;
mod ram;

use crate::sim::state::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Launch>().register_component::<Mover>("mover");
    app.add_systems(Tick, (paths::follow_paths, carry::carry_props).chain().in_set(SimSet::Paths));
    app.add_systems(Tick, ram::ram.in_set(SimSet::Ramming));
    app.add_systems(Tick, paths::launch.in_set(SimSet::Launches));
}
