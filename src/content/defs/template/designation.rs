//! What a room is for, and how large it is.

use std::ops::RangeInclusive;

use glam::IVec2;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Designation {
    Start,
    Goal,
    Hub,
    BigHall,
    SmallHall,
    SecretHall,
    Arena,
    Treasure,
    Shop,
    Secret,
    Boss,
}

impl Designation {
    pub const ALL: [Self; 11] = {
        use Designation::*;
        [Start, Goal, Hub, BigHall, SmallHall, SecretHall, Arena, Treasure, Shop, Secret, Boss]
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

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub(crate) enum RoomSize {
    #[default]
    OneCell,
    OneByTwo,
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

    /// Its width and height in cells, each way that it can lie.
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
