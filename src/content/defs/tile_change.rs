//! The ways in which a tile turns into another during play.

use std::collections::BTreeSet;

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Effects, ElementDef, SoundDef, SurfaceDef, TileDef, TileKind};
use crate::content::Id;
use crate::content::read_context::Spanned;
use crate::content::units::{Between, Points, Secs};

/// One way in which a tile turns into another. Tiles change only in rooms that have been entered and are near a player.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct TileChange {
    /// What starts the change.
    pub on: TileEvent,
    /// The time from the event to the change. If several changes are under way, the first to end is made.
    #[serde(default)]
    pub delay: Between<Secs>,
    /// The tile that this one becomes.
    pub to: Spanned<Id<TileDef>>,
    /// The damage to each creature on the tile. One that flies or rolls is hurt only by a tile that becomes a wall.
    #[serde(default)]
    pub damage: Points,
    /// The sound of the change. It plays once for all the tiles that change together.
    #[serde(default)]
    pub sound: Option<Id<SoundDef>>,
    /// Effects that the room runs on the tile.
    #[serde(default)]
    pub effects: Effects,
}

/// What starts a change of a tile.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
pub(crate) enum TileEvent {
    /// Nothing is needed, so the tile lasts only for the `delay`.
    Always,
    /// The tile's room is locked for a fight.
    Fight,
    /// The tile's room is not locked.
    Calm,
    /// A creature walks on the tile.
    Step,
    /// A `Switch` effect with this name reaches the tile.
    Switch(String),
    /// A shot, strike or slam of at least this damage reaches the tile. A shot or a slam does so only at a wall.
    Hit(Points),
    /// This element is applied to the tile or, for a wall or a pit, to a tile beside it.
    Element(Id<ElementDef>),
    /// This surface lies on the tile or, for a wall or a pit, on a tile beside it.
    Surface(Id<SurfaceDef>),
    /// One of the four tiles beside it is of this kind.
    Beside(Id<TileDef>),
}

impl TileChange {
    /// Whether a walker on the tile is hurt by the change, or loses the floor. `tiles` is the table of all tiles.
    pub fn is_dangerous(&self, tiles: &[TileDef]) -> bool {
        self.damage.0 > 0 || tiles.get(self.to.index()).is_some_and(|to| to.kind != TileKind::Floor)
    }
}

impl TileDef {
    /// This tile, and every tile that it can become through the changes that `is_followed` accepts.
    pub fn states<'a>(&'a self, tiles: &'a [Self], is_followed: fn(&TileChange) -> bool) -> Vec<&'a Self> {
        let (mut states, mut seen, mut position) = (vec![self], BTreeSet::new(), 0);
        while let Some(&state) = states.get(position) {
            position += 1;
            let next = state.changes.iter().filter(|change| is_followed(change)).map(|change| change.to.index());
            states.extend(next.filter(|&index| seen.insert(index)).filter_map(|index| tiles.get(index)));
        }
        states
    }

    /// Whether the tile can be walked on now, but may later hurt or stop being floor.
    pub fn is_unstable(&self, tiles: &[Self]) -> bool {
        self.kind == TileKind::Floor
            && !self.changes.is_empty()
            && *self.is_unstable.get_or_init(|| {
                let mut changes = self.states(tiles, |_| true).into_iter().flat_map(|state| &state.changes);
                changes.any(|change| change.is_dangerous(tiles))
            })
    }

    /// Whether the tile can be walked on in every state. Only such tiles count as a way through a room.
    pub fn is_lasting_ground(&self, tiles: &[Self]) -> bool {
        self.kind.is_ground() && !self.is_unstable(tiles)
    }

    /// Whether something can be left on the tile: it is lasting ground, and neither moves nor has a track.
    pub fn is_steady(&self, tiles: &[Self]) -> bool {
        self.is_lasting_ground(tiles) && !self.moves_things()
    }
}
