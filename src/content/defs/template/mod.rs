//! Templates: the drawings under `rooms/` that rooms are built from.
//!
//! A template draws a whole room, or one piece of a kit, which is a set of one-cell templates that join into a larger
//! room. Besides tiles it has spots (tiles marked for a spawn), fixed props, and areas (tiles that bring their own
//! spawns).

mod area;
mod designation;
mod picture;
mod raw;
mod shape;
mod validation;

use glam::IVec2;
use schemars::JsonSchema;

use super::{EnemyCollection, Joins, PropDef, RoomCollection, RoomSet, TileDef};
use crate::content::Id;
use crate::grid::{Grid, Pose, Tile};

pub(crate) use area::{Amount, Area, AreaContent, Quantity};
pub(crate) use designation::{Designation, RoomSize};
pub(crate) use shape::{RawDoors, Socket, TemplateShape};
pub(in crate::content) use {raw::RawTemplate, validation::ReportLevel};

/// The most secondary layers (optional sets of replacement tiles) in a template. Every combination of them is checked,
/// so the limit is low.
pub(crate) const MAX_LAYERS: usize = 3;
/// Enemies start more than this many tiles from any door.
pub(crate) const DOOR_CLEARANCE: i32 = 3;
/// How many rows of tiles inside a door must be kept clear.
pub(crate) const DOOR_APPROACH_DEPTH: i32 = 2;

/// What may spawn on a marked tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Spot {
    Enemy,
    Loot,
    Player,
    Boss,
    Prop,
}

/// A count for each kind of [`Spot`], indexed by `spot as usize`.
pub(crate) type Capacity = [u32; Spot::ALL.len()];

impl Spot {
    pub const ALL: [Self; 5] = [Self::Enemy, Self::Loot, Self::Player, Self::Boss, Self::Prop];

    /// The spot's letter in a template's `spots`.
    pub fn glyph(self) -> char {
        ['e', 'l', 'p', 'b', 'd'][self as usize]
    }

    pub fn name(self) -> &'static str {
        ["enemy", "loot", "player", "boss", "decorator"][self as usize]
    }
}

#[derive(Debug, JsonSchema)]
#[schemars(with = "RawTemplate")]
pub(crate) struct Template {
    pub designation: Designation,
    pub shape: TemplateShape,
    /// The collections that the template adds itself to.
    pub joins: Joins<RoomCollection>,
    /// The collection of bosses that the template is made for.
    pub boss: Option<Id<EnemyCollection>>,
    /// Replaces the level's room set.
    pub furnish: Option<Id<RoomSet>>,
    /// The chance of each secondary layer.
    pub layers: Vec<f32>,
    /// The tiles for each combination of layers: bit `n` of the index says whether layer `n` is included. Void is
    /// `None`, and so is wall that touches no open tile, so a designer may fill unused space with either.
    pub tile_variants: Vec<Grid<Option<Id<TileDef>>>>,
    pub spots: Vec<(Tile, Spot)>,
    /// The number of spots of each kind.
    pub capacity: Capacity,
    /// Props that are always placed.
    pub props: Vec<(Tile, Id<PropDef>)>,
    /// Tiles that bring their own spawns. A template with any area is called handmade.
    pub areas: Vec<Area>,
}

impl Template {
    /// Whether the template is a handmade room that can take the place of an ordinary one.
    pub fn is_handmade(&self) -> bool {
        !self.areas.is_empty() && self.designation != Designation::Special
    }

    /// The offset of `tile` from the top left, after the template is rotated and mirrored by `pose`.
    pub fn posed_offset(&self, tile: Tile, pose: Pose) -> IVec2 {
        pose.point(tile.xy(), self.tile_variants[0].bounds().size)
    }
}
