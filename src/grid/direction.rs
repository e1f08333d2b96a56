//! The four directions and the quarter turns between them.

use glam::{IVec2, Vec2};
use serde::{Deserialize, Serialize};

/// A side of a cell or tile. `Up` is towards row 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::Display)]
pub enum Direction {
    /// Towards smaller `y`.
    #[default]
    Up,
    /// Towards larger `x`.
    Right,
    /// Towards larger `y`.
    Down,
    /// Towards smaller `x`.
    Left,
}

impl Direction {
    /// Clockwise from `Up`.
    pub const ALL: [Self; 4] = [Self::Up, Self::Right, Self::Down, Self::Left];

    /// This direction after turning clockwise.
    pub fn turned(self, turns: Turns) -> Self {
        Self::ALL[(self as usize + turns.count()) % 4]
    }

    /// The direction that faces this one.
    pub fn opposite(self) -> Self {
        self.turned(Turns::HALF)
    }

    /// The offset of one step in this direction.
    pub fn offset(self) -> IVec2 {
        [IVec2::NEG_Y, IVec2::X, IVec2::Y, IVec2::NEG_X][self as usize]
    }

    /// The unit vector of this direction.
    pub fn vector(self) -> Vec2 {
        self.offset().as_vec2()
    }

    /// The lower-case name used in JSON and in messages.
    pub fn name(self) -> &'static str {
        ["up", "right", "down", "left"][self as usize]
    }
}

/// Zero to three quarter turns clockwise.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Turns(u8);

impl Turns {
    /// No turn.
    pub const NONE: Self = Self(0);
    /// A quarter turn clockwise.
    pub const RIGHT: Self = Self(1);
    /// A half turn.
    pub const HALF: Self = Self(2);
    /// A quarter turn anticlockwise.
    pub const LEFT: Self = Self(3);
    /// Every turn, from none to three.
    pub const ALL: [Self; 4] = [Self::NONE, Self::RIGHT, Self::HALF, Self::LEFT];

    /// How many quarter turns clockwise this is.
    pub fn count(self) -> usize {
        usize::from(self.0 % 4)
    }

    /// The size of a rectangle after this turn.
    pub fn size(self, size: IVec2) -> IVec2 {
        if self.count().is_multiple_of(2) { size } else { IVec2::new(size.y, size.x) }
    }

    /// Where `point` in a rectangle of `size` lies after this turn.
    pub fn point(self, point: IVec2, size: IVec2) -> IVec2 {
        let flipped = size - 1 - point;
        [point, IVec2::new(flipped.y, point.x), flipped, IVec2::new(point.y, flipped.x)][self.count()]
    }
}
