//! Elements at work: on the surfaces of tiles, and as statuses on creatures and props.
//! Nothing here knows fire from frost.

mod statuses;
mod surfaces;

pub(crate) use statuses::Statuses;
pub(super) use surfaces::Resurfaced;
pub(crate) use surfaces::Surfaces;

use super::prelude::*;
use crate::content::defs::ElementDef;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<TileTouched>().add_message::<BodyTouched>().add_message::<Resurfaced>();
    app.init_resource::<Surfaces>();
    app.add_systems(BuildFloor, surfaces::install.in_set(BuildSet::Reset));
    let on_tiles = (statuses::radiate, surfaces::age, surfaces::spill, surfaces::react).chain();
    let on_bodies = (statuses::soak, statuses::bestow, statuses::afflict, statuses::age).chain();
    app.add_systems(Tick, (on_tiles, on_bodies).chain().in_set(SimSet::Elements));
}

/// An element reaches the surface of a tile, and the props on it.
#[derive(Message, Clone, Copy)]
pub(super) struct TileTouched {
    pub element: Id<ElementDef>,
    pub at: Tile,
    /// The way that it blows, or zero.
    pub way: Vec2,
}

impl TileTouched {
    fn still(element: Id<ElementDef>, at: Tile) -> Self {
        Self { element, at, way: Vec2::ZERO }
    }
}

/// An element reaches a creature or a prop.
#[derive(Message, Clone, Copy)]
pub(super) struct BodyTouched {
    pub element: Id<ElementDef>,
    pub target: Entity,
    pub by: Side,
}
