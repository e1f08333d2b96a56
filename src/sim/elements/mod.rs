//! Applies elements to the surfaces and gas of tiles, and as statuses to creatures and props. The content defines every
//! element; this code has no special case for any of them.

mod gases;
mod statuses;
mod surfaces;

pub(super) use gases::release;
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
    app.add_systems(Tick, surfaces::follow_tiles.in_set(SimSet::TileSurfaces));
    app.register_resource::<Gases>("gases");
    app.add_systems(BuildFloor, (|mut gases: ResMut<Gases>| gases.0.clear()).in_set(BuildSet::Reset));
    app.add_systems(Tick, (gases::spread, handle_effects(SimSet::Gases), gases::react).chain().in_set(SimSet::Gases));
    let on_bodies = (
        statuses::apply_surfaces,
        statuses::apply_gases,
        handle_effects(SimSet::Statuses),
        statuses::apply_elements,
        statuses::advance_timers,
        statuses::end_charms,
    );
    app.add_systems(Tick, on_bodies.chain().in_set(SimSet::Statuses));
}
