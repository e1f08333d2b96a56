//! The tiles that have changed since the floor was generated, and the changes that are under way.

use std::collections::BTreeMap;

use bevy::ecs::system::SystemParam;

use super::prelude::*;
use crate::content::defs::{PropDef, TileChange, TileDef, TileEvent, TileKind};

/// A dangerous change of a tile is shown for at most this long before it happens.
pub(crate) const TILE_WARNING: Ticks = Ticks::from_secs(1.5);

#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct TileStates {
    /// The time for which each room with changing tiles has been entered and active. Its tiles keep time by it.
    #[serde(with = "skip_missing::map")]
    pub clocks: BTreeMap<RoomId, Ticks>,
    /// A tile that is not listed is as it was generated.
    #[serde(with = "skip_missing::map")]
    pub tiles: BTreeMap<Tile, TileState>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct TileState {
    pub tile: Id<TileDef>,
    /// The time on the room's clock at which the tile last changed.
    pub since: Ticks,
    pub pending: Option<PendingChange>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct PendingChange {
    /// The position in the tile's `changes`.
    pub index: usize,
    /// The time on the room's clock at which the change is made.
    pub due: Ticks,
}

/// A tile has turned into another.
#[derive(Message, Clone, Copy)]
pub(crate) struct TileChanged {
    pub at: Tile,
    pub from: Id<TileDef>,
    pub to: Id<TileDef>,
}

impl TileStates {
    /// The tile that is at `at` now, or `None` off the floor.
    pub fn at(&self, floor: &crate::dungeon::Floor, at: Tile) -> Option<Id<TileDef>> {
        self.tiles.get(&at).map(|state| state.tile).or_else(|| floor.tiles.get(at).copied())
    }

    /// The time since the tile at `at` of `room` changed, if it ever has.
    pub fn age(&self, room: RoomId, at: Tile) -> Option<Ticks> {
        let since = self.tiles.get(&at).map(|state| state.since).filter(|since| !since.is_zero())?;
        Some(Ticks(self.clocks.get(&room)?.0.saturating_sub(since.0)))
    }
}

/// Reads the tiles as they are now.
#[derive(SystemParam)]
pub(crate) struct CurrentTiles<'w> {
    content: Res<'w, Content>,
    floor: Res<'w, CurrentFloor>,
    states: Res<'w, TileStates>,
}

impl CurrentTiles<'_> {
    pub fn id(&self, at: Tile) -> Option<Id<TileDef>> {
        self.states.at(&self.floor, at)
    }

    pub fn def(&self, at: Tile) -> Option<&TileDef> {
        Some(&self.content[self.id(at)?])
    }

    /// Whether `prop` falls or sinks if it rests on `at`.
    pub fn sinks(&self, terrain: &Terrain, prop: &PropDef, at: Tile) -> bool {
        terrain.is(at, Mask::PIT) && self.def(at).is_none_or(|tile| !prop.floats_on(tile))
    }

    /// The time until the floor at `at` of `room` hurts or gives way, if that is near enough to be shown.
    pub fn danger_in(&self, room: RoomId, at: Tile) -> Option<Ticks> {
        let state = self.states.tiles.get(&at)?;
        let PendingChange { index, due } = state.pending?;
        let tile = &self.content[state.tile];
        let is_dangerous = tile.kind == TileKind::Floor && tile.changes.get(index)?.is_dangerous(self.content.tiles());
        let left = Ticks(due.0.saturating_sub(self.states.clocks.get(&room)?.0));
        (is_dangerous && left <= TILE_WARNING).then_some(left)
    }

    /// The change that a `Switch` of this name would start at `at`.
    pub fn switched(&self, at: Tile, name: &str) -> Option<&TileChange> {
        self.def(at)?.changes.iter().find(|change| matches!(&change.on, TileEvent::Switch(own) if own == name))
    }
}
