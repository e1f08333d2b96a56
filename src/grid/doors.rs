//! Sets of doors on the sides of a cell, and the five layouts from which every non-empty set is made by rotation.

use serde::{Deserialize, Serialize};

use super::{Direction, Turns};

/// The sides of a cell that have a door, as a bit set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct DoorSet(u8);

impl DoorSet {
    /// The 15 sets that hold at least one door.
    pub fn all() -> impl Iterator<Item = Self> {
        (1..16).map(Self)
    }

    /// Whether there is a door on `side`.
    pub fn contains(self, side: Direction) -> bool {
        self.0 & (1 << side as u8) != 0
    }

    /// The sides, clockwise from `Up`.
    pub fn iter(self) -> impl Iterator<Item = Direction> {
        Direction::ALL.into_iter().filter(move |&side| self.contains(side))
    }

    /// How many doors there are.
    pub fn count(self) -> usize {
        self.0.count_ones() as usize
    }

    /// This set after turning clockwise.
    pub fn turned(self, turns: Turns) -> Self {
        self.iter().map(|side| side.turned(turns)).collect()
    }

    /// The layout of this set, and the fewest turns that rotate the layout to match the set. `None` for the empty set.
    pub fn layout(self) -> Option<(DoorLayout, Turns)> {
        DoorLayout::ALL.into_iter().find_map(|layout| {
            let turns = Turns::ALL.into_iter().find(|&turns| layout.doors().turned(turns) == self)?;
            Some((layout, turns))
        })
    }
}

impl FromIterator<Direction> for DoorSet {
    fn from_iter<I: IntoIterator<Item = Direction>>(sides: I) -> Self {
        Self(sides.into_iter().fold(0, |bits, side| bits | (1 << side as u8)))
    }
}

/// The shape of a set of doors, whichever way it is turned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::Display)]
pub enum DoorLayout {
    /// Up.
    Single,
    /// Up and down.
    Straight,
    /// Up and right.
    Turn,
    /// Up, right and down.
    Tee,
    /// All four.
    Cross,
}

impl DoorLayout {
    /// From fewest doors to most.
    pub const ALL: [Self; 5] = [Self::Single, Self::Straight, Self::Turn, Self::Tee, Self::Cross];

    /// The doors as a template is drawn, starting at `Up`.
    pub fn doors(self) -> DoorSet {
        use Direction::{Down, Left, Right, Up};
        let sides: &[Direction] = match self {
            Self::Single => &[Up],
            Self::Straight => &[Up, Down],
            Self::Turn => &[Up, Right],
            Self::Tee => &[Up, Right, Down],
            Self::Cross => &[Up, Right, Down, Left],
        };
        sides.iter().copied().collect()
    }
}
