//! Boxes in groups of four, so that one SIMD instruction works on a whole group.

use glam::{Vec2, Vec4};

/// Four axis-aligned boxes, one in each lane.
#[derive(Clone, Copy, Default)]
pub(crate) struct FourBoxes {
    /// The x and then the y of the centres.
    pub centre: [Vec4; 2],
    /// The half-widths and then the half-heights.
    pub extent: [Vec4; 2],
}

impl FourBoxes {
    /// The centre and the half-size of one box.
    #[inline]
    pub fn lane(&self, lane: usize) -> (Vec2, Vec2) {
        let of = |[x, y]: &[Vec4; 2]| Vec2::new(x[lane], y[lane]);
        (of(&self.centre), of(&self.extent))
    }
}
