//! A room's designation, which says what the room is for (a hub, a hall, a shop), and its size.

use std::ops::RangeInclusive;

use glam::IVec2;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// What a room is for. It decides how many doors the room may have, and its size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, strum::Display)]
pub(crate) enum Designation {
    /// The room in which the player begins. One door, one cell.
    Start,
    /// The room with the stairs. One door, one cell.
    Goal,
    /// An ordinary room, usually with a fight. One to four doors, any size.
    Hub,
    /// A wide corridor, which never locks. Two or three doors, one cell.
    BigHall,
    /// A narrow corridor, which never locks. Two or three doors, one cell.
    SmallHall,
    /// A hidden corridor behind a breakable wall. Two or three doors, one cell.
    SecretHall,
    /// A room for a large fight. One to four doors, any size.
    Arena,
    /// A room with a reward. One door, one cell.
    Treasure,
    /// A room in which items with a price are for sale. One door, one cell.
    Shop,
    /// A hidden room behind a breakable wall. One door, one cell.
    Secret,
    /// The room of the boss fight. One door, 2×2 cells.
    Boss,
    /// A room with a deal or a trial of its own. Its templates may all be handmade. One door, one cell.
    Special,
}

impl Designation {
    pub const ALL: [Self; 12] = {
        use Designation::*;
        [Start, Goal, Hub, BigHall, SmallHall, SecretHall, Arena, Treasure, Shop, Secret, Boss, Special]
    };

    /// The name used in JSON and in messages.
    pub fn name(self) -> &'static str {
        match self {
            Self::Start => "start",
            Self::Goal => "goal",
            Self::Hub => "hub",
            Self::BigHall => "big_hall",
            Self::SmallHall => "small_hall",
            Self::SecretHall => "secret_hall",
            Self::Arena => "arena",
            Self::Treasure => "treasure",
            Self::Shop => "shop",
            Self::Secret => "secret",
            Self::Boss => "boss",
            Self::Special => "special",
        }
    }

    pub fn is_hall(self) -> bool {
        matches!(self, Self::BigHall | Self::SmallHall | Self::SecretHall)
    }

    pub fn is_secret(self) -> bool {
        matches!(self, Self::Secret | Self::SecretHall)
    }

    /// How many doors such a room has, secret ones included.
    pub fn door_counts(self) -> RangeInclusive<usize> {
        match self {
            Self::Hub | Self::Arena => 1..=4,
            _ if self.is_hall() => 2..=3,
            _ => 1..=1,
        }
    }

    pub fn sizes(self) -> &'static [RoomSize] {
        match self {
            Self::Hub | Self::Arena => &[RoomSize::OneCell, RoomSize::OneByTwo, RoomSize::TwoByTwo],
            Self::Boss => &[RoomSize::TwoByTwo],
            _ => &[RoomSize::OneCell],
        }
    }
}

/// The size of a room in cells. A cell is 15×15 tiles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize, JsonSchema)]
pub(crate) enum RoomSize {
    /// One cell.
    #[default]
    OneCell,
    /// Two cells, side by side or one above the other.
    OneByTwo,
    /// Four cells in a square.
    TwoByTwo,
}

impl RoomSize {
    pub fn of(cells: IVec2) -> Self {
        match cells.element_product() {
            1 => Self::OneCell,
            2 => Self::OneByTwo,
            _ => Self::TwoByTwo,
        }
    }

    /// The width and height in cells, in each orientation.
    pub fn footprints(self) -> &'static [IVec2] {
        match self {
            Self::OneCell => &[IVec2::ONE],
            Self::OneByTwo => &[const { IVec2::new(2, 1) }, const { IVec2::new(1, 2) }],
            Self::TwoByTwo => &[const { IVec2::splat(2) }],
        }
    }

    pub fn name(self) -> &'static str {
        ["one-cell", "1×2", "2×2"][self as usize]
    }
}
