//! Applies elements to the surfaces of tiles, and as statuses to creatures and props. The content defines every
//! element; this code has no special case for any of them.

mod statuses;
mod surfaces;

pub(super) use statuses::{cure, give};
pub(super) use surfaces::spill;

use crate::sim::state::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<TileTouched>().add_message::<BodyTouched>().add_message::<SurfaceChanged>();
    app.register_resource::<Surfaces>("surfaces").register_component::<Statuses>("statuses");
    app.add_systems(BuildFloor, surfaces::load_from_floor.in_set(BuildSet::Reset));
    let on_tiles =
        (statuses::ignite_tiles, surfaces::advance_timers, handle_effects(SimSet::Surfaces), surfaces::react);
    app.add_systems(Tick, on_tiles.chain().in_set(SimSet::Surfaces));
    let on_bodies = (
        statuses::apply_surfaces,
        handle_effects(SimSet::Statuses),
        statuses::apply_elements,
        statuses::advance_timers,
        statuses::end_charms,
    );
    app.add_systems(Tick, on_bodies.chain().in_set(SimSet::Statuses));
}
