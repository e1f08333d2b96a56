//! Room templates: the picture of a room, or of one piece of a kit, with its spots, fixed props and painted areas.

mod area;
mod designation;
mod frame;
mod picture;
mod raw;
mod soundness;

use glam::IVec2;

use super::{Joins, PropDef, RoomCollection, TileDef};
use crate::content::Id;
use crate::grid::{Grid, Pose, Tile};

pub(crate) use area::{Amount, Area, Asked, Quantity};
pub(crate) use designation::{Designation, RoomSize};
#[cfg(feature = "window")]
pub(crate) use frame::RawDoors;
pub(crate) use frame::{Frame, Socket};
pub(in crate::content) use {raw::RawTemplate, soundness::Flaws};

/// Every choice of layers is checked, so there cannot be many.
pub(crate) const MAX_LAYERS: usize = 3;
/// Enemies start more than this many tiles from any door.
pub(crate) const DOOR_CLEARANCE: i32 = 3;
/// How many rows inside a door are kept clear.
pub(crate) const LANDING_DEPTH: i32 = 2;

/// What a content spot takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Spot {
    Enemy,
    Loot,
    Player,
    Boss,
    Decorator,
}

/// A number for each kind of [`Spot`].
pub(crate) type Capacity = [u32; Spot::ALL.len()];

impl Spot {
    pub const ALL: [Self; 5] = [Self::Enemy, Self::Loot, Self::Player, Self::Boss, Self::Decorator];

    /// Its letter in a room's `spots`.
    pub fn glyph(self) -> char {
        ['e', 'l', 'p', 'b', 'd'][self as usize]
    }

    pub fn name(self) -> &'static str {
        ["enemy", "loot", "player", "boss", "decorator"][self as usize]
    }
}

#[derive(Debug)]
pub(crate) struct Template {
    pub designation: Designation,
    pub frame: Frame,
    pub joins: Joins<RoomCollection>,
    /// The chance of each secondary layer.
    pub layers: Vec<f32>,
    /// Its tiles for each choice of layers: bit `n` of the position says whether layer `n` is in. Void is `None`, and
    /// so is wall that touches nothing open, so that a designer may fill the unused part of a picture with either.
    pub faces: Vec<Grid<Option<Id<TileDef>>>>,
    pub spots: Vec<(Tile, Spot)>,
    /// How many spots of each kind it has.
    pub capacity: Capacity,
    pub props: Vec<(Tile, Id<PropDef>)>,
    /// With any, it is handmade.
    pub areas: Vec<Area>,
}

impl Template {
    /// Where `tile` lies in `pose`, from the top left.
    pub fn place(&self, tile: Tile, pose: Pose) -> IVec2 {
        pose.point(tile.xy(), self.faces[0].bounds().size)
    }
}
