//! Elements at work: on the surfaces of tiles, and as statuses on creatures and props.
//! Nothing here knows fire from frost.

use crate::sim::state::prelude::*;
mod statuses;
mod surfaces;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<TileTouched>().add_message::<BodyTouched>().add_message::<SurfaceChanged>();
    app.init_resource::<Surfaces>();
    app.add_systems(BuildFloor, surfaces::install.in_set(BuildSet::Reset));
    let on_tiles = (statuses::radiate, surfaces::age, surfaces::spill, surfaces::react).chain();
    let on_bodies = (statuses::soak, statuses::bestow, statuses::afflict, statuses::age).chain();
    app.add_systems(Tick, (on_tiles, on_bodies).chain().in_set(SimSet::Elements));
}
