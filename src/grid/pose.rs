//! The eight orientations of a template on the grid: four rotations, each mirrored or not.

use glam::IVec2;
use serde::{Deserialize, Serialize};

use super::{Direction, DoorSet, Turns};

/// An orientation: an optional mirroring from left to right, followed by a rotation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pose {
    /// Whether left and right change places.
    pub mirrored: bool,
    /// The rotation, applied after the mirroring.
    pub turns: Turns,
}

impl Pose {
    /// All eight poses, starting with the identity.
    pub fn all() -> impl Iterator<Item = Self> {
        [false, true].into_iter().flat_map(|mirrored| Turns::ALL.map(|turns| Self { mirrored, turns }))
    }

    /// Where `direction` points in this pose.
    pub fn direction(self, direction: Direction) -> Direction {
        let flips = self.mirrored && direction.offset().x != 0;
        if flips { direction.opposite() } else { direction }.turned(self.turns)
    }

    /// Where `sides` lie in this pose.
    pub fn sides(self, sides: DoorSet) -> DoorSet {
        sides.iter().map(|side| self.direction(side)).collect()
    }

    /// Where `point` in a rectangle of `size` lies in this pose.
    pub fn point(self, point: IVec2, size: IVec2) -> IVec2 {
        self.turns.point(if self.mirrored { point.with_x(size.x - 1 - point.x) } else { point }, size)
    }
}
