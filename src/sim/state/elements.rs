//! Statuses on bodies, surfaces on tiles, and the messages that apply elements to both.

use super::prelude::*;
use crate::content::defs::{ElementDef, Sprite, StatusDef, SurfaceDef};
use crate::grid::{Bounds, Grid};
use std::collections::BTreeMap;
use std::sync::Arc;

/// Applies an element to the surface of a tile, and to the props on that tile.
#[derive(Message, Clone, Copy)]
pub(crate) struct TileTouched {
    pub element: Id<ElementDef>,
    pub at: Tile,
    /// The direction in which the element blows, or zero.
    pub direction: Vec2,
}

impl TileTouched {
    pub fn without_direction(element: Id<ElementDef>, at: Tile) -> Self {
        Self { element, at, direction: Vec2::ZERO }
    }
}

/// Applies an element to a creature or a prop.
#[derive(Message, Clone, Copy)]
pub(crate) struct BodyTouched {
    pub element: Id<ElementDef>,
    pub target: Entity,
}

#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Statuses(#[serde(deserialize_with = "skip_missing::list")] pub Vec<ActiveStatus>);

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct ActiveStatus {
    pub status: Id<StatusDef>,
    pub age: Ticks,
    #[serde(rename = "left")]
    pub time_left: Ticks,
}

impl Statuses {
    pub fn has(&self, status: Id<StatusDef>) -> bool {
        self.0.iter().any(|active| active.status == status)
    }

    /// Oldest first.
    pub fn defs<'a>(&'a self, content: &'a Content) -> impl Iterator<Item = &'a StatusDef> {
        self.0.iter().map(|active| &content[active.status])
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The statuses that stun, each with its full duration.
    pub fn stunning<'a>(&'a self, content: &'a Content) -> impl Iterator<Item = (&'a ActiveStatus, Ticks)> {
        self.0
            .iter()
            .filter(|active| content[active.status].stuns)
            .map(|active| (active, content[active.status].lasts.ticks()))
    }

    pub fn is_burning(&self, content: &Content) -> bool {
        self.defs(content).any(|status| status.burns.is_some())
    }

    /// Adds `status`, and returns whether it is new. Giving a status again extends it without delaying its periodic
    /// damage.
    pub fn give(&mut self, content: &Content, status: Id<StatusDef>, left: Ticks) -> bool {
        if let Some(active) = self.0.iter_mut().find(|active| active.status == status) {
            active.time_left = active.time_left.max(left);
            return false;
        }
        self.0.retain(|active| !content[status].ends.contains(&active.status));
        let is_new = !self.defs(content).any(|active| active.ends.contains(&status));
        if is_new {
            self.0.push(ActiveStatus { status, age: Ticks::ZERO, time_left: left });
        }
        is_new
    }

    /// Gives `status` to a creature for the status's default duration, unless the creature is immune. Returns whether
    /// it is new.
    pub fn give_to_creature(&mut self, content: &Content, modifiers: &Modifiers, status: Id<StatusDef>) -> bool {
        !modifiers.is_immune(status) && self.give(content, status, content[status].lasts.ticks())
    }

    /// The status that `element` would give, which may depend on the statuses that are already present.
    pub fn outcome(&self, element: &ElementDef) -> Option<Id<StatusDef>> {
        element.combines.iter().find(|&(&with, _)| self.has(with)).map(|(_, &both)| both).or(element.gives)
    }
}

#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Surfaces {
    /// Checkpoints share the grid until a tile changes.
    #[serde(serialize_with = "serialize_shared", deserialize_with = "surfaces_or_none")]
    pub tiles: Arc<Grid<Option<Id<SurfaceDef>>>>,
    /// Timers exist only for surfaces that spread or expire, so a tick skips all other tiles.
    #[serde(rename = "clocks", with = "skip_missing::map")]
    pub timers: BTreeMap<Tile, SurfaceTimer>,
    /// The mark that an expired surface has left on each tile, such as a scorch.
    #[serde(with = "skip_missing::map")]
    pub scars: BTreeMap<Tile, Id<Sprite>>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct SurfaceTimer {
    pub age: Ticks,
    pub left: Option<Ticks>,
}

fn serialize_shared<S: serde::Serializer>(shared: &Arc<impl Serialize>, serializer: S) -> Result<S::Ok, S::Error> {
    shared.as_ref().serialize(serializer)
}

fn surfaces_or_none<'de, D: serde::Deserializer<'de>>(
    deserializer: D,
) -> Result<Arc<Grid<Option<Id<SurfaceDef>>>>, D::Error> {
    let stored = Grid::<skip_missing::MaybeMissing<Option<_>>>::deserialize(deserializer)?;
    Ok(Arc::new(Grid::from_fn(stored.bounds(), |at| stored[at].0.flatten())))
}

impl Surfaces {
    pub fn fits(&self, floor: Bounds) -> bool {
        self.tiles.bounds() == floor && self.timers.keys().all(|&at| floor.contains(at))
    }

    pub fn at(&self, at: Tile) -> Option<Id<SurfaceDef>> {
        self.tiles.get(at).copied().flatten()
    }

    /// The age of the surface at `at`, if it is a surface that spreads or expires.
    pub fn age(&self, at: Tile) -> Option<Ticks> {
        self.timers.get(&at).map(|timer| timer.age)
    }

    pub fn scar(&self, at: Tile) -> Option<Id<Sprite>> {
        self.scars.get(&at).copied()
    }
}

/// The surface of a tile has changed.
#[derive(Message)]
pub(crate) struct SurfaceChanged(pub Tile);
