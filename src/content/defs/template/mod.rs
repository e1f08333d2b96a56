//! Room templates: the picture of a room, with its spots and fixed props.

mod picture;
mod raw;
mod soundness;

use glam::IVec2;
use serde::{Deserialize, Serialize};

use super::{PropDef, RoomCollection, TileDef};
use crate::content::units::Weight;
use crate::content::{Entries, Id};
use crate::grid::{DoorLayout, Grid, Tile};

pub(in crate::content) use raw::RawTemplate;

/// What a room is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Designation {
    Start,
    Goal,
    Hub,
    BigHall,
    SmallHall,
    Treasure,
    Boss,
}

impl Designation {
    /// The name used in JSON and in messages.
    pub fn name(self) -> &'static str {
        match self {
            Self::Start => "start",
            Self::Goal => "goal",
            Self::Hub => "hub",
            Self::BigHall => "big_hall",
            Self::SmallHall => "small_hall",
            Self::Treasure => "treasure",
            Self::Boss => "boss",
        }
    }

    /// How many doors a room of this designation has.
    pub fn door_counts(self) -> std::ops::RangeInclusive<usize> {
        match self {
            Self::Hub => 1..=4,
            Self::BigHall | Self::SmallHall => 2..=3,
            Self::Start | Self::Goal | Self::Treasure | Self::Boss => 1..=1,
        }
    }

    /// The door layouts that a single cell of this designation may have.
    pub fn layouts(self) -> impl Iterator<Item = DoorLayout> {
        DoorLayout::ALL.into_iter().filter(move |layout| self.door_counts().contains(&layout.doors().count()))
    }
}

/// What a content spot takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Spot {
    Enemy,
    Loot,
    Player,
    Boss,
}

impl Spot {
    pub const ALL: [Self; 4] = [Self::Enemy, Self::Loot, Self::Player, Self::Boss];

    /// Its letter in a room's `spots`.
    pub fn glyph(self) -> char {
        ['e', 'l', 'p', 'b'][self as usize]
    }

    pub fn name(self) -> &'static str {
        ["enemy", "loot", "player", "boss"][self as usize]
    }
}

/// Where a template's doors are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Doors {
    /// Drawn in the picture, and turned to fit.
    Drawn(DoorLayout),
    /// Cut into the outer wall wherever the layout asks.
    Cut,
}

#[derive(Debug)]
pub(crate) struct Template {
    pub designation: Designation,
    pub doors: Doors,
    /// Width and height in cells.
    pub cells: IVec2,
    pub joins: Entries<Id<RoomCollection>, Weight>,
    pub tiles: Grid<Id<TileDef>>,
    pub spots: Vec<(Tile, Spot)>,
    pub props: Vec<(Tile, Id<PropDef>)>,
}

impl Template {
    /// How many spots of `kind` it has.
    pub fn capacity(&self, kind: Spot) -> u32 {
        self.spots.iter().filter(|&&(_, spot)| spot == kind).count() as u32
    }
}
